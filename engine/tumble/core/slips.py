"""Slips: lines of a game's Python that run without an error, and cannot do what was meant."""

import re
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from tumble.core.errors import Fault, Place


class TumbleWarning(UserWarning):
    """A slip. The game goes on."""


def warn(slip: Fault) -> None:
    warnings.warn_explicit(slip.message, TumbleWarning, str(slip.place.file), slip.place.line)


def caller() -> FrameType:
    """The innermost frame that is not the engine's."""
    frame = sys._getframe(1)
    while frame.f_back and str(frame.f_globals.get("__name__")).partition(".")[0] == "tumble":
        frame = frame.f_back
    return frame


def place_of(frame: FrameType) -> Place:
    return Place(Path(frame.f_code.co_filename), frame.f_lineno)


def meant(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a misspelling of, if there is one."""
    return next((other for other in sorted(known) if other != word and _is_misspelling(word, other)), None)


def _is_misspelling(first: str, second: str) -> bool:
    """By letter case, a plural, or one letter added, lost, changed or swapped with the next."""
    short, long = sorted((first.lower(), second.lower()), key=len)
    if short == long or long in (f"{short}es", f"{short.removesuffix('y')}ies"):
        return True
    # Words such as p1 and p2, ball_x and ball_y, or ball and wall, are meant to differ.
    if len(long) < 4 or _stem(short) == _stem(long) or (len(short) == len(long) and short[1:] == long[1:]):
        return False
    at = next((index for index, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    short, long = short[at:], long[at:]
    if len(short) != len(long):
        return short == long[1:]
    return short[1:] == long[1:] or short == long[1::-1] + long[2:]


def _stem(word: str) -> str:
    return re.sub(r"\d|(?<![^_])[a-z](?![^_])", "", word)
