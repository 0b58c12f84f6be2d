"""Sweeps one body through a tick, from each hit to the next."""

from tumble.kernels import inlined
from tumble.physics.components import BOUNCE, BOUNCES, ONE_WAY
from tumble.physics.depenetration import depenetrate
from tumble.physics.free_fall import fall
from tumble.physics.geometry import NEVER, SKIN, STILL, WALKABLE
from tumble.physics.ground import nudge_past_corner, ride
from tumble.physics.nearby import first_hit, gather
from tumble.physics.records import IS_SOLID, IS_WAITING, MOST_BODY_HITS, MOST_HITS, UNMOVED, Record, StepBuffers
from tumble.physics.response import bounce, clip_travel, slide, snap_flush
from tumble.physics.solid_bodies import bounce_off_body, publish_plan, strike_ball
from tumble.physics.tracks import add_waypoint

_JAMMED = 6
"""This many hits with no time between them mean that it is caught between surfaces."""


@inlined
def _turn(buffers: StepBuffers, mover: Record, track: Record) -> None:
    mover.ux, mover.uy, mover.turn_time, mover.struck = mover.turn_ux, mover.turn_uy, 1.0, False
    add_waypoint(buffers, mover, track, 0.0, 0.0)


@inlined
def _unjam(buffers: StepBuffers, mover: Record, obstacle: Record, stalls: int) -> bool:
    """Frees a body that is caught between surfaces. Returns whether it did so by ignoring what pushed it."""
    if mover.pusher >= 0 and mover.pushed_by_plan:
        # The solid body that would have pushed it will be stopped by it instead.
        buffers.plans[mover.pusher].until, mover.pusher, mover.left, mover.ux, mover.uy = 0.0, -1, NEVER, 0.0, 0.0
        return True
    if mover.pusher >= 0 and mover.pushed_by_body:
        mover.refused = True
        return False
    if mover.pusher >= 0:
        # The wall holds, so the moving solid is allowed to overlap the body.
        buffers.ignored[mover.pusher] = buffers.step[0].stamp
        mover.crushed |= buffers.solids[mover.pusher].kind != ONE_WAY
        mover.pusher, mover.grounded, mover.left = -1, False, NEVER
        clip_travel(mover, 0.0, 0.0)
        return True
    if stalls < _JAMMED + 2:
        clip_travel(mover, obstacle.dx, obstacle.dy)
        return False
    mover.ux = mover.uy = 0.0
    if not mover.bounces and not obstacle.edge:
        # A body that is wedged in a crack counts as standing.
        mover.grounded = mover.grounded or (mover.falls and mover.vy >= 0)
        mover.ground_nx, mover.ground_ny, mover.ground_dx, mover.ground_dy = 0.0, -1.0, 0.0, 0.0
        mover.ground_top, mover.ground_left, mover.ground_right = NEVER, -NEVER, NEVER
        mover.vx = mover.vy = 0.0
    return False


@inlined
def _pushes(mover: Record, obstacle: Record) -> bool:
    return bool(obstacle.dx * mover.nx + obstacle.dy * mover.ny > STILL)


@inlined
def _respond(buffers: StepBuffers, mover: Record, obstacle: Record) -> None:
    step, body = buffers.step[0], buffers.bodies[mover.row]
    exchanges_speed = obstacle.is_body and not obstacle.pushes
    if exchanges_speed and not mover.bounces and buffers.bodies[obstacle.row].response == BOUNCES:
        strike_ball(buffers, mover, obstacle)
        if obstacle.planned:
            return
    if exchanges_speed and mover.bounces:
        bounce_off_body(buffers, mover, obstacle)
    elif exchanges_speed and _pushes(mover, obstacle):
        mover.refused = True
    elif obstacle.edge == BOUNCE or (mover.bounces and not obstacle.edge):
        aim = 0.0 if obstacle.edge else buffers.solids[obstacle.row].aim
        settings = (body.bounciness, body.speed, aim) if mover.has_body else (1.0, 0.0, aim)
        bounce(mover, obstacle, buffers.gravities[mover.row], settings, step.dt)
    else:
        if obstacle.partial and obstacle.end < 1 and mover.turn_time == 1:
            # The solid turns, and will push it no farther.
            mover.turn_time, mover.turn_ux, mover.turn_uy = max(obstacle.end, mover.time), mover.ux, mover.uy
        mover.elastic = False
        slide(mover, obstacle, step.dt)
        if mover.falls and mover.ny == 1 and obstacle.dy == 0 and mover.vy >= 0 and mover.time < 1:
            # It has hit a ceiling, and it falls for the rest of the tick.
            drop, mover.vy = fall(buffers.gravities[mover.row], 0.0, (1 - mover.time) * step.dt)
            mover.uy = max(0.0, drop) / (1 - mover.time)
        mover.segment_y, mover.segment_vy, mover.segment_time = mover.y, mover.uy / step.dt, mover.time


@inlined
def _heads_straight_in(mover: Record) -> bool:
    """Whether it is jumping into a ceiling or, with no gravity, going square into any face."""
    if mover.falls:
        return bool(mover.ny == 1 and mover.vy < 0)
    return bool((mover.nx == 0 and mover.ux == 0) or (mover.ny == 0 and mover.uy == 0))


@inlined
def travel(buffers: StepBuffers, mover: Record, track: Record) -> None:
    """Takes the mover to the end of the tick, or stops early having set `waits_for`, `refused` or `overflowed`."""
    step, row = buffers.step[0], mover.row
    may_ride = step.moving != 0 and mover.falls and not mover.bounces and buffers.velocities[row].y >= 0
    may_nudge = mover.has_body and not mover.bounces and buffers.bodies[row].nudge > 0
    may_depenetrate, stalls = True, 0
    track.x0, track.y0 = mover.x, mover.y
    while track.waypoints < MOST_HITS and mover.body_hits < MOST_BODY_HITS and not (mover.overflowed or mover.refused):
        rest = mover.turn_time - mover.time
        gather(buffers, mover, mover.ux * rest, mover.uy * rest)
        if may_ride:
            ride(buffers.obstacles, mover)
            may_ride = False
            continue
        time = first_hit(buffers.obstacles, mover, mover.ux, mover.uy, rest, 1.0)
        if mover.inside and may_depenetrate:
            may_depenetrate = False
            if mover.has_body and not depenetrate(buffers, mover, buffers.footings[row].crushed):
                mover.ux = mover.uy = mover.vy = 0.0
            track.x0, track.y0, mover.segment_y = mover.x, mover.y, mover.y
            mover.start_y, mover.depenetrated = mover.y, True
            continue
        may_depenetrate = False
        if time == NEVER:
            mover.x, mover.y = mover.x + mover.ux * rest, mover.y + mover.uy * rest
            if mover.turn_time == 1:
                break
            mover.time = mover.turn_time
            _turn(buffers, mover, track)
            continue
        if mover.struck:
            mover.x, mover.y, mover.time = mover.x + mover.ux * time, mover.y + mover.uy * time, mover.time + time
            _turn(buffers, mover, track)
            continue

        obstacle = buffers.obstacles[mover.hit]
        if (
            track.status & IS_SOLID
            and not obstacle.edge
            and buffers.tracks[obstacle.row].status & UNMOVED == IS_WAITING
        ):
            mover.waits_for = obstacle.row
            mover.overtaken = obstacle.planned and mover.ux * mover.nx + mover.uy * mover.ny >= 0
            if obstacle.is_body:
                mover.pusher = mover.pusher if time == 0 and not mover.pushed_by_body else -1
                publish_plan(buffers, mover, obstacle.row)
            return
        if time * (abs(mover.ux - obstacle.dx) + abs(mover.uy - obstacle.dy)) > SKIN:
            stalls, mover.pusher = 0, -1
        else:
            time = 0.0
        stalls += 1
        mover.x, mover.y, mover.time = mover.x + mover.ux * time, mover.y + mover.uy * time, mover.time + time
        if obstacle.is_body and mover.driven and mover.time > 1 - SKIN:
            # It has only caught up with the body that it is lifting, and is not squeezed.
            break
        x, y = mover.x, mover.y
        snap_flush(mover, obstacle)
        if obstacle.is_body and abs(mover.x - x) + abs(mover.y - y) > STILL:
            # Snapping by more than rounding could put it in another body.
            mover.x, mover.y = x, y
        if may_nudge and _heads_straight_in(mover):
            may_nudge = False
            add_waypoint(buffers, mover, track, 0.0, 0.0)
            if nudge_past_corner(buffers, mover, buffers.bodies[row].nudge):
                add_waypoint(buffers, mover, track, 0.0, 0.0)
            continue
        add_waypoint(buffers, mover, track, mover.nx, mover.ny)
        if obstacle.is_body:
            buffers.waypoints[track.first_waypoint + track.waypoints - 1].other_id = buffers.tracks[obstacle.row].id
            mover.body_hits += 1
        if _pushes(mover, obstacle):
            mover.pusher, mover.pushed_by_plan = obstacle.row, obstacle.pushes
            mover.pushed_by_body = obstacle.is_body and not obstacle.pushes
            mover.driven |= not obstacle.is_body or obstacle.pushes
        if abs(mover.ny) < -WALKABLE:
            mover.wall = 1 if mover.nx < 0 else -1
        if stalls < _JAMMED:
            _respond(buffers, mover, obstacle)
        elif _unjam(buffers, mover, obstacle, stalls):
            stalls = 0
    mover.time = 1.0
