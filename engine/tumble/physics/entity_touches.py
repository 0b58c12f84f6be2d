"""Searches for the touches of one entity at a time, among others that are indexed once for each step."""

import numpy as np

from tumble.core.store import Rows
from tumble.physics.grid import make_grids
from tumble.physics.records import TOUCH_FILTER
from tumble.physics.space import Space
from tumble.physics.touch_query import Touch, listed_rows, search_touches

_FILTERS = {
    (began, indexed): np.array([(0, 1, False, began, 0, indexed)], TOUCH_FILTER)
    for began in (False, True)
    for indexed in (False, True)
}


class TouchIndex:
    """It lasts as long as the space's `version`, so what it finds may have been destroyed since it was made."""

    def __init__(self, space: Space, rows: Rows) -> None:
        self._space, self._indexed = space, False
        self._grids = make_grids(len(rows) + 1, count=1)
        self._lists, self._counts = listed_rows(np.zeros(1, np.int64), rows)
        self._first = self._lists[0].data

    def touches_of(self, row: int, began: bool) -> list[Touch]:
        """With that row as the first of each pair."""
        self._first[0] = row
        filters, self._indexed = _FILTERS[began, self._indexed], True
        return search_touches(self._space, filters, self._lists, self._counts, grids=self._grids)
