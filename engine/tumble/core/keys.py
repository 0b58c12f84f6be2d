"""The names of keys and gamepad buttons."""

from string import ascii_lowercase, digits

FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))
KEYBOARD = (
    *ascii_lowercase,
    *digits,
    *FUNCTION_KEYS,
    *(f"num_{digit}" for digit in digits),
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace"),
    *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
    *("insert", "delete", "home", "end", "pageup", "pagedown"),
    *("minus", "equal", "comma", "period", "slash", "backslash", "semicolon", "apostrophe", "grave"),
    *("bracketleft", "bracketright"),
)
PRINTING_KEYS = (*ascii_lowercase, *digits, "space", *KEYBOARD[KEYBOARD.index("minus") :])
MOUSE = ("mouse_left", "mouse_right", "mouse_middle")
PAD_BUTTONS = ("left", "right", "up", "down", "a", "b", "x", "y", "l1", "r1", "l2", "r2", "start", "back")
PADS = tuple(f"pad{number}_{button}" for number in range(1, 5) for button in PAD_BUTTONS)
KEYS = frozenset((*KEYBOARD, *MOUSE, *PADS))

_ALIASES = {"return": "enter", "esc": "escape", "spacebar": "space"}
_ALIASES |= {"shift": "lshift", "ctrl": "lctrl", "alt": "lalt"}


def key_named(name: str) -> str | None:
    """The proper name of a key, in any letter case, or None if there is no such key."""
    lower = name.lower()
    key = _ALIASES.get(lower, lower)
    return key if key in KEYS else None
