"""The order in which entities are drawn: the level, its `front` layers, then the HUD."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import ANCHOR
from tumble.core.store import Rows, Store, as_rows
from tumble.kernels import Array, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER, HITBOX
from tumble.physics.hud import HUD, ON_HUD
from tumble.physics.tiles import Tiles, TileType
from tumble.visuals.areas import DRAWN, DrawnColumns, shape_area, sprite_area
from tumble.visuals.look import LAYER, Layer
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE, Backdrop

FIRST_HUD_KEY = 0
"""Keys from this on are the HUD's."""
_ID_BITS = 29
"""The low bits of a key, which hold the id."""
_FLAT = -np.inf
_HAS_ANCHOR, _HAS_LAYER, _HAS_SHAPE, _HAS_SPRITE = ANCHOR.bit, LAYER.bit, SHAPE.bit, SPRITE.bit


class YSort(NamedTuple):
    """What sorting needs from a level with `y_sort`."""

    height: float
    """The level's."""
    find_leaders: Callable[[Store, Rows], Rows]
    """For each row, the one at the head of its chain of attachments, or itself."""


@inlined
def layer_key(hud: Any, front: Any, order: Any, backdrop: Any) -> Any:
    """Higher is in front, and on one layer backdrops come first. Add an id, less those of earlier levels, for a key.

    It takes numbers or arrays.
    """
    band = 2 * np.int64(hud) + np.int64(front) - 2
    return band * (1 << 62) + ((np.int64(order) + (1 << 31)) << 30) + ((1 - np.int64(backdrop)) << 29)


def draw_keys(store: Store, rows: Rows, ids: Rows) -> Rows:
    """The key of each row, or of the tile in it that has this id, whether or not it shows."""
    masks, layers, backdrops = store.mask[rows], store[Layer][rows], store.objects.get(Backdrop, ())
    layered, backdrop = masks & LAYER.bit != 0, np.isin(rows, list(backdrops))
    front, order = layered & (layers["front"] != 0), layered * layers["order"]
    return layer_key(masks & HUD.bit != 0, front, order, backdrop) + (ids - store.earlier_ids)  # type: ignore[no-any-return]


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


def y_sorted(store: Store, keys: Rows, rows: Rows, cells: Rows, level: YSort) -> Rows:
    """The order, back to front, in a level with `y_sort`. A cell is -1 for what is not a tile."""
    leaders, feet = level.find_leaders(store, rows), np.empty(len(rows))
    columns = store.columns(*DRAWN)
    _find_feet(rows, leaders, store.mask, columns, level.height, feet)
    standing = feet != _FLAT
    for row, tiles in store.objects.get(Tiles, {}).items():
        if len(found := (standing & (rows == row) & (cells >= 0)).nonzero()[0]):
            numbers, which = np.unique(tiles.cells.ravel()[cells[found]], return_inverse=True)
            within = np.array([_foot_of(tiles.palette[number - 1]) for number in numbers.tolist()])
            tops = store.positions[row, 1] + cells[found] // tiles.cells.shape[1] * tiles.size[1]
            feet[found] = tops + within[which]
    # Of those that stand level, the later is in front, and all that is attached to it comes along.
    ids = keys & ((1 << _ID_BITS) - 1)
    leader_ids = np.where(standing & (leaders != rows), store.ids[leaders] - store.earlier_ids, ids)
    # Rounding keeps a tile level with an entity whose bottom is the same sum in another order.
    return as_rows(np.lexsort((leader_ids << _ID_BITS | ids, feet.round(6), keys >> _ID_BITS)))
