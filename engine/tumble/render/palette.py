"""Quads for a tile layer. Only the cells in view are read, however large the map."""

import math
from bisect import bisect_right
from itertools import accumulate
from typing import Annotated

import numpy as np

from tumble.core.store import Records
from tumble.core.tile import TileLayer
from tumble.kernels import Array2D, kernel
from tumble.physics.tiles import Tiles, TileType
from tumble.render import quads
from tumble.render.atlas import Atlas
from tumble.render.groups import TILE, Groups
from tumble.render.quads import QUAD, Quads
from tumble.visuals.sheets.tile_picture import RotatedPicture
from tumble.visuals.tiles import TileLook

_Ids = tuple[int, Array2D[np.int32], tuple[int, int]]
"""A number that each tile's id adds its rank to, and the `ranks` and `corner` of the layer's GridEntities."""
_NO_RANKS = np.zeros((0, 0), np.int32)


def _tile_frames(look: TileLook, atlas: Atlas, hard: bool) -> list[bytes]:
    tint, shape = (255, 255, 255, round(255 * look.opacity)), look.shape
    if shape and not look.pictures:
        line = (shape.outline, shape.outline_width)
        return [quads.shape(look.box, shape.fill, *line, shape.corner_radius, look.form, tint=tint)]
    flips = (look.flip_x, look.flip_y, look.flip_diagonal)
    if look.pictures and isinstance(look.pictures[0], RotatedPicture):
        flips = (look.flip_x, not look.flip_y, True)
    regions = (atlas.file(picture.image).part(*picture.region) for picture in look.pictures)
    return [quads.picture(look.box, region, tint, hard, flips) for region in regions]


@kernel
def _write_tiles(
    seen: Array2D[np.uint16],
    window: tuple[int, int, int, int],
    columns: int,
    size: tuple[float, float],
    palette: Quads,
    ids: _Ids,
    out: tuple[Quads, Annotated[Records, TILE]],
    first: int,
) -> int:
    """`seen` has the cells of the window: a left, top, width and height in the grid. Returns how many tiles."""
    left, top, width, height = window
    base, ranks, corner = ids
    made, tiles = out
    count = first
    for down in range(top, top + height):
        for across in range(left, left + width):
            number = seen[down - top, across - left]
            if number:
                made[count] = palette[number]
                made[count].x += across * size[0]
                made[count].y += down * size[1]
                tiles[count].id = base + (ranks[down + corner[1], across + corner[0]] if len(ranks) else 0)
                tiles[count].cell = down * columns + across
                count += 1
    return count - first


class Palette:
    """A quad for each type of tile in a layer."""

    def __init__(self, types: tuple[TileType, ...], atlas: Atlas, hard: bool) -> None:
        self.types = types
        self._quads = np.zeros(len(types) + 1, QUAD)
        self.animated: list[tuple[int, list[float], Records]] = []
        for number, tile in enumerate(types, 1):
            if tile.look and (frames := _tile_frames(tile.look, atlas, hard)):
                animation = np.frombuffer(b"".join(frames), QUAD)
                self._quads[number] = animation[0]
                ends = list(accumulate(picture.seconds for picture in tile.look.pictures))
                if len(animation) > 1 and ends[-1] > 0:
                    self.animated.append((number, ends, animation))
        x, y, width, height = (self._quads[name] for name in ("x", "y", "width", "height"))
        self.drawn = bool(width.any())
        self._reach = (x.min().item(), y.min().item(), (x + width).max().item(), (y + height).max().item())

    def animate(self, seconds: float) -> None:
        for number, ends, animation in self.animated:
            self._quads[number] = animation[bisect_right(ends, (seconds + 1e-9) % ends[-1])]

    def write(self, tiles: Tiles, layer: TileLayer | None, own_id: int, view: list[float], groups: Groups) -> int:
        """Writes the tiles in view, and returns how many. If they are no entities, they have their row's id."""
        (width, height), (rows, columns), reach = tiles.size, tiles.cells.shape, self._reach
        left, right = math.floor((view[0] - reach[2]) / width), math.ceil((view[2] - reach[0]) / width)
        top, bottom = math.floor((view[1] - reach[3]) / height), math.ceil((view[3] - reach[1]) / height)
        if right <= 0 or bottom <= 0 or left >= columns or top >= rows:
            return 0
        left, top = max(0, left), max(0, top)
        # A copy, as the grid may be read-only.
        seen = tiles.cells[top:bottom, left:right].copy()
        ids = (layer.ids_before, layer.entities.ranks, layer.entities.corner) if layer else (own_id, _NO_RANKS, (0, 0))
        window, first = (left, top, seen.shape[1], len(seen)), groups.reserve_tiles(seen.size)
        out = (groups.tile_quads, groups.tiles)
        return _write_tiles(seen, window, columns, tiles.size, self._quads, ids, out, first)
