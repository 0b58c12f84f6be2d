"""The solids that a route must go round, as plain boxes."""

import math

import numpy as np

from tumble.core.basics import VELOCITY, Anchor, Extent, Position, Velocity
from tumble.core.column import Columns
from tumble.core.store import Rows
from tumble.kernels import Array, Array2D, helper, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import BOX, CEILING_UP, CIRCLE, DOWN, ONE_WAY, TILE_LAYER, UP, Hitbox, Solid
from tumble.physics.hud import ON_HUD
from tumble.physics.records import TileTables
from tumble.physics.tile_search import colliders_of

Boxes = Array2D[np.float64]
"""A left, top, right and bottom on each line."""
Outlines = Array2D[np.float64]
"""A left, top, width, height and form on each line, and then the row if it is a tile layer's, or else -1."""
_STAIR, _MOST_STAIRS = 4.0, 32
_HAS_VELOCITY = VELOCITY.bit


@kernel
def list_outlines(
    rows: Rows,
    masks: Rows,
    columns: Columns[Position, Velocity, Solid, Hitbox, Extent, Anchor],
    blocking: Array[np.bool_],
    steered: int,
    out: Outlines,
) -> int:
    """Lists the solids that stand still. `blocking` says which of the `blocks` lists have the traveller on them."""
    positions, velocities, solids, hitboxes, extents, anchors = columns
    count = 0
    for row in rows:
        mask, solid = masks[row], solids[row]
        moves = mask & (_HAS_VELOCITY | TILE_LAYER) == _HAS_VELOCITY and (velocities[row].x or velocities[row].y)
        if moves or mask & (steered | ON_HUD) or solid.kind == ONE_WAY or not blocking[solid.blocks]:
            continue
        x, y, width, height, form = local_box(mask, hitboxes[row], extents[row], anchors[row])
        if mask & TILE_LAYER:
            x = y = 0.0
        out[count, 0], out[count, 1] = positions[row].x + x, positions[row].y + y
        out[count, 2], out[count, 3], out[count, 4] = width, height, form
        out[count, 5] = row if mask & TILE_LAYER else -1
        count += 1
    return count


@helper
def _add_box(out: Boxes, count: int, left: float, top: float, right: float, bottom: float) -> int:
    """Lengthens the last box if this one carries it on, as the next tile of a wall does."""
    last = count - 1
    if 0 <= last < len(out) and out[last, 2] == left and out[last, 1] == top and out[last, 3] == bottom:
        out[last, 2] = right
        return count
    if count < len(out):
        out[count, 0], out[count, 1], out[count, 2], out[count, 3] = left, top, right, bottom
    return count + 1


@helper
def _add_outline(out: Boxes, count: int, x: float, y: float, width: float, height: float, form: int) -> int:
    """A circle or a slope becomes a flight of boxes that covers it."""
    if form == BOX:
        return _add_box(out, count, x, y, x + width, y + height)
    stairs = max(1, math.ceil(min(height / _STAIR, _MOST_STAIRS)))
    for stair in range(stairs):
        high, low = stair / stairs, (stair + 1) / stairs
        if form == CIRCLE:
            off_center = max(0.0, high - 0.5, 0.5 - low)
            half = math.sqrt(0.25 - off_center * off_center)
            start, end = 0.5 - half, 0.5 + half
        elif form <= DOWN:
            start, end = (1 - low, 1.0) if form == UP else (0.0, low)
        else:
            start, end = (0.0, 1 - high) if form == CEILING_UP else (high, 1.0)
        count = _add_box(out, count, x + start * width, y + high * height, x + end * width, y + low * height)
    return count


@kernel
def list_boxes(outlines: Outlines, tiles: TileTables, out: Boxes) -> int:
    """Returns the number of boxes. If that is more than `out` holds, it is a length that would do."""
    count = 0
    for index in range(len(outlines)):
        x, y, row = outlines[index, 0], outlines[index, 1], int(outlines[index, 5])
        if row < 0:
            count = _add_outline(out, count, x, y, outlines[index, 2], outlines[index, 3], int(outlines[index, 4]))
            continue
        layer = tiles.layers[tiles.layer_of[row]]
        for band in range(layer.rows):
            for column in range(layer.columns):
                first, end = colliders_of(tiles, layer, band * layer.columns + column)
                for each in range(first, end):
                    part = tiles.colliders[each]
                    left, top = x + column * layer.width + part.x, y + band * layer.height + part.y
                    count = _add_outline(out, count, left, top, part.width, part.height, part.form)
    return count
