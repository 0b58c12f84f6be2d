"""What keys are called on screen."""

from tumble.window.controls import is_pad

_LABELS = {"escape": "Esc", "pageup": "Page up", "pagedown": "Page down"}


def label(key: str) -> str:
    """A key as a player would call it."""
    if is_pad(key):
        return f"Pad {key[3]} {key[5:].title()}"
    if key[1:] in ("shift", "ctrl", "alt"):
        return f"{'Left' if key[0] == 'l' else 'Right'} {key[1:].title()}"
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
