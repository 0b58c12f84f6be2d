"""Kernel helpers that move a quad from its entity's pixels to the screen's."""

import math
from typing import Any, NamedTuple

import numpy as np

from tumble.kernels import inlined
from tumble.physics.components import CIRCLE
from tumble.render.projection import Projection, to_pixel
from tumble.visuals.areas import Point, signed_scale
from tumble.visuals.polygon import POLYGON


class Pose(NamedTuple):
    """Takes an entity's own pixels to the screen's."""

    x: float
    y: float
    scale_x: float
    scale_y: float
    angle: float
    cos: float
    sin: float
    pivot_x: float
    pivot_y: float
    moving: bool


@inlined
def with_look(pose: Pose, look: Any, pivot: Point) -> Pose:
    """Turns and scales a plain pose."""
    (across, down), scale, angle, cos, sin = signed_scale(look), pose.scale_x, 0.0, 1.0, 0.0
    if look.angle:
        angle = math.radians(look.angle % 360)
        cos, sin = math.cos(angle), math.sin(angle)
    x, y = pose.x + pivot[0] * scale, pose.y + pivot[1] * scale
    return Pose(x, y, scale * across, scale * down, angle, cos, sin, pivot[0], pivot[1], pose.moving)


@inlined
def _snapped_span(start: float, end: float, snap: bool, moving: bool) -> tuple[float, float]:
    """A start and a length. At rest each edge is rounded, so neighbours leave no seam. In motion the size is kept."""
    low, high = min(start, end), max(start, end)
    if not snap:
        return low, high - low
    return to_pixel(low), max(1.0, to_pixel(high - low) if moving else to_pixel(high) - to_pixel(low))


@inlined
def place(quad: Any, pose: Pose, projection: Projection) -> bool:
    """Moves a quad from its entity's pixels to the screen's. Returns whether any of it shows."""
    if not (quad.width > 0 and quad.height > 0 and pose.scale_x != 0 and pose.scale_y != 0):
        return False
    x, y = np.float64(quad.x) - pose.pivot_x, np.float64(quad.y) - pose.pivot_y
    left, right = x * pose.scale_x, (x + quad.width) * pose.scale_x
    top, bottom = y * pose.scale_y, (y + quad.height) * pose.scale_y
    shift_x, shift_y, reach = pose.x, pose.y, 1.0
    if pose.angle:
        x, y, cos, sin = (left + right) / 2, (top + bottom) / 2, pose.cos, pose.sin
        shift_x, shift_y = shift_x + x * cos - y * sin - x, shift_y + x * sin + y * cos - y
        reach += max(abs(right - left), abs(bottom - top))
    if quad.form >= POLYGON:
        reach += quad.line_width * max(abs(pose.scale_x), abs(pose.scale_y))
    smooth = quad.form >= CIRCLE or (pose.moving and quad.page > 0 and not quad.hard)
    snap = not (pose.angle or smooth)
    at_x, width = _snapped_span(shift_x + left, shift_x + right, snap, pose.moving)
    at_y, height = _snapped_span(shift_y + top, shift_y + bottom, snap, pose.moving)
    if not (-reach - width < at_x < projection.width + reach and -reach - height < at_y < projection.height + reach):
        return False
    quad.x, quad.y, quad.width, quad.height, quad.angle = at_x, at_y, width, height, pose.angle
    quad.flip_x, quad.flip_y = quad.flip_x != (pose.scale_x < 0), quad.flip_y != (pose.scale_y < 0)
    scale = min(abs(pose.scale_x), abs(pose.scale_y))
    quad.corner *= scale
    if quad.line_width > 0:
        quad.line_width = max(1.0, to_pixel(quad.line_width * scale))
    return True
