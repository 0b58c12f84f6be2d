"""Turns the way that a solid goes in a tick into pieces: one for a straight line, or one for each leg of it."""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.components import BOUNCES, BOX, CIRCLE, GRAVITY
from tumble.physics.flight import fall
from tumble.physics.geometry import FLUSH
from tumble.physics.records import IS_BODY, IS_WAITING, IS_YIELDING, Record, Scene

PRESS = 0.75 * FLUSH
"""A body is tested this far into each surface that it hit, so that it touches what it only rests on."""
_BRIEF = 1e-9
"""A leg that takes less of a tick than this has no velocity worth the name."""

Leg = tuple[float, float, float, float, float, float]
"""Its start and end times, the top left of the box at its start, and its travel a tick."""


@inlined
def leg_of(track: Record, bends: Records, leg: int, last: int) -> Leg:
    start, x, y, end, end_x, end_y = 0.0, track.x0, track.y0, 1.0, track.x1, track.y1
    if leg > 0:
        bend = bends[track.first_bend + leg - 1]
        start, x, y = bend.time, bend.x, bend.y
    if leg < last:
        bend = bends[track.first_bend + leg]
        end, end_x, end_y = bend.time, bend.x, bend.y
    per_tick = 1 / (end - start) if end > start else 0.0
    return start, end, x + track.offset_x, y + track.offset_y, (end_x - x) * per_tick, (end_y - y) * per_tick


@inlined
def reach_of(track: Record, bends: Records) -> tuple[float, float, float, float]:
    """The bounds of everywhere that its box went."""
    left, top = min(track.x0, track.x1), min(track.y0, track.y1)
    right, bottom = max(track.x0, track.x1), max(track.y0, track.y1)
    for index in range(track.first_bend, track.first_bend + track.bends):
        bend = bends[index]
        left, top, right, bottom = (min(left, bend.x), min(top, bend.y), max(right, bend.x), max(bottom, bend.y))
    x, y = track.offset_x - PRESS, track.offset_y - PRESS
    return left + x, top + y, right + x + track.width + 2 * PRESS, bottom + y + track.height + 2 * PRESS


@helper
def _add(pieces: Records, count: int, mover: Record, track: Record, row: int, leg: Leg, peer: bool) -> int:
    """Adds a piece for the leg, if it comes into the mover's region and there is room."""
    start, end, x, y, dx, dy = leg
    across, down = dx * (end - start), dy * (end - start)
    if (
        x + min(0.0, across) > mover.right
        or y + min(0.0, down) > mover.bottom
        or x + max(0.0, across) + track.width < mover.region_left
        or y + max(0.0, down) + track.height < mover.top
        or count == len(pieces)
    ):
        return count
    piece = pieces[count]
    piece.left, piece.top = x - dx * start, y - dy * start
    piece.right, piece.bottom = piece.left + track.width, piece.top + track.height
    piece.dx, piece.dy, piece.start, piece.end, piece.row, piece.form = dx, dy, start, end, row, track.form
    piece.is_leg, piece.peer, piece.planned, piece.firm = start > 0 or end < 1, peer, False, False
    if peer and track.form != CIRCLE:
        # A slope moves as the box around it, so it would find a peer in its empty half to be inside it.
        piece.form = BOX
    return count + 1


@inlined
def _follows_turns(scene: Scene, mover: Record, track: Record) -> bool:
    """Whether the solid turned within the tick, and the mover has to meet it where it really was."""
    turned = False
    for index in range(track.first_bend, track.first_bend + track.bends):
        turned |= 0 < scene.bends[index].time < 1
    if not turned or mover.bounces:
        return turned
    # A rider is carried by the whole of the travel at once.
    feet = scene.positions[mover.row].y + mover.offset_y + mover.height
    return not (track.role & IS_BODY or (mover.falls and feet <= track.y0 + track.offset_y + FLUSH))


@inlined
def _expected_travel(scene: Scene, mover: Record, row: int) -> tuple[float, float, float]:
    """How a peer that has yet to move means to, and until when. Sliding ones need not foresee each other."""
    plan, velocity, dt = scene.plans[row], scene.velocities[row], scene.step[0].dt
    if scene.tracks[row].role & IS_YIELDING:
        return plan.ux, plan.uy, plan.until
    if not mover.bounces and scene.bodies[row].response != BOUNCES:
        return 0.0, 0.0, 0.0
    drop = fall(scene.gravities[row], velocity.y, dt)[0] if scene.masks[row] & GRAVITY else velocity.y * dt
    return velocity.x * dt, drop, 1.0


@helper
def add_moving(scene: Scene, mover: Record, row: int, peer: bool, count: int) -> int:
    """Adds the pieces of a moving solid. Returns the new count, which is the length of `pieces` if they do not fit."""
    track, pieces = scene.tracks[row], scene.pieces
    x, y = track.x1 + track.offset_x, track.y1 + track.offset_y
    if peer and mover.cautious:
        return _add(pieces, count, mover, track, row, (0.0, 1.0, x, y, 0.0, 0.0), peer)
    if track.role & IS_WAITING:
        count = _add(pieces, count, mover, track, row, (0.0, 1.0, x, y, 0.0, 0.0), peer)
        dx, dy, until = _expected_travel(scene, mover, row) if peer else (0.0, 0.0, 0.0)
        if until > mover.time and (dx != 0 or dy != 0):
            first, count = count, _add(pieces, count, mover, track, row, (0.0, until, x, y, dx, dy), peer)
            if count > first:
                pieces[first].planned = True
                pieces[first].firm = scene.plans[row].firm and track.role & IS_YIELDING != 0
        return count
    last = int(track.bends) if _follows_turns(scene, mover, track) else 0
    mover.follows_turns |= last > 0
    for index in range(last + 1):
        leg = leg_of(track, scene.bends, index, last)
        if leg[1] - leg[0] > _BRIEF:
            count = _add(pieces, count, mover, track, row, leg, peer)
        elif peer and index == last:
            # It was put on the ground as the tick ended, and the mover must end clear of it there.
            count = _add(pieces, count, mover, track, row, (1.0, 1.0, x, y, 0.0, 0.0), peer)
    return count
