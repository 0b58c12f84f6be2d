"""Where an entity's box is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import ANCHOR, EXTENT, Anchor, Extent, Position
from tumble.core.box import Rect
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.entity import Entity
from tumble.core.table import Rows, Table
from tumble.kernels import Array, Array2D, inlined, kernel
from tumble.physics.components import BOX, CENTER, CIRCLE, HITBOX, TILE_LAYER, TILES, Hitbox


@column(bit=30)
class TextBoxLeft:
    """Marks a hitbox that has the size of its entity's text, which starts at the position."""


@column(bit=31)
class TextBoxCenter:
    """The same, for text that is centred on the position's x."""


@column(bit=32)
class TextBoxRight:
    """The same, for text that ends at the position's x."""


TEXT_BOXES = {"left": column_of(TextBoxLeft), "center": column_of(TextBoxCenter), "right": column_of(TextBoxRight)}
TEXT_BOX = sum(marker.bit for marker in TEXT_BOXES.values())
_TEXT_CENTER, _TEXT_RIGHT = TEXT_BOXES["center"].bit, TEXT_BOXES["right"].bit
_HAS_ANCHOR, _HAS_EXTENT = ANCHOR.bit, EXTENT.bit


@inlined
def local_box(mask: int, hitbox: Any, extent: Any, anchor: Any) -> tuple[float, float, float, float, int]:
    """The x and y from the position, the width, the height and the form: of the hitbox, or else of what shows."""
    x = y = width = height = 0.0
    form = BOX
    if mask & _HAS_EXTENT:
        width, height = extent.size_x, extent.size_y
    if mask & HITBOX:
        x, y, form = hitbox.offset_x, hitbox.offset_y, TILES if mask & TILE_LAYER else int(hitbox.slope)
        if hitbox.radius > 0:
            width, height, form = 2 * hitbox.radius, 2 * hitbox.radius, CIRCLE
        elif hitbox.size_x >= 0:
            width, height = hitbox.size_x, hitbox.size_y
    if mask & _HAS_ANCHOR and anchor.point == CENTER:
        x, y = x - width / 2, y - height / 2
    elif mask & _TEXT_CENTER:
        x -= width / 2
    elif mask & _TEXT_RIGHT:
        x -= width
    return x, y, width, height, form


@kernel
def _boxes(
    rows: Rows, masks: Rows, columns: Columns[Position, Hitbox, Extent, Anchor], out: Array2D[np.float64]
) -> None:
    positions, hitboxes, extents, anchors = columns
    for index in range(len(rows)):
        row = rows[index]
        x, y, width, height, _ = local_box(masks[index], hitboxes[row], extents[row], anchors[row])
        out[index, 0], out[index, 1] = positions[row].x + x, positions[row].y + y
        out[index, 2], out[index, 3] = width, height


def boxes(store: Table, rows: Rows) -> NDArray[np.float64]:
    """The left, top, width and height of each row's box, including rows destroyed in this tick."""
    out, masks = np.empty((len(rows), 4)), store.mask[rows]
    for index in np.flatnonzero(masks == 0) if store.dying else ():
        masks[index] = store.dying.get(rows[index], 0)
    if len(rows):
        _boxes(np.ascontiguousarray(rows, np.int64), masks, store.columns(Position, Hitbox, Extent, Anchor), out)
    return out


@kernel
def _box(row: int, mask: int, columns: Columns[Position, Hitbox, Extent, Anchor], out: Array[np.float64]) -> None:
    positions, hitboxes, extents, anchors = columns
    x, y, out[2], out[3], _ = local_box(mask, hitboxes[row], extents[row], anchors[row])
    out[0], out[1] = positions[row].x + x, positions[row].y + y


def box_of(entity: Entity) -> Rect:
    return box_at(*entity.source)


def box_at(store: Table, row: int) -> Rect:
    _box(row, store.mask_at[row] or store.dying[row], store.columns(Position, Hitbox, Extent, Anchor), store.box)
    x, y, width, height = store.box.tolist()
    return x, y, width, height
