"""Loads a body into the mover record before its sweep, and stores the result afterwards."""

from tumble.kernels import inlined
from tumble.physics.bounds import bounds_of, sides_of
from tumble.physics.clearance import forget_clearance, forget_speeds, measure_clearance
from tumble.physics.components import BODY, BOUNCES, CIRCLE, CLAMP, EDGES, GRAVITY, ONE_WAY, SOLID
from tumble.physics.free_fall import fall
from tumble.physics.geometry import NEVER, SKIN
from tumble.physics.ground import at_ledge, land_at_peak, snap_to_ground
from tumble.physics.records import FOLLOWS_TURNS, IS_SOLID, UNMOVED, Record, StepBuffers
from tumble.physics.tracks import add_waypoint


@inlined
def _keep_within(edges: Record, step: Record, mask: int, mover: Record) -> None:
    left, top, right, bottom = bounds_of(edges, step, mask)
    on_left, on_top, on_right, on_bottom = sides_of(edges)
    if 0 < on_left <= CLAMP:
        mover.x = max(mover.x, left - mover.offset_x)
    if 0 < on_top <= CLAMP:
        mover.y = max(mover.y, top - mover.offset_y)
    if 0 < on_right <= CLAMP:
        mover.x = min(mover.x, right - mover.width - mover.offset_x)
    if 0 < on_bottom <= CLAMP:
        mover.y = min(mover.y, bottom - mover.height - mover.offset_y)


@inlined
def load_mover(buffers: StepBuffers, mover: Record, row: int) -> None:
    step, track, mask, velocity = buffers.step[0], buffers.tracks[row], buffers.masks[row], buffers.velocities[row]
    step.stamp += 1
    mover.row, mover.time, mover.left = row, 0.0, NEVER
    mover.x, mover.y = buffers.positions[row].x, buffers.positions[row].y
    mover.offset_x, mover.offset_y = track.offset_x, track.offset_y
    mover.width, mover.height = track.width, track.height
    mover.radius = track.width / 2 if track.form == CIRCLE else 0.0
    mover.has_body, mover.falls = mask & BODY != 0, mask & GRAVITY != 0
    mover.bounces = mover.has_body and buffers.bodies[row].response == BOUNCES
    mover.dropping = mover.has_body and buffers.bodies[row].dropping
    mover.inside = mover.grounded = mover.on_slope = mover.crushed = False
    mover.wall, mover.pusher, mover.waits_for = 0, -1, -1
    mover.ux, mover.uy, mover.vx, mover.vy = velocity.x * step.dt, velocity.y * step.dt, velocity.x, velocity.y
    if mover.falls:
        mover.uy, mover.vy = fall(buffers.gravities[row], velocity.y, step.dt)
    if mask & EDGES:
        _keep_within(buffers.edges[row], step, mask, mover)
    mover.segment_y, mover.segment_vy, mover.segment_time = mover.y, velocity.y, 0.0
    mover.is_solid = mask & (BODY | SOLID) == BODY | SOLID and buffers.solids[row].kind != ONE_WAY
    mover.refused = mover.struck = mover.driven = mover.lacks_energy = mover.depenetrated = mover.follows_turns = False
    mover.turn_time, mover.body_hits, mover.elastic = 1.0, 0, True
    mover.start_y, mover.energy = mover.y, velocity.x * velocity.x + velocity.y * velocity.y
    if mover.is_solid and not mover.conservative and 0 < buffers.plans[row].until < 1:
        # Another solid body has hit it part way through this tick. It follows its plan until then.
        plan, mover.struck = buffers.plans[row], True
        mover.turn_time, mover.turn_ux, mover.turn_uy = plan.until, mover.ux, mover.uy
        mover.ux, mover.uy = plan.ux, plan.uy


@inlined
def check_peak(buffers: StepBuffers, mover: Record, track: Record) -> None:
    """Lands a jump on a one-way solid that only its peak, between two ticks, was above."""
    gravity, speed = buffers.gravities[mover.row], buffers.velocities[mover.row].y
    if not (mover.falls and speed < 0 < mover.vy and mover.has_body) or mover.bounces or gravity.speed > 0:
        return
    unhindered = mover.vy == fall(gravity, speed, buffers.step[0].dt)[1]
    if unhindered and land_at_peak(buffers, mover, track.y0 - speed * speed / (2 * gravity.pull)):
        add_waypoint(buffers, mover, track, mover.nx, mover.ny)


@inlined
def store_mover(buffers: StepBuffers, mover: Record, track: Record) -> None:
    """Works out whether it is on the ground, and writes its position, velocity and `Footing`."""
    row = mover.row
    footing, velocity, left = buffers.footings[row], buffers.velocities[row], mover.x + mover.offset_x
    on_ground = mover.grounded and left + mover.width > mover.ground_left + SKIN and left < mover.ground_right - SKIN
    on_ground, sloped, on_slope = on_ground and mover.vy >= 0, mover.on_slope or footing.on_slope, False
    rising = velocity.y < 0 and not mover.bounces
    if mover.bounces:
        on_ground = mover.grounded
    elif not on_ground and (mover.grounded or footing.on_ground) and mover.vy >= 0 and not rising:
        on_ground = snap_to_ground(buffers, mover, abs(mover.x - track.x0) if mover.falls else 0.0, sloped)
        if on_ground:
            on_slope, mover.vy = mover.nx != 0, 0.0 if mover.falls else mover.vy
            add_waypoint(buffers, mover, track, mover.nx, mover.ny)
    feels = on_ground and mover.has_body and buffers.bodies[row].feels_ledges and mover.vx != 0
    ledge = feels and at_ledge(buffers, mover, sloped)
    if mover.overflowed:
        return
    footing.on_ground, footing.on_slope, footing.at_ledge = on_ground, on_slope, ledge
    footing.wall, footing.crushed = mover.wall, mover.crushed
    buffers.positions[row].x, buffers.positions[row].y, velocity.x, velocity.y = mover.x, mover.y, mover.vx, mover.vy
    track.x1, track.y1 = mover.x, mover.y
    track.status ^= track.status & UNMOVED
    track.status |= FOLLOWS_TURNS if mover.follows_turns else 0
    if not mover.has_body:
        forget_speeds(buffers.clearances[row])
    elif not track.status & IS_SOLID:
        on_floor = on_ground and mover.falls and not mover.bounces and mover.radius == 0
        forget_clearance(buffers.clearances[row])
        # A move within a clearance leaves the footing as it is, and minds one-way solids.
        plain = not (on_slope or ledge or mover.wall or mover.crushed or mover.dropping)
        in_flight = not on_ground and track.waypoints <= mover.grounded
        if plain and ((on_floor and mover.grounded and not sloped) or in_flight):
            measure_clearance(buffers, mover, on_floor)
            if mover.overflowed:
                forget_clearance(buffers.clearances[row])
                mover.overflowed = False
