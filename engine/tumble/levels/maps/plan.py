"""A map from any editor, read but not yet matched to a level's prefabs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.errors import Place
from tumble.core.values import WHITE, Color
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.derived import Derived
from tumble.levels.maps.limits import MAX_CELLS, MAX_LAYERS, MAX_TILE_TYPES
from tumble.levels.maps.outlines import Outline, Point
from tumble.physics.tiles import Collider
from tumble.visuals.tiles import TileLook


@dataclass(frozen=True)
class Piece:
    """A tile, measured from its cell's top left; or an object, from the point that it turns about."""

    box: Collider
    labels: tuple[str, ...] = ()
    """What a level can call it, the most particular first."""
    look: TileLook | None = None
    outlines: tuple[Outline, ...] = ()
    """Its own colliders. With none, it fills its box."""
    properties: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    corner: Point
    size: Point
    cells: NDArray[np.uint16]
    """0 for an empty cell, else 1 + an index into `palette`."""
    palette: Sequence[Piece]
    decoration: bool = False
    """Whether it is only the picture of another grid in its layer, so that the layer's labels do not apply to it."""


@dataclass(frozen=True)
class MapObject:
    """An object in Tiled, or an entity in LDtk."""

    piece: Piece
    at: Point
    place: Place
    title: str
    """What a fault calls it."""
    kind: str = ""
    """Its class, which may name a prefab."""
    name: str = ""
    angle: float = 0.0
    visible: bool = True
    opacity: float = 1.0
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Components that it shows besides its piece's look, as a level would write them."""


@dataclass(frozen=True)
class MapLayer:
    """One layer, with its groups' settings folded in."""

    place: Place
    labels: tuple[str, ...] = ()
    """Its name and class, then those of its groups."""
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    opacity: float = 1.0
    tint: Color = WHITE
    visible: bool = True
    grids: Sequence[Grid] = ()
    objects: Sequence[MapObject] = ()


@dataclass
class Plan:
    size: Point = (0.0, 0.0)
    origin: Point = (0.0, 0.0)
    background: Color | None = None
    cell: Point | None = None
    """The size of the grid that shapes were drawn over."""
    layers: list[MapLayer] = field(default_factory=list)
    """Back to front."""
    labels: set[str] = field(default_factory=set)
    """Every label that the file defines. A level may name one that this map does not use."""
    tile_counts: dict[str, int] = field(default_factory=dict)
    """By the tileset's name."""
    part: str | None = None
    parts: tuple[str, ...] = ()
    """The names of an LDtk world's levels. `part` is this one."""
    cells: int = 0
    derived: Derived = field(default_factory=Derived)

    def spend(self, cells: int, place: Place) -> None:
        """Counts cells against the limit, before any memory is taken for them."""
        self.cells += cells
        if self.cells > MAX_CELLS:
            refuse(place, f"the map's layers have more than {MAX_CELLS:,} cells in all. Split the map.")

    def add(self, map_layer: MapLayer) -> None:
        self.layers.append(map_layer)
        check_layers(len(self.layers), map_layer.place)

    def tiles(self) -> Iterator[Piece]:
        """The tiles that its layers use."""
        palettes = {id(grid.palette): grid.palette for map_layer in self.layers for grid in map_layer.grids}
        return (piece for palette in palettes.values() for piece in palette)

    def has_tile(self, label: str) -> bool:
        """Whether the label is `tileset/id`, or a bare id, of a tile that exists."""
        name, _, number = label.rpartition("/")
        count = self.tile_counts.get(name, 0) if name else max(self.tile_counts.values(), default=0)
        return number.isascii() and number.isdigit() and len(number) < 10 and int(number) < count


def check_layers(count: int, place: Place) -> None:
    if count > MAX_LAYERS:
        refuse(place, f"the map has more than {MAX_LAYERS:,} layers. Merge some.")


def check_variety(count: int, place: Place) -> None:
    if count > MAX_TILE_TYPES:
        refuse(place, f"a layer has more than {MAX_TILE_TYPES:,} different tiles. Split the layer.")


def numbered(grids: Sequence[NDArray[np.uint32]], place: Place) -> tuple[list[int], list[NDArray[np.uint16]]]:
    """The values other than 0 in some grids, and the grids with 1 + each value's index in its place."""
    values = np.unique(np.concatenate([np.zeros(1, np.uint32), *(grid[grid != 0] for grid in grids)]))
    check_variety(len(values) - 1, place)
    return values[1:].tolist(), [np.searchsorted(values, grid).astype(np.uint16) for grid in grids]
