"""Where entities live: a row each, across one array for each column and one dict for each other component."""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import TAG, TAG_SETS
from tumble.core.box import Rect
from tumble.core.column import ALIVE, COLUMNS, Column, columns_in
from tumble.core.errors import GameError
from tumble.core.id_gaps import IdGaps
from tumble.core.kind import Kind
from tumble.core.pools import PoolKey
from tumble.core.row_finder import RowFinder
from tumble.core.state import cloned, copied, shared
from tumble.core.storage import Bytes, Spans, fill_row, spans_of
from tumble.core.storage import Records as Records
from tumble.core.storage import Rows as Rows
from tumble.core.values import Scope
from tumble.core.var_index import VarIndex
from tumble.core.vars import Vars

MAX_ENTITIES = 500_000

# Serials are never reused or rewound, so a handle can tell its entity from a later one with the same id.
# The gaps leave room for `create_many` to number a whole batch from one.
_serials = count(1 << 20, 1 << 20)
Stamp = tuple[int, Spans, Bytes]
"""The mask of a new entity, the spans of its columns, and its records end to end."""
_BLANK: Stamp = (ALIVE, spans_of(ALIVE), np.zeros(0, np.uint8))


class Table(RowFinder):
    """The rows of one world. A freed row is used again, so row order means nothing: ids do.

    Changes that an Entity or a query has to hear of are left to `Store`.
    """

    scope = shared(Scope())
    now = shared(0)
    """The tick under way, or the last one between ticks."""
    last_id = shared(0)
    earlier_ids = shared(0)
    """How many were used before this level."""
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
    box_at: Callable[[Any, int], Rect]
    """The box of a row of any store. Physics supplies this."""
    tiles: Any
    """A `TileLayers`."""

    def __init__(self) -> None:
        self.free, self.row_of, self.dying, self.deaths = [], {}, {}, []
        self.dying_tiles, self.tile_layers, self.id_gaps = set(), {}, IdGaps()
        self.vars = Vars()
        """The world's, for components that are bound to one or keep a value in one."""
        self.var_index = VarIndex()
        self.objects: dict[type, dict[int, Any]] = {}
        """Components that are not columns: by type, then row."""
        self.revision = 0
        """The latest of `revisions`, each of which changes when Python writes to its row's components."""
        self.handles: list[Any] = []
        """By row, its Entity if that has been asked for, or else None."""
        self.views: defaultdict[Kind, dict[int, Any]] = defaultdict(dict)
        """The components handed out that point straight into the arrays: by column, then row."""
        self.cached: dict[int, list[tuple[dict[Any, Any], Any]]] = {}
        """By row, each dict and key that holds something worked out from it."""
        self.on_retag: Callable[[int], None] = lambda row: None
        super().__init__()

    def reserve(self, rows: int) -> None:
        super().reserve(rows)
        self.handles += [None] * (self.capacity - len(self.handles))
        self.version += 1

    def cache(self, row: int, holder: dict[Any, Any], key: Any, value: Any) -> Any:
        """Keeps the value in `holder` until the row is freed or moves, or loses or replaces a component. Returns it."""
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

    def _make_room(self, extra: int) -> None:
        if len(self.row_of) + extra > MAX_ENTITIES:
            raise GameError(
                f"more than {MAX_ENTITIES:,} entities would be alive at once. Something spawns and is never "
                "destroyed: give it a `lifetime` or `edges: destroy`."
            )
        self.reserve(self.size + max(0, extra - len(self.free)))

    def stamp_of(self, row: int) -> Stamp:
        mask = self.mask_at[row]
        records = [self.bytes[c.index][row * c.size : (row + 1) * c.size] for c in columns_in(mask)]
        return mask, spans_of(mask), np.frombuffer(bytearray().join(records), np.uint8).copy()

    def create(self, stamp: Stamp = _BLANK) -> int:
        """The row of a new entity."""
        mask, spans, data = stamp
        if not self.free or len(self.row_of) >= MAX_ENTITIES:
            self._make_room(1)
            self.free.append(self.size)
            self.size += 1
        row = self.free.pop()
        self.last_id = id = self.last_id + 1
        self.row_of[id] = row
        fill_row(self.header, self.memory, self.capacity, row, (mask, id, next(_serials), self.now), spans, data)
        self.used |= mask
        self._changed |= mask
        self.version += 1
        return row

    def create_many(self, number: int, stamp: Stamp) -> Rows:
        (mask, _, data), done = stamp, 0
        self._make_room(number)
        kept = max(0, len(self.free) - number)
        reused = self.free[kept:][::-1]
        del self.free[kept:]
        taken = [*reused, *range(self.size, self.size + number - len(reused))]
        self.size += number - len(reused)
        rows, steps = np.array(taken, np.int64), np.arange(1, number + 1, dtype=np.int64)
        self.mask[rows], self.born[rows] = mask, self.now
        self.ids[rows], self.serials[rows] = self.last_id + steps, next(_serials) + steps
        self.revisions[rows] = self.serials[rows]
        for column in columns_in(mask):
            record = data[done : done + column.size].tobytes()
            self.arrays[column.index].view(f"V{column.size}")[rows] = np.void(record)
            done += column.size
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

    def vector(self, row: int, column: Column) -> tuple[float, ...]:
        """The position or the velocity, or zero if it has none."""
        numbers = self.numbers[column.index]
        return (numbers[2 * row], numbers[2 * row + 1]) if self.has(row, column) else (0.0, 0.0)

    def set_vectors(self, rows: Rows, column: Column, values: NDArray[np.float64]) -> None:
        """For entities that have just been made. Set positions first, as a velocity needs one."""
        self.arrays[column.index].view(complex)[rows] = np.ascontiguousarray(values).view(complex)[:, 0]
        self.mask[rows] |= column.bit
        self.used |= column.bit
        self._note(column.bit)

    def revise(self, rows: int | Rows) -> None:
        """Tells physics that what it has worked out from these rows is out of date."""
        if type(rows) is int:
            self.revision = self.revision_at[rows] = next(_serials)
        else:
            self.revision = self.revisions[rows] = next(_serials)

    def has(self, row: int, kind: Kind) -> bool:
        if kind.bit:
            return bool((self.mask_at[row] or self.dying.get(row, 0)) & kind.bit)
        return row in self.objects.get(kind.type, ())

    def tags(self, row: int) -> tuple[str, ...]:
        if not (self.mask_at[row] or self.dying.get(row, 0)) & TAG.bit:
            return ()
        return self.pools[TAG_SETS].values[self.tag_at[row]]  # type: ignore[no-any-return]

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

    def called(self, rows: list[int], whos: set[str]) -> list[int]:
        """Those of the rows with any of these names or tags. It counts rows that were destroyed in this tick."""
        sets, tag_at, name_of, masks = self.pools[TAG_SETS].values, self.tag_at, self.name_of, self.mask_at
        return [
            row
            for row in rows
            if name_of.get(row) in whos
            or ((masks[row] or self.dying.get(row, 0)) & TAG.bit and not whos.isdisjoint(sets[tag_at[row]] or ()))
        ]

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
