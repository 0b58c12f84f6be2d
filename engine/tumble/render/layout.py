"""The kernels that turn entities into quads on the screen, and put them in order."""

import math
from typing import Annotated

import numpy as np

from tumble.core.store import ID, MASK, Header, Records, Rows
from tumble.kernels import Array2D, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER
from tumble.render.groups import BACKDROP, SORTED_TILES, TILES, GroupTables
from tumble.render.placement import Pose, place
from tumble.render.projection import Bits, Projection, camera_for, screen_origin
from tumble.render.quad_fields import FRAME, SHEET, apply_look, write_shape, write_sprite
from tumble.render.quads import Quads
from tumble.render.riders import is_platform, list_platforms, moves_with, platform_under, rounding
from tumble.visuals.areas import DrawnColumns, is_shown, pivot_of, signed_scale
from tumble.visuals.order import layer_key

_SpriteTables = tuple[Annotated[Records, SHEET], Rows, Annotated[Records, FRAME]]


@inlined
def _write_run(runs: Array2D[np.int64], index: int, key: int, first: int, count: int, row: int, cell: int) -> None:
    runs[0, index], runs[1, index], runs[2, index], runs[4, index], runs[5, index] = key, first, count, row, cell


@kernel
def lay_out(
    rows: Rows,
    travel: Array2D[np.float64],
    header: Header,
    earlier_ids: int,
    columns: DrawnColumns,
    sprite_tables: _SpriteTables,
    pieces: GroupTables,
    bits: Bits,
    projection: Projection,
    out: Quads,
    runs: Array2D[np.int64],
) -> int:
    """Returns how many entities show.

    `runs` gets each one's sort key, first quad and count of quads, and on lines 4 and 5 its row and its cell or -1.
    """
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    (sheets, starts, frames), (group_of, groups, kept_quads, tile_quads, tiles) = sprite_tables, pieces
    count = shown = 0
    platforms = list_platforms(rows, travel, header, bits, projection, runs)
    for index in range(len(rows)):
        row = rows[index]
        mask, shape, sprite, look = header[MASK, row], shapes[row], sprites[row], looks[row]
        if mask & bits.look and not is_shown(look):
            continue
        camera_x, camera_y, scale, shake_x, shake_y = camera_for(mask, layers[row], bits, projection)
        x = screen_origin(positions[row].x, travel[index, 0], camera_x, scale, projection.lag) + shake_x
        y = screen_origin(positions[row].y, travel[index, 1], camera_y, scale, projection.lag) + shake_y

        # A platform and what rides on it are rounded as one. Rounded apart, the gap between them would shiver.
        carrier = index if platforms and is_platform(mask, bits, projection) else -1
        if platforms and mask & (bits.body | bits.attach):
            carrier = platform_under(index, rows, travel, header, columns, runs, platforms)
        if carrier >= 0 and moves_with(travel[index, 0], travel[carrier, 0]):
            x += rounding(positions[rows[carrier]].x, travel[carrier, 0], camera_x, scale, projection.lag)
        if carrier >= 0 and moves_with(travel[index, 1], travel[carrier, 1]):
            y += rounding(positions[rows[carrier]].y, travel[carrier, 1], camera_y, scale, projection.lag)

        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        centred = mask & bits.anchor != 0 and anchors[row].point == CENTER
        group, first = groups[group_of[row]], count
        # A filled shape is a sprite's background, and a bare outline is its frame.
        if mask & bits.shape and shape.fill_a:
            write_shape(out[count], shape, box, centred)
            count += 1
        if mask & bits.sprite:
            sheet = sheets[sprite.image]
            if sheet.page:
                write_sprite(out[count], sprite, sheet, starts, frames, centred)
                out[count].hard = projection.pixel_art > 0
                count += 1
            else:
                sheet.wanted = 1
        if mask & bits.shape and not shape.fill_a:
            write_shape(out[count], shape, box, centred)
            count += 1
        number, tiles_from, tiles_to, first_tile = group_of[row], 0, 0, 0
        while number:
            part = groups[number]
            if part.kind == SORTED_TILES:
                tiles_from, tiles_to, first_tile = count, count + part.count, part.first
            for piece in range(part.first, part.first + part.count):
                out[count] = tile_quads[piece] if part.kind >= TILES else kept_quads[piece]
                count += 1
            number = part.next

        pose = Pose(x, y, scale, scale, 0.0, 0.0, 0.0, travel[index, 0] != 0 or travel[index, 1] != 0)
        if mask & bits.look:
            pivot_x, pivot_y = pivot_of(mask, box, shape, sprite, look, (group.pivot_x, group.pivot_y))
            scale_x, scale_y = signed_scale(look)
            x, y, angle = x + pivot_x * scale, y + pivot_y * scale, math.radians(look.angle % 360)
            pose = Pose(x, y, scale * scale_x, scale * scale_y, angle, pivot_x, pivot_y, pose.moving)
        key = layer_key(mask, layers[row], group.kind == BACKDROP) - earlier_ids
        made, count = count, first
        for at in range(first, made):
            if place(out[at], pose, projection):
                if mask & bits.look:
                    apply_look(out[at], look, projection)
                if at != count:
                    out[count] = out[at]
                if tiles_to:
                    own, cell = header[ID, row], -1
                    if tiles_from <= at < tiles_to:
                        own, cell = tiles[first_tile + at - tiles_from].id, tiles[first_tile + at - tiles_from].cell
                    _write_run(runs, shown, key + own, count, 1, row, cell)
                    shown += 1
                count += 1
        if count > first and not tiles_to:
            _write_run(runs, shown, key + header[ID, row], first, count - first, row, -1)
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
