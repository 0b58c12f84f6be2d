"""Where entities live: a row each, across one array for each column and one dict for each other component."""

from __future__ import annotations

from collections.abc import Iterable, MutableMapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import POSITION, TAG, VELOCITY, Position, Velocity
from tumble.core.component import ALIVE, COLUMNS, Column, Kind, columns_in, kind_of
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import cut_loose
from tumble.core.query import Query
from tumble.core.values import Scope

MAX_ENTITIES = 500_000
Rows = NDArray[np.int64]
Records = NDArray[Any]
MASK, ID, SERIAL, BORN, REVISION = range(5)
"""The lines of `Store.header`, which takes them all to a kernel as one argument."""

# Serials are never reused or rewound, so a handle can tell its entity from a later one with the same id.
# Each is shifted left by 20 bits, which leaves room for `create_many` to number a whole batch from one.
_serials = count(1)
_tag_tables: dict[str, NDArray[np.bool_]] = {}


def tag_table(tag: str) -> NDArray[np.bool_]:
    """For each set of tags in the pool, whether it holds this one."""
    sets, table = TAG.pool("names"), _tag_tables.get(tag)
    if table is None or len(table) < len(sets):
        table = _tag_tables[tag] = np.array([tag in (tags or ()) for tags in sets])
    return table


class Store:
    """The entities of one world. A freed row is used again, so row order means nothing: ids do."""

    def __init__(self) -> None:
        self.scope = Scope()
        self.vars: MutableMapping[str, Any] = {}
        """The world's, for components that keep a value in one."""
        self.now = 0
        """The tick under way, or the last one between ticks."""
        self.size = 0
        """Rows at and past this have never been used."""
        self.last_id = 0
        self.greeted = 0
        """The last id that the rules have heard of."""
        self.used = 0
        """The bits of every column that any entity of this level has had."""
        self.free: list[int] = []
        self.row_of: dict[int, int] = {}
        """Living entities, in id order."""
        self.dying: dict[int, int] = {}
        """The masks of rows that were destroyed in this tick, in order of death."""
        self.mourned = 0
        """How many of those the rules have heard of."""
        self.fallen: list[Entity] = []
        """Tiles that were destroyed, until the rules have heard of them."""
        self.named: dict[str, int] = {}
        self.name_of: dict[int, str] = {}
        self.objects: dict[type, dict[int, Any]] = {}
        """Components that are not columns: by type, then row."""

        self.version = 0
        """Rises whenever an entity or component comes or goes, or a name or tag changes."""
        self.revision = 0
        """The latest of `revisions`, each of which changes when Python writes to its row's components."""
        self.queries: dict[tuple[type, ...], Query] = {}
        self._changed = 0
        self._having: dict[int, Rows] = {}
        self._matching: dict[str, Rows] = {}
        self._matched_at = 0
        self.handles: dict[int, Entity] = {}
        """The Entity of each row that has been asked for."""
        self.views: tuple[dict[int, Any], dict[int, Any]] = ({}, {})
        """The positions and the velocities handed out, by row. They point straight into the arrays."""
        self.capacity = 0
        self.header = np.zeros((5, 0), np.int64)
        self.arrays: list[Records] = []
        self.reserve(64)

    def __getitem__(self, cls: type) -> Records:
        """The array of a column component, by row. It is replaced when the store grows."""
        return self.arrays[cls.__kind__.index]  # type: ignore[attr-defined]

    def columns(self, *types: type) -> tuple[Records, ...]:
        arrays = self._columns.get(types)
        if arrays is None:
            arrays = self._columns[types] = tuple(self[cls] for cls in types)
        return arrays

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

    def drop_views(self) -> None:
        """Makes the vectors that users hold go through their entity, before the memory under them changes."""
        for views in self.views:
            for row, view in views.items():
                cut_loose(view, self.entity(row))
            views.clear()
        for query in self.queries.values():
            query.stale = True

    def forget(self) -> None:
        """Drops everything worked out from the rows, after they have been replaced."""
        for query in self.queries.values():
            query.items.clear()
            query.stale = True
        self._note(-1)

    def clear(self) -> None:
        """Removes every entity, with no deaths for the rules to hear of. Ids carry on."""
        self.drop_views()
        self.leave_remains(list(self.handles))
        self.header[:, : self.size] = 0
        self.size = self.mourned = self.used = 0
        for book in (self.free, self.row_of, self.dying, self.fallen, self.named, self.name_of, self.objects):
            book.clear()
        self.forget()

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
        rows, steps = np.array(taken, np.int64), np.arange(1, number + 1)
        self.mask[rows], self.born[rows] = mask, self.now
        self.ids[rows], self.serials[rows] = self.last_id + steps, (next(_serials) << 20) + steps
        self.revisions[rows] = self.serials[rows]
        self.row_of.update(zip(range(self.last_id + 1, self.last_id + number + 1), taken, strict=True))
        self.last_id += number
        self.used |= mask
        self._note(mask)
        return rows

    def name(self, row: int, name: str) -> None:
        self.named[name], self.name_of[row] = row, name
        self.version += 1

    def destroy(self, row: int) -> None:
        mask = self.mask_at[row]
        if not mask:
            return
        self.dying[row], self.mask_at[row] = mask, 0
        entity_id = self.id_at[row]
        del self.row_of[entity_id]
        if row in self.name_of:
            del self.named[self.name_of[row]]
        for query in self.queries.values():
            query.items.pop(entity_id, None)
        self._changed |= mask
        self.version += 1

    def destroy_picked(self, count: int) -> None:
        """Destroys the rows that a kernel listed in `picked`, in id order."""
        for row in sorted(self.picked[:count].tolist(), key=self.id_at.__getitem__):
            self.destroy(row)

    def bury(self) -> None:
        """Frees the rows of the dead, whose components were readable until now."""
        dying = self.dying
        for views in self.views:
            for row in views.keys() & dying if views else ():
                cut_loose(views.pop(row), self.entity(row))
        self.leave_remains(self.handles.keys() & dying)
        tables: tuple[dict[int, Any], ...] = (self.name_of, *self.objects.values())
        for table in tables:
            for row in table.keys() & dying if table else ():
                del table[row]
        for row in dying:
            self.serial_at[row] = 0
        self.free += dying
        dying.clear()
        self.mourned = 0

    def leave_remains(self, rows: Iterable[int]) -> None:
        """Lets go of the handles of rows that are about to be freed, leaving each what it can still tell."""
        (positions, velocities), tags = self.numbers, self.bytes[TAG.index].cast("i")
        for row in rows:
            mask, at = self.mask_at[row] or self.dying[row], 2 * row
            x, y = (positions[at], positions[at + 1]) if mask & POSITION.bit else (0.0, 0.0)
            vx, vy = (velocities[at], velocities[at + 1]) if mask & VELOCITY.bit else (0.0, 0.0)
            self.handles.pop(row)._remains = (self.name_of.get(row), mask & TAG.bit and tags[row], x, y, vx, vy)

    def vector(self, row: int, column: Column) -> tuple[float, ...]:
        """The position or the velocity, or zero if it has none."""
        return tuple(self.numbers[column.index][2 * row : 2 * row + 2]) if self.has(row, column) else (0.0, 0.0)

    def put(self, row: int, component: Any, kind: Kind | None = None) -> None:
        """Gives the entity a checked component, in place of any of its type."""
        kind = kind or kind_of(type(component))
        if isinstance(kind, Column):
            self.arrays[kind.index][row] = kind.encode(component)
        else:
            self.objects.setdefault(kind.type, {})[row] = component
        self.mask_at[row] |= kind.bit
        self._give(row, kind.needs, kind)
        self.written(row, kind)

    def _give(self, row: int, bits: int, cause: Kind) -> None:
        """Gives the entity the default of each of these columns that it lacks."""
        missing = bits & ~self.mask_at[row]
        self.mask_at[row] |= missing
        self.used |= missing | cause.bit
        for column in columns_in(missing):
            size = column.size
            self.bytes[column.index][row * size : row * size + size] = column.default
        self._reshaped(row, cause, missing | cause.bit)

    def set_vector(self, row: int, column: Column, x: float, y: float) -> None:
        """Sets the position or the velocity, which the entity need not have yet."""
        if not self.mask_at[row] & column.bit and self.mask_at[row]:
            self._give(row, column.bit | column.needs, column)
        numbers = self.numbers[column.index]
        numbers[2 * row], numbers[2 * row + 1] = x, y

    def set_vectors(self, rows: Rows, column: Column, values: NDArray[np.float64]) -> None:
        """The same for entities that have just been made. Set positions first, as a velocity needs one."""
        self.arrays[column.index].view(complex)[rows] = np.ascontiguousarray(values).view(complex)[:, 0]
        self.mask[rows] |= column.bit
        self.used |= column.bit
        self._note(column.bit)

    def revise(self, rows: int | Rows) -> None:
        """Tells physics that what it has worked out from these rows is out of date."""
        self.revisions[rows] = self.revision = next(_serials) << 20

    def written(self, row: int, kind: Kind) -> None:
        """Lets a component keep what follows from it up to date."""
        self.revise(row)
        if kind is TAG:
            self.version += 1
        elif hook := getattr(kind.type, "on_write", None):
            hook(self, row)

    def remove(self, row: int, kind: Kind) -> None:
        if kind in (POSITION, VELOCITY):
            others = [column for column in columns_in(self.mask_at[row]) if column.needs & kind.bit]
            if others:
                raise GameError(f"{self.entity(row)!r} needs its {kind.key} while it has {others[0].key}")
            if (view := self.views[kind is VELOCITY].pop(row, None)) is not None:
                cut_loose(view, self.entity(row))
        self.mask_at[row] &= ~kind.bit
        self.objects.get(kind.type, {}).pop(row, None)
        self._reshaped(row, kind, kind.bit)

    def _reshaped(self, row: int, kind: Kind, bits: int) -> None:
        self._note(bits)
        self.revise(row)
        for query in self.queries.values():
            if query.bits & bits or kind.type in query.types:
                query.revise(row)

    def has(self, row: int, kind: Kind) -> bool:
        if kind.bit:
            return bool((self.mask_at[row] or self.dying.get(row, 0)) & kind.bit)
        return row in self.objects.get(kind.type, ())

    def entity(self, row: int) -> Entity:
        entity = self.handles.get(row)
        if entity is None:
            entity = self.handles[row] = Entity(self, row)
        return entity

    def query(self, types: tuple[type, ...]) -> Query:
        if types not in self.queries:
            self.queries[types] = Query(self, types)
        return self.queries[types]

    def tags(self, row: int) -> tuple[str, ...]:
        return TAG.pool("names")[self.arrays[TAG.index]["names"][row]] if self.has(row, TAG) else ()

    def having(self, bits: int) -> Rows:
        """The rows that have all these columns, in row order. The array is shared: do not write to it."""
        if self._changed:
            changed, self._changed = self._changed, 0
            self._having = {key: rows for key, rows in self._having.items() if not key & changed}
        rows = self._having.get(bits)
        if rows is None:
            rows = self._having[bits] = (self.mask[: self.size] & bits == bits).nonzero()[0]
        return rows

    def matching(self, who: str) -> Rows:
        """The rows with this name or tag, in row order. The array is shared: do not write to it."""
        if self._matched_at != self.version:
            self._matched_at, self._matching = self.version, {}
        rows = self._matching.get(who)
        if rows is None and who in self.named and not tag_table(who).any():
            rows = self._matching[who] = np.array([self.named[who]])
        elif rows is None:
            tagged = tag_table(who).take(self.arrays[TAG.index].view(np.int32)[: self.size])
            found = np.logical_and(tagged, self.mask[: self.size] & TAG.bit)
            if who in self.named:
                found[self.named[who]] = True
            rows = self._matching[who] = found.nonzero()[0]
        return rows

    def by_id(self, rows: Rows) -> Rows:
        return rows[self.ids[rows].argsort(kind="stable")] if len(rows) > 1 else rows
