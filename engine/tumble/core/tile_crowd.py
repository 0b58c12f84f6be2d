"""A crowd that has tiles in it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tumble.core.basics import Position
from tumble.core.column import Column
from tumble.core.crowd import Crowd, chosen_indexes
from tumble.core.entity import Entity
from tumble.core.store import Rows, Store
from tumble.core.tile import TileLayer


class TileCrowd(Crowd):
    """Its tiles come after its rows. Only a tile whose values have changed is taken out of its grid."""

    def __init__(self, store: Store, rows: Rows, tiles: list[tuple[TileLayer, Rows]]) -> None:
        """`tiles` has the cells of each layer."""
        super().__init__(store, rows)
        self._tiles = tiles

    def __len__(self) -> int:
        return len(self._rows) + sum(len(cells) for _, cells in self._tiles)

    def _tiles_at(self, indexes: Rows) -> list[Entity]:
        """`indexes` rise, and count from the first tile."""
        found, start = [], 0
        for layer, cells in self._tiles:
            own = indexes[(start <= indexes) & (indexes < start + len(cells))]
            found += self._store.tiles.tiles(layer, cells[own - start])
            start += len(cells)
        return found

    @property
    def ids(self) -> NDArray[np.int64]:
        return np.concatenate([super().ids, *(layer.ids(cells) for layer, cells in self._tiles)])

    def _values(self, layer: TileLayer, cells: Rows, column: Column, name: str) -> NDArray[Any]:
        tiles = self._store.tiles
        numbers, which = np.unique(layer.entities.cells.ravel()[cells], return_inverse=True)
        rows, recipes, starts = zip(*(tiles.template_of(layer, number) for number in numbers.tolist()), strict=True)
        templates: Any = tiles.templates
        values = Crowd(templates, np.array(rows, np.int64), in_order=False)._take_column(column, name)[0][which]
        if column.type is not Position:
            return values
        places = np.stack(np.divmod(cells, layer.entities.cells.shape[1])[::-1], axis=1) + layer.entities.corner
        positions = np.array(starts)[which] + (np.array([r.shift for r in recipes])[which] + places * layer.cell_size)
        return positions[:, "xy".index(name)] if name else positions  # type: ignore[no-any-return]

    def _take_column(self, column: Any, name: str) -> tuple[NDArray[Any], Callable[[Any], None]]:
        own, write_own = super()._take_column(column, name)
        before = np.concatenate([self._values(layer, cells, column, name) for layer, cells in self._tiles])
        taken = np.concatenate([own, before])

        def write_back(which: Any) -> None:
            changed = taken[: len(own)] != own_before
            own[changed] = taken[: len(own)][changed]
            write_own(which)
            indexes = np.unique((taken[len(own) :] != before).nonzero()[0])
            living = [
                (index, tile.row) for index, tile in zip(indexes, self._tiles_at(indexes), strict=True) if tile.alive
            ]
            indexes, rows = np.array(living, np.int64).reshape(-1, 2).T
            with Crowd(self._store, rows, in_order=False) as unpacked:
                unpacked.field(column.type, name)[:] = taken[len(own) + indexes]

        own_before = own.copy()
        return taken, write_back

    def entities(self) -> list[Entity]:
        tiles = self._tiles_at(np.arange(len(self) - len(self._rows)))
        self._require(all(tile.alive for tile in tiles))
        return super().entities() + tiles

    def destroy(self, where: ArrayLike = True) -> None:
        chosen, count = chosen_indexes(where, len(self)), len(self._rows)
        entities = map(self._store.entity, self._present(chosen[chosen < count]).tolist())
        for entity in sorted([*entities, *self._tiles_at(chosen[chosen >= count] - count)], key=lambda each: each.id):
            entity.destroy()
