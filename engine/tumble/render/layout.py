"""The kernels that turn columns into quads on the screen."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np

from tumble.core.basics import ANCHOR, Anchor, Extent, Position
from tumble.core.component import Columns, column_of
from tumble.core.store import ID, MASK, Header, Records, Rows
from tumble.gameplay.attach import Attach
from tumble.kernels import Array2D, helper, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import BOX, CENTER, CIRCLE, HITBOX, TILES, Body, Hitbox, Solid
from tumble.render.quads import Quads
from tumble.visuals.look import HUD, LAYER, LOOK, Layer, Look
from tumble.visuals.order import draw_key
from tumble.visuals.particles import PARTICLE
from tumble.visuals.shape import SHAPE, Shape
from tumble.visuals.sheets.sheet import Piece
from tumble.visuals.sprite import SPRITE, Sprite

SHEET = np.dtype((np.record, [(name, "i8") for name in ("u", "v", "width", "height", "page", "wanted")]))
"""Where a sprite's image is in the atlas. The kernel sets `wanted` on one that is not there yet."""
FRAME = np.dtype((np.record, [(name, "i8") for name in Piece._fields]))
"""A Piece. Its whole size is 0 where the sprite's `frame_size` gives that."""
GROUP = np.dtype(
    (np.record, [("first", "i8"), ("count", "i8"), ("backdrop", "i8"), ("pivot_x", "f8"), ("pivot_y", "f8")])
)
"""A run of quads that Python made for one entity: its backdrop, tiles, bar and text."""
SCREEN = np.dtype(
    (np.record, [*((name, "f8") for name in ("left", "top", "scale", "sharpness", "least_reach")), ("centred", "?")])
)
"""The screen as one entity sees it, how finely to set its text, and how far that must reach to show."""
_Drawn = Columns[Position, Hitbox, Extent, Anchor, Shape, Sprite, Look, Layer]
_Art = tuple[Annotated[Records, SHEET], Rows, Annotated[Records, FRAME], Rows, Annotated[Records, GROUP], Quads]
_WHITE = 0xFFFFFFFF
_MARGIN = 0.25
_MOST_PLATFORMS = 256
"""How many moving platforms in view are searched for each rider."""


class Projection(NamedTuple):
    """How the level maps to the screen in one frame."""

    left: float
    top: float
    scale: float
    """The screen's pixels for each of the level's."""
    hud_scale: float
    shake_x: float
    shake_y: float
    width: float
    height: float
    lag: float
    """How much of the latest tick the picture has yet to show."""
    now: float
    tick_rate: float
    pixel_art: float


class Bits(NamedTuple):
    """Those of the columns that a kernel may not take as constants."""

    shape: int
    sprite: int
    look: int
    layer: int
    hud: int
    anchor: int
    solid: int
    body: int
    attach: int


BITS = Bits(
    SHAPE.bit, SPRITE.bit, LOOK.bit, LAYER.bit, HUD.bit, ANCHOR.bit, *(column_of(c).bit for c in (Solid, Body, Attach))
)


class Pose(NamedTuple):
    """Takes an entity's own pixels to the screen's."""

    x: float
    y: float
    scale_x: float
    scale_y: float
    angle: float
    pivot_x: float
    pivot_y: float
    moving: bool


@inlined
def _color(red: int, green: int, blue: int, alpha: float) -> int:
    return np.int64(red) | np.int64(green) << 8 | np.int64(blue) << 16 | np.int64(alpha) << 24  # type: ignore[return-value]


@inlined
def _whole(value: float) -> float:
    # Off the half, where common sums land and rounding noise would send two edges different ways.
    return np.floor(value + 0.501)  # type: ignore[no-any-return]


@inlined
def _start(quad: Any, x: float, y: float, width: float, height: float) -> None:
    quad.x, quad.y, quad.width, quad.height = x, y, width, height
    quad.angle = quad.corner = quad.line_width = 0.0
    quad.fill = quad.tint = _WHITE
    quad.line = quad.flash = quad.page = 0
    quad.hard = quad.form = quad.flip_x = quad.flip_y = quad.flip_diagonal = quad.above = quad.below = 0


@inlined
def _shape(quad: Any, shape: Any, box: tuple[float, float, float, float, int], centred: bool) -> None:
    x, y, width, height, form = box
    if shape.radius > 0 or shape.size_x >= 0:
        form = CIRCLE if shape.radius > 0 else BOX
        width, height = (2 * shape.radius, 2 * shape.radius) if form else (shape.size_x, shape.size_y)
        x, y = -width / 2 * centred, -height / 2 * centred
    _start(quad, x + shape.offset_x, y + shape.offset_y, width, height)
    quad.form, quad.corner = BOX if form == TILES else form, shape.corner_radius
    quad.fill = _color(shape.fill_r, shape.fill_g, shape.fill_b, shape.fill_a)
    quad.line = _color(shape.outline_r, shape.outline_g, shape.outline_b, shape.outline_a)
    quad.line_width = shape.outline_width


@inlined
def _sprite(quad: Any, sprite: Any, sheet: Any, starts: Rows, frames: Records, centred: bool) -> None:
    x, y = sprite.offset_x - sprite.width / 2 * centred, sprite.offset_y - sprite.height / 2 * centred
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
        _start(quad, x + frame.left * across, y + frame.top * down, u_size * across, v_size * down)
        if frame.rotated:
            u_size, v_size = v_size, u_size
            quad.flip_diagonal = quad.flip_y = 1
    else:
        u, v, u_size, v_size = 0, 0, int(width), int(height)
        if sprite.frame:
            columns, rows = max(1, int(sheet.width / width)), max(1, int(sheet.height / height))
            u, v = int(sprite.frame % columns * width), int(sprite.frame // columns % rows * height)
        _start(quad, x, y, sprite.width, sprite.height)
    u, v = min(u, sheet.width - 1), min(v, sheet.height - 1)
    quad.u, quad.v, quad.page = sheet.u + u, sheet.v + v, sheet.page
    quad.u_size, quad.v_size = min(u_size, sheet.width - u), min(v_size, sheet.height - v)


@inlined
def _span(start: float, end: float, snap: bool, moving: bool) -> tuple[float, float]:
    """Things at rest round each edge, so neighbours leave no seam. Moving ones keep their size."""
    low, high = min(start, end), max(start, end)
    if not snap:
        return low, high - low
    return _whole(low), max(1.0, _whole(high - low) if moving else _whole(high) - _whole(low))


@inlined
def _place(quad: Any, pose: Pose, projection: Projection) -> bool:
    """Moves a quad from its entity's pixels to the screen's. Returns whether any of it shows."""
    if not (quad.width > 0 and quad.height > 0 and pose.scale_x != 0 and pose.scale_y != 0):
        return False
    x, y = np.float64(quad.x) - pose.pivot_x, np.float64(quad.y) - pose.pivot_y
    left, right = x * pose.scale_x, (x + quad.width) * pose.scale_x
    top, bottom = y * pose.scale_y, (y + quad.height) * pose.scale_y
    shift_x, shift_y, reach = pose.x, pose.y, 1.0
    if pose.angle:
        x, y, cos, sin = (left + right) / 2, (top + bottom) / 2, math.cos(pose.angle), math.sin(pose.angle)
        shift_x, shift_y = shift_x + x * cos - y * sin - x, shift_y + x * sin + y * cos - y
        reach += max(abs(right - left), abs(bottom - top))
    smooth = quad.form == CIRCLE or (pose.moving and quad.page > 0 and not quad.hard)
    snap = not (pose.angle or smooth)
    at_x, width = _span(shift_x + left, shift_x + right, snap, pose.moving)
    at_y, height = _span(shift_y + top, shift_y + bottom, snap, pose.moving)
    if not (-reach - width < at_x < projection.width + reach and -reach - height < at_y < projection.height + reach):
        return False
    quad.x, quad.y, quad.width, quad.height, quad.angle = at_x, at_y, width, height, pose.angle
    quad.flip_x, quad.flip_y = quad.flip_x != (pose.scale_x < 0), quad.flip_y != (pose.scale_y < 0)
    scale = min(abs(pose.scale_x), abs(pose.scale_y))
    quad.corner *= scale
    if quad.line_width > 0:
        quad.line_width = max(1.0, _whole(quad.line_width * scale))
    return True


@inlined
def _origin(position: float, travel: float, camera: float, scale: float, lag: float) -> float:
    """Scenery sees a camera on whole pixels, and stays sharp. What moves sees the true one, so that the
    camera's target does not jitter."""
    return (position - lag * travel) * scale - (camera * scale if travel else _whole(camera * scale))


@inlined
def _is_platform(mask: int, bits: Bits, projection: Projection) -> bool:
    """Whether it is a solid that is drawn on whole pixels even as it moves."""
    return mask & (bits.solid | bits.body) == bits.solid and (projection.pixel_art > 0 or not mask & bits.sprite)


@inlined
def _list_platforms(
    rows: Rows, travel: Records, header: Header, bits: Bits, projection: Projection, runs: Records
) -> int:
    """Lists those that move, in the part of `runs` that the rows do not need. Returns how many."""
    count = 0
    for index in range(len(rows)):
        moving = travel[index, 0] != 0 or travel[index, 1] != 0
        if moving and count < _MOST_PLATFORMS and _is_platform(header[MASK, rows[index]], bits, projection):
            runs[0, len(rows) + count] = index
            count += 1
    return count


@inlined
def _moves_with(travel: float, platform_travel: float) -> bool:
    return travel != 0 and abs(travel - platform_travel) < 1e-6


@inlined
def _rounding(position: float, travel: float, camera: float, scale: float, lag: float) -> float:
    """How far a thing's origin is from the whole pixel that it is drawn on."""
    origin = _origin(position, travel, camera, scale, lag)
    return _whole(origin) - origin


@inlined
def _platform_under(
    index: int, rows: Rows, travel: Records, header: Header, columns: _Drawn, runs: Records, platforms: int
) -> int:
    """The index of a listed platform that is under this one of the rows and moves as it does, or else -1."""
    positions, hitboxes, extents, anchors = columns[0], columns[1], columns[2], columns[3]
    row, found = rows[index], -1
    box = local_box(header[MASK, row], hitboxes[row], extents[row], anchors[row])
    for listed in range(len(rows), len(rows) + platforms):
        other = runs[0, listed]
        if _moves_with(travel[index, 0], travel[other, 0]) or _moves_with(travel[index, 1], travel[other, 1]):
            under = rows[other]
            deck = local_box(header[MASK, under], hitboxes[under], extents[under], anchors[under])
            across = positions[row].x + box[0] - positions[under].x - deck[0]
            down = positions[row].y + box[1] - positions[under].y - deck[1]
            if -box[2] <= across <= deck[2] and down <= deck[3]:
                found = other
                break
    return found


@helper
def _dress(quad: Any, look: Any, projection: Projection) -> None:
    opacity = look.opacity * (quad.tint >> 24) / 255
    if projection.now < look.blink_until and int((look.blink_until - projection.now) * 14 / projection.tick_rate) % 2:
        opacity *= 0.25
    quad.tint = _color(look.tint_r, look.tint_g, look.tint_b, look.tint_a * max(0.0, min(1.0, opacity)) + 0.5)
    if projection.now < look.flash_until:
        quad.flash = _color(look.flash_r, look.flash_g, look.flash_b, look.flash_a)


@inlined
def _camera(mask: int, layer: Any, bits: Bits, projection: Projection) -> tuple[float, float, float, float, float]:
    """The camera's left and top, the scale and the shake, as they apply to one entity."""
    if mask & bits.hud:
        return 0.0, 0.0, projection.hud_scale, 0.0, 0.0
    across, down = (layer.parallax_x, layer.parallax_y) if mask & bits.layer else (1.0, 1.0)
    return projection.left * across, projection.top * down, projection.scale, projection.shake_x, projection.shake_y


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
        left, top, scale, shake_x, shake_y = _camera(mask, layers[row], bits, projection)
        screen.left = left - shake_x / scale - position.x + projection.lag * travel[index, 0]
        screen.top = top - shake_y / scale - position.y + projection.lag * travel[index, 1]
        screen.scale = screen.sharpness = scale
        screen.centred = mask & bits.anchor != 0 and anchors[row].point == CENTER
        grown = 1.0
        if mask & bits.look:
            grown = max(abs(looks[row].scale_x), abs(looks[row].scale_y))
            # In steps, so that text which swells is not set afresh in every frame.
            screen.sharpness *= 2.0 ** (np.ceil(2 * np.log2(max(grown, 0.1))) / 2)
        across, down = projection.width / scale / 2, projection.height / scale / 2
        away = max(abs(screen.left + across) - across, abs(screen.top + down) - down)
        screen.least_reach = away / (1 + grown) if mask and math.isfinite(screen.left + screen.top) else math.inf


@kernel
def cull(masks: Rows, group_of: Rows, columns: _Drawn, bits: Bits, projection: Projection, out: Rows) -> int:
    """Lists the rows that may show, by a generous test that reads little of each. Returns how many."""
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    count = 0
    for row in range(len(group_of)):
        mask = masks[row]
        if not group_of[row]:
            if not mask & (bits.shape | bits.sprite):
                continue
            left, top, scale, shake_x, shake_y = _camera(mask, layers[row], bits, projection)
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
                    reach += 2 * shape.radius if shape.radius > 0 else 0.0
                    reach += shape.size_x + shape.size_y if shape.size_x > 0 else 0.0
                if mask & bits.look:
                    reach *= 1 + 2 * max(abs(looks[row].scale_x), abs(looks[row].scale_y))
                if away > reach:
                    continue
        out[count] = row
        count += 1
    return count


@kernel
def lay_out(
    rows: Rows,
    travel: Array2D[np.float64],
    header: Header,
    columns: _Drawn,
    art: _Art,
    bits: Bits,
    projection: Projection,
    out: Quads,
    runs: Array2D[np.int64],
) -> int:
    """Returns how many entities show. `runs` gets each one's sort key, first quad and count of quads."""
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    sheets, starts, frames, group_of, groups, pieces = art
    count = shown = 0
    platforms = _list_platforms(rows, travel, header, bits, projection, runs)
    for index in range(len(rows)):
        row = rows[index]
        mask, shape, sprite, look = header[MASK, row], shapes[row], sprites[row], looks[row]
        if mask & bits.look and not (look.visible and look.opacity > 0):
            continue
        camera_x, camera_y, scale, shake_x, shake_y = _camera(mask, layers[row], bits, projection)
        x = _origin(positions[row].x, travel[index, 0], camera_x, scale, projection.lag) + shake_x
        y = _origin(positions[row].y, travel[index, 1], camera_y, scale, projection.lag) + shake_y

        # A platform and what rides on it are rounded as one. Rounded apart, the gap between them would shiver.
        carrier = index if platforms and _is_platform(mask, bits, projection) else -1
        if platforms and mask & (bits.body | bits.attach):
            carrier = _platform_under(index, rows, travel, header, columns, runs, platforms)
        if carrier >= 0 and _moves_with(travel[index, 0], travel[carrier, 0]):
            x += _rounding(positions[rows[carrier]].x, travel[carrier, 0], camera_x, scale, projection.lag)
        if carrier >= 0 and _moves_with(travel[index, 1], travel[carrier, 1]):
            y += _rounding(positions[rows[carrier]].y, travel[carrier, 1], camera_y, scale, projection.lag)

        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        centred = mask & bits.anchor != 0 and anchors[row].point == CENTER
        group, first = groups[group_of[row]], count
        pivot_x, pivot_y = group.pivot_x, group.pivot_y
        # A filled shape is a sprite's background, and a bare outline is its frame.
        if mask & bits.shape and shape.fill_a:
            _shape(out[count], shape, box, centred)
            count += 1
        if mask & bits.sprite:
            sheet = sheets[sprite.image]
            if sheet.page:
                _sprite(out[count], sprite, sheet, starts, frames, centred)
                out[count].hard = projection.pixel_art > 0
                count += 1
            else:
                sheet.wanted = 1
        if mask & bits.shape and not shape.fill_a:
            _shape(out[count], shape, box, centred)
            count += 1
        for piece in range(group.first, group.first + group.count):
            out[count] = pieces[piece]
            count += 1

        pose = Pose(x, y, scale, scale, 0.0, 0.0, 0.0, travel[index, 0] != 0 or travel[index, 1] != 0)
        if mask & bits.look:
            if mask & (HITBOX | bits.sprite | bits.shape):
                pivot_x, pivot_y = box[0] + box[2] / 2, box[1] + box[3] / 2
            if mask & bits.sprite and not mask & HITBOX:
                pivot_x, pivot_y = pivot_x + sprite.offset_x, pivot_y + sprite.offset_y
            elif mask & bits.shape and not mask & HITBOX:
                pivot_x, pivot_y = pivot_x + shape.offset_x, pivot_y + shape.offset_y
            scale_x = scale * (-look.scale_x if look.flip_x else look.scale_x)
            scale_y = scale * (-look.scale_y if look.flip_y else look.scale_y)
            x, y, angle = x + pivot_x * scale, y + pivot_y * scale, math.radians(look.angle % 360)
            pose = Pose(x, y, scale_x, scale_y, angle, pivot_x, pivot_y, pose.moving)
        made, count = count, first
        for at in range(first, made):
            if _place(out[at], pose, projection):
                if mask & bits.look:
                    _dress(out[at], look, projection)
                if at != count:
                    out[count] = out[at]
                count += 1
        if count > first:
            layered = mask & bits.layer != 0
            front, order = layered and layers[row].front != 0, layers[row].order if layered else 0
            runs[0, shown] = draw_key(mask & bits.hud != 0, front, order, group.backdrop, header[ID, row])
            runs[1, shown], runs[2, shown] = first, count - first
            shown += 1
    return shown


@kernel
def gather(order: Rows, runs: Array2D[np.int64], quads: Quads, out: Quads, count: int) -> int:
    """Copies runs of quads, in this order, to `out` from `count` on. Returns the new count."""
    for run in order:
        for at in range(runs[1, run], runs[1, run] + runs[2, run]):
            out[count] = quads[at]
            count += 1
    return count


@inlined
def _between(start: float, end: float, share: float) -> float:
    return float(start) + (float(end) - float(start)) * share


@kernel
def lay_out_particles(particles: Annotated[Records, PARTICLE], projection: Projection, out: Quads, count: int) -> int:
    for index in range(len(particles)):
        spark = particles[index]
        age = max(0.0, projection.now - projection.lag - spark.born)
        if spark.born > projection.now or age >= spark.life:
            continue
        share, seconds = age / spark.life, age / projection.tick_rate
        size = _between(spark.size, spark.end_size, share) * projection.scale
        x = (spark.x + spark.vx * seconds - projection.left) * projection.scale + projection.shake_x - size / 2
        y = spark.y + (spark.vy + spark.gravity * seconds / 2) * seconds
        y = (y - projection.top) * projection.scale + projection.shake_y - size / 2
        if size > 0 and -size < x < projection.width and -size < y < projection.height:
            quad = out[count]
            _start(quad, x, y, size, size)
            quad.form = CIRCLE
            quad.fill = _color(
                int(_between(spark.color_r, spark.end_color_r, share)),
                int(_between(spark.color_g, spark.end_color_g, share)),
                int(_between(spark.color_b, spark.end_color_b, share)),
                _between(spark.color_a, spark.end_color_a, share * share),
            )
            count += 1
    return count
