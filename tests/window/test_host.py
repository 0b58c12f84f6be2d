"""Real windows, driven by real key and mouse events."""

import json

import numpy as np
from PIL import Image

from tumble.levels import bundled

TUMBLE = ("-c", "from tumble.cli import main; main()")
SPY = """
import json, os
from pathlib import Path
from tumble import system

@system
def spy(world):
    draft = Path(__file__).with_name("draft")
    held = [key for key in ("right", "1", "mouse_right") if world.held(key)]
    draft.write_text(json.dumps({**world.vars, **world.settings, "held": held, "tick": world.tick}))
    os.replace(draft, draft.with_name("state.json"))
"""
LEVEL = """
    title: First
    size: [2000, 150]
    systems: spy.py
    camera: {follow: target, size: [400, 300], zoom: 2}
    vars: {taps: 0, hits: 0}
    settings: {speed: {default: 3, min: 1, max: 9}}
    entities: [{name: target, position: [900, 20], hitbox: [6, 6], shape: red}]
    rules:
      - {when: {press: space}, do: {add: {taps: 1}}}
      - {when: {click: target}, do: {add: {hits: 1}}}
      - {when: {press: n}, do: {goto: second.yaml}}
"""


def red_box(picture):
    return Image.fromarray((np.asarray(picture) == (255, 0, 0)).all(axis=2)).getbbox()


def test_a_level_is_played_with_real_keys_and_clicks(desktop, level_file, tmp_path, data_folder):
    (tmp_path / "spy.py").write_text(SPY)
    level_file("title: Second\nsize: [320, 240]", "second.yaml")
    process, window = desktop.launch(*TUMBLE, "play", level_file(LEVEL), title="First")
    do, file = desktop.xdotool, tmp_path / "state.json"

    def expect(**wanted):
        desktop.wait_for(lambda: file.exists() and wanted.items() <= json.loads(file.read_text()).items(), 30)

    expect(taps=0)
    do("key", "--delay", 0, "space")
    expect(taps=1, held=[])

    do("keydown", "1", "keydown", "shift")
    expect(held=["1"])
    do("keyup", "1", "keyup", "shift")
    expect(held=[])

    for _ in range(2):
        do("keydown", "Right")
        expect(held=["right"])
        do("windowfocus", do("search", "--maxdepth", 0, "--name", ""))
        expect(held=[])
        do("keyup", "Right", "windowfocus", "--sync", window)

    do("windowsize", window, 1000, 600)
    desktop.wait_for(lambda: red_box(desktop.picture(window)) == (488, 80, 512, 104), 30)
    for x, y in ((486, 90), (489, 81), (511, 103), (500, 106)):
        do("mousemove", "--window", window, x, y, "click", 1)
    do("mousedown", 3)
    expect(hits=2, held=["mouse_right"])
    do("mouseup", 3)

    do("key", "Tab", "Right", "Escape")
    expect(speed=4)
    do("key", "n")
    desktop.wait_for(lambda: desktop.picture(window).size == (320, 240), 30)
    assert do("getwindowname", window) == "Second"
    do("key", "F11")
    desktop.wait_for(lambda: "1600x1000" in do("search", "--name", "Second", "getwindowgeometry"), 30)
    do("search", "--name", "Second", "windowfocus", "--sync")
    do("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()
    (save,) = data_folder.rglob("*.json")
    assert json.loads(save.read_text())["settings"] == {"speed": 4}


def test_the_picker_starts_a_game_and_is_returned_to(desktop):
    process, window = desktop.launch(*TUMBLE, "play", title="Tumble")
    assert bundled()
    desktop.xdotool("key", "Return")
    desktop.wait_for(lambda: desktop.xdotool("getwindowname", window) != "Tumble")
    # Escape leaves a title screen by itself. With none it pauses, and the last button leaves.
    desktop.xdotool("key", "Escape", "Up", "Return")
    desktop.wait_for(lambda: desktop.xdotool("getwindowname", window) == "Tumble")
    desktop.xdotool("key", "Escape")
    assert process.wait(30) == 0, process.stderr.read()


EARLY_KEY = """
import subprocess, sys, tumble
from tumble.window.overlay import Overlay
from tumble.window.play import play

class Typist(Overlay):
    typed = False

    def draw(self, app, canvas):
        # This succeeds in the first frame that is drawn after the window has appeared.
        command = "xdotool search --onlyvisible --name Early windowfocus --sync".split()
        if not self.typed and subprocess.call(command) == 0:
            self.typed = subprocess.call("xdotool key n".split()) == 0

play(tumble.load(sys.argv[1]), [Typist()])
"""


def test_a_key_pressed_before_the_first_frame_counts(desktop, level_file):
    level = level_file("title: Early\nbackground: navy\nrules: [{when: {press: n}, do: {goto: red.yaml}}]")
    level_file("title: Early\nbackground: red", "red.yaml")
    _, window = desktop.launch("-c", EARLY_KEY, level, title="Early")
    desktop.wait_for(lambda: red_box(desktop.picture(window)), 30)
