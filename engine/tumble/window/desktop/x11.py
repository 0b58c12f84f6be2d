"""pyglet's quirks on X11."""

import locale
from ctypes import byref, c_ubyte, create_string_buffer
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key as symbols

from tumble.window.desktop.keyboard import SCAN_CODES, SYMBOLS
from tumble.window.desktop.system import System

_KEYCODES = {name: code + 8 for name, code in SCAN_CODES.items()}
_PLACES = {code: SYMBOLS[name] for name, code in _KEYCODES.items()}
_ALT_GR = 0xFE03
_DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", 0xFE50))  # noqa: RUF001
"""By keysym. They type nothing until the next key."""
_CORE_KEYBOARD, _GROUP_SHIFT = 0x100, 13


class X11(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._text_and_symbol = window._event_text_symbol
        window._event_text_symbol = self._text_and_place

    def _text_and_place(self, event: Any) -> tuple[str | None, int | None]:
        # Under the pointer, keys come to pyglet's inner window, where X would not compose dead keys.
        event.xany.window = self.window._window
        try:
            text, _ = self._text_and_symbol(event)
        except UnicodeDecodeError:
            text = None  # In a locale that is not UTF-8, pyglet takes all text for ASCII.
        except TypeError:
            text = None  # pyglet fails on a composed letter of several code points.
        if event.xkey.keycode in _PLACES:
            return text, _PLACES[event.xkey.keycode]
        # Without modifiers, or a Tab that went down before Shift would come up as another key.
        symbol = xlib.XLookupKeysym(event.xkey, 0)
        if symbol == _ALT_GR:
            return text, symbols.RALT
        # Some layouts put a character on an extra key. It must not stand for the key that has it on a US keyboard.
        return text, None if symbol in _PLACES.values() else symbol

    def typed_by(self, key: str) -> str:
        if key not in _KEYCODES:
            return ""
        display = self.window._x_display
        state = (c_ubyte * 32)()  # Room for an XkbStateRec, whose first byte says which layout is in use.
        xlib._lib.XkbGetState(display, _CORE_KEYBOARD, state)
        press = xlib.XKeyEvent(type=xlib.KeyPress, display=display, keycode=_KEYCODES[key])
        press.state = state[0] << _GROUP_SHIFT
        text, symbol = create_string_buffer(32), xlib.KeySym()
        xlib.XLookupString(press, text, len(text) - 1, byref(symbol), None)
        return _DEAD_KEYS.get(symbol.value) or text.value.decode(locale.getencoding(), "ignore")

    def show(self) -> None:
        """pyglet would ask for key events only once the window is up, and X drops those that come before."""
        window, event = self.window, xlib.XEvent()
        xlib.XSelectInput(window._x_display, window._window, window._default_event_mask)
        xlib.XMapRaised(window._x_display, window._window)
        while not window._mapped:
            xlib.XWindowEvent(window._x_display, window._window, xlib.StructureNotifyMask, event)
            window.dispatch_platform_event(event)
            window._mapped = event.type == xlib.MapNotify
        super().show()

    def forget_keys(self) -> None:
        """Otherwise pyglet takes the next press of a key that was let go elsewhere for a repeat, and swallows it."""
        getattr(self.window, "pressed_keys", set()).clear()
