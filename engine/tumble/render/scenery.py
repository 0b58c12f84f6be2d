"""Quads for backdrops and tile layers, of which only the part in view is made."""

import math

import numpy as np

from tumble.core.basics import VELOCITY
from tumble.physics.tiles import Tiles
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.culling import find_view
from tumble.render.groups import BACKDROP, SORTED_TILES, TILES, Pivot
from tumble.render.projection import BITS, Projection
from tumble.render.quads import Region
from tumble.visuals.areas import DRAWN
from tumble.visuals.order import lies_flat
from tumble.visuals.sprite import Backdrop
from tumble.world.world import World

SMALLEST_BACKDROP = 128
"""Pixels. A smaller pattern is repeated in the atlas, so that it does not take thousands of quads."""
Starts = tuple[float, ...]


def _copies_of(side: int) -> int:
    return math.ceil(SMALLEST_BACKDROP / side)


def _starts(shift: float, side: int, repeats: bool, low: float, high: float) -> Starts:
    """Along one axis, where each copy of a backdrop starts, so that they cover what is from low to high."""
    # Quads hold 32-bit numbers: on a coarse grid, one copy ends exactly where the next starts.
    shift = round((shift % side if repeats else shift) * 16) / 16
    if not repeats:
        return (shift,)
    first, last = int((low - shift) // side), int((high - shift) // side)
    return tuple([shift + side * n for n in range(first, min(last, first + 256) + 1)])


def _in_view(world: World, projection: Projection, row: int, middle: Pivot) -> list[float] | None:
    """The left, top, right and bottom of what the screen shows of an entity's own plane."""
    store, mask, bounds, travel = world.store, world.store.mask_at[row], np.empty(4), (0.0, 0.0)
    if mask & VELOCITY.bit:
        travel = tuple(world.space.travel(np.array([row], np.int64))[0].tolist())
    shows = find_view(row, travel, mask, middle, store.columns(*DRAWN), BITS, projection, bounds)
    return bounds.tolist() if shows else None


def add_backdrop(world: World, art: Art, projection: Projection, row: int, backdrop: Backdrop) -> None:
    single = art.atlas.file(backdrop.image)
    pivot = (single.width / 2, single.height / 2)
    if (view := _in_view(world, projection, row, pivot)) is None:
        return
    across, down = backdrop.repeat in ("x", "both"), backdrop.repeat in ("y", "both")
    copies = (_copies_of(single.width) if across else 1, _copies_of(single.height) if down else 1)
    region = art.atlas.file(backdrop.image, copies)
    x, y = backdrop.shift(max(0.0, world.age - (0 if world.still else projection.lag)) * world.dt)
    xs, ys = _starts(x, region.width, across, view[0], view[2]), _starts(y, region.height, down, view[1], view[3])
    key = (region, xs, ys, world.level.pixel_art, art.atlas.blank[region])
    art.groups.add([row], [key], lambda *_: (_pictures(*key), pivot), BACKDROP)


def _pictures(region: Region, xs: Starts, ys: Starts, hard: bool, blank: tuple[int, int]) -> bytes:
    boxes = ((x, y, region.width, region.height) for x in xs for y in ys)
    return b"".join([quads.picture(box, region, hard=hard, blank=blank) for box in boxes])


def add_tiles(world: World, art: Art, projection: Projection, row: int, tiles: Tiles) -> None:
    store, groups = world.store, art.groups
    (width, height), (rows, columns) = tiles.size, tiles.cells.shape
    pivot, palette = (columns * width / 2, rows * height / 2), art.palette(tiles, world.level.pixel_art)
    if palette.drawn and (view := _in_view(world, projection, row, pivot)):
        if palette.animated:
            palette.animate(max(0.0, world.age - projection.lag) * world.dt)
        layer = store.tile_layers.get(row)
        kind = SORTED_TILES if layer or (world.level.y_sort and not lies_flat(store, row)) else TILES
        groups.add_tiles(row, palette.write(tiles, layer, store.id_at[row], view, groups), kind, pivot)
