"""Gets a body out of the solids that it starts a tick in."""

import math

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.bounds import usual_bounds
from tumble.physics.geometry import NEVER, SKIN, SLACK, separation
from tumble.physics.nearby import first_hit, gather, probe, shape_of
from tumble.physics.records import IS_MOVING, Record, StepBuffers

_SHORTEST = 4
_THROUGH_SOLID = 1e6
"""What a way out through another solid costs, on top of its length: twice, if it leads out of the level."""
_MOST_STEPS, _MOST_PUSHES = 2000, 8


@inlined
def _is_inside(obstacle: Record, gap: float) -> bool:
    """Whether a body at this distance from the obstacle, as the tick starts, has to get out of it."""
    elsewhere = obstacle.planned or (obstacle.partial and obstacle.start > 0)
    return not (obstacle.one_way or elsewhere or gap >= -(SLACK if obstacle.is_body else SKIN))


@helper
def _push(obstacles: Records, mover: Record, way: int) -> tuple[float, float]:
    """The move that clears the deepest obstacle: left, up, right or down, or for _SHORTEST, the way it faces."""
    deepest = push_x = push_y = 0.0
    for index in range(mover.obstacles):
        obstacle = obstacles[index]
        shape = shape_of(obstacle, mover)
        gap, nx, ny, _ = separation(shape, 0.0, 0.0)
        if obstacle.ignored or not _is_inside(obstacle, gap):
            continue
        if way != _SHORTEST:
            gap = (shape.left, shape.top, -shape.right, -shape.bottom)[way]
            nx, ny = (-1.0, 0.0, 1.0, 0.0)[way], (0.0, -1.0, 0.0, 1.0)[way]
        if gap < deepest:
            deepest, push_x, push_y = gap, -gap * nx, -gap * ny
    return push_x, push_y


@helper
def _clear_share(buffers: StepBuffers, mover: Record, dx: float, dy: float, past_bodies: bool) -> float:
    """The share of a move that it can make, or NEVER for all of it."""
    gather(buffers, mover, dx, dy)
    if past_bodies:
        mover.left = NEVER
        for index in range(mover.obstacles):
            buffers.obstacles[index].ignored |= buffers.obstacles[index].is_body
    return first_hit(buffers.obstacles, mover, dx, dy, 1.0, 0.0)


@inlined
def _is_in_level(buffers: StepBuffers, mover: Record, x: float, y: float) -> bool:
    left, top, right, bottom = usual_bounds(buffers.step[0], buffers.masks[mover.row])
    x, y = x + mover.offset_x + mover.width / 2, y + mover.offset_y + mover.height / 2
    return bool(left <= x <= right and top <= y <= bottom)


@helper
def depenetrate(buffers: StepBuffers, mover: Record, squeezed: bool) -> bool:
    """Moves the body to the nearest clear place, or marks it crushed. Returns False if there is no way out.

    It leaves through another solid only if it is in a fixed one and there is no other way, as in the middle of a wall
    of tiles. One that a moving solid has squeezed stays in that while it moves. A solid body that is in another, or in
    a fixed solid, may pass any number of solid bodies, so that a heap spreads out.
    """
    start_x, start_y, may_cross_solid, crowded = mover.x, mover.y, False, False
    for index in range(mover.obstacles):
        obstacle = buffers.obstacles[index]
        gap = separation(shape_of(obstacle, mover), 0.0, 0.0)[0]
        if obstacle.edge or not _is_inside(obstacle, gap) or (mover.is_solid and gap >= -SLACK):
            continue
        crowded |= obstacle.is_body
        may_cross_solid |= not squeezed and not buffers.tracks[obstacle.row].status & IS_MOVING
        if squeezed and not obstacle.is_body and (obstacle.dx != 0 or obstacle.dy != 0):
            buffers.ignored[obstacle.row] = buffers.step[0].stamp
            obstacle.ignored = mover.crushed = True
    crowded |= mover.is_solid and may_cross_solid
    cheapest, best_x, best_y = NEVER if may_cross_solid else _THROUGH_SOLID, start_x, start_y
    in_level = _is_in_level(buffers, mover, start_x, start_y)
    for way in (_SHORTEST, 1, 0, 2, 3):
        mover.x, mover.y = start_x, start_y
        for pushes in range(_MOST_PUSHES if way == _SHORTEST else _MOST_STEPS):
            probe(buffers, mover, 0.0, 0.0)
            push_x, push_y = _push(buffers.obstacles, mover, way)
            dx, dy = mover.x - start_x, mover.y - start_y
            distance = math.sqrt(dx * dx + dy * dy)
            cost = distance + (_THROUGH_SOLID if pushes > 1 and way != _SHORTEST and not crowded else 0.0)
            if cost >= cheapest - SKIN or abs(push_x) + abs(push_y) > 1e14:
                break
            if push_x == 0 and push_y == 0:
                x, y, mover.x, mover.y = mover.x, mover.y, start_x, start_y
                if distance > 0 and _clear_share(buffers, mover, dx, dy, crowded) * distance < distance - SKIN:
                    cost = distance + _THROUGH_SOLID
                if cost >= _THROUGH_SOLID and in_level and not _is_in_level(buffers, mover, x, y):
                    cost += _THROUGH_SOLID
                if cost < cheapest - SKIN:
                    cheapest, best_x, best_y = cost, x, y
                break
            mover.x, mover.y = mover.x + push_x, mover.y + push_y
    mover.x, mover.y = best_x, best_y
    mover.crushed |= cheapest == _THROUGH_SOLID
    return cheapest != NEVER
