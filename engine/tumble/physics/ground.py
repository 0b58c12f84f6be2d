"""Contact with the ground and ceilings: riding platforms, following slopes, ledges and corner correction."""

from tumble.core.store import Records
from tumble.kernels import helper
from tumble.physics.components import BOX
from tumble.physics.geometry import FLUSH, NEVER, SKIN, WALKABLE, separation
from tumble.physics.nearby import probe, shape_of
from tumble.physics.records import Record, StepBuffers
from tumble.physics.response import snap_flush, stand

_STEEPEST = 1.75
"""The most that walkable ground drops for each pixel across."""


@helper
def ride(obstacles: Records, mover: Record) -> None:
    """Adds the travel of the moving solid under it. Of several: the one rising most, then the most overlapped."""
    carry_x, carry_y, most_underfoot = 0.0, NEVER, 0.0
    for index in range(mover.obstacles):
        obstacle = obstacles[index]
        if (
            (obstacle.dx == 0 and obstacle.dy == 0)
            or obstacle.ignored
            or obstacle.partial
            or (obstacle.planned and not obstacle.pushes)
        ):
            continue
        shape = shape_of(obstacle, mover)
        gap, _, ny, _ = separation(shape, 0.0, 0.0)
        underfoot = min(-shape.left, shape.right)
        if abs(gap) > FLUSH or ny > WALKABLE or underfoot <= SKIN:
            continue
        if obstacle.dy < carry_y - SKIN or (obstacle.dy <= carry_y + SKIN and underfoot > most_underfoot):
            carry_x, carry_y, most_underfoot = obstacle.dx, obstacle.dy, underfoot
            mover.driven |= not obstacle.is_body or obstacle.pushes
    if carry_y != NEVER:
        mover.ux, mover.uy = mover.ux + carry_x, mover.uy + carry_y


@helper
def _ground_below(buffers: StepBuffers, mover: Record, across: float, on_slope: bool) -> float:
    """How far down the ground is, or NEVER. Ground that is not flush counts only on or onto a slope."""
    reach = across * _STEEPEST + 2 * FLUSH
    drop = probe(buffers, mover, 0.0, reach) * reach
    if drop == NEVER or mover.ny > WALKABLE or (drop > FLUSH and not on_slope and mover.nx == 0):
        return NEVER
    return drop


@helper
def snap_to_ground(buffers: StepBuffers, mover: Record, across: float, on_slope: bool) -> bool:
    """Puts a body that has moved this far across back on the ground, and returns whether there was any."""
    drop = _ground_below(buffers, mover, across, on_slope)
    if drop == NEVER:
        return False
    mover.y += drop
    snap_flush(mover, buffers.obstacles[mover.hit])
    return True


@helper
def land_at_peak(buffers: StepBuffers, mover: Record, peak: float) -> bool:
    """Lands a body on a one-way solid that it was above only between two ticks, and returns whether there was one."""
    y, rise = mover.y, max(0.0, mover.y - peak) + FLUSH
    rise *= min(1.0, probe(buffers, mover, 0.0, -rise))
    mover.y = y - rise
    drop = probe(buffers, mover, 0.0, rise) * rise
    if not drop < rise - SKIN or not buffers.obstacles[mover.hit].one_way:
        mover.y = y
        return False
    mover.y, mover.vy = mover.y + drop, 0.0
    snap_flush(mover, buffers.obstacles[mover.hit])
    stand(mover, buffers.obstacles[mover.hit])
    return True


@helper
def at_ledge(buffers: StepBuffers, mover: Record, on_slope: bool) -> bool:
    """Whether there is nothing under its leading bottom corner."""
    offset_x, width, radius = mover.offset_x, mover.width, mover.radius
    toe = min(width, 0.001)
    mover.offset_x, mover.width, mover.radius = offset_x + (width - toe if mover.vx > 0 else 0.0), toe, 0.0
    mover.inside = False
    drop = _ground_below(buffers, mover, width, on_slope)
    mover.offset_x, mover.width, mover.radius = offset_x, width, radius
    return drop == NEVER and not mover.inside


@helper
def nudge_past_corner(buffers: StepBuffers, mover: Record, allowance: float) -> bool:
    """Moves a body aside from a corner that it has only just clipped, and returns whether it did."""
    obstacle, x, y, ahead_x, ahead_y = buffers.obstacles[mover.hit], mover.x, mover.y, -mover.nx, -mover.ny
    shape, dx, dy = shape_of(obstacle, mover), 0.0, 0.0
    if ahead_x == 0:
        dx = shape.left if -shape.left < shape.right else shape.right
    else:
        dy = shape.top if -shape.top < shape.bottom else shape.bottom
    if obstacle.form != BOX or not SKIN < abs(dx + dy) <= allowance or dx * mover.ux < 0:
        return False
    if probe(buffers, mover, dx, dy) >= 1 - SKIN:
        mover.x, mover.y = x + dx, y + dy
        if probe(buffers, mover, ahead_x, ahead_y) == NEVER:
            return True
    mover.x, mover.y = x, y
    return False
