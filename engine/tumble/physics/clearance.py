"""Caches how far each entity can move freely, so that most ticks need no search.

A clearance is the range of positions in which it can hit nothing fixed, apart from a flat floor that runs the whole
width of the range. A body that stays in its clearance ends exactly where a full sweep would put it.
"""

import numpy as np

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.bounds import bounds_of, is_open, sides_of
from tumble.physics.components import BODY, BOX, CLAMP, EDGES, GRAVITY
from tumble.physics.free_fall import fall, has_own_velocity
from tumble.physics.geometry import NEVER, SKIN, STILL
from tumble.physics.nearby import LONG_MOVE, MARGIN, gather, shape_of
from tumble.physics.records import IS_MOVING, LIMIT, Record, StepBuffers

_TICKS_AHEAD = 48
_FARTHEST = 192.0
_SAFE = LIMIT / 8
"""No clearance reaches past this, so a move that stays in one needs no other check that it is finite."""
_NONE = np.uint8(0)
"""What a side does where there are no `edges`."""


@inlined
def forget_clearance(clearance: Record) -> None:
    """A kernel that changes a body's `dropping` or `feels_ledges` must call this."""
    clearance.left = NEVER


@inlined
def _keep_speed(clearance: Record, speed: float) -> None:
    clearance.gain, clearance.slowest, clearance.fastest = 0.0, speed, speed


@inlined
def forget_speeds(clearance: Record) -> None:
    """Has its next move made by `move_in_clearance`, which also clears the footing of one that is no body."""
    clearance.slowest = NEVER


@inlined
def plan_speeds(buffers: StepBuffers, row: int, mask: int) -> None:
    """For an entity with no floor under it."""
    clearance, gravity, speed = buffers.clearances[row], buffers.gravities[row], buffers.velocities[row].y
    if not (mask & GRAVITY and has_own_velocity(mask)):
        # Adding -0.0 changes no number, not even a zero's sign.
        clearance.gain, clearance.slowest, clearance.fastest = -0.0, -NEVER, NEVER
    elif gravity.speed > 0:
        _keep_speed(clearance, gravity.speed)
    elif speed == gravity.max_speed and gravity.pull >= 0:
        _keep_speed(clearance, speed)
    else:
        clearance.gain, clearance.slowest = gravity.pull * buffers.step[0].dt, -NEVER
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
    forget_speeds(clearance)
    clearance.has_floor = False
    if mask & EDGES and is_open(edges):
        step.had_open_edges = 1
        # The spare pixel allows for rounding.
        step.inner_left = max(step.inner_left, left - track.width + 1)
        step.inner_top = max(step.inner_top, top - track.height + 1)
        step.inner_right, step.inner_bottom = min(step.inner_right, right - 1), min(step.inner_bottom, bottom - 1)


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


@inlined
def _reach(mover: Record, dt: float, on_floor: bool) -> tuple[float, float]:
    """How far ahead it looks."""
    seconds = _TICKS_AHEAD * dt
    if on_floor:
        return max(-_FARTHEST, min(_FARTHEST, 3 * seconds * mover.vx)), 0.0
    if abs(mover.vy) * seconds > _FARTHEST:
        seconds = _FARTHEST / abs(mover.vy)
    # A search that is long both ways would only follow the diagonal, so in the air it is kept narrow.
    dx = max(1 - LONG_MOVE, min(LONG_MOVE - 1, mover.vx * seconds))
    return dx, _FARTHEST if mover.falls and mover.vy >= 0 else mover.vy * seconds


@helper
def measure_clearance(buffers: StepBuffers, mover: Record, on_floor: bool) -> None:
    """Works out the clearance of a body that has just moved, from what lies ahead of it."""
    row, step = mover.row, buffers.step[0]
    clearance, body = buffers.clearances[row], buffers.bodies[row]
    dx, dy = _reach(mover, step.dt, on_floor)
    gather(buffers, mover, dx, dy)
    left, top, right, bottom = min(0.0, dx), min(0.0, dy), max(0.0, dx), max(0.0, dy)
    pull = buffers.gravities[row].pull if mover.falls and dy > 0 else 0.0
    per_pixel = 1 / (abs(mover.vx) + STILL)
    for index in range(mover.obstacles):
        obstacle = buffers.obstacles[index]
        if on_floor and _is_floor(obstacle, mover, buffers.tracks):
            continue
        shape = shape_of(obstacle, mover)
        across, down = max(shape.left, -shape.right) - MARGIN, max(shape.top, -shape.bottom) - MARGIN
        # It can be kept out sideways or vertically: take whichever will stay true for longer.
        seconds = across * per_pixel
        if across >= 0 and seconds * (abs(mover.vy) + pull / 2 * seconds) > down:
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
    else:
        plan_speeds(buffers, row, buffers.masks[row])
    clearance.has_floor = on_floor
