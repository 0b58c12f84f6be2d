"""Where a moving box or circle meets a box, circle or slope.

Growing the obstacle by the mover's shape leaves a point, at the origin, against their Minkowski sum: a box,
perhaps with one corner cut off, perhaps rounded. Every pairing of shapes is then the same problem.

Shapes that overlap by less than SKIN do not overlap. That is what lets a body slide over a seam, or into a gap of
exactly its own size, whatever the rounding.
"""

import math
from typing import NamedTuple

from tumble.kernels import helper, inlined
from tumble.physics.components import CEILING_DOWN, CEILING_UP, CIRCLE, DOWN, UP

SKIN = 1e-7
STILL = SKIN / 10
"""Pixels a tick. An approach slower than this is rounding, not motion."""
FLUSH = 4 * SKIN
"""Surfaces this near each other, or this far in, are in contact."""
SLACK = 2 * FLUSH
"""How far rounding may leave a solid body inside what it is wedged against."""
NEVER = math.inf
WALKABLE = -0.5 + 1e-9
"""The y of the normal of the steepest slope that can be stood on, which is 60 degrees."""


class Minkowski(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    radius: float
    cut_x: float
    cut_y: float
    """The outward normal of the cut, or zero."""
    cut: float
    """How far along that normal the shape reaches."""


class Impact(NamedTuple):
    time: float
    """When the surfaces meet, or NEVER."""
    overlap_time: float
    """When they come to overlap. It is negative if they already do."""
    nx: float
    ny: float
    at_corner: bool


@inlined
def minkowski(
    left: float, top: float, right: float, bottom: float, form: int, width: float, height: float, radius: float
) -> Minkowski:
    """An obstacle grown by the mover's shape. Its bounds are measured from the top left of the mover's box."""
    cut_x = cut_y = cut = 0.0
    if UP <= form <= CEILING_DOWN and right > left and bottom > top:
        run, rise = right - left, bottom - top
        length = math.sqrt(run * run + rise * rise)
        cut_x = (rise if form == DOWN or form == CEILING_UP else -rise) / length
        cut_y = (-run if form <= DOWN else run) / length
        cut = cut_x * (left + right - width) / 2 + cut_y * (top + bottom - height) / 2
        cut += abs(cut_x) * (width / 2 - radius) + abs(cut_y) * (height / 2 - radius) + radius
    rounding = radius + (right - left) / 2 if form == CIRCLE else radius
    return Minkowski(left - width, top - height, right, bottom, rounding, cut_x, cut_y, cut)


@helper
def separation(shape: Minkowski, x: float, y: float) -> tuple[float, float, float, bool]:
    """How far a point is outside the shape, the way out, and whether the nearest part is a corner."""
    radius, cut_x, cut_y = shape.radius, shape.cut_x, shape.cut_y
    left, top = shape.left + radius - x, shape.top + radius - y
    right, bottom = shape.right - radius - x, shape.bottom - radius - y
    cut = shape.cut - radius - cut_x * x - cut_y * y
    near_x, near_y = min(max(0.0, left), right), min(max(0.0, top), bottom)
    at_corner = near_x != 0 and near_y != 0
    if cut_x != 0 and cut_x * near_x + cut_y * near_y > cut:
        # The nearest point is on the cut, which runs from `start` to `end` along its own direction.
        side_x, side_y = right if cut_x > 0 else left, bottom if cut_y > 0 else top
        start, end = (cut * cut_x - side_x) / cut_y, (side_y - cut * cut_y) / cut_x
        along = min(max(0.0, min(start, end)), max(start, end))
        if along == 0:
            return -cut - radius, cut_x, cut_y, False
        near_x, near_y, at_corner = cut * cut_x - along * cut_y, cut * cut_y + along * cut_x, True
    if at_corner:
        distance = math.sqrt(near_x * near_x + near_y * near_y)
        if distance > 0:
            return distance - radius, -near_x / distance, -near_y / distance, True
    gap_x, gap_y = max(left, -right), max(top, -bottom)
    if cut_x != 0 and -cut >= max(gap_x, gap_y):
        return -cut - radius, cut_x, cut_y, False
    # A tie goes to the vertical, and must not be left to rounding.
    if gap_x > gap_y + STILL:
        return gap_x - radius, -1.0 if left > -right else 1.0, 0.0, False
    return gap_y - radius, 0.0, -1.0 if top >= -bottom else 1.0, False


@inlined
def _span(low: float, high: float, speed: float) -> tuple[float, float, float]:
    """When a point moving from 0 reaches a span, when it is inside the span, and when it is out again."""
    if abs(speed) < STILL:
        return (-NEVER, -NEVER, NEVER) if low + SKIN < 0 < high - SKIN else (NEVER, NEVER, -NEVER)
    near, far, per_pixel = (low, high, 1 / speed) if speed > 0 else (-high, -low, -1 / speed)
    return near * per_pixel, (near + SKIN) * per_pixel, (far - SKIN) * per_pixel


@helper
def _round_corner(x: float, y: float, radius: float, ux: float, uy: float) -> Impact:
    """The impact of a point moving from the origin on the circle around (x, y)."""
    speed = math.sqrt(ux * ux + uy * uy)
    if speed < STILL:
        return Impact(NEVER, NEVER, 0.0, 0.0, True)
    ahead, aside, core = (x * ux + y * uy) / speed, abs(x * uy - y * ux) / speed, radius - SKIN
    if ahead <= 0 or aside >= core:
        return Impact(NEVER, NEVER, 0.0, 0.0, True)
    time = max(0.0, ahead - math.sqrt(radius * radius - aside * aside)) / speed
    overlap_time = max(0.0, ahead - math.sqrt(core * core - aside * aside)) / speed
    nx, ny = ux * time - x, uy * time - y
    length = math.sqrt(nx * nx + ny * ny)
    return Impact(time, overlap_time, nx / length, ny / length, True)


@inlined
def sweep(shape: Minkowski, ux: float, uy: float) -> Impact:
    """The impact of a point that moves from the origin by (ux, uy) each unit of time. Grazing is a miss."""
    meet_x, enter_x, leave_x = _span(shape.left, shape.right, ux)
    meet_y, enter_y, leave_y = _span(shape.top, shape.bottom, uy)
    meet, enter, leave = max(meet_x, meet_y), max(enter_x, enter_y), min(leave_x, leave_y)
    across_cut = shape.cut_x * ux + shape.cut_y * uy
    if shape.cut_x != 0:
        meet_cut, enter_cut, leave_cut = _span(-NEVER, shape.cut, across_cut)
        meet, enter, leave = max(meet, meet_cut), max(enter, enter_cut), min(leave, leave_cut)
    if enter >= leave or leave <= 0:
        return Impact(NEVER, NEVER, 0.0, 0.0, False)

    if enter < 0 or shape.radius > 0:
        x, y = ux * max(0.0, enter), uy * max(0.0, enter)
        gap, nx, ny, at_corner = separation(shape, x, y)
        if enter < 0 and (gap < -SKIN or not at_corner):
            return Impact(0.0, -1.0, nx, ny, at_corner)
        if at_corner:
            reach = gap + shape.radius
            return _round_corner(x - nx * reach, y - ny * reach, shape.radius, ux, uy)

    time = max(0.0, meet)
    x, y = ux * time, uy * time
    on_side = max(shape.left - x, x - shape.right) >= -2 * SKIN
    on_level = max(shape.top - y, y - shape.bottom) >= -2 * SKIN
    on_cut = shape.cut_x != 0 and shape.cut_x * x + shape.cut_y * y - shape.cut >= -2 * SKIN
    at_corner = int(on_side) + int(on_level) + int(on_cut) > 1
    # Where faces meet, the one that is most like a floor wins, so that a body is never tripped.
    if on_cut and across_cut <= -STILL:
        return Impact(time, enter, shape.cut_x, shape.cut_y, at_corner)
    if enter_y >= 0 and (on_level or enter_x < 0):
        return Impact(time, enter, 0.0, -1.0 if uy > 0 else 1.0, at_corner)
    return Impact(time, enter, -1.0 if ux > 0 else 1.0, 0.0, at_corner)
