"""A browser's keys by Tumble's names. Both name a key by its place on a US keyboard."""

from string import ascii_lowercase, digits

from tumble.window.app import App

_PLAIN = "Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Minus Equal Comma Period Slash"
_PLAIN += " Backslash Semicolon BracketLeft BracketRight"
_FUNCTION_KEYS = {f"F{number}": f"f{number}" for number in range(1, 13)}
KEYS = {code: code.lower() for code in _PLAIN.split()} | _FUNCTION_KEYS
"""By `KeyboardEvent.code`."""
KEYS |= {f"Key{letter.upper()}": letter for letter in ascii_lowercase}
KEYS |= {f"Digit{digit}": digit for digit in digits} | {f"Numpad{digit}": f"num_{digit}" for digit in digits}
KEYS |= {f"Arrow{way}": way.lower() for way in ("Left", "Right", "Up", "Down")}
KEYS |= {"ShiftLeft": "lshift", "ControlLeft": "lctrl", "AltLeft": "lalt"}
KEYS |= {"ShiftRight": "rshift", "ControlRight": "rctrl", "AltRight": "ralt"}
KEYS |= {"NumpadEnter": "enter", "Quote": "apostrophe", "Backquote": "grave"}


def is_kept(app: App, key: str, modified: bool) -> bool:
    """Whether the browser must not act on a key. It keeps its shortcuts, unless the level plays with their keys."""
    if modified:
        return any(not app.is_free(held) for held in app.down & {"lctrl", "rctrl", "lalt", "ralt"})
    return key == "f11" or key not in _FUNCTION_KEYS.values() or not app.is_free(key)
