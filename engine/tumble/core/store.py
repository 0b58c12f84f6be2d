"""Changes a world's rows, and keeps its entities, live vectors and queries in step with them."""

import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tumble.core import by_key
from tumble.core.basics import EXTENT, POSITION, TAG, TAG_SETS, VELOCITY, Extent
from tumble.core.column import Column, columns_in
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import component_at, cut_loose, handle_onto
from tumble.core.kind import Kind, kind_of
from tumble.core.query import Query
from tumble.core.row_finder import MOST_MATCHINGS
from tumble.core.snapshot import TableCopy
from tumble.core.state import Memo
from tumble.core.storage import BORN, ID, MASK, REVISION, SERIAL, Header, Records, Rows, as_rows
from tumble.core.table import MAX_ENTITIES, Table
from tumble.core.tile_layers import TileLayers

__all__ = ["BORN", "ID", "MASK", "MAX_ENTITIES", "REVISION", "Header", "Records", "Row", "Rows", "Store", "as_rows"]
Row = int | np.int64
"""As a kernel's helpers are given it."""
# Not `object.__new__`: CPython numbers a class at its first lookup, and if Entity's number is close to a view's, each
# can evict the other from the attribute cache.
_new = Entity.__new__
_HAS_POSITION, _HAS_VELOCITY, _HAS_TAGS = POSITION.bit, VELOCITY.bit, TAG.bit


class Store(Table):
    handles: list[Entity | None]
    tiles: TileLayers
    component = component_at
    read_key, write_key = staticmethod(by_key.read), staticmethod(by_key.write)

    def __init__(self) -> None:
        self.queries: dict[tuple[type, ...], Query] = {}
        self._tagged: dict[str, list[Entity]] = {}
        self._tagged_at = -1
        self.latest_crowd: tuple[Any, Any, Any] = (None, None, None)
        """Its rows, their span if they lie side by side, and their serials."""
        super().__init__()
        self.tiles = TileLayers(self)

    @cached_property
    def scratch(self) -> "Store":
        """For working out records that will be copied into this one."""
        scratch = Store()
        scratch.pools = self.pools
        return scratch

    def handle(self, owner: Entity, kind: Kind) -> Any:
        return handle_onto(owner, kind)

    def drop_views(self) -> None:
        """Makes the components that users hold go through their entity, before the memory under them changes."""
        for column, views in self.views.items():
            for row, view in views.items():
                cut_loose(view, self.entity(row), column)
        self.views.clear()
        for row in list(self.cached):
            self.uncache(row)
        for query in self.queries.values():
            query.stale = True

    def _let_go(self, serials: Sequence[int]) -> None:
        """Before the rows are replaced by ones with these serials."""
        self.drop_views()
        gone = []
        for entity in filter(None, self.handles):
            own = entity.__dict__
            own.pop("alive", None)
            if (row := own["_row"]) >= len(serials) or serials[row] != self.serial_at[row]:
                gone.append(row)
        self.leave_remains(gone)

    def forget(self) -> None:
        """Drops everything worked out from the rows, after they have been replaced."""
        for query in self.queries.values():
            query.clear()
        self.var_index.by_type.clear()
        self._note(-1)

    def clear(self) -> None:
        """Removes every entity, with no deaths for the rules to hear of. Ids carry on."""
        self._let_go([])
        self.header[:, : self.size] = 0
        self.size = self.used = 0
        self.earlier_deaths += len(self.deaths)
        for table in (self.free, self.row_of, self.dying, self.deaths, self.named, self.name_of, self.objects):
            table.clear()
        self.dying_tiles, self.tile_layers = set(), {}
        self.earlier_ids, self.id_gaps = self.last_id, self.id_gaps.carried_on()
        self.forget()

    def destroy(self, row: int) -> None:
        mask = self.mask_at[row]
        if not mask:
            return
        self.dying[row], self.mask_at[row] = mask, 0
        self.deaths.append(row)
        if (entity := self.handles[row]) is not None:
            entity.__dict__.pop("alive", None)
        entity_id = self.id_at[row]
        del self.row_of[entity_id]
        if row in self.name_of:
            del self.named[self.name_of[row]]
        if self.queries:
            for query in self.queries.values():
                if entity_id in query.items:
                    query.replace(entity_id, None)
        self._changed |= mask
        self.version += 1

    def note_death_of_tile(self, tile: Entity) -> None:
        self.deaths.append(tile)
        self.dying_tiles.add(tile.id)
        for query in self.queries.values():
            query.replace(tile.id, None)

    def destroy_picked(self, count: int) -> None:
        """Destroys the rows that a kernel listed in `picked`, in id order."""
        for row in sorted(self.picked[:count].tolist(), key=self.id_at.__getitem__):
            self.destroy(row)

    def free_dead(self) -> None:
        """Frees the rows of the dead, whose components were readable until now."""
        dying = self.dying
        for row in self.cached.keys() & dying.keys() if self.cached else ():
            self.uncache(row)
        for column, views in self.views.items():
            for row in views.keys() & dying.keys() if views else ():
                cut_loose(views.pop(row), self.entity(row), column)
        self.leave_remains(dying)
        tables: tuple[dict[int, Any], ...] = (self.name_of, *self.objects.values())
        for table in tables:
            for row in table.keys() & dying.keys() if table else ():
                del table[row]
        serial_at = self.serial_at
        for row in dying:
            serial_at[row] = 0
        self.free += dying
        dying.clear()
        self.dying_tiles.clear()
        self.earlier_deaths += len(self.deaths)
        self.deaths.clear()

    def leave_remains(self, rows: Iterable[int]) -> None:
        """Lets go of the handles of rows that are about to be freed, leaving each what it can still tell."""
        handles: list[Any] = self.handles
        (positions, velocities), tags = self.numbers, self.tag_at
        sets, name_of = self.pools[TAG_SETS].values, self.name_of
        dying, watch = self.dying, weakref.ref
        for row in rows:
            if handles[row] is None:
                continue
            # One that nothing else refers to goes now, and needs none.
            reference, handles[row] = watch(handles[row]), None
            if (entity := reference()) is None:
                continue
            mask, at = dying[row] if row in dying else self.mask_at[row], 2 * row
            x, y = (positions[at], positions[at + 1]) if mask & _HAS_POSITION else (0.0, 0.0)
            vx, vy = (velocities[at], velocities[at + 1]) if mask & _HAS_VELOCITY else (0.0, 0.0)
            tagged = sets[tags[row]] if mask & _HAS_TAGS else ()
            entity.__dict__["_remains"] = (name_of.get(row), tagged, x, y, vx, vy)

    def put(self, row: int, component: Any, kind: Kind | None = None) -> None:
        """Gives the entity a checked component, in place of any of its type."""
        kind = kind or kind_of(type(component))
        if isinstance(kind, Column):
            return self.put_record(row, kind, kind.packed(component, self.pools))
        if row in self.cached:
            self.uncache(row)
        if kind.type not in self.objects:
            self.objects[kind.type] = {}
        self.objects[kind.type][row] = component
        if kind.on_write and hasattr(component, "NEEDS"):
            vars(component)["_entity"] = self.entity(row)
        self._give(row, kind.needs, kind)
        self.written(row, kind)

    def put_record(self, row: int, column: Column, record: bytes) -> None:
        self.bytes[column.index][row * column.size : (row + 1) * column.size] = record
        self.mask_at[row] |= column.bit
        self._give(row, column.needs, column)
        self.written(row, column)

    def _give(self, row: int, bits: int, cause: Kind) -> None:
        """Gives the entity the default of each of these columns that it lacks."""
        if missing := bits and bits & ~self.mask_at[row]:
            self.mask_at[row] |= missing
            for column in columns_in(missing):
                self.bytes[column.index][row * column.size : (row + 1) * column.size] = column.default
        self.used |= missing | cause.bit
        self._reshaped(row, cause, missing | cause.bit)

    def set_vector(self, row: int, column: Column, x: float, y: float) -> None:
        """Sets the position or the velocity, which the entity need not have yet."""
        if not self.mask_at[row] & column.bit and self.mask_at[row]:
            self._give(row, column.bit | column.needs, column)
        numbers = self.numbers[column.index]
        numbers[2 * row], numbers[2 * row + 1] = x, y

    def written(self, row: int, kind: Kind) -> None:
        """Lets a component keep what follows from it up to date."""
        self.revise(row)
        if not kind.bit and kind.type in self.var_index.by_type:
            self.var_index.add(row, self.objects[kind.type][row])
        if kind.on_write:
            kind.on_write(self, row)
        elif kind is TAG:
            self.version += 1
            self.on_retag(row)

    def rewritten(self, entity: Entity, component: Any) -> None:
        """Python has set a field of a component that names this entity. A copy of the entity's own does too."""
        cls, row = type(component), entity._row
        if self.mask_at[row] and cls in self.objects and self.objects[cls].get(row) is component:
            self.written(row, cls.__kind__)

    def set_extent(self, row: int, size: tuple[float, float]) -> None:
        """For an `on_write`, whose row has been revised already."""
        if self.mask_at[row] & EXTENT.bit:
            extent = self.record(row, EXTENT)
            extent.size_x, extent.size_y = size
        elif self.mask_at[row]:
            self.put(row, Extent(size), EXTENT)

    def remove(self, row: int, kind: Kind) -> None:
        if kind is POSITION or kind is VELOCITY:
            others = [column for column in columns_in(self.mask_at[row]) if column.needs & kind.bit]
            if others:
                raise GameError(f"{self.entity(row)!r} needs its {kind.key} while it has {others[0].key}")
        if kind.on_remove and self.has(row, kind):
            kind.on_remove(self, row)
        if kind is TAG:
            self.on_retag(row)
        if kind in self.views and row in self.views[kind]:
            cut_loose(self.views[kind].pop(row), self.entity(row), kind)
        self.uncache(row)
        self.mask_at[row] &= ~kind.bit
        self.objects.get(kind.type, {}).pop(row, None)
        self._reshaped(row, kind, kind.bit)

    def _reshaped(self, row: int, kind: Kind, bits: int) -> None:
        self._note(bits)
        self.revise(row)
        for query in self.queries.values():
            if query.bits & bits or kind.type in query.types:
                query.revise(row)

    def entity(self, row: int) -> Entity:
        entity = self.handles[row]
        if entity is None:
            entity = self.handles[row] = _new(Entity)
            own = entity.__dict__
            own["_store"], own["_row"] = self, row
            own["_serial"], own["id"] = self.serial_at[row], self.id_at[row]
            if row not in self.dying:
                own["alive"] = True
        return entity

    def tagged(self, who: str) -> list[Entity]:
        """In id order. The list is shared: do not change it."""
        rows = self.matching(who)
        if self._tagged_at != self.version or len(self._tagged) > MOST_MATCHINGS:
            self._tagged_at, self._tagged = self.version, {}
        if who not in self._tagged:
            self._tagged[who] = self.tiles.entities(rows)
        return self._tagged[who]

    def query(self, types: tuple[type, ...]) -> Query:
        if types not in self.queries:
            self.queries[types] = Query(self, types)
        return self.queries[types]

    def revive(self, entities: Iterable[Entity]) -> None:
        """Makes entities that have gone stand for those that now have their ids."""
        for entity in entities:
            if (row := self.row_of.get(entity.id)) is not None:
                entity._row, entity._serial = row, self.serial_at[row]
                self.handles[row] = self.handles[row] or entity

    def copy_state(self, memo: Memo) -> TableCopy:
        return TableCopy.of(self, memo)

    def restore_state(self, state: TableCopy, memo: Memo) -> None:
        self._let_go(state.header[SERIAL].data)
        state.put_back(self, memo)
        self.forget()
