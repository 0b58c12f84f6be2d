"""Kernel helpers that fill in a quad from a component, in the entity's own pixels."""

from typing import Any

import numpy as np

from tumble.core.store import Records, Rows
from tumble.kernels import helper, inlined
from tumble.render.polygons import PADDING
from tumble.render.projection import Projection
from tumble.visuals.areas import Area, shape_area, sprite_area
from tumble.visuals.sheets.sheet import Piece

SHEET = np.dtype((np.record, [(name, "i8") for name in ("u", "v", "width", "height", "page", "wanted")]))
"""Where a sprite's image is in the atlas. The kernel sets `wanted` on one that is not there yet."""
FRAME = np.dtype((np.record, [(name, "i8") for name in Piece._fields]))
"""A Piece. Its whole size is 0 where the sprite's `frame_size` gives that."""
_WHITE = 0xFFFFFFFF


@inlined
def pack_color(red: int, green: int, blue: int, alpha: float) -> int:
    return np.int64(red) | np.int64(green) << 8 | np.int64(blue) << 16 | np.int64(alpha) << 24  # type: ignore[return-value]


@inlined
def reset_quad(quad: Any, x: float, y: float, width: float, height: float) -> None:
    quad.x, quad.y, quad.width, quad.height = x, y, width, height
    quad.angle = quad.corner = quad.line_width = 0.0
    quad.fill = quad.tint = _WHITE
    quad.line = quad.flash = quad.page = 0
    quad.hard = quad.form = quad.flip_x = quad.flip_y = quad.flip_diagonal = quad.above = quad.below = 0
    quad.multiplies = 0


@inlined
def write_shape(quad: Any, shape: Any, box: Area, centred: bool) -> None:
    x, y, width, height, form = shape_area(shape, box, centred)
    reset_quad(quad, x, y, width, height)
    quad.form, quad.corner = form, shape.corner_radius
    quad.fill = pack_color(shape.fill_r, shape.fill_g, shape.fill_b, shape.fill_a)
    quad.line = pack_color(shape.outline_r, shape.outline_g, shape.outline_b, shape.outline_a)
    quad.line_width = shape.outline_width
    if shape.points:
        quad.x, quad.y, quad.width, quad.height = x - PADDING, y - PADDING, width + 2 * PADDING, height + 2 * PADDING
        quad.u, quad.v = shape.points & 0xFFFF, shape.points >> 16
        if shape.is_line:
            quad.fill, quad.line = quad.line if shape.outline_a else quad.fill, 0


@inlined
def write_sprite(quad: Any, sprite: Any, sheet: Any, starts: Rows, frames: Records, centred: bool) -> None:
    x, y, _, _, _ = sprite_area(sprite, centred)
    width, height = float(sheet.width), float(sheet.height)
    if sprite.frame_size_x > 0 and sprite.frame_size_y > 0:
        width, height = sprite.frame_size_x, sprite.frame_size_y
    listed = starts[sprite.frames + 1] - starts[sprite.frames]
    if listed:
        frame = frames[starts[sprite.frames] + sprite.frame % listed]
        u, v, u_size, v_size = frame.x, frame.y, frame.width, frame.height
        if frame.whole_width > 0 and frame.whole_height > 0:
            width, height = float(frame.whole_width), float(frame.whole_height)
        across, down = (1.0, 1.0) if sprite.resizes else (sprite.width / width, sprite.height / height)
        reset_quad(quad, x + frame.left * across, y + frame.top * down, u_size * across, v_size * down)
        if frame.rotated:
            u_size, v_size = v_size, u_size
            quad.flip_diagonal = quad.flip_y = 1
    else:
        u, v, u_size, v_size = 0, 0, int(width), int(height)
        if sprite.frame:
            columns, rows = max(1, int(sheet.width / width)), max(1, int(sheet.height / height))
            u, v = int(sprite.frame % columns * width), int(sprite.frame // columns % rows * height)
        reset_quad(quad, x, y, sprite.width, sprite.height)
    u, v = min(u, sheet.width - 1), min(v, sheet.height - 1)
    quad.u, quad.v, quad.page = sheet.u + u, sheet.v + v, sheet.page
    quad.u_size, quad.v_size = min(u_size, sheet.width - u), min(v_size, sheet.height - v)


@helper
def apply_look(quad: Any, look: Any, projection: Projection) -> None:
    """Sets its tint, opacity, blink and flash."""
    opacity = look.opacity * (quad.tint >> 24) / 255
    if projection.now < look.blink_until and int((look.blink_until - projection.now) * 14 / projection.tick_rate) % 2:
        opacity *= 0.25
    quad.tint = pack_color(look.tint_r, look.tint_g, look.tint_b, look.tint_a * max(0.0, min(1.0, opacity)) + 0.5)
    if projection.now < look.flash_until:
        quad.flash = pack_color(look.flash_r, look.flash_g, look.flash_b, look.flash_a)
