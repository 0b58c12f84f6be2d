"""Moving a focus with keys and a pad, in menus and among a game's widgets."""

import math
from collections.abc import Collection, Sequence

Box = Sequence[float]
"""Left, top, width and height."""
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


def neighbour(boxes: Sequence[Box], start: int, direction: str) -> int:
    """The index of the next box that way, preferring those in line. Past the last, it comes round to the first."""
    axis, sign = int(direction in ("up", "down")), -1 if direction in ("left", "up") else 1
    own, side = boxes[start], 1 - axis
    options = []
    for index, box in enumerate(boxes):
        ahead = sign * (box[axis] + box[axis + 2] / 2 - own[axis] - own[axis + 2] / 2)
        aside = abs(box[side] + box[side + 2] / 2 - own[side] - own[side + 2] / 2)
        in_line = aside < (box[side + 2] + own[side + 2]) / 2
        if ahead > own[axis + 2] / 2:
            options.append((0, not in_line, ahead + aside * (not in_line), aside, index))
        elif ahead < -own[axis + 2] / 2:
            options.append((1, not in_line, ahead, aside, index))
    return min(options)[-1] if options else start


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
