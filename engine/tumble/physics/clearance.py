"""Caches how far each entity can move freely, so that most ticks need no search.

A clearance is the range of positions in which it can hit nothing fixed, apart from a flat floor that runs the whole
width of the range. A body that stays in its clearance ends exactly where a full sweep would put it.
"""

import numpy as np

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.bounds import bounds_of, sides_of
from tumble.physics.components import BODY, BOX, CLAMP, EDGES, GRAVITY, WRAP
from tumble.physics.free_fall import fall, free_travel, has_own_velocity
from tumble.physics.geometry import NEVER, SKIN, STILL
from tumble.physics.grid import MOVING, search
from tumble.physics.nearby import LONG_MOVE, MARGIN, gather, shape_of
from tumble.physics.records import IS_MOVING, LIMIT, RESTING, Record, StepBuffers

_TICKS_AHEAD = 40
_FARTHEST = 192.0
_SAFE = LIMIT / 8
"""No clearance reaches past this, so a move that stays in one needs no other check that it is finite."""
_NONE = np.uint8(0)
"""What a side does where there are no `edges`."""
Parts = tuple[Records, Records, tuple[Records, Records, Records], Records, Records]


@inlined
def forget_clearance(clearance: Record) -> None:
    clearance.left = NEVER


@inlined
def _keep_speed(clearance: Record, speed: float) -> None:
    clearance.gain, clearance.slowest, clearance.fastest = 0.0, speed, speed


@inlined
def _fall_from(clearance: Record, gravity: Record, speed: float, dt: float) -> None:
    if gravity.speed > 0:
        _keep_speed(clearance, gravity.speed)
    elif speed == gravity.max_speed and gravity.pull >= 0:
        _keep_speed(clearance, speed)
    else:
        clearance.gain, clearance.slowest = gravity.pull * dt, -NEVER
        clearance.fastest = gravity.max_speed if gravity.max_speed > 0 else NEVER


@helper
def reset_clearance(buffers: StepBuffers, row: int, mask: int) -> None:
    """Sets the clearance to the entity's edges, on the sides where they are walls. A body measures its own later."""
    clearance, edges, step, track = buffers.clearances[row], buffers.edges[row], buffers.step[0], buffers.tracks[row]
    left, top, right, bottom = bounds_of(edges, step, mask)
    on_left, on_top, on_right, on_bottom = sides_of(edges) if mask & EDGES else (_NONE, _NONE, _NONE, _NONE)
    left, right = left - track.offset_x, right - track.offset_x
    top, bottom = top - track.offset_y, bottom - track.offset_y
    clearance.left = max(left + 2 * SKIN, -_SAFE) if 0 < on_left <= CLAMP else -_SAFE
    clearance.top = max(top + 2 * SKIN, -_SAFE) if 0 < on_top <= CLAMP else -_SAFE
    clearance.right = min(right - track.width - 2 * SKIN, _SAFE) if 0 < on_right <= CLAMP else _SAFE
    clearance.bottom = min(bottom - track.height - 2 * SKIN, _SAFE) if 0 < on_bottom <= CLAMP else _SAFE
    if mask & BODY:
        forget_clearance(clearance)
    # Adding -0.0 changes no number, not even a zero's sign.
    clearance.gain, clearance.slowest, clearance.fastest, clearance.has_floor = -0.0, -NEVER, NEVER, False
    if mask & GRAVITY and has_own_velocity(mask):
        _fall_from(clearance, buffers.gravities[row], buffers.velocities[row].y, step.dt)
    clearance.has_open_edge = max(on_left, on_top, on_right, on_bottom) >= WRAP
    if clearance.has_open_edge:
        # The spare pixel allows for rounding.
        step.inner_left = max(step.inner_left, left - track.width + 1)
        step.inner_top = max(step.inner_top, top - track.height + 1)
        step.inner_right, step.inner_bottom = min(step.inner_right, right - 1), min(step.inner_bottom, bottom - 1)


@inlined
def _holds(clearance: Record, x: float, y: float) -> bool:
    return bool((x >= clearance.left) & (y >= clearance.top) & (x <= clearance.right) & (y <= clearance.bottom))


@inlined
def _is_floor(obstacle: Record, mover: Record, tracks: Records) -> bool:
    level = obstacle.top == mover.ground_top and obstacle.form == BOX
    return bool(level and (obstacle.edge or not tracks[obstacle.row].status & IS_MOVING))


@inlined
def _floor_under(buffers: StepBuffers, mover: Record) -> tuple[float, float]:
    """The left and right of the unbroken floor that it stands on."""
    left, right, feet, count = NEVER, -NEVER, mover.x + mover.offset_x, mover.obstacles
    # There and back, to join on the tiles that are listed before the one underfoot.
    for index in range(2 * count):
        obstacle = buffers.obstacles[min(index, 2 * count - 1 - index)]
        if _is_floor(obstacle, mover, buffers.tracks):
            first = left == NEVER and obstacle.left < feet + mover.width and obstacle.right > feet
            if first or (obstacle.left <= right and obstacle.right >= left):
                left, right = min(left, obstacle.left), max(right, obstacle.right)
    return left, right


@inlined
def _is_pulled_down(buffers: StepBuffers, mover: Record) -> bool:
    drop, final = fall(buffers.gravities[mover.row], 0.0, buffers.step[0].dt)
    return STILL < drop < _SAFE and final >= 0


@helper
def measure_clearance(buffers: StepBuffers, mover: Record, on_floor: bool) -> None:
    """Works out the clearance of a body that has just moved, from what lies ahead of it."""
    row, step = mover.row, buffers.step[0]
    clearance, body = buffers.clearances[row], buffers.bodies[row]
    # A search that is long both ways would only follow the diagonal, so in the air it is kept narrow.
    widest = _FARTHEST if on_floor else LONG_MOVE - 1
    dx = max(-widest, min(widest, mover.vx * step.dt * _TICKS_AHEAD * (3 if on_floor else 1)))
    dy = mover.vy * step.dt * _TICKS_AHEAD + (_FARTHEST * 0.75 if mover.falls and mover.vy >= 0 else 0.0)
    dy = 0.0 if on_floor else max(-_FARTHEST, min(_FARTHEST, dy))
    gather(buffers, mover, dx, dy)
    left, top, right, bottom = min(0.0, dx), min(0.0, dy), max(0.0, dx), max(0.0, dy)
    for index in range(mover.obstacles):
        obstacle = buffers.obstacles[index]
        if on_floor and _is_floor(obstacle, mover, buffers.tracks):
            continue
        shape = shape_of(obstacle, mover)
        across, down = max(shape.left, -shape.right) - MARGIN, max(shape.top, -shape.bottom) - MARGIN
        # It can be kept out sideways or vertically: take whichever will stay true for longer.
        if across >= 0 and (down < 0 or across * abs(dy) > down * abs(dx)):
            left, right = (left, min(right, across)) if shape.left > 0 else (max(left, -across), right)
        else:
            top, bottom = (top, min(bottom, down)) if shape.top > 0 else (max(top, -down), bottom)
    clearance.left, clearance.top = mover.x + left, mover.y + top
    clearance.right, clearance.bottom = mover.x + right, mover.y + bottom
    if on_floor:
        (floor_left, floor_right), overhang = _floor_under(buffers, mover), 0.0 if body.feels_ledges else mover.width
        clearance.left = max(clearance.left, floor_left - mover.offset_x - overhang + MARGIN)
        clearance.right = min(clearance.right, floor_right - mover.offset_x - mover.width + overhang - MARGIN)
        if mover.y != mover.ground_top - mover.height - mover.offset_y or not _is_pulled_down(buffers, mover):
            forget_clearance(clearance)
        _keep_speed(clearance, 0.0)
    elif mover.falls:
        _fall_from(clearance, buffers.gravities[row], mover.vy, step.dt)
    clearance.has_floor, clearance.feels_ledges = on_floor, body.feels_ledges


@inlined
def _is_near_moving_solid(buffers: StepBuffers, row: int) -> bool:
    track, position = buffers.tracks[row], buffers.positions[row]
    dx, dy, _ = free_travel(buffers, row, buffers.masks[row], buffers.step[0].dt)
    left, top = position.x + track.offset_x + min(0.0, dx) - MARGIN, position.y + track.offset_y + min(0.0, dy) - MARGIN
    right, bottom = left + track.width + abs(dx) + 2 * MARGIN, top + track.height + abs(dy) + 2 * MARGIN
    return search(buffers.grids, MOVING, left, top, right, bottom, 0) > 0


@inlined
def parts_of(buffers: StepBuffers) -> Parts:
    """A loop that takes these first can keep them in registers."""
    motion = buffers.positions, buffers.velocities, buffers.gravities
    return buffers.clearances, buffers.tracks, motion, buffers.bodies, buffers.footings


@inlined
def move_in_clearance(parts: Parts, row: int, mask: int, dt: float, bodies_wait: bool) -> bool:
    """Moves an entity if it will stay in its clearance, and returns whether it did.

    Standing, falling and falling at full speed share one formula, as a branch between them would be hard to predict.
    It has no `min` or `max`, which a browser turns into such branches.
    """
    clearances, tracks, (positions, velocities, gravities), bodies, footings = parts
    clearance, track, body = clearances[row], tracks[row], bodies[row]
    if mask & BODY and (bodies_wait or body.dropping or body.feels_ledges != clearance.feels_ledges):
        return False
    position, velocity = positions[row], velocities[row]
    across, speed = (velocity.x, velocity.y) if has_own_velocity(mask) else (0.0, 0.0)
    x, y, final = position.x, position.y, speed + clearance.gain
    dx, dy = across * dt, (speed + final) / 2 * dt
    if not clearance.slowest <= final <= clearance.fastest:
        if clearance.has_floor or not mask & GRAVITY:
            return False
        dy, final = fall(gravities[row], speed, dt)
        _fall_from(clearance, gravities[row], final, dt)
    if not (_holds(clearance, x, y) and _holds(clearance, x + dx, y + dy)):
        return False
    if mask & (BODY | EDGES) == EDGES:
        footings[row].on_ground, footings[row].wall = False, 0
    track.x0, track.y0, track.x1, track.y1 = x, y, x + dx, y + dy
    position.x, position.y, velocity.y = x + dx, y + dy, final
    track.first_waypoint, track.waypoints, track.status = RESTING, clearance.has_floor, clearance.status
    return True


@inlined
def move_among_moving_solids(buffers: StepBuffers, row: int) -> bool:
    """The same for a body that has waited for the solids to move, if none came near it."""
    mask = buffers.masks[row]
    if not mask & BODY or buffers.clearances[row].left == NEVER or _is_near_moving_solid(buffers, row):
        return False
    return move_in_clearance(parts_of(buffers), row, mask, buffers.step[0].dt, False)
