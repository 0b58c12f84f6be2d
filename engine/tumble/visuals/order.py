"""The order in which entities are drawn: the level, its `front` layers, then the HUD."""

from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tumble.core.basics import ANCHOR
from tumble.core.column import ColumnOf
from tumble.core.store import Rows, Store
from tumble.kernels import Array, Array2D, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER, HITBOX
from tumble.physics.hud import ON_HUD
from tumble.physics.tiles import Tiles, TileType
from tumble.visuals.areas import DRAWN, DrawnColumns, shape_area, sprite_area
from tumble.visuals.look import LAYER, Layer
from tumble.visuals.parts import BACKDROP
from tumble.visuals.shape import SHAPE
from tumble.visuals.sorting import sorted_by
from tumble.visuals.sprite import SPRITE

FIRST_HUD_KEY = 0
"""Keys from this on are the HUD's."""
_ID_BITS = 29
"""The low bits of a key, which hold the id."""
_FLAT = -np.inf
_LOWEST = 4e18
"""In millionths of a pixel, which must fit a key."""
_tile_feet: WeakKeyDictionary[Tiles, Array[np.float64]] = WeakKeyDictionary()
_HAS_ANCHOR, _HAS_LAYER, _HAS_SHAPE, _HAS_SPRITE = ANCHOR.bit, LAYER.bit, SHAPE.bit, SPRITE.bit


class YSort(NamedTuple):
    """What sorting needs from a level with `y_sort`."""

    height: float
    """The level's."""
    find_leaders: Callable[[Store, Rows], Rows]
    """For each row, the one at the head of its chain of attachments, or itself."""


@inlined
def layer_key(mask: int, layer: Any, backdrop: bool) -> int:
    """Higher is in front, and on one layer backdrops come first. Add an id, less those of earlier levels, for a key."""
    front, order = (int(layer.front != 0), int(layer.order)) if mask & _HAS_LAYER else (0, 0)
    band = (0 if mask & ON_HUD else -2) + front
    return band * (1 << 62) + ((order + (1 << 31)) << 30) + (0 if backdrop else 1 << _ID_BITS)


@kernel
def _add_layer_keys(rows: Rows, masks: Rows, parts: Array[np.uint8], layers: ColumnOf[Layer], keys: Rows) -> None:
    for index in range(len(rows)):
        keys[index] += layer_key(masks[rows[index]], layers[rows[index]], parts[rows[index]] & BACKDROP != 0)


def draw_keys(store: Store, parts: Array[np.uint8], rows: Rows, ids: Rows) -> Rows:
    """The key of each row, or of the tile in it that has this id, whether or not it shows."""
    keys = ids - store.earlier_ids
    _add_layer_keys(rows, store.mask, parts, store[Layer], keys)
    return keys


def lies_flat(store: Store, row: int) -> bool:
    return store.has(row, LAYER) and bool(LAYER.read(store, row, "flat"))


@kernel
def _find_feet(
    rows: Rows, leaders: Rows, masks: Rows, columns: DrawnColumns, height: float, feet: Array[np.float64]
) -> None:
    """The bottom of each leader's hitbox, or with none, of its picture. One as tall as the level is the ground."""
    positions, hitboxes, extents, anchors, shapes, sprites, _, layers = columns
    for index in range(len(rows)):
        own, row = rows[index], leaders[index]
        mask = masks[row]
        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        centred = mask & _HAS_ANCHOR != 0 and anchors[row].point == CENTER
        if mask & _HAS_SPRITE and not mask & HITBOX:
            box = sprite_area(sprites[row], centred)
        elif mask & _HAS_SHAPE and not mask & HITBOX:
            box = shape_area(shapes[row], box, centred)
        # By subscript, as a NumPy record has a `flat` of its own.
        flat = (mask & _HAS_LAYER and layers[row]["flat"]) or (masks[own] & _HAS_LAYER and layers[own]["flat"])
        is_ground = box[3] >= height and mask & (_HAS_SHAPE | _HAS_SPRITE) and not mask & HITBOX
        feet[index] = _FLAT if flat or is_ground or masks[own] & ON_HUD else positions[row].y + box[1] + box[3]


def _foot_of(tile: TileType) -> float:
    """The same for a tile, from the top of its cell."""
    if tile.colliders:
        return tile.colliders[0].y + tile.colliders[0].height
    return tile.look.box[1] + tile.look.box[3] + tile.look.trimmed if tile.look else 0.0


def _feet_of(tiles: Tiles) -> Array[np.float64]:
    """For each number that a cell can hold."""
    if tiles not in _tile_feet:
        _tile_feet[tiles] = np.array([0.0, *map(_foot_of, tiles.palette)])
    return _tile_feet[tiles]


@kernel
def _write_sort_keys(
    keys: Rows, rows: Rows, leaders: Rows, feet: Array[np.float64], ids: Rows, earlier_ids: int, out: Array2D[np.int64]
) -> None:
    """Three lines, of which the last counts most."""
    for index in range(len(keys)):
        own, stands = keys[index] & ((1 << _ID_BITS) - 1), feet[index] != _FLAT
        # Of those that stand level, the later is in front, and all that is attached to it comes along.
        leader = ids[leaders[index]] - earlier_ids if stands and leaders[index] != rows[index] else own
        out[0, index] = leader << _ID_BITS | own
        # Rounding keeps a tile level with an entity whose bottom is the same sum in another order.
        foot = feet[index] * 1e6 if stands else 0.0
        out[1, index] = int(np.rint(max(foot, -_LOWEST) if foot < _LOWEST else _LOWEST))
        out[2, index] = (keys[index] >> _ID_BITS) * 2 + int(stands)


def y_sorted(store: Store, keys: Rows, rows: Rows, cells: Rows, level: YSort) -> Rows:
    """The order, back to front, in a level with `y_sort`. A cell is -1 for what is not a tile."""
    leaders, feet = level.find_leaders(store, rows), np.empty(len(rows))
    _find_feet(rows, leaders, store.mask, store.columns(*DRAWN), level.height, feet)
    if grids := store.objects.get(Tiles):
        standing = ((cells >= 0) & (feet != _FLAT)).nonzero()[0]
        for row, tiles in grids.items():
            if len(found := standing[rows[standing] == row]):
                tops = store.positions[row, 1] + cells[found] // tiles.cells.shape[1] * tiles.size[1]
                feet[found] = tops + _feet_of(tiles)[tiles.cells.ravel()[cells[found]]]
    sort_keys = np.empty((3, len(rows)), np.int64)
    _write_sort_keys(keys, rows, leaders, feet, store.ids, store.earlier_ids, sort_keys)
    return sorted_by(*sort_keys)
