"""A grid of cells that one row holds, and the entities that its cells stand for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint16]


class TileRecipe(NamedTuple):
    """How to make the entity for one sort of tile."""

    spawn: Callable[[Any], int]
    """Makes it in a store, and returns its row."""
    shift: tuple[float, float] = (0.0, 0.0)
    """From there to where it would be in the map's first cell."""
    finish: Callable[[Any, int], None] = lambda store, row: None
    """Makes whatever else it needs, once it has its place and its id."""
    blueprint: Any = None
    """What `spawn` makes it from."""


@dataclass(frozen=True, eq=False)
class GridEntities:
    """Says that each of a grid's cells is an entity to the game."""

    cells: Cells
    """As the level has them."""
    corner: tuple[int, int]
    """The column and row of the map that the grid starts at."""
    ranks: NDArray[np.int32]
    """For each cell of the map, how many entities it has made by the end of that cell. Ids follow from this."""
    recipe: Callable[[int], TileRecipe]
    """For a number in `cells`."""
    bits: int
    """Of every column that a tile may have."""

    def rank(self, cell: Any) -> Any:
        """It takes a number or an array."""
        down, across = divmod(cell, self.cells.shape[1])
        return self.ranks[down + self.corner[1], across + self.corner[0]]

    def cell_ranked(self, rank: int) -> int | None:
        (rows, columns), (left, top) = self.cells.shape, self.corner
        if not 0 < rank <= self.ranks[-1, -1]:
            return None
        down, across = divmod(int(self.ranks.ravel().searchsorted(np.int32(rank))), self.ranks.shape[1])
        if self.ranks[down, across] != rank:  # It belongs to something else in a cell.
            return None
        return (
            (down - top) * columns + across - left if 0 <= down - top < rows and 0 <= across - left < columns else None
        )


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Cells
    """Rows of cells, with 0 for an empty one. It is read-only while a level or a snapshot shares it."""
    size: tuple[float, float]
    """Of a cell, in pixels."""
    entities: GridEntities | None = field(default=None, repr=False, kw_only=True)
    """Without this, the grid is only a picture, and its row is an entity like any other."""

    def __deepcopy__(self, memo: object) -> Self:
        self.cells.flags.writeable = False
        return self

    @staticmethod
    def on_write(store: Any, row: int) -> None:
        store.tiles.adopt(row)
