"""Searches for the touches between entities with given names or tags."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import TAG, Tag
from tumble.core.column import ColumnOf
from tumble.core.pools import TagIndex
from tumble.core.store import Records, Rows
from tumble.kernels import Array2D, kernel
from tumble.physics.contact import Contact
from tumble.physics.grid import TOUCHES
from tumble.physics.records import TOUCH, TOUCH_FILTER, WAYPOINT, Grids, RowLists
from tumble.physics.space import Space
from tumble.physics.touch import find_touches

_HAS_TAGS = TAG.bit
_NO_WAYPOINTS = np.zeros(0, WAYPOINT)
Touch = tuple[Any, ...]
"""A TOUCH record."""
_LAYOUT = struct.Struct("".join(TOUCH[name].char for name in TOUCH.names or ()))
"""Unpacking with this is twice as fast as `tolist`."""


class TouchFilter(NamedTuple):
    first: str
    second: str
    event: str
    """One of "touch", "touching" or "untouch"."""
    as_one: bool = False


@kernel
def _list_rows(
    masks: Rows, tags: ColumnOf[Tag], size: int, tables: Array2D[np.bool_], lists: RowLists, counts: Rows
) -> None:
    """`counts` comes in as the row that has each name, or -1."""
    for who in range(len(counts)):
        named, count = counts[who], 0
        for row in range(size):
            lists[who, count] = row
            count += (tables[who, tags[row].names] and masks[row] & _HAS_TAGS != 0) or row == named
        counts[who] = count


def listed_rows(*sets: Rows) -> tuple[Records, Rows]:
    """The lists and counts that a search for touches takes."""
    counts = np.array([len(rows) for rows in sets], np.int64)
    lists = np.zeros((len(sets), counts.max()), np.int32)
    for index, rows in enumerate(sets):
        lists[index, : len(rows)] = rows
    return lists, counts


def search_touches(
    space: Space,
    filters: Records,
    lists: Records,
    counts: Rows,
    still: tuple[Rows, Records] | None = None,
    grids: Grids | None = None,
) -> list[Touch]:
    """In order of impact and then id. `still` gives ids and tracks to use in place of those of the steps."""
    space.fit()
    if still:
        ids, steps = still[0], ((still[1], _NO_WAYPOINTS), (still[1], _NO_WAYPOINTS))
    else:
        ids, steps = space.store.ids, (space.latest, space.earlier)
    while (count := find_touches(filters, lists, counts, ids, steps, space.search_buffers(grids))) < 0:
        space.grow_scratch()
    if not count:
        return []
    found: list[Touch] = sorted(_LAYOUT.iter_unpack(space.scratch[0][:count].tobytes()))
    return _by_tile(space, found) if space.layers else found


def _by_tile(space: Space, found: list[Touch]) -> list[Touch]:
    """Gives tiles their own ids. Each pair is kept once, though a tile has several colliders or it fits both ways."""
    id_at, pairs = space.store.tiles.id_at, {}
    for time, a, b, row_a, row_b, cell_a, cell_b, nx, ny, index in reversed(found):
        a, b = a if cell_a < 0 else id_at(row_a, cell_a), b if cell_b < 0 else id_at(row_b, cell_b)
        pairs[a, b, index] = (time, a, b, row_a, row_b, cell_a, cell_b, nx, ny, index)
    return sorted(touch for (a, b, index), touch in pairs.items() if a < b or (b, a, index) not in pairs)


def touches_between(space: Space, first: Rows, second: Rows) -> list[Touch]:
    """The latest step's touches between two sorted arrays of rows."""
    filters = np.array([(0, 1, False, False, TOUCHES, -1)], TOUCH_FILTER)
    return search_touches(space, filters, *listed_rows(first, second))


def contact_of(space: Space, touch: Touch) -> Contact:
    time, _, _, a, b, cell_a, cell_b, nx, ny, _ = touch
    return Contact(space.entity(a, cell_a), space.entity(b, cell_b), (nx, ny), time)


class TouchQuery:
    """Several filters, prepared once and run in one call to the kernel."""

    def __init__(self, space: Space, filters: Sequence[TouchFilter]) -> None:
        self.space, self.filters = space, filters
        self.whos = list(dict.fromkeys(who for touch_filter in filters for who in touch_filter[:2]))
        records = []
        for first, second, event, _ in filters:
            whos, earlier = (self.whos.index(first), self.whos.index(second)), event == "untouch"
            records.append((*whos, earlier, event != "touching", TOUCHES, -1))
        # `as_one` needs every touch in the other step too. This maps each filter added for that to the one it serves.
        self._lookbacks: dict[int, int] = {}
        for index, (_, _, event, as_one) in enumerate(filters):
            if as_one and event != "touching":
                self._lookbacks[len(records)] = index
                records.append((*records[index][:2], event != "untouch", False, TOUCHES, -1))
        self._records = np.array(records, TOUCH_FILTER)
        self._merges = any(touch_filter.as_one for touch_filter in filters)
        self._tables, self._lists = np.zeros((0, 0), bool), np.zeros((0, 0), np.int32)
        self._counts = np.zeros(len(self.whos), np.int64)
        self._listed_at = self._searched_at = -1
        self._found: list[Touch] = []
        self._index: TagIndex | None = None

    def _list(self) -> None:
        store = self.space.store
        index = store.tag_index
        if self._index is not index or self._tables.shape[1] != index.length:
            self._index, self._tables = index, np.array([index.table(who) for who in self.whos])
        if self._lists.shape[1] < store.capacity:
            self._lists = np.zeros((len(self.whos), store.capacity), np.int32)
        for place, who in enumerate(self.whos):
            self._counts[place] = store.named.get(who, -1)
        _list_rows(store.mask, store[Tag], store.size, self._tables, self._lists, self._counts)
        self._listed_at = store.version

    def run(self) -> list[Touch]:
        """The touches that pass any of the filters, in order of impact and then id. Do not change the list."""
        space = self.space
        if self._listed_at != space.store.version:
            self._list()
        elif self._searched_at == space.version:
            return self._found
        found = search_touches(space, self._records, self._lists, self._counts)
        self._found, self._searched_at = self._merged(found) if self._merges and found else found, space.version
        return self._found

    def _merged(self, found: list[Touch]) -> list[Touch]:
        seen = {(self._lookbacks[touch[-1]], touch[1]) for touch in found if touch[-1] in self._lookbacks}
        kept = []
        for touch in found:
            index, id = touch[-1], touch[1]
            if index not in self._lookbacks and (index, id) not in seen:
                kept.append(touch)
                if self.filters[index].as_one:
                    seen.add((index, id))
        return kept
