"""Editing a line of text. The caret is an index into it."""

import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

from tumble.visuals.measure import clusters

EDITING_KEYS = ("backspace", "delete", "left", "right", "home", "end")
Line = tuple[str, int]
"""The text and the caret."""


def stops(text: str) -> list[int]:
    """Where the caret can be, which is never between a letter and its accent."""
    return list(accumulate(map(len, clusters(text)), initial=0))


def inserted(line: Line, typed: str, max_length: int) -> Line:
    """With as much of what was typed as there is room for."""
    text, caret = line
    tail = text[caret:]
    head = unicodedata.normalize("NFC", text[:caret] + typed)
    places = stops(head)
    end = places[max(0, bisect_right(places, max_length - len(tail)) - 1)]
    return (head[:end] + tail, end) if end >= caret else line


def edited(line: Line, key: str) -> Line:
    """After one of EDITING_KEYS."""
    text, caret = line
    places = stops(text)
    before = places[max(0, bisect_left(places, caret) - 1)]
    after = places[min(bisect_right(places, caret), len(places) - 1)]
    if key == "backspace":
        return text[:before] + text[caret:], before
    if key == "delete":
        return text[:caret] + text[after:], caret
    return text, {"left": before, "right": after, "home": 0, "end": len(text)}[key]


def _in_common(first: str, second: str) -> int:
    """How many letters they start with alike."""
    shorter = min(len(first), len(second))
    return next((at for at in range(shorter) if first[at] != second[at]), shorter)


def difference(old: str, new: str) -> tuple[Line, str]:
    """What is left of the old text, with the caret where the two part, and what the new one has there."""
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    return (old[:head] + old[len(old) - tail :], head), new[head : len(new) - tail]
