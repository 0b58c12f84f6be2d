"""The kernels that find what may be in view."""

import math
from typing import Any

import numpy as np

from tumble.core.basics import Anchor, Position
from tumble.core.column import Columns
from tumble.core.store import Rows
from tumble.kernels import Array, Array2D, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER, HITBOX
from tumble.render.projection import Bits, Projection, camera_for
from tumble.visuals.areas import DrawnColumns, Point, pivot_of, pivot_reach
from tumble.visuals.hit_test import undo_look
from tumble.visuals.look import Layer, Look

_MARGIN = 0.25


@kernel
def cull(masks: Rows, group_of: Rows, columns: DrawnColumns, bits: Bits, projection: Projection, out: Rows) -> int:
    """Lists the rows that may show, by a generous test that reads little of each. Returns how many."""
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    count = 0
    for row in range(len(group_of)):
        mask = masks[row]
        if not group_of[row]:
            if not mask & (bits.shape | bits.sprite):
                continue
            left, top, scale, shake_x, shake_y = camera_for(mask, layers[row], bits, projection)
            x = abs((positions[row].x - left) * scale + shake_x - projection.width / 2) - projection.width / 2
            y = abs((positions[row].y - top) * scale + shake_y - projection.height / 2) - projection.height / 2
            # The margin is for what left the screen during the latest tick.
            away = (max(x, y) - _MARGIN * projection.width) / scale
            if away > 0:
                reach = extents[row].size_x + extents[row].size_y
                if mask & HITBOX:
                    box = local_box(mask & HITBOX, hitboxes[row], extents[row], anchors[row])
                    reach += abs(box[0]) + abs(box[1]) + box[2] + box[3]
                if mask & bits.sprite:
                    reach += abs(sprites[row].offset_x) + abs(sprites[row].offset_y)
                if mask & bits.shape:
                    shape = shapes[row]
                    reach += abs(shape.offset_x) + abs(shape.offset_y)
                    if shape.points:
                        reach += max(-shape.bounds_left, shape.bounds_right) + shape.outline_width
                        reach += max(-shape.bounds_top, shape.bounds_bottom)
                    reach += 2 * shape.radius if shape.radius > 0 else 0.0
                    reach += shape.size_x + shape.size_y if shape.size_x > 0 else 0.0
                if mask & bits.look:
                    reach += pivot_reach(looks[row])
                    reach *= 1 + 2 * max(abs(looks[row].scale_x), abs(looks[row].scale_y))
                if away > reach:
                    continue
        out[count] = row
        count += 1
    return count


@inlined
def _screen_from(
    position: Any, travel: Point, mask: int, layer: Any, bits: Bits, projection: Projection
) -> tuple[float, float, float]:
    """The screen's left and top, measured from an entity's position, and its scale."""
    left, top, scale, shake_x, shake_y = camera_for(mask, layer, bits, projection)
    left = left - shake_x / scale - position.x + projection.lag * travel[0]
    return left, top - shake_y / scale - position.y + projection.lag * travel[1], scale


@kernel
def keep_near(
    rows: Rows,
    reach: Array[np.float64],
    travel: Array2D[np.float64],
    masks: Rows,
    columns: Columns[Position, Anchor, Look, Layer],
    bits: Bits,
    projection: Projection,
    out: tuple[Array[np.float64], Array[np.bool_]],
) -> int:
    """Keeps, at the start of `rows`, those that may be in view if they reach so far. Returns how many.

    `out` gets the scale to render each one's text at, and whether it is centred on its position.
    """
    (positions, anchors, looks, layers), (scales, centred), count = columns, out, 0
    for index in range(len(rows)):
        row = rows[index]
        mask, moved = masks[row], (travel[index, 0], travel[index, 1])
        left, top, scale = _screen_from(positions[row], moved, mask, layers[row], bits, projection)
        across, down, grown, swing = projection.width / scale / 2, projection.height / scale / 2, 1.0, 0.0
        if mask & bits.look:
            grown = max(abs(looks[row].scale_x), abs(looks[row].scale_y))
            swing = pivot_reach(looks[row]) * (1 + grown)
            # In steps, so that text which grows is not rendered again in every frame.
            scale *= 2.0 ** (np.ceil(2 * np.log2(max(grown, 0.1))) / 2)
        away = max(abs(left + across) - across, abs(top + down) - down) - swing
        if mask and math.isfinite(left + top) and away / (1 + grown) < reach[index]:
            rows[count], scales[count] = row, scale
            centred[count] = mask & bits.anchor != 0 and anchors[row].point == CENTER
            count += 1
    return count


@kernel
def find_view(
    row: int,
    travel: Point,
    mask: int,
    middle: Point,
    columns: DrawnColumns,
    bits: Bits,
    projection: Projection,
    bounds: Array[np.float64],
) -> bool:
    """Writes the left, top, right and bottom of what the screen shows of a row's own plane. Returns whether any.

    `middle` is that of its backdrop or tiles.
    """
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    look = looks[row]
    if mask & bits.look and not (look.visible and min(abs(look.scale_x), abs(look.scale_y)) > 0.01):
        return False
    left, top, scale = _screen_from(positions[row], travel, mask, layers[row], bits, projection)
    bounds[0], bounds[1], bounds[2], bounds[3] = math.inf, math.inf, -math.inf, -math.inf
    for corner in range(4):
        x, y = left + corner % 2 * projection.width / scale, top + corner // 2 * projection.height / scale
        if mask & bits.look:
            box = local_box(mask, hitboxes[row], extents[row], anchors[row])
            pivot = pivot_of(mask, box, shapes[row], sprites[row], look, middle)
            x, y, _, _, _ = undo_look((x, y, 1.0, 1.0, 0.0), look, pivot)
        bounds[0], bounds[2] = min(bounds[0], x - 2 / scale), max(bounds[2], x + 2 / scale)
        bounds[1], bounds[3] = min(bounds[1], y - 2 / scale), max(bounds[3], y + 2 / scale)
    return math.isfinite(bounds[0] + bounds[1] + bounds[2] + bounds[3])
