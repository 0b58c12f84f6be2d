"""Turns a moving solid's track into obstacles: one for a straight line, or one for each segment."""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.components import BOUNCES, BOX, CIRCLE, GRAVITY
from tumble.physics.free_fall import fall
from tumble.physics.geometry import FLUSH
from tumble.physics.obstacles import place
from tumble.physics.records import IS_BODY, IS_WAITING, IS_YIELDING, Record, StepBuffers
from tumble.physics.tracks import Segment, segment_of

_BRIEF = 1e-9
"""A segment shorter than this share of a tick is skipped, as its velocity would be mostly rounding."""


@helper
def _add(
    obstacles: Records, count: int, mover: Record, track: Record, row: int, segment: Segment, is_body: bool
) -> int:
    """Adds an obstacle for the segment, if it enters the mover's region and the buffer is not full."""
    start, end, x, y, dx, dy = segment
    across, down = dx * (end - start), dy * (end - start)
    if (
        x + min(0.0, across) > mover.right
        or y + min(0.0, down) > mover.bottom
        or x + max(0.0, across) + track.width < mover.region_left
        or y + max(0.0, down) + track.height < mover.top
        or count == len(obstacles)
    ):
        return count
    obstacle, left, top = obstacles[count], x - dx * start, y - dy * start
    place(obstacle, (left, top, left + track.width, top + track.height), row, track.form)
    obstacle.dx, obstacle.dy, obstacle.start, obstacle.end = dx, dy, start, end
    obstacle.partial, obstacle.is_body = start > 0 or end < 1, is_body
    if is_body and track.form != CIRCLE:
        # A slope moves as the box around it, so it would find another body in its empty half to be inside it.
        obstacle.form = BOX
    return count + 1


@inlined
def _follows_turns(buffers: StepBuffers, mover: Record, track: Record) -> bool:
    """Whether the solid turned within the tick, and the mover has to meet it where it really was."""
    turned = False
    for index in range(track.first_waypoint, track.first_waypoint + track.waypoints):
        turned |= 0 < buffers.waypoints[index].time < 1
    if not turned or mover.bounces:
        return turned
    # A rider is carried by the whole of the travel at once.
    feet = buffers.positions[mover.row].y + mover.offset_y + mover.height
    return not (track.status & IS_BODY or (mover.falls and feet <= track.y0 + track.offset_y + FLUSH))


@inlined
def _expected_travel(buffers: StepBuffers, mover: Record, row: int) -> tuple[float, float, float]:
    """The travel of a solid body that has yet to move, and until when. Two that slide see each other as still."""
    plan, velocity, dt = buffers.plans[row], buffers.velocities[row], buffers.step[0].dt
    if buffers.tracks[row].status & IS_YIELDING:
        return plan.ux, plan.uy, plan.until
    if not mover.bounces and buffers.bodies[row].response != BOUNCES:
        return 0.0, 0.0, 0.0
    drop = fall(buffers.gravities[row], velocity.y, dt)[0] if buffers.masks[row] & GRAVITY else velocity.y * dt
    return velocity.x * dt, drop, 1.0


@helper
def add_moving(buffers: StepBuffers, mover: Record, row: int, is_body: bool, count: int) -> int:
    """Adds a moving solid's obstacles. Returns the new count, which is the buffer's length if they do not fit."""
    track, obstacles = buffers.tracks[row], buffers.obstacles
    x, y = track.x1 + track.offset_x, track.y1 + track.offset_y
    if is_body and mover.conservative:
        return _add(obstacles, count, mover, track, row, (0.0, 1.0, x, y, 0.0, 0.0), is_body)
    if track.status & IS_WAITING:
        count = _add(obstacles, count, mover, track, row, (0.0, 1.0, x, y, 0.0, 0.0), is_body)
        dx, dy, until = _expected_travel(buffers, mover, row) if is_body else (0.0, 0.0, 0.0)
        if until > mover.time and (dx != 0 or dy != 0):
            first, count = count, _add(obstacles, count, mover, track, row, (0.0, until, x, y, dx, dy), is_body)
            if count > first:
                obstacles[first].planned = True
                obstacles[first].pushes = buffers.plans[row].pushes and track.status & IS_YIELDING != 0
        return count
    last = int(track.waypoints) if _follows_turns(buffers, mover, track) else 0
    mover.follows_turns |= last > 0
    for index in range(last + 1):
        segment = segment_of(track, buffers.waypoints, index, last)
        if segment[1] - segment[0] > _BRIEF:
            count = _add(obstacles, count, mover, track, row, segment, is_body)
        elif is_body and index == last:
            # It was put on the ground as the tick ended, and the mover must end clear of it there.
            count = _add(obstacles, count, mover, track, row, (1.0, 1.0, x, y, 0.0, 0.0), is_body)
    return count
