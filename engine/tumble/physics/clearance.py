"""Caches how far each entity can move freely, so that most ticks need no search.

A clearance is the range of positions in which it can hit nothing fixed, apart from a flat floor that runs the whole
width of the range. A body that stays in its clearance ends exactly where a full sweep would put it.
"""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.bounds import bounds_of, sides_of
from tumble.physics.components import BOX, CLAMP, EDGES, WRAP
from tumble.physics.free_fall import fall
from tumble.physics.geometry import NEVER, SKIN, STILL
from tumble.physics.grid import MOVING, search
from tumble.physics.nearby import LONG_MOVE, MARGIN, probe, shape_of
from tumble.physics.records import IS_MOVING, IS_WAITING, Record, StepBuffers

_TICKS_AHEAD = 20
_FARTHEST = 192.0


@helper
def reset_clearance(clearance: Record, edges: Record, step: Record, track: Record, mask: int) -> None:
    """Sets the clearance to the entity's edges, on the sides where they are walls."""
    left, top, right, bottom = bounds_of(edges, step, mask)
    on_left, on_top, on_right, on_bottom = sides_of(edges)
    clearance.left = left - track.offset_x + 2 * SKIN if 0 < on_left <= CLAMP else -NEVER
    clearance.top = top - track.offset_y + 2 * SKIN if 0 < on_top <= CLAMP else -NEVER
    clearance.right = right - track.offset_x - track.width - 2 * SKIN if 0 < on_right <= CLAMP else NEVER
    clearance.bottom = bottom - track.offset_y - track.height - 2 * SKIN if 0 < on_bottom <= CLAMP else NEVER
    clearance.fixed_version = -1
    clearance.has_open_edge = mask & EDGES != 0 and max(on_left, on_top, on_right, on_bottom) >= WRAP


@inlined
def stays_in(clearance: Record, x: float, y: float, dx: float, dy: float) -> bool:
    across = (min(x, x + dx) >= clearance.left) & (max(x, x + dx) <= clearance.right)
    return bool(across & (min(y, y + dy) >= clearance.top) & (max(y, y + dy) <= clearance.bottom))


@inlined
def _is_fixed(obstacle: Record, tracks: Records) -> bool:
    return bool(obstacle.edge or not tracks[obstacle.row].status & IS_MOVING)


@helper
def measure_clearance(buffers: StepBuffers, mover: Record, on_floor: bool) -> None:
    """Works out the clearance of a body that has just moved, from what lies ahead of it."""
    row, step, obstacles = mover.row, buffers.step[0], buffers.obstacles
    clearance, body, floor = buffers.clearances[row], buffers.bodies[row], mover.ground_top
    # A search that is long both ways would only follow the diagonal, so in the air it is kept narrow.
    widest = _FARTHEST if on_floor else LONG_MOVE - 1
    dx = max(-widest, min(widest, mover.vx * step.dt * _TICKS_AHEAD * (3 if on_floor else 1)))
    dy = mover.vy * step.dt * _TICKS_AHEAD + (_FARTHEST / 4 if mover.falls else 0.0)
    dy = 0.0 if on_floor else max(-_FARTHEST, min(_FARTHEST, dy))
    probe(buffers, mover, dx, dy)
    left, top, right, bottom = min(0.0, dx), min(0.0, dy), max(0.0, dx), max(0.0, dy)
    floor_left, floor_right, feet = NEVER, -NEVER, mover.x + mover.offset_x
    # Twice, because the tiles of a floor come in no particular order.
    for _ in range(2 if on_floor else 1):
        for index in range(mover.obstacles):
            obstacle = obstacles[index]
            if on_floor and obstacle.top == floor and obstacle.form == BOX and _is_fixed(obstacle, buffers.tracks):
                first = floor_left == NEVER and obstacle.left < feet + mover.width and obstacle.right > feet
                if first or (obstacle.left <= floor_right and obstacle.right >= floor_left):
                    floor_left, floor_right = min(floor_left, obstacle.left), max(floor_right, obstacle.right)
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
        overhang = 0.0 if body.feels_ledges else mover.width
        clearance.left = max(clearance.left, floor_left - mover.offset_x - overhang + MARGIN)
        clearance.right = min(clearance.right, floor_right - mover.offset_x - mover.width + overhang - MARGIN)
        if mover.y != floor - mover.height - mover.offset_y:
            clearance.left = NEVER
    clearance.fixed_version = -1 if mover.dropping else step.fixed_version
    clearance.has_floor, clearance.feels_ledges = on_floor, body.feels_ledges


@inlined
def move_in_clearance(buffers: StepBuffers, row: int, falls: bool) -> bool:
    """Moves a body if it will stay in its clearance, and returns whether it did."""
    step, clearance, body, track = buffers.step[0], buffers.clearances[row], buffers.bodies[row], buffers.tracks[row]
    position, velocity, footing = buffers.positions[row], buffers.velocities[row], buffers.footings[row]
    x, y, dx, dy, final = position.x, position.y, velocity.x * step.dt, velocity.y * step.dt, velocity.y
    if falls:
        dy, final = fall(buffers.gravities[row], velocity.y, step.dt)
    ahead = dy
    if clearance.has_floor:
        if (
            not (dy > STILL and velocity.y >= 0 and final >= 0)
            or body.dropping
            or body.feels_ledges != clearance.feels_ledges
        ):
            return False
        dy = final = 0.0
    elif footing.on_ground:
        return False
    if clearance.fixed_version != step.fixed_version or not stays_in(clearance, x, y, dx, dy):
        return False
    if step.moving:
        left, top = x + track.offset_x + min(0.0, dx) - MARGIN, y + track.offset_y + min(0.0, ahead) - MARGIN
        right, bottom = left + track.width + abs(dx) + 2 * MARGIN, top + track.height + abs(ahead) + 2 * MARGIN
        if search(buffers.grids, MOVING, left, top, right, bottom, 0):
            return False
    waypoint = buffers.waypoints[step.waypoints]
    waypoint.time, waypoint.x, waypoint.y, waypoint.nx, waypoint.ny = 0.0, x, y, 0.0, -1.0
    track.first_waypoint, track.waypoints, track.status = step.waypoints, clearance.has_floor, track.status ^ IS_WAITING
    step.waypoints += clearance.has_floor
    position.x, position.y, velocity.y, track.x1, track.y1 = x + dx, y + dy, final, x + dx, y + dy
    footing.on_ground, footing.on_slope, footing.at_ledge = clearance.has_floor, False, False
    footing.crushed, footing.wall = False, 0
    return True
