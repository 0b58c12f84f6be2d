"""Tile layers: a grid of scenery held by one entity, which bodies and touches treat as separate tiles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import POSITION, Position
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import Store
from tumble.core.vector import Vec
from tumble.physics.components import BOX, Hitbox, Tiled

C = TypeVar("C")


class Collider(NamedTuple):
    """Part of a tile that collides, measured from the top left of its cell. It may reach outside the cell."""

    x: float
    y: float
    width: float
    height: float
    form: int = BOX
    """BOX, CIRCLE, or one of the four slopes in `components`."""


@dataclass(frozen=True)
class TileType:
    colliders: tuple[Collider, ...] = ()
    look: Any = field(default=None, repr=False)
    """How it is drawn: a `visuals.tiles.TileLook`, or None for not at all."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """The entity's position is the top left of the grid. Its tags and `solid` apply to each tile."""

    UNCHANGING = True
    cells: NDArray[np.uint16]
    """Rows of cells: 0 for an empty one, else 1 + an index into `palette`."""
    size: tuple[float, float]
    """Of a cell, in pixels."""
    palette: tuple[TileType, ...]

    @cached_property
    def overhang(self) -> float:
        """The farthest that any collider reaches outside its cell."""
        width, height = self.size
        colliders = (collider for tile in self.palette for collider in tile.colliders)
        return max([0.0, *(max(-c.x, -c.y, c.x + c.width - width, c.y + c.height - height) for c in colliders)])

    def parts(self) -> tuple[object, ...]:
        """The components of this layer's entity, for `Blueprint(parts=...)`."""
        if not any(tile.colliders for tile in self.palette):
            return (self,)
        (rows, columns), (width, height), extra = self.cells.shape, self.size, self.overhang
        return (self, Hitbox((columns * width + 2 * extra, rows * height + 2 * extra), (-extra, -extra)), Tiled())


_UNCHANGEABLE = (
    "a tile in a tile layer is scenery, so it can be destroyed but not changed. Destroy it and spawn an entity instead."
)


class _Fixed(Position):
    __slots__ = ()
    __kind__, _plain = POSITION, Position

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        super().__setattr__("x", x)
        super().__setattr__("y", y)

    def __setattr__(self, name: str, value: object) -> None:
        raise GameError(_UNCHANGEABLE)


class Tile(Entity):
    """One cell of a tile layer, standing in for the entity that it would be. It can be read and destroyed."""

    __slots__ = ("cell",)

    def __init__(self, store: Store, row: int, cell: int) -> None:
        super().__init__(store, row)
        self.cell = cell
        self.id = -(self.id << 32 | cell)

    @property
    def _layer(self) -> Tiles:
        return self._store.objects[Tiles][self.row]  # type: ignore[no-any-return]

    @property
    def alive(self) -> bool:
        return super().alive and bool(self._layer.cells.flat[self.cell])

    @property
    def name(self) -> None:
        return None

    def __getitem__(self, cls: type[C]) -> C:
        layer = self._layer
        if cls is Position:
            row, column = divmod(self.cell, layer.cells.shape[1])
            x, y = self._store.positions[self._row]
            return _Fixed(x + column * layer.size[0], y + row * layer.size[1])  # type: ignore[return-value]
        return Hitbox(layer.size) if cls is Hitbox else super().__getitem__(cls)  # type: ignore[return-value]

    @property
    def position(self) -> Vec:
        return self[Position]

    @position.setter
    def position(self, value: Iterable[float]) -> None:
        raise self.unchangeable()

    @property
    def velocity(self) -> Vec:
        return _Fixed()

    @velocity.setter
    def velocity(self, value: Iterable[float]) -> None:
        raise self.unchangeable()

    def add(self, component: C) -> C:
        raise self.unchangeable()

    def remove(self, cls: type) -> None:
        raise self.unchangeable()

    def unchangeable(self) -> GameError:
        return GameError(_UNCHANGEABLE)

    def destroy(self) -> None:
        if self.alive:
            # Snapshots share the old grid.
            cells = self._layer.cells.copy()
            cells.flat[self.cell] = 0
            self._store.put(self._row, replace(self._layer, cells=cells))
            self._store.deaths.append(self)


def with_tiles(store: Store, entities: list[Entity]) -> list[Entity]:
    """The list with each tile layer replaced by its tiles."""
    layers = store.objects.get(Tiles)
    if not layers:
        return entities
    found: list[Entity] = []
    for entity in entities:
        if (layer := layers.get(entity.row)) is None:
            found.append(entity)
        else:
            found += [Tile(store, entity.row, cell) for cell in np.flatnonzero(layer.cells).tolist()]
    return found
