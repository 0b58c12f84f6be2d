"""Ids as a digest has them. There a tile layer has one id and its tiles have none, which stored replays rely on."""

from __future__ import annotations

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray


class IdGaps:
    """It only changes while a level is being entered, so snapshots can share it."""

    def __init__(self, offset: int = 0) -> None:
        self._firsts, self._offsets = [0], [offset]

    @property
    def latest(self) -> int:
        """What to add to the ids that are yet to come."""
        return self._offsets[-1]

    def carried_on(self) -> IdGaps:
        """For the next level."""
        return IdGaps(self.latest)

    def shift(self, first: int, by: int) -> None:
        """Changes this id and all after it."""
        self._firsts.append(first)
        self._offsets.append(self.latest + by)

    def for_digest(self, id: int) -> int:
        return id + self._offsets[bisect_right(self._firsts, id) - 1]

    def all_for_digest(self, ids: NDArray[np.int64]) -> NDArray[np.int64]:
        return ids + np.array(self._offsets, np.int64)[np.searchsorted(self._firsts, ids, "right") - 1]
