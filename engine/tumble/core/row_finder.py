"""Finds rows by their columns, names and tags."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tumble.core.basics import TAG, TAG_SETS, Tag
from tumble.core.column import ColumnOf
from tumble.core.errors import not_a_word
from tumble.core.pools import Pools, TagIndex
from tumble.core.state import copied
from tumble.core.storage import Rows, Storage
from tumble.kernels import Array, kernel

MOST_MATCHINGS = 256
_HAS_TAGS = TAG.bit


@kernel
def _list_having(masks: Rows, size: int, bits: int, found: Rows) -> int:
    count = 0
    for row in range(size):
        found[count] = row
        count += masks[row] & bits == bits
    return count


@kernel
def _list_matching(masks: Rows, tags: ColumnOf[Tag], size: int, holds: Array[np.bool_], named: int, found: Rows) -> int:
    """`holds` says which sets of tags will do."""
    count = 0
    for row in range(size):
        found[count] = row
        count += (masks[row] & _HAS_TAGS != 0 and holds[tags[row].names]) or row == named
    return count


class RowFinder(Storage):
    named: dict[str, int] = copied()
    name_of: dict[int, str] = copied()
    on_unknown: Callable[[str], None] = staticmethod(lambda who: None)
    """Told of a name or tag that nothing has."""

    def __init__(self) -> None:
        self.named, self.name_of, self.pools = {}, {}, Pools()
        self.version = 0
        """Rises whenever an entity or component comes or goes, or a name or tag changes."""
        self._changed = 0
        self._having: dict[int, Rows] = {}
        self._matching: dict[str, Rows] = {}
        self._matched_at = 0
        self._found = np.zeros(0, np.int64)
        super().__init__()

    def _note(self, bits: int) -> None:
        self._changed |= bits
        self.version += 1

    def name(self, row: int, name: str) -> None:
        self.named[name], self.name_of[row] = row, name
        self.version += 1

    @property
    def tag_index(self) -> TagIndex:
        return self.pools[TAG_SETS].derived(TagIndex)

    def _room(self) -> Rows:
        """Not `picked`, which the caller may be using."""
        if len(self._found) < self.size:
            self._found = np.empty(self.capacity, np.int64)
        return self._found

    def having(self, bits: int) -> Rows:
        """The rows that have all these columns, in row order. The array is shared: do not write to it."""
        if self._changed:
            changed, self._changed = self._changed, 0
            self._having = {key: rows for key, rows in self._having.items() if not key & changed}
        rows = self._having.get(bits)
        if rows is None:
            found = self._room()
            rows = self._having[bits] = found[: _list_having(self.mask, self.size, bits, found)].copy()
        return rows

    def matching(self, who: str) -> Rows:
        """The rows with this name or tag, in row order. The array is shared: do not write to it."""
        if self._matched_at != self.version or len(self._matching) > MOST_MATCHINGS:
            self._matched_at, self._matching = self.version, {}
        rows = self._matching.get(who)
        if rows is None:
            rows = self._matching[who] = self._match(who)
        return rows

    def _match(self, who: str) -> Rows:
        index, named = self.tag_index, self.named.get(who, -1)
        if who in index.numbers:
            found = self._room()
            return found[: _list_matching(self.mask, self[Tag], self.size, index.table(who), named, found)].copy()
        if named < 0:
            if not isinstance(who, str):
                raise not_a_word(who)
            self.on_unknown(who)
        return np.array([named] if named >= 0 else [], np.int64)

    def by_id(self, rows: Rows) -> Rows:
        return rows[self.ids[rows].argsort(kind="stable")] if len(rows) > 1 else rows
