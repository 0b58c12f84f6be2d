"""pyglet's keys and buttons by Tumble's names, and where the keys are that differ between layouts."""

from pyglet.window import key, mouse

from tumble.core.keys import KEYBOARD

SYMBOLS: dict[str, int] = {name: getattr(key, f"_{name}" if name.isdigit() else name.upper()) for name in KEYBOARD}
KEYS = {symbol: name for name, symbol in SYMBOLS.items()}
KEYS |= {key.NUM_ENTER: "enter", key.LOPTION: "lalt", key.ROPTION: "ralt"}
BUTTONS = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}


def numbered(runs: dict[int, str]) -> dict[str, int]:
    """Each key's code, from runs of keys with consecutive codes."""
    return {name: code for first, names in runs.items() for code, name in enumerate(names.split(), first)}


SCAN_CODES = numbered(
    {
        2: "1 2 3 4 5 6 7 8 9 0 minus equal",
        16: "q w e r t y u i o p bracketleft bracketright",
        30: "a s d f g h j k l semicolon apostrophe grave",
        43: "backslash z x c v b n m comma period slash",
        71: "num_7 num_8 num_9",
        75: "num_4 num_5 num_6",
        79: "num_1 num_2 num_3 num_0",
    }
)
"""The PC keyboard's set 1, which Linux's key codes follow too."""
