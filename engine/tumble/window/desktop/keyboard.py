"""pyglet's keys and buttons by Tumble's names. Import it only once `display` has opened a window."""

from typing import Any

from pyglet.window import key, mouse

from tumble.core.keys import KEYBOARD

KEYS = {getattr(key, f"_{name}" if name.isdigit() else name.upper()): name for name in KEYBOARD}
KEYS |= {key.NUM_ENTER: "enter", key.QUOTELEFT: "grave", key.LOPTION: "lalt", key.ROPTION: "ralt"}
BUTTONS = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}
_X11_SHIFT = 1


def ignore_shift(window: Any) -> None:
    """On X11 a key that goes down as `1` comes up as `!` once Shift is held, which would leave it stuck."""
    if look_up := getattr(window, "_event_text_symbol", None):

        def unshifted(event: Any) -> Any:
            event.xkey.state &= ~_X11_SHIFT
            return look_up(event)

        window._event_text_symbol = unshifted


def forget_keys(window: Any) -> None:
    """Otherwise X11 takes the next press of a key that was let go elsewhere for a repeat, and swallows it."""
    getattr(window, "pressed_keys", set()).clear()
