"""The second pass of a step: moves each body from one hit to the next until the tick is used up."""

from tumble.core.store import Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.components import BODY, BOUNCE, BOUNCES, CIRCLE, CLAMP, EDGES, GRAVITY, ONE_WAY, SOLID
from tumble.physics.escape import escape
from tumble.physics.flight import bounds_of, fall, sides_of
from tumble.physics.footing import at_ledge, hug_ground, land_at_peak, ride, slip_round_corner
from tumble.physics.geometry import NEVER, SKIN, STILL, WALKABLE
from tumble.physics.grid import MOVING, build, stage
from tumble.physics.legs import reach_of
from tumble.physics.nearby import first_hit, gather
from tumble.physics.peers import bounce_off_peer, ends_well, publish_plan, strike_ball, undo_kicks
from tumble.physics.records import FOLLOWS_TURNS, IS_SOLID, IS_WAITING, IS_YIELDING, Record, Scene
from tumble.physics.response import bounce, keep_out, settle, slide
from tumble.physics.room import coast, measure_room

MOST_HITS = 1000
"""In one tick. A body that has had this many waits out the rest of it."""
_JAMMED = 6
"""This many hits with no time between them mean that it is caught between surfaces."""
_UNSETTLED = IS_WAITING | IS_YIELDING
MOST_MEETINGS = 16
"""With its peers, in one tick. It then waits out the rest, which bounds the cost of a body in a crowd."""
_SHOVE = 4.0
"""How far a solid with a body is at first allowed for being pushed, when looking for it before it has moved."""


@helper
def _file_moving_solids(scene: Scene) -> None:
    step = scene.step[0]
    for index in range(step.moving):
        row = scene.moving[index]
        track, spare = scene.tracks[row], 0.0
        if track.role & IS_WAITING:
            spare = (abs(scene.velocities[row].x) + abs(scene.velocities[row].y)) * step.dt + step.shove
        left, top, right, bottom = reach_of(track, scene.bends)
        box = scene.plans[row]
        box.left, box.top, box.right, box.bottom = left - spare, top - spare, right + spare, bottom + spare
        stage(scene.grids.staged[MOVING, index], row, left - spare, top - spare, right + spare, bottom + spare)
    build(scene.grids, MOVING, step.moving)


@helper
def _keep_filed(scene: Scene, mover: Record, track: Record) -> None:
    """Files the moving solids again if this one has gone farther than was allowed for, or others would miss it."""
    box = scene.plans[mover.row]
    left, top, right, bottom = reach_of(track, scene.bends)
    if left < box.left or top < box.top or right > box.right or bottom > box.bottom:
        # An escape can be of any length, and says little about how far the others will go.
        step, most = scene.step[0], track.width + track.height if mover.escaped else NEVER
        step.shove = max(step.shove, min(1.5 * step.shove, most))
        _file_moving_solids(scene)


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
        _keep_within(scene.edges[row], step, scene.masks[mover.row], mover)
    mover.leg_y, mover.leg_vy, mover.leg_time = mover.y, velocity.y, 0.0
    mover.is_peer = mask & (BODY | SOLID) == BODY | SOLID and scene.solids[row].kind != ONE_WAY
    mover.refused = mover.struck = mover.driven = mover.overdrawn = mover.escaped = mover.follows_turns = False
    mover.turn_time, mover.meetings, mover.elastic = 1.0, 0, True
    mover.start_y, mover.energy = mover.y, velocity.x * velocity.x + velocity.y * velocity.y
    if mover.is_peer and not mover.cautious and 0 < scene.plans[row].until < 1:
        # A peer has struck it already, at a moment that it has yet to reach.
        plan, mover.struck = scene.plans[row], True
        mover.turn_time, mover.turn_ux, mover.turn_uy = plan.until, mover.ux, mover.uy
        mover.ux, mover.uy = plan.ux, plan.uy


@inlined
def _bend(scene: Scene, mover: Record, track: Record, nx: float, ny: float) -> None:
    bend = scene.bends[track.first_bend + track.bends]
    bend.time, bend.x, bend.y, bend.nx, bend.ny = mover.time, mover.x, mover.y, nx, ny
    bend.peer = -1
    track.bends += 1


@inlined
def _turn(scene: Scene, mover: Record, track: Record) -> None:
    mover.ux, mover.uy, mover.turn_time, mover.struck = mover.turn_ux, mover.turn_uy, 1.0, False
    _bend(scene, mover, track, 0.0, 0.0)


@inlined
def _unjam(scene: Scene, mover: Record, piece: Record, stalls: int) -> bool:
    """Frees a body that is caught between surfaces. Returns whether it did so by disregarding what pushed it."""
    if mover.pusher >= 0 and mover.pushed_by_plan:
        # The peer that would have pushed it will be stopped by it instead.
        scene.plans[mover.pusher].until, mover.pusher, mover.left, mover.ux, mover.uy = 0.0, -1, NEVER, 0.0, 0.0
        return True
    if mover.pusher >= 0 and mover.pushed_by_peer:
        mover.refused = True
        return False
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
def _pushes(mover: Record, piece: Record) -> bool:
    return bool(piece.dx * mover.nx + piece.dy * mover.ny > STILL)


@inlined
def _respond(scene: Scene, mover: Record, piece: Record) -> None:
    step, body = scene.step[0], scene.bodies[mover.row]
    shares = piece.peer and not piece.firm
    if shares and not mover.bounces and scene.bodies[piece.row].response == BOUNCES:
        strike_ball(scene, mover, piece)
        if piece.planned:
            return
    if shares and mover.bounces:
        bounce_off_peer(scene, mover, piece)
    elif shares and _pushes(mover, piece):
        mover.refused = True
    elif piece.edge == BOUNCE or (mover.bounces and not piece.edge):
        aim = 0.0 if piece.edge else scene.solids[piece.row].aim
        manner = (body.bounciness, body.speed, aim) if mover.has_body else (1.0, 0.0, aim)
        bounce(mover, piece, scene.gravities[mover.row], manner, step.dt)
    else:
        if piece.is_leg and piece.end < 1 and mover.turn_time == 1:
            # The solid turns, and will push it no farther.
            mover.turn_time, mover.turn_ux, mover.turn_uy = max(piece.end, mover.time), mover.ux, mover.uy
        mover.elastic = False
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
    while track.bends < MOST_HITS and mover.meetings < MOST_MEETINGS and not (mover.short_of_room or mover.refused):
        rest = mover.turn_time - mover.time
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
            mover.start_y, mover.escaped = mover.y, True
            continue
        may_escape = False
        if time == NEVER:
            mover.x, mover.y = mover.x + mover.ux * rest, mover.y + mover.uy * rest
            if mover.turn_time == 1:
                break
            mover.time = mover.turn_time
            _turn(scene, mover, track)
            continue
        if mover.struck:
            mover.x, mover.y, mover.time = mover.x + mover.ux * time, mover.y + mover.uy * time, mover.time + time
            _turn(scene, mover, track)
            continue

        piece = scene.pieces[mover.hit]
        if track.role & IS_SOLID and not piece.edge and scene.tracks[piece.row].role & _UNSETTLED == IS_WAITING:
            mover.leader, mover.overtaken = piece.row, piece.planned and mover.ux * mover.nx + mover.uy * mover.ny >= 0
            if piece.peer:
                mover.pusher = mover.pusher if time == 0 and not mover.pushed_by_peer else -1
                publish_plan(scene, mover, piece.row)
            return
        if time * (abs(mover.ux - piece.dx) + abs(mover.uy - piece.dy)) > SKIN:
            stalls, mover.pusher = 0, -1
        else:
            time = 0.0
        stalls += 1
        mover.x, mover.y, mover.time = mover.x + mover.ux * time, mover.y + mover.uy * time, mover.time + time
        if piece.peer and mover.driven and mover.time > 1 - SKIN:
            # It has only caught up with the peer that it is lifting, and is not squeezed.
            break
        x, y = mover.x, mover.y
        settle(mover, piece)
        if piece.peer and abs(mover.x - x) + abs(mover.y - y) > STILL:
            # That could be enough to put it in something else.
            mover.x, mover.y = x, y
        if may_slip and _heads_straight_in(mover):
            may_slip = False
            _bend(scene, mover, track, 0.0, 0.0)
            if slip_round_corner(scene, mover, scene.bodies[row].nudge):
                _bend(scene, mover, track, 0.0, 0.0)
            continue
        _bend(scene, mover, track, mover.nx, mover.ny)
        if piece.peer:
            scene.bends[track.first_bend + track.bends - 1].peer = scene.tracks[piece.row].id
            mover.meetings += 1
        if _pushes(mover, piece):
            mover.pusher, mover.pushed_by_plan = piece.row, piece.firm
            mover.pushed_by_peer = piece.peer and not piece.firm
            mover.driven |= not piece.peer or piece.firm
        if abs(mover.ny) < -WALKABLE:
            mover.wall = 1 if mover.nx < 0 else -1
        if stalls < _JAMMED:
            _respond(scene, mover, piece)
        elif _unjam(scene, mover, piece, stalls):
            stalls = 0
    mover.time = 1.0


@inlined
def _pass_peak(scene: Scene, mover: Record, track: Record) -> None:
    """The top of a jump comes between two ticks, and is higher than the body is at either."""
    gravity, speed = scene.gravities[mover.row], scene.velocities[mover.row].y
    if not (mover.falls and speed < 0 < mover.vy and mover.has_body) or mover.bounces or gravity.speed > 0:
        return
    unhindered = mover.vy == fall(gravity, speed, scene.step[0].dt)[1]
    if unhindered and land_at_peak(scene, mover, track.y0 - speed * speed / (2 * gravity.pull)):
        _bend(scene, mover, track, mover.nx, mover.ny)


@inlined
def _stay(scene: Scene, mover: Record, track: Record) -> None:
    """Keeps a ball where it began, when even a cautious move would lift it higher than its speed can."""
    velocity = scene.velocities[mover.row]
    mover.x, mover.y, mover.vx, mover.vy, track.bends = track.x0, track.y0, -velocity.x, -velocity.y, 0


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
    track.role |= FOLLOWS_TURNS if mover.follows_turns else 0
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
    x, y, mover.cautious, mover.kicks = track.x0, track.y0, False, 0
    while True:
        track.first_bend, track.bends = step.bends, 0
        _pick_up(scene, mover, row)
        _travel(scene, mover, track)
        if not mover.is_peer or mover.leader >= 0 or ends_well(scene, mover) or mover.short_of_room:
            break
        undo_kicks(scene, mover)
        if mover.cautious:
            _stay(scene, mover, track)
            break
        mover.cautious = True
    if mover.leader < 0:
        _pass_peak(scene, mover, track)
        _put_down(scene, mover, track)
    if track.role & IS_WAITING:
        undo_kicks(scene, mover)
        track.x0, track.y0, track.bends = x, y, 0
    else:
        step.bends += int(track.bends)
        if track.role & IS_SOLID:
            scene.plans[row].until, scene.plans[row].has_deferred = 0.0, False
            _keep_filed(scene, mover, track)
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
        if step.moving and (index == 0 or index == step.waiting_solids) and index != step.filed_at:
            step.shove, step.filed_at = _SHOVE, index
            _file_moving_solids(scene)
        row = scene.waiting[index]
        # A solid body that runs into another which has yet to move lets that one go first.
        while tracks[row].role & IS_WAITING or step.yielding:
            if mover.short_of_room or step.bends + MOST_HITS + 4 > len(scene.bends):
                return index
            if step.yielding:
                row = yielding[step.yielding - 1]
            mask = scene.masks[row]
            if mask & (BODY | SOLID) == BODY and coast(scene, row, mask & GRAVITY != 0):
                break
            _move(scene, mover, row, crushed)
            if mover.leader >= 0 and not mover.short_of_room:
                if mover.overtaken and not (scene.plans[row].has_deferred or tracks[row].role & IS_YIELDING):
                    # A peer is running into it from behind. That one is tried in its place, and will wait for it.
                    scene.plans[row].has_deferred, step.yielding = True, max(0, step.yielding - 1)
                else:
                    tracks[row].role |= IS_YIELDING
                yielding[step.yielding], step.yielding = mover.leader, step.yielding + 1
                row = scene.waiting[index]
            elif step.yielding and not mover.short_of_room:
                step.yielding -= 1
                row = scene.waiting[index]
    return int(step.waiting)
