"""What keys are called on screen. A key's name is its place on a US keyboard, and its label is what it types here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tumble.window.controls import is_pad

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
        return typed.upper() if len(typed.upper()) == len(typed) else typed  # ß would become SS.
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
