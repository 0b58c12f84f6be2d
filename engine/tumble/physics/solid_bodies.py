"""Collisions between solid bodies, which exchange speed and never overlap.

They move one at a time, and none enters the place of one that has yet to move, so each can always stay where it is.
Each first tries a move against the others as they travel. If that would leave it squeezed or overlapping, the try is
undone, and it makes a conservative move, against the others as they now stand.
"""

import math

from tumble.kernels import helper, inlined
from tumble.physics.components import BOUNCES, GRAVITY
from tumble.physics.geometry import FLUSH, NEVER, STILL, WALKABLE, separation, sweep
from tumble.physics.nearby import gather, shape_of
from tumble.physics.records import IS_WAITING, Record, StepBuffers
from tumble.physics.response import at_speed, clip_travel, roll, speed_at_hit, start_segment

_ROUNDING = 1e-11
"""The share of a sum of energies that may be rounding."""


@inlined
def _coming_lift(buffers: StepBuffers, mover: Record) -> float:
    """The y travel, 0 or less, that a platform rising under it will give it by the end of the tick."""
    lift, rest = 0.0, 1 - mover.time
    for index in range(mover.obstacles):
        obstacle = buffers.obstacles[index]
        if obstacle.dy < 0 and (obstacle.pushes or not obstacle.is_body) and not (obstacle.ignored or obstacle.partial):
            impact = sweep(shape_of(obstacle, mover), -obstacle.dx, -obstacle.dy)
            if impact.overlap_time >= 0 and impact.time < rest and impact.ny <= WALKABLE:
                lift = min(lift, obstacle.dy * (rest - impact.time))
    return lift


@helper
def publish_plan(buffers: StepBuffers, mover: Record, waits_for: int) -> None:
    """Records the mover's intended travel, for the solid body that it is about to yield to."""
    plan, track, rest = buffers.plans[mover.row], buffers.tracks[mover.row], 1 - mover.time
    if 0 < plan.until < 1:
        return
    bounces = buffers.bodies[waits_for].response == BOUNCES
    beneath = mover.falls and mover.ny >= -WALKABLE and buffers.masks[waits_for] & GRAVITY != 0
    if mover.bounces:
        plan.pushes = mover.pusher >= 0
    else:
        plan.pushes = beneath and (mover.driven or (buffers.footings[waits_for].on_ground and not bounces))
    plan.ux, plan.uy = mover.x + mover.ux * rest - track.x0, mover.y + mover.uy * rest - track.y0
    lift = _coming_lift(buffers, mover) if beneath else 0.0
    if lift < 0:
        rise = mover.y + lift - track.y0
        plan.uy, plan.pushes = min(plan.uy, rise) if plan.pushes else rise, True
    plan.until = 1.0 if plan.pushes or (mover.time == 0 and (bounces or mover.bounces)) else 0.0
    mover.overtaken &= not plan.pushes


@helper
def undo_impulses(buffers: StepBuffers, mover: Record) -> None:
    for index in range(mover.impulses - 1, -1, -1):
        impulse = buffers.impulses[index]
        velocity = buffers.velocities[impulse.row]
        velocity.x, velocity.y, buffers.plans[impulse.row].until = impulse.vx, impulse.vy, impulse.until
    mover.impulses = 0


@inlined
def _off_slider(ball: float, slider: float, bounciness: float) -> tuple[float, float]:
    """The speeds of a bouncing and a sliding body after a hit, along the normal. The slider loses what it gives."""
    ball = max(ball, -ball * bounciness)
    return max(ball, slider), min(ball, slider)


@helper
def _exchange(buffers: StepBuffers, mover: Record, obstacle: Record, vx: float, vy: float) -> tuple[float, float]:
    """Sets the other body's velocity after a hit at (vx, vy), and returns the mover's. At least one bounces."""
    body, other, velocity = buffers.bodies[mover.row], buffers.bodies[obstacle.row], buffers.velocities[obstacle.row]
    plan, impulse, nx, ny = buffers.plans[obstacle.row], buffers.impulses[mover.impulses], mover.nx, mover.ny
    impulse.row, impulse.vx, impulse.vy, impulse.until = obstacle.row, velocity.x, velocity.y, plan.until
    mover.impulses += 1
    if buffers.tracks[obstacle.row].status & IS_WAITING:
        # It will come as far as this along its plan, and go on from there at its new velocity.
        # A sliding one does not rise any farther, since the speed that it would rise by is being given away.
        rises = other.response != BOUNCES and plan.uy < 0 and buffers.masks[obstacle.row] & GRAVITY != 0
        plan.until, mover.left = mover.time if obstacle.planned and not rises else 0.0, NEVER
    mine, its = vx * nx + vy * ny, velocity.x * nx + velocity.y * ny
    if mine >= its:
        return vx, vy
    if other.response != BOUNCES:
        my_new, its_new = _off_slider(mine, its, body.bounciness)
    elif not mover.bounces:
        its_new, my_new = _off_slider(-its, -mine, other.bounciness)
        its_new, my_new = -its_new, -my_new
    else:
        change = (its - mine) * (1 + min(body.bounciness, other.bounciness)) / 2
        my_new, its_new = mine + change, its - change
    velocity.x, velocity.y = velocity.x + (its_new - its) * nx, velocity.y + (its_new - its) * ny
    if other.response == BOUNCES:
        velocity.x, velocity.y = at_speed(velocity.x, velocity.y, other.speed)
    return vx + (my_new - mine) * nx, vy + (my_new - mine) * ny


@helper
def _conserve_energy(mover: Record, gravity: Record, vx: float, vy: float) -> tuple[float, float]:
    """The velocity, corrected to match its energy at this height, since other bodies can hold back its fall."""
    if not mover.falls or gravity.speed > 0 or mover.driven:
        return vx, vy
    fallen = 2 * gravity.pull * (mover.y - mover.start_y)
    squared, doubt = mover.energy + fallen, _ROUNDING * (abs(mover.energy) + abs(gravity.pull * mover.y))
    mover.lacks_energy = squared < -doubt
    excess = vx * vx + vy * vy - squared
    if excess <= doubt and (excess >= -doubt or not mover.elastic or gravity.max_speed > 0):
        return vx, vy
    if squared >= vx * vx:
        return vx, math.copysign(math.sqrt(squared - vx * vx), vy)
    return math.copysign(math.sqrt(max(0.0, squared)), vx), 0.0


@helper
def bounce_off_body(buffers: StepBuffers, mover: Record, obstacle: Record) -> None:
    body, gravity, dt = buffers.bodies[mover.row], buffers.gravities[mover.row], buffers.step[0].dt
    before_x, before_y = _conserve_energy(mover, gravity, mover.vx, speed_at_hit(mover, gravity, dt))
    vx, vy = _exchange(buffers, mover, obstacle, before_x, before_y)
    vx, vy = at_speed(vx, vy, body.speed)
    mover.energy += vx * vx + vy * vy - before_x * before_x - before_y * before_y
    mover.elastic &= body.bounciness == 1
    mover.refused |= mover.lacks_energy
    start_segment(mover, gravity, vx, vy, dt)
    if not obstacle.planned and (mover.ux - obstacle.dx) * mover.nx + (mover.uy - obstacle.dy) * mover.ny < -STILL / 2:
        if mover.falls and not gravity.speed > 0 and vx * mover.nx + vy * mover.ny >= 0:
            roll(mover, obstacle, vx, vy, body.bounciness)
        else:
            clip_travel(mover, obstacle.dx, obstacle.dy)


@helper
def strike_ball(buffers: StepBuffers, mover: Record, obstacle: Record) -> None:
    """Handles a sliding mover that has hit a solid body which bounces."""
    # Its `vy` is for the end of the tick. Passing that on would let a resting body shake the ball for ever.
    before, dt = min(mover.vy, max(0.0, buffers.velocities[mover.row].y)), buffers.step[0].dt
    vx, vy = _exchange(buffers, mover, obstacle, mover.vx, before)
    mover.ux, mover.uy = mover.ux + (vx - mover.vx) * dt, mover.uy + (vy - before) * dt
    kept = mover.vy * mover.vy - before * before
    mover.vx, mover.vy = vx, min(vy + mover.vy - before, math.sqrt(vy * vy + kept))


@helper
def accept_move(buffers: StepBuffers, mover: Record) -> bool:
    """Corrects a solid body's final velocity. Returns whether it had the energy for its move, and overlaps no other."""
    if mover.bounces:
        mover.vx, mover.vy = _conserve_energy(mover, buffers.gravities[mover.row], mover.vx, mover.vy)
    elif mover.elastic and 0 < buffers.plans[mover.row].until < 1:
        # A ball hit this sliding body in flight, so it fell for only part of the tick at its new speed.
        mover.elastic = False
        mover.vx, mover.vy = _conserve_energy(mover, buffers.gravities[mover.row], mover.vx, mover.vy)
        mover.lacks_energy = False
    # A drift too slow to count as an approach would in time take it into its neighbours.
    least = STILL / buffers.step[0].dt
    mover.vx, mover.vy = 0.0 if abs(mover.vx) < least else mover.vx, 0.0 if abs(mover.vy) < least else mover.vy
    if mover.refused or mover.lacks_energy:
        return False
    if mover.conservative:
        return True
    gather(buffers, mover, 0.0, 0.0)
    for index in range(mover.obstacles):
        obstacle = buffers.obstacles[index]
        if obstacle.is_body and not obstacle.planned and obstacle.end > 1 - 1e-8:  # noqa: SIM102
            if separation(shape_of(obstacle, mover), 0.0, 0.0)[0] < -FLUSH:
                return False
    return True
