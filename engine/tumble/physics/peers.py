"""Solid bodies that stop each other, which are called peers. They share their speed, and never overlap.

They move one at a time, and none ever enters the place of one that has yet to move. So each can always stay where it
is. Each first tries a move against the others as they travel. If that would leave it squeezed or in another, the try is
undone, and it makes a cautious move, against the others as they now stand, which cannot fail.
"""

import math

from tumble.kernels import helper, inlined
from tumble.physics.components import BOUNCES, GRAVITY
from tumble.physics.geometry import FLUSH, NEVER, STILL, WALKABLE, separation, sweep
from tumble.physics.nearby import figure_of, gather
from tumble.physics.records import IS_WAITING, Record, Scene
from tumble.physics.response import at_speed, keep_out, leave, roll, speed_at_hit

_ROUNDING = 1e-11
"""The share of a sum of energies that may be rounding."""


@inlined
def _coming_lift(scene: Scene, mover: Record) -> float:
    """How far a platform that rises under it will have moved it down by the end of the tick: 0 or less."""
    lift, rest = 0.0, 1 - mover.time
    for index in range(mover.pieces):
        piece = scene.pieces[index]
        if piece.dy < 0 and (piece.firm or not piece.peer) and not (piece.ignored or piece.is_leg):
            impact = sweep(figure_of(piece, mover), -piece.dx, -piece.dy)
            if impact.overlap_time >= 0 and impact.time < rest and impact.ny <= WALKABLE:
                lift = min(lift, piece.dy * (rest - impact.time))
    return lift


@helper
def publish_plan(scene: Scene, mover: Record, leader: int) -> None:
    """Tells the peer that the mover is about to wait for how the mover is coming."""
    plan, track, rest = scene.plans[mover.row], scene.tracks[mover.row], 1 - mover.time
    if 0 < plan.until < 1:
        return
    bounces = scene.bodies[leader].response == BOUNCES
    beneath = mover.falls and mover.ny >= -WALKABLE and scene.masks[leader] & GRAVITY != 0
    if mover.bounces:
        plan.firm = mover.pusher >= 0
    else:
        plan.firm = beneath and (mover.driven or (scene.footings[leader].on_ground and not bounces))
    plan.ux, plan.uy = mover.x + mover.ux * rest - track.x0, mover.y + mover.uy * rest - track.y0
    lift = _coming_lift(scene, mover) if beneath else 0.0
    if lift < 0:
        rise = mover.y + lift - track.y0
        plan.uy, plan.firm = min(plan.uy, rise) if plan.firm else rise, True
    plan.until = 1.0 if plan.firm or (mover.time == 0 and (bounces or mover.bounces)) else 0.0
    mover.overtaken &= not plan.firm


@helper
def undo_kicks(scene: Scene, mover: Record) -> None:
    for index in range(mover.kicks - 1, -1, -1):
        kick = scene.kicks[index]
        velocity = scene.velocities[kick.row]
        velocity.x, velocity.y, scene.plans[kick.row].until = kick.vx, kick.vy, kick.until
    mover.kicks = 0


@inlined
def _off_slider(ball: float, slider: float, bounciness: float) -> tuple[float, float]:
    """Their speeds along the line from slider to ball. It is a paddle that loses the speed which it gives."""
    ball = max(ball, -ball * bounciness)
    return max(ball, slider), min(ball, slider)


@helper
def _exchange(scene: Scene, mover: Record, piece: Record, vx: float, vy: float) -> tuple[float, float]:
    """Gives the peer its velocity after a hit at (vx, vy), and returns the mover's. One of them at least bounces."""
    body, other, velocity = scene.bodies[mover.row], scene.bodies[piece.row], scene.velocities[piece.row]
    plan, kick, nx, ny = scene.plans[piece.row], scene.kicks[mover.kicks], mover.nx, mover.ny
    kick.row, kick.vx, kick.vy, kick.until = piece.row, velocity.x, velocity.y, plan.until
    mover.kicks += 1
    if scene.tracks[piece.row].role & IS_WAITING:
        # It will come as far as this along its plan, and go on from there at its new velocity.
        # A sliding one does not rise any farther, since the speed that it would rise by is being given away.
        rises = other.response != BOUNCES and plan.uy < 0 and scene.masks[piece.row] & GRAVITY != 0
        plan.until, mover.left = mover.time if piece.planned and not rises else 0.0, NEVER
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
def _affordable(mover: Record, gravity: Record, vx: float, vy: float) -> tuple[float, float]:
    """The velocity, put right to suit its energy and height: peers can keep it from moving as its velocity says."""
    if not mover.falls or gravity.speed > 0 or mover.driven:
        return vx, vy
    fallen = 2 * gravity.pull * (mover.y - mover.start_y)
    squared, doubt = mover.energy + fallen, _ROUNDING * (abs(mover.energy) + abs(gravity.pull * mover.y))
    mover.overdrawn = squared < -doubt
    excess = vx * vx + vy * vy - squared
    if excess <= doubt and (excess >= -doubt or not mover.elastic or gravity.max_speed > 0):
        return vx, vy
    if squared >= vx * vx:
        return vx, math.copysign(math.sqrt(squared - vx * vx), vy)
    return math.copysign(math.sqrt(max(0.0, squared)), vx), 0.0


@helper
def bounce_off_peer(scene: Scene, mover: Record, piece: Record) -> None:
    body, gravity, dt = scene.bodies[mover.row], scene.gravities[mover.row], scene.step[0].dt
    before_x, before_y = _affordable(mover, gravity, mover.vx, speed_at_hit(mover, gravity, dt))
    vx, vy = _exchange(scene, mover, piece, before_x, before_y)
    vx, vy = at_speed(vx, vy, body.speed)
    mover.energy += vx * vx + vy * vy - before_x * before_x - before_y * before_y
    mover.elastic &= body.bounciness == 1
    mover.refused |= mover.overdrawn
    leave(mover, gravity, vx, vy, dt)
    if not piece.planned and (mover.ux - piece.dx) * mover.nx + (mover.uy - piece.dy) * mover.ny < -STILL / 2:
        if mover.falls and not gravity.speed > 0 and vx * mover.nx + vy * mover.ny >= 0:
            roll(mover, piece, vx, vy, body.bounciness)
        else:
            keep_out(mover, piece.dx, piece.dy)


@helper
def strike_ball(scene: Scene, mover: Record, piece: Record) -> None:
    """A sliding mover has hit a bouncing peer."""
    # Its `vy` is for the end of the tick. Giving that away would let its mere weight shake the ball for ever.
    before, dt = min(mover.vy, max(0.0, scene.velocities[mover.row].y)), scene.step[0].dt
    vx, vy = _exchange(scene, mover, piece, mover.vx, before)
    mover.ux, mover.uy = mover.ux + (vx - mover.vx) * dt, mover.uy + (vy - before) * dt
    kept = mover.vy * mover.vy - before * before
    mover.vx, mover.vy = vx, min(vy + mover.vy - before, math.sqrt(vy * vy + kept))


@helper
def ends_well(scene: Scene, mover: Record) -> bool:
    """Settles a solid body's energy. Returns whether it could pay for its move, and is clear of its peers."""
    if mover.bounces:
        mover.vx, mover.vy = _affordable(mover, scene.gravities[mover.row], mover.vx, mover.vy)
    # A drift too slow to count as an approach would in time take it into its neighbours.
    least = STILL / scene.step[0].dt
    mover.vx, mover.vy = 0.0 if abs(mover.vx) < least else mover.vx, 0.0 if abs(mover.vy) < least else mover.vy
    if mover.refused or mover.overdrawn:
        return False
    if mover.cautious:
        return True
    gather(scene, mover, 0.0, 0.0)
    for index in range(mover.pieces):
        piece = scene.pieces[index]
        if piece.peer and not piece.planned and piece.end > 1 - 1e-8:  # noqa: SIM102
            if separation(figure_of(piece, mover), 0.0, 0.0)[0] < -FLUSH:
                return False
    return True
