"""Keeps a world's tile layers, and makes their cells count as entities."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

import numpy as np

from tumble.core.basics import POSITION
from tumble.core.entity import Entity
from tumble.core.grid import Cells, Grid, GridEntities, TileRecipe
from tumble.core.table import Rows, Table
from tumble.core.tile import Tile, TileLayer

Template = tuple[int, TileRecipe, tuple[float, ...]]
"""A row of the templates, what it was made from, and the position that it was made at."""


class TileLayers:
    def __init__(self, store: Table) -> None:
        self._store = store
        self._made: dict[tuple[GridEntities, int], Template] = {}
        self.on_unpack: Callable[[int, int], None] = lambda layer_row, row: None
        """Told when a tile has been given a row."""

    @cached_property
    def templates(self) -> Table:
        """One entity for each sort of tile that has been read."""
        return type(self._store)()

    def adopt(self, row: int) -> None:
        """Makes the newest entity a tile layer, if it has a grid of entities."""
        store = self._store
        if row in store.tile_layers:
            return
        (grid,) = (table[row] for cls, table in store.objects.items() if issubclass(cls, Grid) and row in table)
        if entities := grid.entities:
            if not store.tile_layers and self._made:
                self._made.clear()
                del self.templates
            digest_id = store.id_gaps.for_digest(store.last_id)
            store.withdraw(row)
            store.id_gaps.shift(store.last_id + 1, 1)
            parts = (type(grid), entities, grid.size, store.tags(row), store.scope, store.last_id, digest_id)
            store.tile_layers[row] = TileLayer(row, *parts)
            store.id_at[row] = store.last_id + int(entities.rank(int(np.argmax(entities.cells != 0))))

    def cells(self, layer: TileLayer) -> Cells:
        return self._store.objects[layer.grid_type][layer.row].cells  # type: ignore[no-any-return]

    def among(self, rows: Rows) -> list[TileLayer]:
        """The layers in an array that is in row order."""
        layers = self._store.tile_layers
        places = rows.searchsorted(list(layers)).tolist() if layers else ()
        return [
            each for each, at in zip(layers.values(), places, strict=True) if at < len(rows) and rows[at] == each.row
        ]

    def without_layers(self, rows: Rows) -> Rows:
        return rows[~np.isin(rows, list(self._store.tile_layers))] if self._store.tile_layers else rows

    def at(self, row: int, cell: int) -> Entity:
        """The tile in a cell, or the row's own entity if it is no tile layer."""
        if (layer := self._store.tile_layers.get(row)) is None:
            return self._store.entity(row)  # type: ignore[no-any-return]
        return Tile(self._store, layer, cell, self.id_at(row, cell))

    def id_at(self, row: int, cell: int) -> int:
        layer = self._store.tile_layers.get(row)
        return layer.ids_before + int(layer.entities.rank(cell)) if layer else self._store.id_at[row]

    def tiles(self, layer: TileLayer, cells: Rows) -> list[Entity]:
        ids = layer.ids(cells).tolist()
        return [Tile(self._store, layer, cell, id) for cell, id in zip(cells.tolist(), ids, strict=True)]

    def cells_having(self, layer: TileLayer, bits: int = 0) -> Rows:
        """Those whose tiles have all these columns."""
        cells = self.cells(layer).ravel()
        if bits & ~layer.entities.bits:
            return np.zeros(0, np.int64)
        found = cells.nonzero()[0].astype(np.int64)
        if bits:
            numbers = np.unique(cells[found]).tolist()
            fitting = [n for n in numbers if self._mask(layer, n) & bits == bits]
            return found[np.isin(cells[found], fitting)]
        return found

    def _mask(self, layer: TileLayer, number: int) -> int:
        row = self.template_of(layer, number)[0]
        return int(self.templates.mask[row])

    def having(self, bits: int) -> Iterator[Entity]:
        for layer in self._store.tile_layers.values():
            yield from self.tiles(layer, self.cells_having(layer, bits))

    def entities(self, rows: Rows) -> list[Entity]:
        """Those that these rows hold, in id order."""
        store, layers = self._store, self.among(rows)
        ordered, known = store.by_id(self.without_layers(rows) if layers else rows).tolist(), store.handles
        found = [known[row] or store.entity(row) for row in ordered]
        for layer in layers:
            found += self.tiles(layer, self.cells_having(layer))
        return sorted(found, key=attrgetter("id")) if layers else found

    def count(self, rows: Rows) -> int:
        return len(rows) + sum(int(np.count_nonzero(self.cells(layer))) - 1 for layer in self.among(rows))

    def with_id(self, entity_id: object) -> Entity | None:
        for layer in self._store.tile_layers.values() if isinstance(entity_id, int | np.integer) else ():
            cell = layer.entities.cell_ranked(int(entity_id) - layer.ids_before)  # type: ignore[call-overload]
            if cell is not None and self.holds(layer, cell):
                return self.at(layer.row, cell)
        return None

    def holds(self, layer: TileLayer, cell: int) -> bool:
        return self._store.tile_layers.get(layer.row) is layer and bool(self.cells(layer).item(cell))

    def template_of(self, layer: TileLayer, number: int) -> Template:
        if (layer.entities, number) not in self._made:
            recipe, self.templates.scope = layer.entities.recipe(number), layer.scope
            row = recipe.spawn(self.templates)
            self._made[layer.entities, number] = (row, recipe, self.templates.vector(row, POSITION))
        return self._made[layer.entities, number]

    def template(self, layer: TileLayer, cell: int) -> tuple[Table, int]:
        """A row that is like the tile, position included, until the next call."""
        row, recipe, (x, y) = self.template_of(layer, layer.entities.cells.item(cell))
        down, across = divmod(cell, layer.entities.cells.shape[1])
        (left, top), (width, height) = layer.entities.corner, layer.cell_size
        x, y = x + (recipe.shift[0] + (left + across) * width), y + (recipe.shift[1] + (top + down) * height)
        self.templates.set_vector(row, POSITION, x, y)
        return self.templates, row

    def _empty(self, tile: Tile) -> None:
        store, layer = self._store, tile._layer
        grid = store.objects[layer.grid_type][layer.row]
        cells = grid.cells if grid.cells.flags.writeable else grid.cells.copy()
        cells.flat[tile._cell] = 0
        store.put(layer.row, replace(grid, cells=cells))

    def unpack(self, tile: Tile) -> int:
        """Moves a tile out of its grid and into a row, which it returns."""
        store, layer = self._store, tile._layer
        recipe = self.template_of(layer, layer.entities.cells.item(tile._cell))[1]
        position, row = tile._get_vector(POSITION), recipe.spawn(store)
        store.set_vector(row, POSITION, *position)
        store.withdraw(row)
        store.row_of[tile.id], store.handles[row] = row, tile
        store.id_at[row], store.serial_at[row], store.born_at[row] = tile.id, tile._serial, store.born_at[layer.row]
        self._empty(tile)
        self.on_unpack(layer.row, row)
        recipe.finish(store, row)
        return row

    def destroy(self, tile: Tile) -> None:
        self._empty(tile)
        self._store.note_death_of_tile(tile)
