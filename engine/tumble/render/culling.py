"""The kernels that find what may be in view."""

import math
from typing import Annotated

import numpy as np

from tumble.core.basics import Anchor, Position
from tumble.core.column import Columns
from tumble.core.store import Records, Rows
from tumble.kernels import Array2D, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER, HITBOX
from tumble.render.projection import Bits, Projection, camera_for
from tumble.visuals.areas import DrawnColumns, pivot_reach
from tumble.visuals.look import Layer, Look

SCREEN = np.dtype(
    (np.record, [*((name, "f8") for name in ("left", "top", "scale", "sharpness", "least_reach")), ("centred", "?")])
)
"""The screen's corner from one entity's position, its scale, the scale to render the entity's text at, and the least
size at which anything of the entity would be in view."""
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


@kernel
def find_screens(
    rows: Rows,
    travel: Array2D[np.float64],
    masks: Rows,
    columns: Columns[Position, Anchor, Look, Layer],
    bits: Bits,
    projection: Projection,
    out: Annotated[Records, SCREEN],
) -> None:
    positions, anchors, looks, layers = columns
    for index in range(len(rows)):
        row, screen = rows[index], out[index]
        mask, position = masks[row], positions[row]
        left, top, scale, shake_x, shake_y = camera_for(mask, layers[row], bits, projection)
        screen.left = left - shake_x / scale - position.x + projection.lag * travel[index, 0]
        screen.top = top - shake_y / scale - position.y + projection.lag * travel[index, 1]
        screen.scale = screen.sharpness = scale
        screen.centred = mask & bits.anchor != 0 and anchors[row].point == CENTER
        grown, swing = 1.0, 0.0
        if mask & bits.look:
            grown = max(abs(looks[row].scale_x), abs(looks[row].scale_y))
            swing = pivot_reach(looks[row]) * (1 + grown)
            # In steps, so that text which grows is not rendered again in every frame.
            screen.sharpness *= 2.0 ** (np.ceil(2 * np.log2(max(grown, 0.1))) / 2)
        across, down = projection.width / scale / 2, projection.height / scale / 2
        away = max(abs(screen.left + across) - across, abs(screen.top + down) - down) - swing
        screen.least_reach = away / (1 + grown) if mask and math.isfinite(screen.left + screen.top) else math.inf
