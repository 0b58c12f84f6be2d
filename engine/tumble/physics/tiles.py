"""Tile layers: a grid of scenery held by one row, which bodies and touches treat as separate tiles."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tumble.core.grid import Grid
from tumble.physics.components import BOX, Hitbox, IsTileLayer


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
class Tiles(Grid):
    """The row's position is the top left of the grid. Its tags and `solid` apply to each tile."""

    palette: tuple[TileType, ...]
    """A cell holds 1 + an index into this."""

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
        return (self, Hitbox((columns * width + 2 * extra, rows * height + 2 * extra), (-extra, -extra)), IsTileLayer())
