"""Moving a focus with keys and a pad, in menus and among a game's widgets."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from tumble.kernels import Array2D, inlined, kernel

DIRECTIONS = ("left", "right", "up", "down")
WASD = ("a", "d", "w", "s")
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06
_MEANINGS = {"enter": "choose", "space": "choose", "escape": "back", "backspace": "back"}
_MEANINGS |= dict(zip(WASD, DIRECTIONS, strict=True)) | {"wheel_up": "up", "wheel_down": "down"}
_PAD_MEANINGS = {"a": "choose", "b": "back"}


def is_pad(key: str) -> bool:
    return key.startswith("pad")


def meaning(key: str) -> str:
    """What a key does in a menu: a direction, "choose" or "back". Any other is its own name, less its pad."""
    return _PAD_MEANINGS.get(key[5:], key[5:]) if is_pad(key) else _MEANINGS.get(key, key)


@inlined
def _apart(boxes: Array2D[np.float64], index: int, start: int, axis: int) -> float:
    """From the middle of the start to that of another box."""
    return float(boxes[index, axis] + boxes[index, axis + 2] / 2 - boxes[start, axis] - boxes[start, axis + 2] / 2)


@kernel
def _best_ahead(boxes: Array2D[np.float64], start: int, axis: int, sign: int) -> int:
    side, found, best = 1 - axis, start, (2, False, 0.0, 0.0)
    for index in range(len(boxes)):
        ahead, aside = sign * _apart(boxes, index, start, axis), abs(_apart(boxes, index, start, side))
        askew = not aside < (boxes[index, side + 2] + boxes[start, side + 2]) / 2
        rank = (0, askew, ahead + aside * askew, aside) if ahead > 0 else (1, askew, ahead, aside)
        if abs(ahead) > boxes[start, axis + 2] / 2 and rank < best:
            found, best = index, rank
    return found


def neighbour(boxes: Sequence[Sequence[float]] | Array2D[np.float64], start: int, direction: str) -> int:
    """The index of the next box that way, preferring those in line. Past the last, it comes round to the first."""
    axis, sign = int(direction in ("up", "down")), -1 if direction in ("left", "up") else 1
    return _best_ahead(np.ascontiguousarray(boxes, float), start, axis, sign)


class KeyRepeat:
    """Repeats the latest key for as long as it is held."""

    def __init__(self) -> None:
        self.key, self._due_in = "", math.inf

    def start(self, key: str) -> None:
        self.key, self._due_in = key, REPEAT_AFTER

    def is_due(self, down: Collection[str], seconds: float) -> bool:
        self._due_in = self._due_in - seconds if self.key in down else math.inf
        if self._due_in > 0:
            return False
        self._due_in = REPEAT_EVERY
        return True
