"""Windows 10 at 150% with a French keyboard: pyglet's Win32 window and event loop, on a fake user32."""

import importlib
import sys
from collections import namedtuple
from unittest.mock import MagicMock

import pyglet
import pytest
from common import HeadlessWindow, become, callback, fake, in_game

from tumble.window.key_labels import label
from tumble.window.overlay import Overlay

W, ONE, BRACKET, KEYPAD_4, LEFT, BESIDE_Z = 0x11, 0x02, 0x1A, 0x4B, 0x14B, 0x56
VIRTUAL_KEYS = {W: ord("Z"), ONE: ord("1"), BRACKET: 0xDD, KEYPAD_4: 0x25, LEFT: 0x25, BESIDE_Z: 0xE2}
CHARACTERS = {ord("Z"): "z", ord("1"): "&", 0xDD: "^", 0xE2: "\\"}


def map_virtual_key(code, how):
    return VIRTUAL_KEYS[code] if how == 1 else ord(CHARACTERS.get(code, "\0"))


def to_unicode(virtual_key, scan_code, state, text, room, flags):
    assert flags & 4, "it would leave a dead key waiting for the player's next letter"
    text.value = CHARACTERS[virtual_key]
    return -1 if text.value == "^" else 1


sys.getwindowsversion = lambda: namedtuple("Version", "major minor build")(10, 0, 19045)
user32 = MagicMock(MapVirtualKeyW=map_virtual_key, ToUnicode=to_unicode, GetKeyState=lambda key: 0)
library = fake("pyglet.libs.win32", _user32=user32)
constants = importlib.import_module("pyglet.libs.win32.constants")
library.constants = constants
for name in ("pyglet.libs.win32.types", "pyglet.display.win32"):
    fake(name)
pyglet.compat_platform = "win32"
win32 = importlib.import_module("pyglet.window.win32")


class Window(win32.Win32Window):
    _egl_surface, flips = None, 0
    close, dispatch_events = pyglet.window.BaseWindow.close, HeadlessWindow.dispatch_events
    get_location = set_visible = set_caption = set_icon = lambda *arguments: None

    def _create(self):
        self._dpi = 144
        self.context.set_vsync = lambda interval: setattr(self, "swap_interval", interval)
        HeadlessWindow._create(self)
        self.set_vsync(self._vsync)

    def _client_to_window_size_dpi(self, width, height):
        return width, height

    def flip(self):
        self.flips += 1

    def key(self, scan_code, down):
        message, released = (constants.WM_KEYDOWN, 0) if down else (constants.WM_KEYUP, 3 << 30)
        procedure = self._get_window_proc(self._event_handlers)
        callback(procedure, None, message, VIRTUAL_KEYS[scan_code], scan_code << 16 | released)


become("win32", Window)


def rule_a_window_is_scaled_by_150_percent():
    @in_game
    def _(app, window):
        assert window.get_size() == (600, 450)
        yield


def rule_a_flip_waits_for_the_screen_before_and_after_full_screen():
    @in_game
    def _(app, window):
        for fullscreen in (False, True, False):
            assert (window.fullscreen, window.swap_interval) == (fullscreen, 1)
            app.press("f11")
            yield


def rule_dragging_the_window_flips_nothing_that_was_not_painted():
    @in_game
    def _(app, window):
        flips = window.flips
        # The part of pyglet's timer for a drag that follows the scheduled frame.
        pyglet.app.event_loop._redraw_windows(0.01)
        assert window.flips == flips
        yield
        assert window.flips == flips + 1


def rule_keys_go_by_place_and_are_shown_by_their_local_names():
    @in_game
    def _(app, window):
        for scan_code in VIRTUAL_KEYS:
            window.key(scan_code, True)
        assert app.down == {"w", "1", "bracketleft", "num_4", "left"}
        for scan_code in VIRTUAL_KEYS:
            window.key(scan_code, False)
        assert not app.down
        assert [label(key) for key in ("w", "1", "bracketleft", "left")] == ["Z", "1", "^", "Left"]
        yield


def rule_an_error_on_a_key_press_ends_the_game_and_is_raised():
    class Faulty(Overlay):
        def key(self, app, key):
            return 1 / 0

    def press(app, window):
        app.add(Faulty())
        yield window.key(W, True)

    with pytest.raises(ZeroDivisionError):
        in_game(press)
