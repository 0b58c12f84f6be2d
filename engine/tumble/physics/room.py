"""Remembers how much room each mover has, so that most ticks need no search.

A room is the range of positions in which the mover can meet nothing fixed, apart from a flat floor that runs the
whole width of it. It is only a cache: a mover that stays in its room ends exactly where a full sweep would put it.
"""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.components import BOX
from tumble.physics.flight import fall, stays_in
from tumble.physics.geometry import NEVER, STILL
from tumble.physics.grid import MOVING, search
from tumble.physics.nearby import LONG_MOVE, MARGIN, figure_of, probe
from tumble.physics.records import IS_MOVING, IS_WAITING, Record, Scene

_TICKS_AHEAD = 20
_FARTHEST = 192.0


@inlined
def _is_fixed(piece: Record, tracks: Records) -> bool:
    return bool(piece.edge or not tracks[piece.row].role & IS_MOVING)


@helper
def measure_room(scene: Scene, mover: Record, on_floor: bool) -> None:
    """Works out the room of a body that has just moved, from what lies ahead of it."""
    row, step, pieces = mover.row, scene.step[0], scene.pieces
    room, body, floor = scene.rooms[row], scene.bodies[row], mover.ground_top
    # A search that is long both ways would only follow the diagonal, so in the air it is kept narrow.
    widest = _FARTHEST if on_floor else LONG_MOVE - 1
    dx = max(-widest, min(widest, mover.vx * step.dt * _TICKS_AHEAD * (3 if on_floor else 1)))
    dy = mover.vy * step.dt * _TICKS_AHEAD + (_FARTHEST / 4 if mover.falls else 0.0)
    dy = 0.0 if on_floor else max(-_FARTHEST, min(_FARTHEST, dy))
    probe(scene, mover, dx, dy)
    left, top, right, bottom = min(0.0, dx), min(0.0, dy), max(0.0, dx), max(0.0, dy)
    floor_left, floor_right, feet = NEVER, -NEVER, mover.x + mover.offset_x
    # Twice, because the tiles of a floor come in no particular order.
    for _ in range(2 if on_floor else 1):
        for index in range(mover.pieces):
            piece = pieces[index]
            if on_floor and piece.top == floor and piece.form == BOX and _is_fixed(piece, scene.tracks):
                first = floor_left == NEVER and piece.left < feet + mover.width and piece.right > feet
                if first or (piece.left <= floor_right and piece.right >= floor_left):
                    floor_left, floor_right = min(floor_left, piece.left), max(floor_right, piece.right)
                continue
            figure = figure_of(piece, mover)
            across, down = max(figure.left, -figure.right) - MARGIN, max(figure.top, -figure.bottom) - MARGIN
            # It can be kept out sideways or vertically: take whichever will stay true for longer.
            if across >= 0 and (down < 0 or across * abs(dy) > down * abs(dx)):
                left, right = (left, min(right, across)) if figure.left > 0 else (max(left, -across), right)
            else:
                top, bottom = (top, min(bottom, down)) if figure.top > 0 else (max(top, -down), bottom)
    room.left, room.top, room.right, room.bottom = mover.x + left, mover.y + top, mover.x + right, mover.y + bottom
    if on_floor:
        overhang = 0.0 if body.feels_ledges else mover.width
        room.left = max(room.left, floor_left - mover.offset_x - overhang + MARGIN)
        room.right = min(room.right, floor_right - mover.offset_x - mover.width + overhang - MARGIN)
        if mover.y != floor - mover.height - mover.offset_y:
            room.left = NEVER
    room.scenery, room.has_floor, room.feels_ledges = (
        -1 if mover.dropping else step.scenery,
        on_floor,
        body.feels_ledges,
    )


@inlined
def coast(scene: Scene, row: int, falls: bool) -> bool:
    """Moves a body if it will stay in its room, and returns whether it did."""
    step, room, body, track = scene.step[0], scene.rooms[row], scene.bodies[row], scene.tracks[row]
    position, velocity, footing = scene.positions[row], scene.velocities[row], scene.footings[row]
    x, y, dx, dy, final = position.x, position.y, velocity.x * step.dt, velocity.y * step.dt, velocity.y
    if falls:
        dy, final = fall(scene.gravities[row], velocity.y, step.dt)
    ahead = dy
    if room.has_floor:
        if (
            not (dy > STILL and velocity.y >= 0 and final >= 0)
            or body.dropping
            or body.feels_ledges != room.feels_ledges
        ):
            return False
        dy = final = 0.0
    elif footing.on_ground:
        return False
    if room.scenery != step.scenery or not stays_in(room, x, y, dx, dy):
        return False
    if step.moving:
        left, top = x + track.offset_x + min(0.0, dx) - MARGIN, y + track.offset_y + min(0.0, ahead) - MARGIN
        right, bottom = left + track.width + abs(dx) + 2 * MARGIN, top + track.height + abs(ahead) + 2 * MARGIN
        if search(scene.grids, MOVING, left, top, right, bottom, 0):
            return False
    bend = scene.bends[step.bends]
    bend.time, bend.x, bend.y, bend.nx, bend.ny = 0.0, x, y, 0.0, -1.0
    track.first_bend, track.bends, track.role = step.bends, room.has_floor, track.role ^ IS_WAITING
    step.bends += room.has_floor
    position.x, position.y, velocity.y, track.x1, track.y1 = x + dx, y + dy, final, x + dx, y + dy
    footing.on_ground, footing.on_slope, footing.at_ledge = room.has_floor, False, False
    footing.crushed, footing.wall = False, 0
    return True
