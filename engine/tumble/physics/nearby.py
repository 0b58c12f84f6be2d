"""Finds what is around the body being moved, and what it would hit first."""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.bounds import bounds_of, sides_of
from tumble.physics.components import ANY_BODY, BOX, CLAMP, EDGES, ONE_WAY, TILES
from tumble.physics.geometry import NEVER, SKIN, SLACK, WALKABLE, Minkowski, minkowski, separation, sweep
from tumble.physics.grid import FIXED, MOVING, search
from tumble.physics.moving_solids import add_moving
from tumble.physics.obstacles import place
from tumble.physics.records import IS_BODY, IS_HUD, IS_MOVING, IS_WAITING, LIMIT, Record, StepBuffers
from tumble.physics.tile_search import add_tiles

MARGIN = 0.01
LONG_MOVE = 96.0
_FAR = 4 * LIMIT
_CREEP = 1e-13
"""Pixels a tick. A body that is already slightly too far in something may go no faster than this into it."""


@helper
def _add_edges(edges: Record, step: Record, mask: int, mover: Record, obstacles: Records, count: int) -> int:
    """Adds each `bounce` or `clamp` edge as a box that fills everything past it."""
    left, top, right, bottom = bounds_of(edges, step, mask)
    sides = sides_of(edges)
    near = (mover.left <= left, mover.top <= top, mover.right >= right, mover.bottom >= bottom)
    if not (near[0] or near[1] or near[2] or near[3]):
        return count
    for side in range(4):
        if near[side] and 0 < sides[side] <= CLAMP:
            x0, y0 = right if side == 2 else -_FAR, bottom if side == 3 else -_FAR
            x1, y1 = left if side == 0 else _FAR, top if side == 1 else _FAR
            place(obstacles[count], (x0, y0, x1, y1), -1, BOX)
            obstacles[count].edge = sides[side]
            count += 1
    return count


@inlined
def _stop_each_other(buffers: StepBuffers, mover: Record, row: int) -> bool:
    """Whether it is a solid body, and it and the mover stop each other."""
    if not (mover.is_solid and buffers.tracks[row].status & IS_BODY) or buffers.solids[row].kind == ONE_WAY:
        return False
    blocks = buffers.solids[mover.row].blocks
    return bool(blocks == ANY_BODY or buffers.blocks[blocks, row])


@inlined
def _blocks(buffers: StepBuffers, mover: Record, row: int, is_body: bool) -> bool:
    solid, track = buffers.solids[row], buffers.tracks[row]
    if row == mover.row or (solid.kind == ONE_WAY and mover.dropping):
        return False
    if (track.status ^ buffers.tracks[mover.row].status) & IS_HUD:
        return False
    # A crate that rests on this one, and has yet to move, will be pushed along: it is no ceiling.
    above = track.y0 + track.offset_y + track.height <= mover.y + mover.offset_y + SKIN
    if track.status & IS_WAITING and above and not is_body:
        return False
    return bool(solid.blocks == ANY_BODY or buffers.blocks[solid.blocks, mover.row])


@helper
def gather(buffers: StepBuffers, mover: Record, dx: float, dy: float) -> None:
    """Makes sure that `buffers.obstacles` holds all that the mover could meet in moving by (dx, dy)."""
    left, top = mover.x + mover.offset_x - MARGIN, mover.y + mover.offset_y - MARGIN
    box = (left, top, left + mover.width + 2 * MARGIN, top + mover.height + 2 * MARGIN)
    left, top, right, bottom = (left + min(0.0, dx), top + min(0.0, dy), box[2] + max(0.0, dx), box[3] + max(0.0, dy))
    if left >= mover.left and top >= mover.top and right <= mover.right and bottom <= mover.bottom:
        return
    left, top, right, bottom = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
    mover.left, mover.top, mover.right, mover.bottom, mover.region_left = left, top, right, bottom, left
    step, obstacles, count, found = buffers.step[0], buffers.obstacles, 0, 0
    if buffers.masks[mover.row] & EDGES:
        count = _add_edges(buffers.edges[mover.row], step, buffers.masks[mover.row], mover, obstacles, count)
    for grid in range(FIXED, (MOVING + 1 if step.moving else FIXED + 1) if mover.has_body else FIXED):
        found = search(buffers.grids, grid, left, top, right, bottom, found)
    for index in range(found):
        row, first = buffers.grids.found[index], count
        track, is_body = buffers.tracks[row], _stop_each_other(buffers, mover, row)
        if not _blocks(buffers, mover, row, is_body):
            continue
        if track.status & IS_MOVING and track.form != TILES:
            count = add_moving(buffers, mover, row, is_body, count)
        elif track.form != TILES:
            x, y = track.x0 + track.offset_x, track.y0 + track.offset_y
            place(obstacles[count], (x, y, x + track.width, y + track.height), row, track.form)
            count += 1
        elif min(abs(dx), abs(dy)) < LONG_MOVE:
            count = add_tiles(buffers.tiles, row, track, (left, top, right, bottom), 0.0, 0.0, obstacles, count)
        else:
            count = add_tiles(buffers.tiles, row, track, box, dx, dy, obstacles, count)
            mover.left = NEVER
        if count == len(obstacles):
            mover.overflowed, count = True, 0
            break
        one_way, ignored = buffers.solids[row].kind == ONE_WAY, step.moving != 0 and buffers.ignored[row] == step.stamp
        if one_way or ignored:
            for new in range(first, count):
                obstacles[new].one_way, obstacles[new].ignored = one_way, ignored
    mover.obstacles = count


@inlined
def _shape_from(obstacle: Record, mover: Record, x: float, y: float) -> Minkowski:
    x, y = x + mover.offset_x - obstacle.dx * mover.time, y + mover.offset_y - obstacle.dy * mover.time
    return minkowski(
        obstacle.left - x, obstacle.top - y, obstacle.right - x, obstacle.bottom - y,
        obstacle.form, mover.width, mover.height, mover.radius,
    )  # fmt: skip


@inlined
def shape_of(obstacle: Record, mover: Record) -> Minkowski:
    """The obstacle where it is at the mover's time, grown by the mover's shape."""
    return _shape_from(obstacle, mover, mover.x, mover.y)


@helper
def first_hit(obstacles: Records, mover: Record, ux: float, uy: float, limit: float, clock: float) -> float:
    """When, within `limit`, the mover would first hit an obstacle, or NEVER. Sets its `hit`, `nx` and `ny`.

    `clock` is 1 if the obstacles move meanwhile and 0 if not. One that it is already in only sets `inside`.
    """
    best, best_rank = NEVER, 0.0
    for index in range(mover.obstacles):
        obstacle = obstacles[index]
        x, y, rx, ry, wait, span = mover.x, mover.y, ux - obstacle.dx * clock, uy - obstacle.dy * clock, 0.0, limit
        if obstacle.partial:
            wait = max(0.0, obstacle.start - mover.time)
            if wait > limit * clock or (obstacle.end <= mover.time and obstacle.end < 1):
                continue
            x, y, span = x + rx * wait, y + ry * wait, min(limit, obstacle.end - mover.time) - wait if clock else limit
        elif obstacle.planned and not clock and not obstacle.pushes:
            continue
        shape = _shape_from(obstacle, mover, x, y)
        if (
            obstacle.ignored
            or shape.left > max(0.0, rx * span) + SKIN
            or shape.right < min(0.0, rx * span) - SKIN
            or shape.top > max(0.0, ry * span) + SKIN
            or shape.bottom < min(0.0, ry * span) - SKIN
            or (ry <= 0 and shape.top >= -SKIN)
        ):
            continue
        impact = sweep(shape, rx, ry)
        if impact.overlap_time < 0:
            # In a crowd, rounding can leave a body slightly too far in something. That is still a surface.
            barely = mover.is_solid and not obstacle.one_way and separation(shape, 0.0, 0.0)[0] >= -SLACK
            mover.inside |= not (obstacle.one_way or (barely and obstacle.is_body)) and wait == 0
            if not barely or rx * impact.nx + ry * impact.ny > -_CREEP:
                continue
        if impact.time == NEVER or (obstacle.one_way and impact.ny > WALKABLE):
            continue
        speed = abs(rx) + abs(ry)
        if (impact.time - span) * speed > SKIN:
            continue
        # Of hits at one moment, a face comes before a corner, which may only be the seam in that face.
        # A solid body's push comes before the place that it starts from.
        rank = impact.ny + (4.0 if impact.at_corner else 0.0) - (1e-6 if obstacle.pushes else 0.0)
        sooner = (best - (wait + impact.time)) * speed
        if sooner > SKIN or (sooner >= -SKIN and rank < best_rank):
            best, best_rank = min(best, wait + impact.time), rank
            mover.hit, mover.nx, mover.ny = index, impact.nx, impact.ny
    return best if best == NEVER else min(best, limit)


@helper
def probe(buffers: StepBuffers, mover: Record, dx: float, dy: float) -> float:
    """The share of an instant move by (dx, dy) after which the mover would hit something, or NEVER."""
    gather(buffers, mover, dx, dy)
    return first_hit(buffers.obstacles, mover, dx, dy, 1.0, 0.0)
