"""Which entities touched, worked out from their tracks, and only when something asks."""

from typing import Annotated

from tumble.core.store import Records, Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.components import CEILING_DOWN, CIRCLE, TILES, UP
from tumble.physics.geometry import NEVER, grown, sweep
from tumble.physics.grid import build, search, stage
from tumble.physics.legs import PRESS, leg_of, reach_of
from tumble.physics.records import (
    BEND,
    FOLLOWS_TURNS,
    IS_BODY,
    IS_HUD,
    IS_SOLID,
    PIECE,
    QUESTION,
    TOUCH,
    TOUCHABLE,
    Grids,
    Record,
    RowLists,
    TileTables,
    TrackArray,
)
from tumble.physics.tile_search import add_tiles

Meeting = tuple[float, float, float]
"""A time, or NEVER, and a normal."""
Tracks = tuple[TrackArray, Annotated[Records, BEND]]
"""The tracks of a step, and their bends."""
Scratch = tuple[Annotated[Records, TOUCH], Annotated[Records, PIECE], TrackArray]


@helper
def _run_into(a: Record, b: Record, bends: Records, presses: bool) -> Meeting:
    """When `a`, taken as a box or a circle, first touches `b`.

    With `presses`, it is as a body meets a solid, which most bodies take to move in a straight line.
    """
    last_a, last_b = int(a.bends), 0 if presses and not a.role & FOLLOWS_TURNS else int(b.bends)
    radius, leg_a, leg_b = a.width / 2 if a.form == CIRCLE else 0.0, 0, 0
    while leg_a <= last_a and leg_b <= last_b:
        start_a, end_a, ax, ay, aux, auy = leg_of(a, bends, leg_a, last_a)
        start_b, end_b, bx, by, bux, buy = leg_of(b, bends, leg_b, last_b)
        start, end = max(start_a, start_b), min(end_a, end_b)
        x = bx + bux * (start - start_b) - ax - aux * (start - start_a)
        y = by + buy * (start - start_b) - ay - auy * (start - start_a)
        nx = ny = 0.0
        for pressing in range(2 if presses and leg_a else 1):
            if pressing:
                nx, ny = bends[a.first_bend + leg_a - 1].nx, bends[a.first_bend + leg_a - 1].ny
                x, y = x + nx * PRESS, y + ny * PRESS
            figure = grown(x, y, x + b.width, y + b.height, b.form, a.width, a.height, radius)
            impact = sweep(figure, aux - bux, auy - buy)
            if impact.overlap_time < end - start:
                return (start + impact.time, nx, ny) if pressing else (start + impact.time, impact.nx, impact.ny)
        leg_a, leg_b = (leg_a + 1, leg_b) if end_a <= end_b and leg_a < last_a else (leg_a, leg_b + 1)
    return NEVER, 0.0, 0.0


@helper
def _struck(a: Record, b: Record, bends: Records) -> Meeting:
    """When the solid body `a` first hit the solid body `b`, which it may have met a little off its track."""
    for index in range(a.first_bend, a.first_bend + a.bends):
        bend = bends[index]
        if bend.peer == b.id:
            return bend.time, bend.nx, bend.ny
    return NEVER, 0.0, 0.0


@helper
def _meet(a: Record, b: Record, bends: Records) -> Meeting:
    """When two tracks first touch, with the normal out of `b`."""
    a_hits = a.role & IS_BODY != 0 and b.role & IS_SOLID != 0
    b_hits = b.role & IS_BODY != 0 and a.role & IS_SOLID != 0
    time, nx, ny = _run_into(a, b, bends, True) if a_hits else (NEVER, 0.0, 0.0)
    if time == NEVER and b_hits:
        time, nx, ny = _run_into(b, a, bends, True)
        nx, ny = 0 - nx, 0 - ny
    if time == NEVER and a_hits and b_hits:
        time, nx, ny = _struck(a, b, bends)
        if time == NEVER:
            time, nx, ny = _struck(b, a, bends)
            nx, ny = 0 - nx, 0 - ny
    # A solid that turned in this tick went farther than its straight line.
    if time == NEVER and (not (a_hits or b_hits) or (a_hits and b.bends) or (b_hits and a.bends)):
        if UP <= a.form <= CEILING_DOWN and not a_hits:
            time, nx, ny = _run_into(b, a, bends, False)
            return time, 0 - nx, 0 - ny
        return _run_into(a, b, bends, False)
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
    return not (a.role ^ b.role) & IS_HUD


@helper
def _pair(
    a: int, b: int, steps: tuple[Tracks, Tracks], only_new: bool, tiles: TileTables, scratch: Scratch, count: int
) -> int:
    """Lists the touches of two rows: one, or if either is a tile layer, one a collider. -1 asks for more room."""
    ((tracks, bends), (others, other_bends)), (touches, pieces, spare) = steps, scratch
    swapped = tracks[a].form == TILES
    mover, target = (b, a) if swapped else (a, b)
    track, tile, tiled, candidates = tracks[mover], spare[0], tracks[target].form == TILES, 1
    if tiled:
        box, dx, dy = reach_of(track, bends), 0.0, 0.0
        if not track.bends:
            x, y, dx, dy = (
                track.x0 + track.offset_x,
                track.y0 + track.offset_y,
                track.x1 - track.x0,
                track.y1 - track.y0,
            )
            box = (x, y, x + track.width, y + track.height)
        candidates = 0 if track.form == TILES else add_tiles(tiles, target, tracks[target], box, dx, dy, pieces, 0)
        if candidates == len(pieces):
            return -1
    known = only_new and others[a].id == tracks[a].id and others[b].id == tracks[b].id
    known = known and others[a].role & others[b].role & TOUCHABLE != 0 and _share_space(others[a], others[b])
    for index in range(candidates):
        cell = -1
        if tiled:
            piece = pieces[index]
            tile.x0, tile.y0, tile.x1, tile.y1 = piece.left, piece.top, piece.left, piece.top
            tile.width, tile.height = piece.right - piece.left, piece.bottom - piece.top
            tile.form, tile.role, cell = piece.form, tracks[target].role, piece.cell
        time, nx, ny = _meet(track, tile if tiled else tracks[target], bends)
        if time == NEVER or (
            known and _meet(others[mover], tile if tiled else others[target], other_bends)[0] != NEVER
        ):
            continue
        if count == len(touches):
            return -1
        touch = touches[count]
        touch.time, touch.id_a, touch.id_b, touch.row_a, touch.row_b = time, tracks[a].id, tracks[b].id, a, b
        touch.cell_a, touch.cell_b = (cell, -1) if swapped else (-1, cell)
        touch.nx, touch.ny = (0 - nx, 0 - ny) if swapped else (nx, ny)
        count += 1
    return count


@kernel
def find_touches(
    questions: Annotated[Records, QUESTION],
    lists: RowLists,
    counts: Rows,
    ids: Rows,
    both: tuple[Tracks, Tracks],
    where: tuple[Grids, TileTables, Scratch],
) -> int:
    """Lists the touches that answer each question, given sorted lists of rows. Returns their number, or -1."""
    grids, tiles, scratch = where
    count = 0
    for number in range(len(questions)):
        question, before = questions[number], count
        first, second, grid = question.first, question.second, question.grid
        steps = (both[1], both[0]) if question.earlier else both
        tracks, bends = steps[0]
        file_first = question.filed < 0 and counts[first] < counts[second]
        filed, searching, staged = first if file_first else second, second if file_first else first, 0
        if question.filed < 1:
            for index in range(counts[filed]):
                row = lists[filed, index]
                if tracks[row].id == ids[row] and tracks[row].role:
                    left, top, right, bottom = reach_of(tracks[row], bends)
                    stage(grids.staged[grid, staged], row, left, top, right, bottom)
                    staged += 1
            build(grids, grid, staged)
        for index in range(counts[searching] if counts[filed] else 0):
            row = lists[searching, index]
            if tracks[row].id != ids[row] or not tracks[row].role:
                continue
            left, top, right, bottom = reach_of(tracks[row], bends)
            for near in range(search(grids, grid, left, top, right, bottom, 0)):
                a, b = (grids.found[near], row) if file_first else (row, grids.found[near])
                # A pair that fits both ways round is listed once.
                twice = ids[a] > ids[b] and _is_listed(lists, counts, second, a) and _is_listed(lists, counts, first, b)
                if a != b and not twice and _share_space(tracks[a], tracks[b]):
                    count = _pair(a, b, steps, question.only_new != 0, tiles, scratch, count)
                    if count < 0:
                        return -1
        for index in range(before, count):
            scratch[0][index].question = number
    return count
