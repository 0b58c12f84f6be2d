"""The kernels that turn entities into quads on the screen, and put them in order."""

from typing import Annotated, Any

import numpy as np

from tumble.core.store import ID, MASK, Header, Records, Rows
from tumble.kernels import Array2D, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import CENTER
from tumble.render.groups import BACKDROP, SORTED_TILES, TILES, GroupTables
from tumble.render.placement import Pose, place, with_look
from tumble.render.projection import Bits, Projection, camera_for, screen_origin
from tumble.render.quad_fields import FRAME, SHEET, apply_look, write_shape, write_sprite
from tumble.render.quads import Quads
from tumble.render.riders import is_platform, list_platforms, moves_with, platform_under, rounding
from tumble.visuals.areas import DrawnColumns, is_shown, pivot_of
from tumble.visuals.order import layer_key

KEY, FIRST, END, ROW, CELL = range(5)
"""The lines of `runs`. A run is the quads of one entity, or of one tile, which are sorted together: its key in the
drawing order, where its quads start and end, its row, and its cell or -1."""
_SpriteTables = tuple[Annotated[Records, SHEET], Rows, Annotated[Records, FRAME]]


@inlined
def _finish(quad: Any, pose: Pose, styled: bool, look: Any, projection: Projection) -> int:
    """Moves a quad to the screen and gives it its look. Returns 1 if it shows, or else 0."""
    if not place(quad, pose, projection):
        return 0
    if styled:
        apply_look(quad, look, projection)
    return 1


@inlined
def _add_run(runs: Array2D[np.int64], shown: int, key: int, first: int, end: int, row: int, cell: int) -> int:
    """Unless it has no quads. Returns how many runs there are now."""
    if end == first:
        return shown
    runs[KEY, shown], runs[FIRST, shown], runs[END, shown] = key, first, end
    runs[ROW, shown], runs[CELL, shown] = row, cell
    return shown + 1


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
    listed: Rows,
) -> int:
    """Returns how many runs there are. `listed` is room for the platforms."""
    positions, hitboxes, extents, anchors, shapes, sprites, looks, layers = columns
    (sheets, starts, frames), (group_of, groups, kept_quads, tile_quads, tiles) = sprite_tables, pieces
    count = shown = 0
    platforms = list_platforms(rows, travel, header, bits, projection, listed)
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
            carrier = platform_under(index, rows, travel, header, columns, listed, platforms)
        if carrier >= 0 and moves_with(travel[index, 0], travel[carrier, 0]):
            x += rounding(positions[rows[carrier]].x, travel[carrier, 0], camera_x, scale, projection.lag)
        if carrier >= 0 and moves_with(travel[index, 1], travel[carrier, 1]):
            y += rounding(positions[rows[carrier]].y, travel[carrier, 1], camera_y, scale, projection.lag)

        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        centred = mask & bits.anchor != 0 and anchors[row].point == CENTER
        pose = Pose(x, y, scale, scale, 0.0, 1.0, 0.0, 0.0, 0.0, travel[index, 0] != 0 or travel[index, 1] != 0)
        number, styled = group_of[row], mask & bits.look != 0
        if styled:
            middle = (groups[number].pivot_x, groups[number].pivot_y)
            pose = with_look(pose, look, pivot_of(mask, box, shape, sprite, look, middle))
        key, first = layer_key(mask, layers[row], groups[number].kind == BACKDROP) - earlier_ids, count

        # A filled shape is a sprite's background, and a bare outline is its frame.
        if mask & bits.shape and shape.fill_a:
            write_shape(out[count], shape, box, centred)
            count += _finish(out[count], pose, styled, look, projection)
        if mask & bits.sprite:
            sheet = sheets[sprite.image]
            if sheet.page:
                write_sprite(out[count], sprite, sheet, starts, frames, centred)
                out[count].hard = projection.pixel_art > 0
                count += _finish(out[count], pose, styled, look, projection)
            else:
                sheet.wanted = 1
        if mask & bits.shape and not shape.fill_a:
            write_shape(out[count], shape, box, centred)
            count += _finish(out[count], pose, styled, look, projection)
        while number:
            group, number = groups[number], groups[number].next
            if group.kind == SORTED_TILES:
                shown, first = _add_run(runs, shown, key + header[ID, row], first, count, row, -1), count
            for piece in range(group.first, group.first + group.count):
                out[count] = tile_quads[piece] if group.kind >= TILES else kept_quads[piece]
                count += _finish(out[count], pose, styled, look, projection)
                if group.kind == SORTED_TILES:
                    tile = tiles[piece]
                    shown, first = _add_run(runs, shown, key + tile.id, first, count, row, tile.cell), count
        shown = _add_run(runs, shown, key + header[ID, row], first, count, row, -1)
    return shown


@kernel
def gather(order: Rows, runs: Array2D[np.int64], quads: Quads, out: Quads, count: int) -> int:
    """Copies runs of quads, in this order, to `out` from `count` on. Returns the new count."""
    for run in order:
        for at in range(runs[FIRST, run], runs[END, run]):
            out[count] = quads[at]
            count += 1
    return count
