"""pyglet's quirks on Windows."""

from ctypes import c_ubyte, create_unicode_buffer
from typing import Any

from pyglet.libs.win32 import _user32, constants
from pyglet.libs.win32.winkey import keymap

from tumble.window.desktop.keyboard import SCAN_CODES, SYMBOLS
from tumble.window.desktop.system import System

_BY_PLACE = 0x1000
"""Added to a scan code, it makes a virtual key that no keyboard sends."""
_SCAN_CODE_TO_KEY, _KEEP_DEAD_KEYS = 1, 4
"""For MapVirtualKeyW and ToUnicode."""


class Windows(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        keymap.update({_BY_PLACE + code: SYMBOLS[name] for name, code in SCAN_CODES.items()})
        for message in (constants.WM_KEYDOWN, constants.WM_KEYUP, constants.WM_SYSKEYDOWN, constants.WM_SYSKEYUP):
            window._event_handlers[message] = self._on_key
        # pyglet would keep the window's size in pixels when it goes to a screen with another scale.
        del window._event_handlers[constants.WM_GETDPISCALEDSIZE]
        # While the window is dragged, pyglet calls this between our frames, and it flips without painting.
        window.draw = lambda seconds: None
        self._wait_for_refresh()

    def _on_key(self, message: int, virtual_key: int, details: int) -> Any:
        # The ninth bit tells the arrows from the keypad, whose scan codes they share.
        scan_code = details >> 16 & 0x1FF
        if _BY_PLACE + scan_code in keymap:
            virtual_key = _BY_PLACE + scan_code
        elif scan_code and self._types(virtual_key):
            return None  # An extra key must not stand for the one that has its character on a US keyboard.
        return self.window._event_key(message, virtual_key, details)

    @staticmethod
    def _types(virtual_key: int) -> bool:
        return bool(_user32.MapVirtualKeyW(virtual_key, constants.MAPVK_VK_TO_CHAR) > ord(" "))

    def typed_by(self, key: str) -> str:
        if key not in SCAN_CODES:
            return ""
        virtual_key, text = _user32.MapVirtualKeyW(SCAN_CODES[key], _SCAN_CODE_TO_KEY), create_unicode_buffer(8)
        count = _user32.ToUnicode(virtual_key, SCAN_CODES[key], (c_ubyte * 256)(), text, len(text), _KEEP_DEAD_KEYS)
        return text.value[: abs(count)]  # A dead key gives its accent, and a count below 0.

    def set_fullscreen(self, fullscreen: bool) -> None:
        super().set_fullscreen(fullscreen)
        self._wait_for_refresh()

    def _wait_for_refresh(self) -> None:
        """pyglet sets the swap interval to 0 whenever it makes a window that is not full screen."""
        self.window.context.set_vsync(self.window.vsync)
