"""The kernels that tell whether a point is on an entity. Clicks reach a digest, so they use `trig`."""

import math
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import ANCHOR, POSITION, WIDGET
from tumble.core.store import Rows
from tumble.kernels import Array, Array2D, helper, inlined, kernel, trig
from tumble.physics.boxes import local_box
from tumble.physics.components import CEILING_DOWN, CEILING_UP, CENTER, CIRCLE, DOWN, HITBOX, TILES, UP
from tumble.physics.geometry import SKIN
from tumble.physics.hud import ON_HUD
from tumble.visuals.areas import Area, DrawnColumns, Point, is_shown, pivot_of, shape_area, signed_scale, sprite_area
from tumble.visuals.look import LOOK
from tumble.visuals.parts import GRID, LABEL
from tumble.visuals.polygon import PointTable, is_on_points
from tumble.visuals.shape import SHAPE
from tumble.visuals.spaces import Eye, depth_at, to_own_space
from tumble.visuals.sprite import SPRITE

Probe = tuple[float, float, float, float, float]
"""The pointer in an entity's own pixels: x, y, how much each axis is stretched, and by how far it may miss."""
_HAS_ANCHOR, _HAS_LOOK, _HAS_POSITION = ANCHOR.bit, LOOK.bit, POSITION.bit
_HAS_SHAPE, _HAS_SPRITE, _IS_WIDGET = SHAPE.bit, SPRITE.bit, WIDGET.bit
HITS, LABELS, GRIDS = range(3)
_EDGE = 2 * SKIN
"""Makes a point on an edge inside, as it is for `at_point`."""


class Pointer(NamedTuple):
    """A point of the level, and the camera that it is seen through."""

    x: float
    y: float
    eye: Eye
    reach: float
    """By how many of the window's pixels it may miss."""
    inspects: bool
    """Whether it also finds what is hidden or shows nothing, and a picture outside its hitbox."""


@kernel
def contains(area: Area, corner_radius: float, probe: Probe) -> bool:
    left, top, width, height, form = area
    x, y, scale_x, scale_y, reach = probe
    x, y = (x - left - width / 2) * scale_x, (y - top - height / 2) * scale_y
    half_x, half_y = width / 2 * scale_x + reach, height / 2 * scale_y + reach
    if not (abs(x) <= half_x and abs(y) <= half_y and scale_x > 0 and scale_y > 0):
        return False
    across, down = x / half_x, y / half_y
    if form == CIRCLE:
        return across * across + down * down <= 1
    if UP <= form <= CEILING_DOWN:
        across = -across if form == DOWN or form == CEILING_UP else across
        return across + (-down if form >= CEILING_UP else down) >= -_EDGE
    radius = min(corner_radius * min(scale_x, scale_y), half_x, half_y)
    x, y = max(0.0, abs(x) - half_x + radius), max(0.0, abs(y) - half_y + radius)
    return x * x + y * y <= radius * radius


@inlined
def _probe(pointer: Pointer, mask: int, position: Any, layer: Any) -> Probe:
    """Undoes the camera. This is where the hitbox is, since a look leaves that alone."""
    x, y = to_own_space((pointer.x, pointer.y), depth_at(mask, layer), pointer.eye)
    reach = pointer.reach if mask & ON_HUD else pointer.reach / pointer.eye[2]
    return x - position.x, y - position.y, 1.0, 1.0, reach + _EDGE


@helper
def undo_look(probe: Probe, look: Any, pivot: Point) -> Probe:
    """Takes a point from where a look shows it to where it is in the picture."""
    x, y, (scale_x, scale_y) = probe[0] - pivot[0], probe[1] - pivot[1], signed_scale(look)
    if scale_x == 0 or scale_y == 0:
        return x, y, 0.0, 0.0, probe[4]
    if look.angle:
        angle = math.radians(look.angle % 360)
        cos, sin = trig.cos(angle), trig.sin(angle)
        x, y = x * cos + y * sin, y * cos - x * sin
    return pivot[0] + x / scale_x, pivot[1] + y / scale_y, abs(scale_x), abs(scale_y), probe[4]


@helper
def _is_on(area: Area, corner_radius: float, probe: Probe, look: Any, has_look: bool, pivot: Point) -> bool:
    if not has_look:
        return contains(area, corner_radius, probe)
    # Most things are far away, and an exact sine is slow.
    extent = abs(area[0] - pivot[0]) + abs(area[1] - pivot[1]) + area[2] + area[3]
    farthest = extent * max(abs(look.scale_x), abs(look.scale_y)) + 2 * probe[4]
    if max(abs(probe[0] - pivot[0]), abs(probe[1] - pivot[1])) > farthest:
        return False
    return contains(area, corner_radius, undo_look(probe, look, pivot))


@kernel
def list_hits(
    rows: Rows,
    masks: Rows,
    parts: Array[np.uint8],
    columns: DrawnColumns,
    points: PointTable,
    pointer: Pointer,
    found: Array2D[np.int64],
    counts: Rows,
) -> None:
    """Lists the rows whose hitbox, or with none, whose shape or sprite, is under the pointer, on line HITS of `found`.

    Those that have a bar or text to try go on line LABELS, and those with tiles on line GRIDS.
    """
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    for row in rows:
        mask, shape, sprite, look = masks[row], shapes[row], sprites[row], looks[row]
        has_look = mask & _HAS_LOOK != 0
        if not mask & _HAS_POSITION or (has_look and not (is_shown(look) or pointer.inspects)):
            continue
        probe = _probe(pointer, mask, positions[row], layers[row])
        box, hit = local_box(mask, hitboxes[row], extents[row], anchors[row]), False
        if mask & HITBOX or (pointer.inspects and not mask & (_HAS_SHAPE | _HAS_SPRITE)):
            hit = box[4] != TILES and contains(box, 0.0, probe)
        if pointer.inspects or not mask & HITBOX:
            centred = mask & _HAS_ANCHOR != 0 and anchors[row].point == CENTER
            pivot = pivot_of(mask, box, shape, sprite, look, (0.0, 0.0))
            if mask & _IS_WIDGET:
                hit |= _is_on(box, 0.0, probe, look, has_look, pivot)
            if mask & _HAS_SHAPE and shape.points:
                hit |= is_on_points(shape, points, undo_look(probe, look, pivot) if has_look else probe)
            elif mask & _HAS_SHAPE:
                hit |= _is_on(shape_area(shape, box, centred), shape.corner_radius, probe, look, has_look, pivot)
            if mask & _HAS_SPRITE:
                hit |= _is_on(sprite_area(sprite, centred), 0.0, probe, look, has_look, pivot)
        has_label = parts[row] & LABEL != 0 and (pointer.inspects or not mask & HITBOX)
        if hit or has_label or parts[row] & GRID:
            line = GRIDS if parts[row] & GRID else HITS if hit else LABELS
            found[line, counts[line]] = row
            counts[line] += 1


@kernel
def keep_within(rows: Rows, reach: Array[np.float64], masks: Rows, columns: DrawnColumns, pointer: Pointer) -> int:
    """Keeps, at the start of `rows`, those whose labels may be under the pointer, by a generous test.

    `reach` is how far each label may be from its position, before any look. Returns how many.
    """
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    count = 0
    for index in range(len(rows)):
        row, farthest = rows[index], reach[index]
        mask, look = masks[row], looks[row]
        x, y, _, _, miss = _probe(pointer, mask, positions[row], layers[row])
        if mask & _HAS_LOOK:
            box = local_box(mask, hitboxes[row], extents[row], anchors[row])
            pivot = pivot_of(mask, box, shapes[row], sprites[row], look, (farthest, farthest))
            grown = max(abs(look.scale_x), abs(look.scale_y))
            farthest = (2 * farthest + abs(pivot[0]) + abs(pivot[1])) * (1 + grown)
        if max(abs(x), abs(y)) <= farthest + 2 * miss:
            rows[count] = row
            count += 1
    return count


@kernel
def find_probes(
    row: int, mask: int, middle: Point, columns: DrawnColumns, pointer: Pointer, probes: Array2D[np.float64]
) -> bool:
    """Writes the Probe for a row's hitbox and the one for its picture. Returns whether it can be picked.

    `middle` is that of the bar, text or tiles that it shows.
    """
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    plain = turned = _probe(pointer, mask, positions[row], layers[row])
    if mask & _HAS_LOOK:
        if not (is_shown(looks[row]) or pointer.inspects):
            return False
        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        turned = undo_look(plain, looks[row], pivot_of(mask, box, shapes[row], sprites[row], looks[row], middle))
    for index in range(len(plain)):
        probes[0, index], probes[1, index] = plain[index], turned[index]
    return math.isfinite(turned[0] + turned[1])
