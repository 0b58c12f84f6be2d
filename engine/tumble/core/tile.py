"""An entity that is stored as a cell of a grid until something writes to it."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from tumble.core.column import Column
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.grid import GridEntities
from tumble.core.kind import Kind, kind_of
from tumble.core.table import Rows, Table
from tumble.core.values import Scope

C = TypeVar("C")


class TileLayer(NamedTuple):
    """A row that holds a grid of entities, and is none itself."""

    row: int
    grid_type: type
    entities: GridEntities
    cell_size: tuple[float, float]
    tags: tuple[str, ...]
    scope: Scope
    ids_before: int
    """A tile's id is this plus its rank."""
    digest_id: int

    def ids(self, cells: Rows) -> Rows:
        return self.entities.rank(cells).astype(np.int64) + self.ids_before  # type: ignore[no-any-return]


class Keeper(Protocol):
    """What a Tile asks of `TileLayers`."""

    def holds(self, layer: TileLayer, cell: int) -> bool: ...
    def template(self, layer: TileLayer, cell: int) -> tuple[Table, int]: ...
    def unpack(self, tile: Tile) -> int: ...
    def destroy(self, tile: Tile) -> None: ...


class Tile(Entity):
    """It is read from a template. Asking for its `row` gives it a row of its own, with the same id."""

    _IDENTITY = ("_store", "_layer", "_cell", "id", "_row", "_serial", "_remains")
    _cell: int
    _layer: TileLayer
    _NO_REMAINS: tuple[Any, ...] = ()

    def __init__(self, store: Table, layer: TileLayer, cell: int, id: int) -> None:
        vars(self).update(zip(self._IDENTITY, (store, layer, cell, id, layer.row, -id, self._NO_REMAINS), strict=True))

    @property
    def _keeper(self) -> Keeper:
        return self._store.tiles  # type: ignore[no-any-return]

    @property
    def _has_row(self) -> bool:
        store = self._store
        if store.serial_at[self._row] != self._serial:
            self._row = store.row_of.get(self.id, self._row)
        return bool(store.serial_at[self._row] == self._serial)

    @property
    def _in_grid(self) -> bool:
        return self._keeper.holds(self._layer, self._cell)

    @property
    def _gone(self) -> bool:
        return not (self._has_row or self._in_grid or self.id in self._store.dying_tiles)

    @property
    def row(self) -> int:
        if self._in_grid:
            self._row = self._keeper.unpack(self)
        if not self._has_row:
            raise self._destroyed()
        return self._row

    @property
    def source(self) -> tuple[Table, int]:
        if self._has_row:
            return self._store, self._row
        if self._gone:
            raise self._destroyed()
        return self._keeper.template(self._layer, self._cell)

    @property
    def holder(self) -> int:
        return self._row if self._has_row else self._layer.row

    @property
    def alive(self) -> bool:  # type: ignore[override]
        return self._in_grid or (self._has_row and super().alive)

    @property
    def name(self) -> None:
        return None

    @property
    def tags(self) -> frozenset[str]:
        return super().tags if self._has_row or self._left_remains else frozenset(self._layer.tags)

    @property
    def _left_remains(self) -> bool:
        return self._remains is not self._NO_REMAINS and self._gone

    @property
    def digest_id(self) -> int:
        return -(self._layer.digest_id << 32 | self._cell)

    def _get_vector(self, column: Column) -> tuple[float, ...]:
        if self._has_row or self._left_remains:
            return super()._get_vector(column)
        store, row = self._keeper.template(self._layer, self._cell)
        return store.vector(row, column)

    def _set_vector(self, column: Column, x: float, y: float) -> None:
        if self._in_grid or self._has_row:
            self._store.set_vector(self.row, column, x, y)

    def __getitem__(self, cls: type[C]) -> C:
        if self._has_row:
            return super().__getitem__(cls)
        if cls not in self:
            raise NotFound(f"{self!r} has no {cls.__name__}")
        return self._store.handle(self, kind_of(cls))  # type: ignore[no-any-return]

    def put(self, component: object, kind: Kind) -> None:
        self._store.put(self.row, component, kind)

    def remove(self, cls: type) -> None:
        if self.alive and cls in self:
            self._store.remove(self.row, kind_of(cls))

    def destroy(self) -> None:
        if self._in_grid:
            self._keeper.destroy(self)
        elif self._has_row:
            super().destroy()
