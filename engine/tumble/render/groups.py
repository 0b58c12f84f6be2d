"""Holds the quads that Python makes for rows, for the layout kernel to place.

Each distinct text, bar or widget is made once and kept, so a frame costs one look-up for each that is in view.
"""

import struct
from collections.abc import Callable, Hashable, Iterable
from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.store import Records, Rows
from tumble.kernels import kernel
from tumble.render.quads import QUAD, Quads

PLAIN, BACKDROP, TILES, SORTED_TILES = range(4)
"""Kinds of group. Sorted tiles take their places in the drawing order one by one."""
GROUP = np.dtype(
    (np.record, [*((name, "i8") for name in ("first", "count", "kind", "next")), ("pivot_x", "f8"), ("pivot_y", "f8")])
)
"""A run of quads, in an entity's own pixels. `next` is the number of the same row's next group, or 0."""
TILE = np.dtype((np.record, [("id", "i8"), ("cell", "i8")]))
Key = tuple[Hashable, ...]
Pivot = tuple[float, float]
Piece = tuple[bytes, Pivot]
"""Quads, and the point that they turn about."""
_pack = struct.Struct("4q2d").pack
_NO_GROUP, _QUAD_SIZE = bytes(GROUP.itemsize), QUAD.itemsize
_SPARE = 8192
"""How many unused quads and pieces may be kept, past twice those in use."""


class GroupTables(NamedTuple):
    group_of: Rows
    """For each row the number of its first group, or 0."""
    groups: Annotated[Records, GROUP]
    quads: Quads
    tile_quads: Quads
    tiles: Annotated[Records, TILE]
    """One for each of `tile_quads`."""


@kernel
def _link(rows: Rows, groups: Annotated[Records, GROUP], group_of: Rows) -> int:
    """Chains the groups of each row. Returns how many quads they all have."""
    total = 0
    for number in range(len(groups) - 1, 0, -1):
        groups[number].next, group_of[rows[number]] = group_of[rows[number]], number
        total += groups[number].count
    return total


def _grown(array: Records, length: int) -> Records:
    return np.concatenate([array, np.empty(length, array.dtype)])


class Groups:
    def __init__(self) -> None:
        self._quads, self.tile_quads, self.tiles = np.empty(256, QUAD), np.empty(256, QUAD), np.empty(256, TILE)
        self._bytes = self._quads.view(np.uint8).data
        self._kept: dict[Key, bytes] = {}
        self._kept_quads = self._tiles_made = 0
        self._rows, self._groups = [0], [_NO_GROUP]
        self.total = 0
        """How many quads the latest tables have."""

    def forget(self) -> None:
        self._kept.clear()
        self._kept_quads = 0

    def start_frame(self) -> None:
        if self._kept_quads + len(self._kept) > 2 * (self.total + len(self._rows)) + _SPARE:
            self.forget()
        self._rows, self._groups, self._tiles_made = [0], [_NO_GROUP], 0

    def add(self, rows: list[int], keys: Iterable[Key], make: Callable[[int, Key], Piece], kind: int = PLAIN) -> None:
        """A piece for each row. Its key holds all that it looks like, and `make` is given a new one and its index."""
        kept = self._kept.get
        self._groups += [kept(key) or self._keep(key, make(index, key), kind) for index, key in enumerate(keys)]
        self._rows += rows

    def _keep(self, key: Key, piece: Piece, kind: int) -> bytes:
        (made, pivot), first = piece, self._kept_quads
        end = self._kept_quads = first + len(made) // _QUAD_SIZE
        if end > len(self._quads):
            self._quads = _grown(self._quads, end)
            self._bytes = self._quads.view(np.uint8).data
        self._bytes[first * _QUAD_SIZE : end * _QUAD_SIZE] = made
        group = self._kept[key] = _pack(first, end - first, kind, 0, *pivot)
        return group

    def reserve_tiles(self, most: int) -> int:
        """Makes room in `tile_quads` and `tiles`. Returns where the next layer's go."""
        if (length := self._tiles_made + most) > len(self.tiles):
            self.tile_quads, self.tiles = _grown(self.tile_quads, length), _grown(self.tiles, length)
        return self._tiles_made

    def add_tiles(self, row: int, count: int, kind: int, pivot: Pivot) -> None:
        """Those that have just been written there."""
        self._rows.append(row)
        self._groups.append(_pack(self._tiles_made, count, kind, 0, *pivot))
        self._tiles_made += count

    def tables(self, size: int) -> GroupTables:
        """For a store of this size."""
        group_of, groups = np.zeros(size, np.int64), np.frombuffer(bytearray().join(self._groups), GROUP)
        self.total = _link(np.array(self._rows, np.int64), groups, group_of)
        return GroupTables(group_of, groups, self._quads, self.tile_quads, self.tiles)
