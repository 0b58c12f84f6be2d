"""A Mac with a Retina screen and a French keyboard: pyglet's Cocoa window, view and event loop, on a fake AppKit."""

import ctypes
import importlib
import json
import os
import time
from collections import defaultdict, deque
from ctypes import POINTER, c_int32, c_uint8, c_uint16, c_uint32, c_ulong, c_void_p
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest
from common import HeadlessWindow, become, callback, fake, in_game

from tumble.cli import main
from tumble.window.key_labels import label

W, A, ONE = 13, 0, 18
FRENCH = {W: "z", A: "q", ONE: "&"}
methods = defaultdict(dict)
"""Of each Objective-C class that has been defined in Python."""
objc_class = cache(lambda name: MagicMock(name=name))


def subclass(parent, name):
    return SimpleNamespace(method=lambda encoding: lambda f: methods[name].setdefault(f.__name__, f))


class Application(MagicMock):
    def run(self):
        self.stopped, deadline = False, time.monotonic() + 20
        while not self.stopped:
            assert time.monotonic() < deadline, "the application was never stopped"
            callback(pyglet.app.platform_event_loop.nsapp_step)
            if self.events:
                callback(self.events.popleft())

    def stop_(self, sender):
        self.stopped = True

    def terminate_(self, sender):
        ask = methods["_AppDelegate"].get("applicationShouldTerminate_")
        if ask is None or ask(None, self) != 0:
            os._exit(9)

    def _get_child_mock(self, **options):
        return MagicMock(**options)


application = objc_class("NSApplication").sharedApplication.return_value = Application()
application.events = deque()
application.isRunning.return_value = False
bridge = {"ObjCSubclass": subclass, "ObjCClass": objc_class, "cfstring_to_string": str}
bridge |= dict.fromkeys(("PyObjectEncoding", "NSRectEncoding", "NSSizeEncoding"), b"")
cocoapy = fake("pyglet.libs.darwin.cocoapy", **bridge)
pyglet.libs.darwin = fake("pyglet.libs.darwin", cocoapy=cocoapy, **bridge)
for name in ("pyglet_delegate", "pyglet_textview", "pyglet_window", "systemcursor"):
    fake(f"pyglet.window.cocoa.{name}")
fake("pyglet.display.cocoa")
cocoa, loops = map(importlib.import_module, ("pyglet.window.cocoa", "pyglet.app.cocoa"))
pyglet.app.event_loop, pyglet.app.platform_event_loop = loops.CocoaAlternateEventLoop(), loops.CocoaPlatformEventLoop()


class Window(cocoa.CocoaWindow):
    _egl_surface = None
    close, dispatch_events = pyglet.window.BaseWindow.close, HeadlessWindow.dispatch_events
    set_icon = MagicMock()

    def _create(self):
        self._nswindow = MagicMock(backingScaleFactor=lambda: 2.0)
        self.screen.release_display = lambda: None
        self._set_frame_size(self._width, self._height)
        HeadlessWindow._create(self)

    def _set_frame_size(self, width, height):
        self.points = (width, height)

    def get_framebuffer_size(self):
        return (2 * self.points[0], 2 * self.points[1])

    def get_location(self):
        return None

    def key(self, action, code, characters):
        event = MagicMock(keyCode=lambda: code, isARepeat=bool, charactersIgnoringModifiers=lambda: characters)
        callback(methods["PygletView"][action], SimpleNamespace(_window=self), event)


def fake_carbon():
    """Its functions have the C types of TextInputSources.h and UnicodeUtilities.h."""

    def translate(layout, code, action, modifiers, keyboard, options, dead_keys, room, length, text):
        assert (layout, action, modifiers, keyboard, options) == (3 << 40, 3, 0, 41, 1) and room >= 1
        length[0], text[0] = 1, ord(FRENCH.get(code, "?"))
        return 0

    c = ctypes.CFUNCTYPE
    numbers = (c_uint16, c_uint16, c_uint32, c_uint32, c_uint32)
    results = (POINTER(c_uint32), c_ulong, POINTER(c_ulong), POINTER(c_uint16))
    functions = {
        "TISCopyCurrentKeyboardLayoutInputSource": c(c_void_p)(lambda: 1 << 40),
        "TISGetInputSourceProperty": c(c_void_p, c_void_p, c_void_p)(lambda source, name: 2 * source),
        "LMGetKbdType": c(c_uint8)(lambda: 41),
        "UCKeyTranslate": c(c_int32, c_void_p, *numbers, *results)(translate),
    }
    # As a library hands them out, with no types declared.
    bare = {name: ctypes.cast(function, ctypes.CDLL(None)._FuncPtr) for name, function in functions.items()}
    carbon, load = SimpleNamespace(**bare, kept=functions), ctypes.CDLL
    ctypes.CDLL = lambda name, *more, **options: carbon if "Carbon" in str(name) else load(name, *more, **options)
    cocoapy.cf.CFDataGetBytePtr = lambda data: data.value + (1 << 40)
    pointer = type("Pointer", (c_void_p,), {"in_dll": staticmethod(lambda library, name: None)})
    importlib.import_module("tumble.window.desktop.macos").c_void_p = pointer


become("darwin", Window)


def rule_a_window_has_the_level_s_size_in_points_before_and_after_full_screen():
    @in_game
    def _(app, window):
        assert window.points == (400, 300)
        window.dispatch_event("on_mouse_motion", 200, 99, 0, 0)
        assert app.pointer == (100, 250)
        window.set_size(500, 320)
        for points in ((window.screen.width, window.screen.height), (500, 320)):
            app.press("f11")
            yield
            assert window.points == points


def rule_keys_go_by_place_whatever_shift_makes_of_them():
    @in_game
    def _(app, window):
        for code, characters in FRENCH.items():
            window.key("keyDown_", code, characters)
        assert app.down == {"w", "a", "1"}
        for code, characters in ((W, "Z"), (A, "Q"), (ONE, "1")):
            window.key("keyUp_", code, characters)
        assert not app.down
        yield


def rule_keys_are_shown_by_their_local_names():
    fake_carbon()

    @in_game
    def _(app, window):
        assert [label(key) for key in ("w", "a", "1", "left")] == ["Z", "Q", "1", "Left"]
        yield


def rule_an_error_in_a_frame_ends_the_game_and_is_raised():
    with pytest.raises(ZeroDivisionError):
        in_game(lambda app, window: (1 / n for n in (1, 0)))


def rule_cmd_q_writes_the_save_and_the_recording():
    rule = "{when: {every: 0.01}, do: {set: {best: 7}}}"
    Path("level.yaml").write_text(f"vars: {{best: 0}}\nsave: [best]\nrules: [{rule}]")
    application.events += [lambda: time.sleep(0.05)] * 2 + [lambda: application.terminate_(None)]
    main(["play", "level.yaml", "--record", "run.replay"], standalone_mode=False)
    (save,) = Path(os.environ["TUMBLE_DATA"]).rglob("*.json")
    assert json.loads(save.read_text())["vars"]["best"]["value"] == 7
    assert not main(["replay", "run.replay"], standalone_mode=False)
