"""Moves an entity within its clearance, with no search."""

from tumble.core.store import Records
from tumble.kernels import inlined
from tumble.kernels.intrinsics import Pair, get_pair, set_pair, within
from tumble.physics.clearance import plan_speeds
from tumble.physics.components import BODY, EDGES
from tumble.physics.free_fall import free_travel, has_own_velocity
from tumble.physics.geometry import NEVER
from tumble.physics.grid import MOVING, search
from tumble.physics.nearby import MARGIN
from tumble.physics.records import RESTING, StepBuffers

Parts = tuple[Records, Records, Records, Records]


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
    return buffers.clearances, buffers.tracks, buffers.positions, buffers.velocities


@inlined
def _move_by(parts: Parts, row: int, dx: float, dy: float, final: float) -> bool:
    """Makes the move, ending at this downward speed, if all of it is in the clearance."""
    clearance, track, position, velocity = parts[0][row], parts[1][row], parts[2][row], parts[3][row]
    start = get_pair(position, "x")
    end = start + Pair(dx, dy)
    if not within((start, end), get_pair(clearance, "left"), get_pair(clearance, "right")):
        return False
    set_pair(track, "x0", start)
    set_pair(track, "x1", end)
    set_pair(position, "x", end)
    velocity.y = final
    track.first_waypoint, track.waypoints, track.status = RESTING, clearance.has_floor, clearance.status
    return True


@inlined
def keep_going(parts: Parts, row: int, mask: int, dt: float) -> bool:
    """Moves an entity if it will stay in its clearance, and in its range of speeds. Returns whether it did.

    Standing, falling and falling at full speed share one formula, as a branch between them would be hard to predict.
    It has no `min` or `max`, which a browser turns into such branches.
    """
    clearance, velocity = parts[0][row], parts[3][row]
    across, speed = (velocity.x, velocity.y) if has_own_velocity(mask) else (0.0, 0.0)
    final = speed + clearance.gain
    if not clearance.slowest <= final <= clearance.fastest:
        return False
    return _move_by(parts, row, across * dt, (speed + final) * (dt / 2), final)


@inlined
def move_in_clearance(buffers: StepBuffers, row: int, mask: int) -> bool:
    """Moves an entity, at whatever speed, if it will stay in its clearance. Returns whether it did."""
    clearance, dt = buffers.clearances[row], buffers.step[0].dt
    if clearance.has_floor:
        return keep_going(parts_of(buffers), row, mask, dt)
    dx, dy, final = free_travel(buffers, row, mask, dt)
    if not _move_by(parts_of(buffers), row, dx, dy, final):
        return False
    plan_speeds(buffers, row, mask)
    if mask & (BODY | EDGES) == EDGES:
        buffers.footings[row].on_ground, buffers.footings[row].wall = False, 0
    return True


@inlined
def move_among_moving_solids(buffers: StepBuffers, row: int) -> bool:
    """As `move_in_clearance`, for a body that has waited for the solids to move, if none came near it."""
    mask = buffers.masks[row]
    if not mask & BODY or buffers.clearances[row].left == NEVER or _is_near_moving_solid(buffers, row):
        return False
    return move_in_clearance(buffers, row, mask)
