"""Real key events, sent by key code, under real X keyboard layouts."""

import ctypes
import json
import subprocess
from ctypes.util import find_library

import pytest

GAME = """
import json, os, sys
from pathlib import Path
import pyglet, tumble
from tumble.window.desktop.preload import preloading

with preloading():  # As `tumble play` does. It opens what composes letters.
    from tumble.window.key_labels import label
    from tumble.window.overlay import Overlay
    from tumble.window.play import play

class Spy(Overlay):
    text = ""

    def start(self, app):
        (window,) = pyglet.app.windows
        window.push_handlers(on_text=lambda text: setattr(self, "text", self.text + text))

    def update(self, app, seconds):
        state = {"down": " ".join(sorted(app.down)), "text": self.text, "paused": app.paused}
        state["labels"] = " ".join(map(label, "w a p 1 bracketleft minus space".split()))
        state["focus"] = getattr(app.overlays[-1], "focus", None)
        draft = Path(sys.argv[1]).with_name("draft")
        draft.write_text(json.dumps(state))
        os.replace(draft, draft.with_name("state.json"))

play(tumble.load(sys.argv[1]), [Spy()])
"""
ONE, W, A, S, P, TAB, SHIFT, RIGHT_ALT, KEYPAD_4, BESIDE_Z = 10, 25, 38, 39, 33, 23, 50, 108, 83, 94
E, BESIDE_P = 26, 34


@pytest.fixture
def set_layout(desktop):
    def set_layout(layout):
        subprocess.run(["setxkbmap", layout], env=desktop.env, check=True)

    yield set_layout
    set_layout("us")


def choose_group(desktop, group):
    """What a desktop does to switch between the layouts that the player has set up."""
    x11 = ctypes.CDLL(find_library("X11"))
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(desktop.display.encode()))
    x11.XkbLockGroup(display, 0x100, group)
    x11.XCloseDisplay(display)


@pytest.fixture
def start_in_french(desktop, set_layout, level_file, tmp_path, monkeypatch):
    """Starts a game in a locale, and gives a function that waits for it to be in a state."""
    file = tmp_path / "state.json"

    def expect(**wanted):
        desktop.wait_for(lambda: file.exists() and wanted.items() <= json.loads(file.read_text()).items(), 30)

    def start(locale):
        monkeypatch.setenv("LC_ALL", locale)
        set_layout("fr")
        desktop.launch("-c", GAME, level_file("title: Keys\nbackground: black"), title="Keys")
        return expect

    return start


def test_keys_work_in_a_locale_that_lacks_their_letters(desktop, start_in_french):
    expect = start_in_french("C")
    expect(labels="Z Q P 1 ^ ) Space")
    desktop.xdotool("keydown", ONE + 1)  # é
    expect(down="2")
    desktop.xdotool("keyup", ONE + 1)


def test_keys_go_by_place_and_are_shown_by_their_local_names(desktop, start_in_french, set_layout):
    do, expect = desktop.xdotool, start_in_french("C.UTF-8")
    expect(labels="Z Q P 1 ^ ) Space")
    do("key", W, "keydown", SHIFT, "key", ONE, "key", A, "keyup", SHIFT)
    expect(text="z1Q", down="")
    do("keydown", BESIDE_P)  # A dead key here.
    expect(down="bracketleft")
    do("keyup", BESIDE_P, "key", E)
    expect(text="z1Qê", down="")
    do("mousemove", "--window", do("getwindowfocus"), 50, 50, "key", BESIDE_P, E)
    expect(text="z1Qêê", down="")
    do("keydown", W, A, ONE, RIGHT_ALT, KEYPAD_4)
    expect(down="1 a num_4 ralt w")

    set_layout("ru")
    expect(labels="Ц (W) Ф (A) З (P) 1 Х - Space")  # noqa: RUF001
    do("keyup", W, A, ONE, RIGHT_ALT, KEYPAD_4)
    expect(down="")
    do("keydown", BESIDE_Z, A)  # The first types a slash here, but is not the key called slash.
    expect(down="a")
    do("keyup", BESIDE_Z, A, "key", P, S, S, W)
    expect(paused=True, focus=1)
    do("key", P)
    expect(paused=False)
    do("keydown", TAB, SHIFT, "keyup", TAB)
    expect(down="lshift")
    do("keyup", SHIFT)

    set_layout("us,de")
    expect(labels="W A P 1 [ - Space")
    choose_group(desktop, 1)
    expect(labels="W A P 1 Ü ß Space")
    choose_group(desktop, 0)
