"""The second pass of a step: moves each body from one hit to the next until the tick is used up."""

from tumble.core.store import Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.components import BODY, BOUNCE, BOUNCES, CIRCLE, CLAMP, EDGES, GRAVITY, ONE_WAY, SOLID
from tumble.physics.escape import escape
from tumble.physics.flight import bounds_of, fall, sides_of
from tumble.physics.footing import at_ledge, hug_ground, ride, slip_round_corner
from tumble.physics.geometry import NEVER, SKIN, STILL, WALKABLE
from tumble.physics.grid import MOVING, build, stage
from tumble.physics.nearby import first_hit, gather
from tumble.physics.records import IS_SOLID, IS_WAITING, IS_YIELDING, Record, Scene
from tumble.physics.response import bounce, keep_out, settle, slide
from tumble.physics.room import coast, measure_room

MOST_HITS = 1000
"""In one tick. A body that has had this many waits out the rest of it."""
_JAMMED = 6
"""This many hits with no time between them mean that it is caught between surfaces."""
_UNSETTLED = IS_WAITING | IS_YIELDING
_SHOVE = 16.0
"""How far a solid with a body is allowed for being pushed, when looking for it before it has moved."""


@helper
def _file_moving_solids(scene: Scene) -> None:
    step = scene.step[0]
    for index in range(step.moving):
        row = scene.moving[index]
        track, velocity, spare = scene.tracks[row], scene.velocities[row], 0.0
        if track.role & IS_WAITING:
            spare = (abs(velocity.x) + abs(velocity.y)) * step.dt + _SHOVE
        left, top = min(track.x0, track.x1) + track.offset_x, min(track.y0, track.y1) + track.offset_y
        right, bottom = (left + abs(track.x1 - track.x0) + track.width, top + abs(track.y1 - track.y0) + track.height)
        stage(scene.grids.staged[MOVING, index], row, left - spare, top - spare, right + spare, bottom + spare)
    build(scene.grids, MOVING, step.moving)


@inlined
def _keep_within(edges: Record, step: Record, mover: Record) -> None:
    left, top, right, bottom = bounds_of(edges, step)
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
def _pick_up(scene: Scene, mover: Record, row: int) -> None:
    step, track, mask, velocity = scene.step[0], scene.tracks[row], scene.masks[row], scene.velocities[row]
    step.stamp += 1
    mover.row, mover.time, mover.left = row, 0.0, NEVER
    mover.x, mover.y = scene.positions[row].x, scene.positions[row].y
    mover.offset_x, mover.offset_y = track.offset_x, track.offset_y
    mover.width, mover.height = track.width, track.height
    mover.radius = track.width / 2 if track.form == CIRCLE else 0.0
    mover.has_body, mover.falls = mask & BODY != 0, mask & GRAVITY != 0
    mover.bounces = mover.has_body and scene.bodies[row].response == BOUNCES
    mover.dropping = mover.has_body and scene.bodies[row].dropping
    mover.inside = mover.grounded = mover.on_slope = mover.crushed = False
    mover.wall, mover.pusher, mover.leader = 0, -1, -1
    mover.ux, mover.uy, mover.vx, mover.vy = velocity.x * step.dt, velocity.y * step.dt, velocity.x, velocity.y
    if mover.falls:
        mover.uy, mover.vy = fall(scene.gravities[row], velocity.y, step.dt)
    if mask & EDGES:
        _keep_within(scene.edges[row], step, mover)
    mover.leg_y, mover.leg_vy, mover.leg_time = mover.y, velocity.y, 0.0


@inlined
def _bend(scene: Scene, mover: Record, track: Record, nx: float, ny: float) -> None:
    bend = scene.bends[track.first_bend + track.bends]
    bend.time, bend.x, bend.y, bend.nx, bend.ny = mover.time, mover.x, mover.y, nx, ny
    track.bends += 1


@inlined
def _unjam(scene: Scene, mover: Record, piece: Record, stalls: int) -> bool:
    """Frees a body that is caught between surfaces. Returns whether it did so by letting a solid overlap it."""
    if mover.pusher >= 0:
        # Something has to give, and it is never the wall.
        scene.ignored[mover.pusher] = scene.step[0].stamp
        mover.crushed |= scene.solids[mover.pusher].kind != ONE_WAY
        mover.pusher, mover.grounded, mover.left = -1, False, NEVER
        keep_out(mover, 0.0, 0.0)
        return True
    if stalls < _JAMMED + 2:
        keep_out(mover, piece.dx, piece.dy)
        return False
    mover.ux = mover.uy = 0.0
    if not mover.bounces and not piece.edge:
        # Held in a crack, it is as good as standing.
        mover.grounded = mover.grounded or (mover.falls and mover.vy >= 0)
        mover.ground_nx, mover.ground_ny, mover.ground_dx, mover.ground_dy = 0.0, -1.0, 0.0, 0.0
        mover.ground_top, mover.ground_left, mover.ground_right = NEVER, -NEVER, NEVER
        mover.vx = mover.vy = 0.0
    return False


@inlined
def _respond(scene: Scene, mover: Record, piece: Record) -> None:
    step, body = scene.step[0], scene.bodies[mover.row]
    if piece.edge == BOUNCE or (mover.bounces and not piece.edge):
        aim = 0.0 if piece.edge else scene.solids[piece.row].aim
        manner = (body.bounciness, body.speed, aim) if mover.has_body else (1.0, 0.0, aim)
        bounce(mover, piece, scene.gravities[mover.row], manner, step.dt)
    else:
        slide(mover, piece, step.dt)
        if mover.falls and mover.ny == 1 and piece.dy == 0 and mover.vy >= 0 and mover.time < 1:
            # Its head has hit, and it falls for the rest of the tick.
            drop, mover.vy = fall(scene.gravities[mover.row], 0.0, (1 - mover.time) * step.dt)
            mover.uy = max(0.0, drop) / (1 - mover.time)
        mover.leg_y, mover.leg_vy, mover.leg_time = mover.y, mover.uy / step.dt, mover.time


@inlined
def _heads_straight_in(mover: Record) -> bool:
    """Whether it is jumping into a ceiling or, with no gravity, going square into any face."""
    if mover.falls:
        return bool(mover.ny == 1 and mover.vy < 0)
    return bool((mover.nx == 0 and mover.ux == 0) or (mover.ny == 0 and mover.uy == 0))


@inlined
def _travel(scene: Scene, mover: Record, track: Record) -> None:
    step, row = scene.step[0], mover.row
    may_ride = step.moving != 0 and mover.falls and not mover.bounces and scene.velocities[row].y >= 0
    may_slip = mover.has_body and not mover.bounces and scene.bodies[row].nudge > 0
    may_escape, stalls = True, 0
    track.x0, track.y0 = mover.x, mover.y
    while track.bends < MOST_HITS and not mover.short_of_room:
        rest = 1 - mover.time
        gather(scene, mover, mover.ux * rest, mover.uy * rest)
        if may_ride:
            ride(scene.pieces, mover)
            may_ride = False
            continue
        time = first_hit(scene.pieces, mover, mover.ux, mover.uy, rest, 1.0)
        if mover.inside and may_escape:
            may_escape = False
            if mover.has_body and not escape(scene, mover, scene.footings[row].crushed):
                mover.ux = mover.uy = mover.vy = 0.0
            track.x0, track.y0, mover.leg_y = mover.x, mover.y, mover.y
            continue
        may_escape = False
        if time == NEVER:
            mover.x, mover.y = mover.x + mover.ux * rest, mover.y + mover.uy * rest
            break

        piece = scene.pieces[mover.hit]
        if track.role & IS_SOLID and not piece.edge and scene.tracks[piece.row].role & _UNSETTLED == IS_WAITING:
            mover.leader = piece.row
            return
        if time * (abs(mover.ux - piece.dx) + abs(mover.uy - piece.dy)) > SKIN:
            stalls, mover.pusher = 0, -1
        else:
            time = 0.0
        stalls += 1
        mover.x, mover.y, mover.time = mover.x + mover.ux * time, mover.y + mover.uy * time, mover.time + time
        settle(mover, piece)
        if may_slip and _heads_straight_in(mover):
            may_slip = False
            _bend(scene, mover, track, 0.0, 0.0)
            if slip_round_corner(scene, mover, scene.bodies[row].nudge):
                _bend(scene, mover, track, 0.0, 0.0)
            continue
        _bend(scene, mover, track, mover.nx, mover.ny)
        if piece.dx * mover.nx + piece.dy * mover.ny > STILL:
            mover.pusher = piece.row
        if abs(mover.ny) < -WALKABLE:
            mover.wall = 1 if mover.nx < 0 else -1
        if stalls < _JAMMED:
            _respond(scene, mover, piece)
        elif _unjam(scene, mover, piece, stalls):
            stalls = 0
    mover.time = 1.0


@inlined
def _put_down(scene: Scene, mover: Record, track: Record) -> None:
    row = mover.row
    footing, velocity, left = scene.footings[row], scene.velocities[row], mover.x + mover.offset_x
    on_ground = mover.grounded and left + mover.width > mover.ground_left + SKIN and left < mover.ground_right - SKIN
    on_ground, sloped, on_slope = on_ground and mover.vy >= 0, mover.on_slope or footing.on_slope, False
    rising = velocity.y < 0 and not mover.bounces
    if mover.bounces:
        on_ground = mover.grounded
    elif not on_ground and (mover.grounded or footing.on_ground) and mover.vy >= 0 and not rising:
        on_ground = hug_ground(scene, mover, abs(mover.x - track.x0) if mover.falls else 0.0, sloped)
        if on_ground:
            on_slope, mover.vy = mover.nx != 0, 0.0 if mover.falls else mover.vy
            _bend(scene, mover, track, mover.nx, mover.ny)
    feels = on_ground and mover.has_body and scene.bodies[row].feels_ledges and mover.vx != 0
    ledge = feels and at_ledge(scene, mover, sloped)
    if mover.short_of_room:
        return
    footing.on_ground, footing.on_slope, footing.at_ledge = on_ground, on_slope, ledge
    footing.wall, footing.crushed = mover.wall, mover.crushed
    scene.positions[row].x, scene.positions[row].y, velocity.x, velocity.y = mover.x, mover.y, mover.vx, mover.vy
    track.x1, track.y1 = mover.x, mover.y
    track.role ^= track.role & _UNSETTLED
    if mover.has_body and not track.role & IS_SOLID:
        on_floor = on_ground and mover.falls and not mover.bounces and mover.radius == 0
        scene.rooms[row].scenery = -1
        if (on_floor and mover.grounded and not sloped) or not (on_ground or track.bends):
            measure_room(scene, mover, on_floor)
            if mover.short_of_room:
                scene.rooms[row].scenery, mover.short_of_room = -1, False


@inlined
def _move(scene: Scene, mover: Record, row: int, crushed: Record) -> None:
    """Moves one, unless it needs a longer buffer or must wait for `mover.leader`."""
    step, track, was_crushed = scene.step[0], scene.tracks[row], scene.footings[row].crushed
    track.first_bend, track.bends = step.bends, 0
    _pick_up(scene, mover, row)
    _travel(scene, mover, track)
    if mover.leader < 0:
        _put_down(scene, mover, track)
    if not track.role & IS_WAITING:
        step.bends += int(track.bends)
        if mover.crushed and not was_crushed:
            crushed[step.crushed] = row
            step.crushed += 1


@kernel
def move_bodies(scene: Scene, start: int, crushed: Rows) -> int:
    """Moves the waiting from `start` on. Returns where it stopped: short of the end if a buffer must grow.

    Bodies that begin to be crushed are listed in `crushed`, and counted in the step.
    """
    step, mover, tracks, yielding = scene.step[0], scene.mover[0], scene.tracks, scene.yielding
    mover.short_of_room = False
    for index in range(start, step.waiting):
        if step.moving and (index == 0 or index == step.waiting_solids):
            _file_moving_solids(scene)
        row = scene.waiting[index]
        # A solid body that runs into another which has yet to move lets that one go first.
        while tracks[row].role & IS_WAITING or step.yielding:
            if mover.short_of_room or step.bends + MOST_HITS + 3 > len(scene.bends):
                return index
            if step.yielding:
                row = yielding[step.yielding - 1]
            mask = scene.masks[row]
            if mask & (BODY | SOLID) == BODY and coast(scene, row, mask & GRAVITY != 0):
                break
            _move(scene, mover, row, crushed)
            if mover.leader >= 0 and not mover.short_of_room:
                tracks[row].role |= IS_YIELDING
                yielding[step.yielding], step.yielding = mover.leader, step.yielding + 1
            elif step.yielding and not mover.short_of_room:
                step.yielding -= 1
                row = scene.waiting[index]
    return int(step.waiting)
