"""Changes a world's rows, and keeps what has been handed out in step with them."""

from functools import cached_property
from typing import Any

import numpy as np

from tumble.core.basics import EXTENT, POSITION, TAG, VELOCITY, Extent
from tumble.core.column import Column, columns_in
from tumble.core.entity import Entity
from tumble.core.entity_table import EntityTable
from tumble.core.errors import GameError
from tumble.core.handles import cut_loose
from tumble.core.kind import Kind, kind_of
from tumble.core.snapshot import TableCopy
from tumble.core.state import Memo
from tumble.core.storage import BORN, ID, MASK, REVISION, SERIAL, Header, Records, Rows, as_rows
from tumble.core.table import MAX_ENTITIES

__all__ = ["BORN", "ID", "MASK", "MAX_ENTITIES", "REVISION", "Header", "Records", "Row", "Rows", "Store", "as_rows"]
Row = int | np.int64
"""As a kernel's helpers are given it."""


class Store(EntityTable):
    def __init__(self) -> None:
        self.latest_crowd: tuple[Any, Any, Any] = (None, None, None)
        """Its rows, their span if they lie side by side, and their serials."""
        super().__init__()

    @cached_property
    def scratch(self) -> "Store":
        """For working out records that will be copied into this one."""
        scratch = Store()
        scratch.pools = self.pools
        return scratch

    def forget(self) -> None:
        """Drops everything worked out from the rows, after they have been replaced."""
        for query in self.queries.values():
            query.clear()
        self.var_index.by_type.clear()
        self._note(-1)

    def clear(self) -> None:
        """Removes every entity, with no deaths for the rules to hear of. Ids carry on."""
        self._let_go_of_all([])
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
        self._let_go_of_dying()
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

    def copy_state(self, memo: Memo) -> TableCopy:
        return TableCopy.of(self, memo)

    def restore_state(self, state: TableCopy, memo: Memo) -> None:
        self._let_go_of_all(state.header[SERIAL].data)
        state.put_back(self, memo)
        self.forget()
