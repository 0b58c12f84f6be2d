"""Where entities live: a row each, across one array for each column and one dict for each other component."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import TAG, Position, Velocity
from tumble.core.column import ALIVE, COLUMNS, C, Column, ColumnOf, Columns
from tumble.core.errors import GameError, not_a_word
from tumble.core.id_gaps import IdGaps
from tumble.core.kind import Kind
from tumble.core.pools import PoolKey, Pools, TagIndex
from tumble.core.state import cloned, copied, shared
from tumble.core.values import Scope
from tumble.core.var_index import VarIndex
from tumble.core.vars import Vars
from tumble.kernels import Array, Array2D

MAX_ENTITIES = 500_000
Rows = Array[np.int64]
Records = np.ndarray[Any, np.dtype[Any]]
Header = Array2D[np.int64]
MASK, ID, SERIAL, BORN, REVISION = range(5)
"""The lines of `Store.header`, which takes them all to a kernel as one argument."""

# Serials are never reused or rewound, so a handle can tell its entity from a later one with the same id.
# Each is shifted left by 20 bits, which leaves room for `create_many` to number a whole batch from one.
_serials = count(1)
_MOST_MATCHINGS = 256


def as_rows(indexes: NDArray[np.intp]) -> Rows:
    """NumPy's own indexes have only 32 bits in a browser."""
    return indexes.astype(np.int64, copy=False)


class Table(ABC):
    """The rows of one world. A freed row is used again, so row order means nothing: ids do.

    Changes that an Entity or a query has to hear of are left to `Store`.
    """

    scope = shared(Scope())
    now = shared(0)
    """The tick under way, or the last one between ticks."""
    size = shared(0)
    """Rows at and past this have never been used."""
    last_id = shared(0)
    earlier_ids = shared(0)
    """How many were used before this level."""
    used = shared(0)
    """The bits of every column that any entity of this level has had."""
    free: list[int] = copied()
    row_of: dict[int, int] = copied()
    """Living entities, by id."""
    dying: dict[int, int] = copied()
    """The masks of rows that were destroyed in this tick."""
    deaths: list[Any] = cloned()
    """Those rows, and the tiles that were destroyed in this tick, in order."""
    earlier_deaths = shared(0)
    """How many there were before those."""
    dying_tiles: set[int] = copied()
    """The ids of those tiles."""
    tile_layers: dict[int, Any] = copied()
    """By row, those that hold a grid of entities. They are no entities themselves."""
    id_gaps: IdGaps = shared()
    read_key: Callable[[Any, str], Any]
    write_key: Callable[[Any, str, Any], None]
    box_of: Callable[[Any], tuple[float, float, float, float]]
    """An entity's box. Physics supplies this."""
    tiles: Any
    """A `TileLayers`."""
    named: dict[str, int] = copied()
    name_of: dict[int, str] = copied()

    def __init__(self) -> None:
        self.free, self.row_of, self.dying, self.deaths, self.named, self.name_of = [], {}, {}, [], {}, {}
        self.dying_tiles, self.tile_layers, self.id_gaps = set(), {}, IdGaps()
        self.vars = Vars()
        """The world's, for components that are bound to one or keep a value in one."""
        self.var_index = VarIndex()
        self.pools = Pools()
        self.objects: dict[type, dict[int, Any]] = {}
        """Components that are not columns: by type, then row."""

        self.version = 0
        """Rises whenever an entity or component comes or goes, or a name or tag changes."""
        self.revision = 0
        """The latest of `revisions`, each of which changes when Python writes to its row's components."""
        self._changed = 0
        self._having: dict[int, Rows] = {}
        self._matching: dict[str, Rows] = {}
        self._matched_at = 0
        self.handles: dict[int, Any] = {}
        """The Entity of each row that has been asked for."""
        self.views: tuple[dict[int, Any], dict[int, Any]] = ({}, {})
        """The positions and the velocities handed out, by row. They point straight into the arrays."""
        self.parts: dict[tuple[int, Kind], Any] = {}
        """The other live column components handed out, by row and kind."""
        self.cached: dict[int, list[tuple[dict[Any, Any], Any]]] = {}
        """By row, each dict and key that holds something worked out from it."""
        self.on_retag: Callable[[int], None] = lambda row: None
        self.capacity = 0
        self.header = np.zeros((5, 0), np.int64)
        self.arrays: list[Records] = []
        self.reserve(64)

    def __getitem__(self, cls: type[C]) -> ColumnOf[C]:
        """The array of a column component, by row. It is replaced when the store grows."""
        return self.arrays[cls.__kind__.index]  # type: ignore[attr-defined, return-value]

    def columns(self, *types: type) -> Columns[*tuple[Any, ...]]:
        arrays = self._columns.get(types)
        if arrays is None:
            arrays = self._columns[types] = tuple(self[cls] for cls in types)
        return arrays  # type: ignore[return-value]

    def reserve(self, rows: int) -> None:
        if rows <= self.capacity:
            return
        self.drop_views()
        self.capacity = 1 << (rows - 1).bit_length()
        header, arrays = self.header, self.arrays
        self.header = np.zeros((5, self.capacity), np.int64)
        self.header[:, : self.size] = header[:, : self.size]
        self.mask, self.ids, self.serials, self.born, self.revisions = self.header
        # A memoryview reads one number five times as fast as an array does.
        self.mask_at, self.id_at, self.serial_at, self.born_at, self.revision_at = (row.data for row in self.header)
        self.arrays = [np.zeros(self.capacity, column.dtype) for column in COLUMNS]
        self.bytes = [array.view(np.uint8).data for array in self.arrays]
        for column, old in zip(COLUMNS, arrays, strict=False):
            if self.used & column.bit:
                self.arrays[column.index][: self.size] = old[: self.size]
        self.positions, self.velocities = (self[c].view("f8").reshape(-1, 2) for c in (Position, Velocity))
        self.vectors = tuple((c * self.capacity).from_buffer(self[c].data) for c in (Position, Velocity))
        self.numbers: tuple[Any, Any] = (self.positions.ravel().data, self.velocities.ravel().data)
        self.picked = np.zeros(self.capacity, np.int64)
        """Room for a kernel to list rows in."""
        self._columns: dict[tuple[type, ...], tuple[Records, ...]] = {}
        self._records: dict[Column, Any] = {}

    def record(self, row: int, column: Column) -> Any:
        """A ctypes view of the row's record, whose slots Python reads and writes at C speed."""
        if column not in self._records:
            self._records[column] = (column.structure * self.capacity).from_buffer(self.bytes[column.index])
        return self._records[column][row]

    def cache(self, row: int, holder: dict[Any, Any], key: Any, value: Any) -> Any:
        """Keeps the value in `holder` until the row dies, moves, or loses or replaces a component. Returns it."""
        if self.mask_at[row] and key not in holder:
            holder[key] = value
            self.cached.setdefault(row, []).append((holder, key))
        return value

    def uncache(self, row: int) -> None:
        for holder, key in self.cached.pop(row, ()):
            holder.pop(key, None)

    def depending_on(self, var: str, cls: type) -> list[int]:
        """The rows whose component of this type has the var among its `var_names`."""
        table = self.objects.get(cls)
        return self.var_index.rows(cls, table, var) if table else []

    def _note(self, bits: int) -> None:
        self._changed |= bits
        self.version += 1

    def _make_room(self, extra: int) -> None:
        if len(self.row_of) + extra > MAX_ENTITIES:
            raise GameError(
                f"more than {MAX_ENTITIES:,} entities would be alive at once. Something spawns and is never "
                "destroyed: give it a `lifetime` or `edges: destroy`."
            )
        self.reserve(self.size + max(0, extra - len(self.free)))

    def create(self, mask: int = ALIVE) -> int:
        """The row of a new entity. The caller fills the columns in `mask`."""
        if not self.free or len(self.row_of) >= MAX_ENTITIES:
            self._make_room(1)
            self.free.append(self.size)
            self.size += 1
        row = self.free.pop()
        self.last_id = self.id_at[row] = self.last_id + 1
        self.row_of[self.last_id] = row
        self.mask_at[row], self.born_at[row] = mask, self.now
        self.serial_at[row] = self.revision_at[row] = next(_serials) << 20
        self.used |= mask
        self._changed |= mask
        self.version += 1
        return row

    def create_many(self, number: int, mask: int) -> Rows:
        self._make_room(number)
        kept = max(0, len(self.free) - number)
        reused = self.free[kept:][::-1]
        del self.free[kept:]
        taken = [*reused, *range(self.size, self.size + number - len(reused))]
        self.size += number - len(reused)
        rows, steps = np.array(taken, np.int64), np.arange(1, number + 1, dtype=np.int64)
        self.mask[rows], self.born[rows] = mask, self.now
        self.ids[rows], self.serials[rows] = self.last_id + steps, (next(_serials) << 20) + steps
        self.revisions[rows] = self.serials[rows]
        self.row_of.update(zip(range(self.last_id + 1, self.last_id + number + 1), taken, strict=True))
        self.last_id += number
        self.used |= mask
        self._note(mask)
        return rows

    def withdraw(self, row: int) -> None:
        """Takes back the id of the newest entity."""
        del self.row_of[self.last_id]
        self.last_id -= 1

    def reserve_ids(self, count: int) -> None:
        """Leaves the next ids to tiles."""
        self.last_id += count
        self.id_gaps.shift(self.last_id + 1, -count)

    def restart_ids(self) -> None:
        self.last_id, self.id_gaps = 0, IdGaps()

    def name(self, row: int, name: str) -> None:
        self.named[name], self.name_of[row] = row, name
        self.version += 1

    def vector(self, row: int, column: Column) -> tuple[float, ...]:
        """The position or the velocity, or zero if it has none."""
        return tuple(self.numbers[column.index][2 * row : 2 * row + 2]) if self.has(row, column) else (0.0, 0.0)

    def set_vectors(self, rows: Rows, column: Column, values: NDArray[np.float64]) -> None:
        """The same for entities that have just been made. Set positions first, as a velocity needs one."""
        self.arrays[column.index].view(complex)[rows] = np.ascontiguousarray(values).view(complex)[:, 0]
        self.mask[rows] |= column.bit
        self.used |= column.bit
        self._note(column.bit)

    def revise(self, rows: int | Rows) -> None:
        """Tells physics that what it has worked out from these rows is out of date."""
        self.revision = next(_serials) << 20
        (self.revision_at if type(rows) is int else self.revisions)[rows] = self.revision

    def has(self, row: int, kind: Kind) -> bool:
        if kind.bit:
            return bool((self.mask_at[row] or self.dying.get(row, 0)) & kind.bit)
        return row in self.objects.get(kind.type, ())

    def tags(self, row: int) -> tuple[str, ...]:
        return TAG.read(self, row, "names") if self.has(row, TAG) else ()

    @property
    def tag_index(self) -> TagIndex:
        return TAG.pool(self, "names").derived(TagIndex)

    def pooled(self, key: PoolKey) -> list[tuple[Column, NDArray[np.int32]]]:
        """Every field whose numbers are from this pool, for all rows."""
        fields = ((column, name) for column in COLUMNS for name, codec in column.codecs.items() if codec.pool is key)
        return [(column, self.arrays[column.index][name]) for column, name in fields]

    def compact_pools(self) -> None:
        """Drops the pooled values that no entity has. No row may be dying."""
        for key in [key for key, pool in self.pools.items() if pool in self.pools.overfull]:
            fields = self.pooled(key)
            for column, numbers in fields:
                numbers[self.mask & column.bit == 0] = 0
            self.pools.compact(key, [numbers for _, numbers in fields])
        self.version += 1

    def having(self, bits: int) -> Rows:
        """The rows that have all these columns, in row order. The array is shared: do not write to it."""
        if self._changed:
            changed, self._changed = self._changed, 0
            self._having = {key: rows for key, rows in self._having.items() if not key & changed}
        rows = self._having.get(bits)
        if rows is None:
            rows = self._having[bits] = as_rows((self.mask[: self.size] & bits == bits).nonzero()[0])
        return rows

    on_unknown: Callable[[str], None] = staticmethod(lambda who: None)
    """Told of a name or tag that nothing has."""

    def matching(self, who: str) -> Rows:
        """The rows with this name or tag, in row order. The array is shared: do not write to it."""
        if self._matched_at != self.version or len(self._matching) > _MOST_MATCHINGS:
            self._matched_at, self._matching = self.version, {}
        rows = self._matching.get(who)
        if rows is None and who in self.named and who not in self.tag_index.numbers:
            rows = self._matching[who] = np.array([self.named[who]], np.int64)
        elif rows is None:
            if who not in self.tag_index.numbers:
                if not isinstance(who, str):
                    raise not_a_word(who)
                self.on_unknown(who)
            tagged = self.tag_index.table(who).take(self.arrays[TAG.index].view(np.int32)[: self.size])
            found = np.logical_and(tagged, self.mask[: self.size] & TAG.bit)
            if who in self.named:
                found[self.named[who]] = True
            rows = self._matching[who] = as_rows(found.nonzero()[0])
        return rows

    def by_id(self, rows: Rows) -> Rows:
        return rows[self.ids[rows].argsort(kind="stable")] if len(rows) > 1 else rows

    def with_any_tag(self, rows: list[int], tags: Collection[str]) -> set[int]:
        """It counts rows that were destroyed in this tick."""
        numbers = self.arrays[TAG.index]["names"][rows].tolist()
        sets = TAG.pool(self, "names").values
        wanted = {n for n in set(numbers) if not set(sets[n] or ()).isdisjoint(tags)}
        return {row for row, n in zip(rows, numbers, strict=True) if n in wanted and self.has(row, TAG)}

    @abstractmethod
    def entity(self, row: int) -> Any: ...
    @abstractmethod
    def component(self, row: int, kind: Kind) -> Any: ...
    @abstractmethod
    def handle(self, owner: Any, kind: Kind) -> Any: ...
    @abstractmethod
    def put(self, row: int, component: Any, kind: Kind | None = None) -> None: ...
    @abstractmethod
    def set_vector(self, row: int, column: Column, x: float, y: float) -> None: ...
    @abstractmethod
    def written(self, row: int, kind: Kind) -> None: ...
    @abstractmethod
    def remove(self, row: int, kind: Kind) -> None: ...
    @abstractmethod
    def destroy(self, row: int) -> None: ...
    @abstractmethod
    def note_death_of_tile(self, tile: Any) -> None: ...
    @abstractmethod
    def drop_views(self) -> None: ...
