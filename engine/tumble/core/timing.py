"""Things that repeat with a period that need not be a whole number of ticks."""

import math
from functools import lru_cache

from tumble.core.values import to_ticks

SHORTEST = 0.001
"""Seconds. A shorter period counts as this, so that a tick always ends."""


@lru_cache(maxsize=1024)
def period_in_ticks(seconds: float, tick_rate: int, rounded: bool) -> float:
    """A period of 0 is one tick. `rounded` makes it whole, as a replay of format 1 expects."""
    ticks, whole = max(seconds, SHORTEST) * tick_rate, max(1, to_ticks(seconds, tick_rate))
    return whole if rounded or seconds == 0 or abs(ticks - whole) < 1e-9 else ticks


def repeats_by(tick: int, period: float) -> int:
    """How many times something has happened by the end of this tick. Each time falls on its nearest tick."""
    return math.ceil((tick + min(0.5, period / 2)) / period - 1e-9) - 1
