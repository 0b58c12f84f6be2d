"""What keys are called on screen. A key's name is its place on a US keyboard, and its label is what it types here."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tumble.ui.navigation import is_pad

_LABELS = {"escape": "Esc", "pageup": "Page up", "pagedown": "Page down"}
_typed_by: ContextVar[Callable[[str], str]] = ContextVar("typed_by", default=lambda key: "")


@contextmanager
def keyboard_layout(typed_by: Callable[[str], str]) -> Iterator[None]:
    """Meanwhile, labels come from `typed_by`, which gives the character that a key types now, or ""."""
    token = _typed_by.set(typed_by)
    try:
        yield
    finally:
        _typed_by.reset(token)


def label(key: str) -> str:
    """A key as a player would call it."""
    if is_pad(key):
        return f"Pad {key[3]} {key[5:].title()}"
    if key[1:] in ("shift", "ctrl", "alt"):
        return f"{'Left' if key[0] == 'l' else 'Right'} {key[1:].title()}"
    # A digit is printed on its key even where, as in France, it takes Shift to type it.
    if not key[-1].isdigit() and (typed := _typed_by.get()(key).strip()) and typed.isprintable():
        capital = typed.upper() if len(typed.upper()) == len(typed) else typed  # ß would become SS.
        # Keyboards for other scripts have the Latin letter printed too, and Russian's key for P looks like a 3.
        other_script = typed.isalpha() and not unicodedata.name(typed[0], "").startswith("LATIN")
        return f"{capital} ({key.upper()})" if other_script and len(key) == 1 else capital
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
