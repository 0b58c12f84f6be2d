"""Which entities touched, worked out from their tracks, and only when something asks."""

from typing import Annotated

from tumble.core.store import Records, Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.components import CEILING_DOWN, CIRCLE, TILES, UP
from tumble.physics.geometry import NEVER, minkowski, sweep
from tumble.physics.grid import build, search, stage
from tumble.physics.records import (
    FOLLOWS_TURNS,
    IS_BODY,
    IS_HUD,
    IS_SOLID,
    OBSTACLE,
    TOUCH,
    TOUCH_FILTER,
    TOUCHABLE,
    Grids,
    Record,
    RowLists,
    TileTables,
    TrackArray,
    Tracks,
)
from tumble.physics.shortlist import Shortlist, fill_shortlist
from tumble.physics.tile_search import add_tiles, colliders_of
from tumble.physics.tracks import CONTACT_DEPTH, segment_of, swept_bounds

TimeAndNormal = tuple[float, float, float]
"""The time is NEVER for no touch."""
Scratch = tuple[Annotated[Records, TOUCH], Annotated[Records, OBSTACLE], TrackArray]


@helper
def _sweep_tracks(a: Record, b: Record, waypoints: Records, presses: bool) -> TimeAndNormal:
    """When `a`, taken as a box or a circle, first touches `b`.

    `presses` is for a body and a solid: resting on it counts, and its track is taken as the body's sweep took it.
    """
    last_a, last_b = int(a.waypoints), 0 if presses and not a.status & FOLLOWS_TURNS else int(b.waypoints)
    radius, segment_a, segment_b = a.width / 2 if a.form == CIRCLE else 0.0, 0, 0
    while segment_a <= last_a and segment_b <= last_b:
        start_a, end_a, ax, ay, aux, auy = segment_of(a, waypoints, segment_a, last_a)
        start_b, end_b, bx, by, bux, buy = segment_of(b, waypoints, segment_b, last_b)
        start, end = max(start_a, start_b), min(end_a, end_b)
        x = bx + bux * (start - start_b) - ax - aux * (start - start_a)
        y = by + buy * (start - start_b) - ay - auy * (start - start_a)
        nx = ny = 0.0
        for pressing in range(2 if presses and segment_a else 1):
            if pressing:
                nx, ny = waypoints[a.first_waypoint + segment_a - 1].nx, waypoints[a.first_waypoint + segment_a - 1].ny
                x, y = x + nx * CONTACT_DEPTH, y + ny * CONTACT_DEPTH
            shape = minkowski(x, y, x + b.width, y + b.height, b.form, a.width, a.height, radius)
            impact = sweep(shape, aux - bux, auy - buy)
            if impact.overlap_time < end - start:
                return (start + impact.time, nx, ny) if pressing else (start + impact.time, impact.nx, impact.ny)
        if end_a <= end_b and segment_a < last_a:
            segment_a += 1
        else:
            segment_b += 1
    return NEVER, 0.0, 0.0


@helper
def _recorded_hit(a: Record, b: Record, waypoints: Records) -> TimeAndNormal:
    """When the solid body `a` first hit the solid body `b`, as recorded: their tracks may not quite meet."""
    for index in range(a.first_waypoint, a.first_waypoint + a.waypoints):
        waypoint = waypoints[index]
        if waypoint.other_id == b.id:
            return waypoint.time, waypoint.nx, waypoint.ny
    return NEVER, 0.0, 0.0


@helper
def _first_touch(a: Record, b: Record, waypoints: Records) -> TimeAndNormal:
    """When two tracks first touch, with the normal out of `b`."""
    a_hits = a.status & IS_BODY != 0 and b.status & IS_SOLID != 0
    b_hits = b.status & IS_BODY != 0 and a.status & IS_SOLID != 0
    time, nx, ny = _sweep_tracks(a, b, waypoints, True) if a_hits else (NEVER, 0.0, 0.0)
    if time == NEVER and b_hits:
        time, nx, ny = _sweep_tracks(b, a, waypoints, True)
        nx, ny = 0 - nx, 0 - ny
    if time == NEVER and a_hits and b_hits:
        time, nx, ny = _recorded_hit(a, b, waypoints)
        if time == NEVER:
            time, nx, ny = _recorded_hit(b, a, waypoints)
            nx, ny = 0 - nx, 0 - ny
    # A solid that turned in this tick went farther than its straight line.
    if time == NEVER and (not (a_hits or b_hits) or (a_hits and b.waypoints) or (b_hits and a.waypoints)):
        if UP <= a.form <= CEILING_DOWN and not a_hits:
            time, nx, ny = _sweep_tracks(b, a, waypoints, False)
            return time, 0 - nx, 0 - ny
        return _sweep_tracks(a, b, waypoints, False)
    return time, nx, ny


@helper
def _is_listed(lists: Records, counts: Rows, which: int, row: int) -> bool:
    low, high = 0, counts[which]
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if lists[which, middle] < row else (low, middle)
    return bool(low < counts[which] and lists[which, low] == row)


@inlined
def _share_space(a: Record, b: Record) -> bool:
    """Whether both are in the level, or both on the HUD."""
    return not (a.status ^ b.status) & IS_HUD


@helper
def _list_touches(
    a: int, b: int, steps: tuple[Tracks, Tracks], only_new: bool, tiles: TileTables, scratch: Scratch, count: int
) -> int:
    """Lists the touch of two rows, or one for each collider of a tile layer. Returns -1 if a buffer is full."""
    tracks, others = steps[0][0], steps[1][0]
    known = only_new and others[a].id == tracks[a].id and others[b].id == tracks[b].id
    known = known and others[a].status & others[b].status & TOUCHABLE != 0 and _share_space(others[a], others[b])
    if tracks[a].form != TILES or tracks[b].form != TILES:
        mover = b if tracks[a].form == TILES else a
        return _list_touches_of(tracks[mover], -1, a, b, steps, known, tiles, scratch, count)
    # Tiles do not move, so those that touch did so in the other step too.
    layer, tile = tiles.layers[tiles.layer_of[a]], scratch[2][1]
    for cell in range(0 if known else layer.rows * layer.columns):
        first, end = colliders_of(tiles, layer, cell)
        for index in range(first, end):
            collider = tiles.colliders[index]
            tile.x0 = tile.x1 = tracks[a].x0 + cell % layer.columns * layer.width + collider.x
            tile.y0 = tile.y1 = tracks[a].y0 + cell // layer.columns * layer.height + collider.y
            tile.width, tile.height, tile.form, tile.status = collider.width, collider.height, collider.form, TOUCHABLE
            count = _list_touches_of(tile, cell, a, b, steps, False, tiles, scratch, count)
            if count < 0:
                return -1
    return count


@helper
def _list_touches_of(
    track: Record,
    own_cell: int,
    a: int,
    b: int,
    steps: tuple[Tracks, Tracks],
    known: bool,
    tiles: TileTables,
    scratch: Scratch,
    count: int,
) -> int:
    """`track` is that of the row that is no tile layer, or else of a tile of `a`. `known` leaves out old touches."""
    ((tracks, waypoints), (others, other_waypoints)), (touches, obstacles, spare) = steps, scratch
    swapped = tracks[a].form == TILES and own_cell < 0
    mover, target = (b, a) if swapped else (a, b)
    tile, tiled, candidates = spare[0], tracks[target].form == TILES, 1
    if tiled:
        box, dx, dy = swept_bounds(track, waypoints), 0.0, 0.0
        if not track.waypoints:
            x, y = track.x0 + track.offset_x, track.y0 + track.offset_y
            dx, dy = track.x1 - track.x0, track.y1 - track.y0
            box = (x, y, x + track.width, y + track.height)
        candidates = add_tiles(tiles, target, tracks[target], box, dx, dy, obstacles, 0)
        if candidates == len(obstacles):
            return -1
    for index in range(candidates):
        cell = -1
        if tiled:
            obstacle = obstacles[index]
            tile.x0, tile.y0, tile.x1, tile.y1 = obstacle.left, obstacle.top, obstacle.left, obstacle.top
            tile.width, tile.height = obstacle.right - obstacle.left, obstacle.bottom - obstacle.top
            tile.form, tile.status, cell = obstacle.form, tracks[target].status, obstacle.cell
            if a == b and cell == own_cell:
                continue
        time, nx, ny = _first_touch(track, tile if tiled else tracks[target], waypoints)
        if time == NEVER or (
            known and _first_touch(others[mover], tile if tiled else others[target], other_waypoints)[0] != NEVER
        ):
            continue
        if count == len(touches):
            return -1
        touch = touches[count]
        touch.time, touch.id_a, touch.id_b, touch.row_a, touch.row_b = time, tracks[a].id, tracks[b].id, a, b
        touch.cell_a, touch.cell_b = (cell, -1) if swapped else (own_cell, cell)
        touch.nx, touch.ny = (0 - nx, 0 - ny) if swapped else (nx, ny)
        count += 1
    return count


@kernel
def find_touches(
    filters: Annotated[Records, TOUCH_FILTER],
    lists: RowLists,
    counts: Rows,
    ids: Rows,
    both: tuple[Tracks, Tracks],
    where: tuple[Grids, TileTables, Scratch, Shortlist],
) -> int:
    """Lists the touches that pass each filter, given sorted lists of rows. Returns their number, or -1 on overflow."""
    grids, tiles, scratch, shortlist = where
    count = 0
    for number in range(len(filters)):
        touch_filter, before = filters[number], count
        first, second, grid = touch_filter.first, touch_filter.second, touch_filter.grid
        steps = (both[1], both[0]) if touch_filter.earlier else both
        tracks, waypoints = steps[0]
        index_first = touch_filter.indexed < 0 and counts[first] < counts[second]
        indexed, searching, staged = first if index_first else second, second if index_first else first, 0
        if not (counts[first] and counts[second]):
            continue
        if touch_filter.indexed < 1:
            for index in range(counts[indexed]):
                row = lists[indexed, index]
                if tracks[row].id == ids[row] and tracks[row].status:
                    left, top, right, bottom = swept_bounds(tracks[row], waypoints)
                    stage(grids.staged[grid, staged], row, left, top, right, bottom)
                    staged += 1
            build(grids, grid, staged)
        else:
            staged = counts[indexed]
        fill_shortlist(shortlist, lists, searching, counts[searching], steps[0], ids, grids, grid, staged)
        for index in range(counts[searching]):
            row = lists[searching, index]
            if not shortlist.near[index] or tracks[row].id != ids[row] or not tracks[row].status:
                continue
            left, top, right, bottom = swept_bounds(tracks[row], waypoints)
            for near in range(search(grids, grid, left, top, right, bottom, 0)):
                a, b = (grids.found[near], row) if index_first else (row, grids.found[near])
                # A pair that fits both ways round is listed once. The caller does that for tiles, by their ids.
                twice = ids[a] > ids[b] and _is_listed(lists, counts, second, a) and _is_listed(lists, counts, first, b)
                tiled = tracks[a].form == TILES or tracks[b].form == TILES
                if (tiled or not (twice or a == b)) and _share_space(tracks[a], tracks[b]):
                    count = _list_touches(a, b, steps, touch_filter.only_new != 0, tiles, scratch, count)
                    if count < 0:
                        return -1
        for index in range(before, count):
            scratch[0][index].filter_index = number
    return count
