"""pyglet's quirks on macOS."""

import ctypes
from ctypes import byref, c_uint8, c_uint16, c_uint32, c_ulong, c_void_p
from functools import cache
from typing import Any

import pyglet
from pyglet.app.cocoa import _AppDelegate_Implementation
from pyglet.libs.darwin.cocoapy import cf
from pyglet.libs.darwin.quartzkey import charmap, keymap

from tumble.window.desktop.keyboard import SYMBOLS, numbered
from tumble.window.desktop.system import System

_KEY_CODES = numbered(
    {
        0: "a s d f h g z x c v",
        11: "b q w e r y t 1 2 3 4 6 5 equal 9 7 minus 8 0 bracketright o u bracketleft i p",
        37: "l j apostrophe k semicolon backslash comma slash n m period",
        50: "grave",
    }
)
_TERMINATE_CANCEL = 0
_KEY_ACTION_DISPLAY, _NO_DEAD_KEYS = 3, 1


@_AppDelegate_Implementation._AppDelegate.method("Q@")  # type: ignore[untyped-decorator]
def applicationShouldTerminate_(delegate: Any, sender: Any) -> int:
    """Cmd-Q, the Dock's Quit and Ctrl-C would end the process on the spot. They close the window instead."""
    for window in list(pyglet.app.windows):
        window.dispatch_event("on_close")
    return _TERMINATE_CANCEL


@cache
def _carbon() -> ctypes.CDLL:
    carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
    carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = c_void_p
    carbon.TISGetInputSourceProperty.restype = c_void_p
    carbon.TISGetInputSourceProperty.argtypes = [c_void_p, c_void_p]
    carbon.LMGetKbdType.restype = c_uint8
    numbers = [c_uint16, c_uint16, c_uint32, c_uint32, c_uint32]
    carbon.UCKeyTranslate.argtypes = [c_void_p, *numbers, c_void_p, c_ulong, c_void_p, c_void_p]
    return carbon


class MacOS(System):
    ICON_SIDES = (256,)  # for the Dock

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        # pyglet looks a key up by its code, and failing that by what it types, which Shift and the layout change.
        keymap.update({code: SYMBOLS[name] for name, code in _KEY_CODES.items()})
        charmap.clear()
        self._windowed = (0, 0)

    def typed_by(self, key: str) -> str:
        if key not in _KEY_CODES:
            return ""
        carbon, length, text = _carbon(), c_ulong(), (c_uint16 * 4)()
        source = carbon.TISCopyCurrentKeyboardLayoutInputSource()
        if not source:
            return ""
        name = c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
        if layout := carbon.TISGetInputSourceProperty(source, name):
            press = (_KEY_CODES[key], _KEY_ACTION_DISPLAY, 0, carbon.LMGetKbdType(), _NO_DEAD_KEYS)
            carbon.UCKeyTranslate(
                cf.CFDataGetBytePtr(layout), *press, byref(c_uint32()), len(text), byref(length), text
            )
        cf.CFRelease(source)
        return bytes(text)[: 2 * length.value].decode("utf-16-le", "ignore")

    @property
    def scale(self) -> float:
        """Sizes are set in points, which macOS scales itself."""
        return 1.0

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pyglet would remember the size in pixels, and give it back as points."""
        window = self.window
        if fullscreen:
            self._windowed = (round(window.width / window.scale), round(window.height / window.scale))
            window.set_fullscreen(True)
        else:
            window.set_fullscreen(False, width=self._windowed[0], height=self._windowed[1])
