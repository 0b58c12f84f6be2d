"""Gets a body out of the solids that it starts a tick in."""

import math

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.geometry import NEVER, SKIN, SLACK, separation
from tumble.physics.nearby import figure_of, first_hit, gather, probe
from tumble.physics.records import IS_MOVING, Record, Scene

_SHORTEST = 4
_DIGGING = 1e6
"""What a way out through another solid costs, on top of its length."""
_MOST_STEPS, _MOST_PUSHES = 2000, 8


@inlined
def _holds(piece: Record, gap: float) -> bool:
    """Whether a body at this distance from the piece, as the tick starts, has to get out of it."""
    elsewhere = piece.planned or (piece.is_leg and piece.start > 0)
    return not (piece.one_way or elsewhere or gap >= -(SLACK if piece.peer else SKIN))


@helper
def _push(pieces: Records, mover: Record, way: int) -> tuple[float, float]:
    """The move that clears the deepest piece: left, up, right or down, or for _SHORTEST, the way it faces."""
    deepest = push_x = push_y = 0.0
    for index in range(mover.pieces):
        piece = pieces[index]
        figure = figure_of(piece, mover)
        gap, nx, ny, _ = separation(figure, 0.0, 0.0)
        if piece.ignored or not _holds(piece, gap):
            continue
        if way != _SHORTEST:
            gap = (figure.left, figure.top, -figure.right, -figure.bottom)[way]
            nx, ny = (-1.0, 0.0, 1.0, 0.0)[way], (0.0, -1.0, 0.0, 1.0)[way]
        if gap < deepest:
            deepest, push_x, push_y = gap, -gap * nx, -gap * ny
    return push_x, push_y


@helper
def _clear_share(scene: Scene, mover: Record, dx: float, dy: float, past_peers: bool) -> float:
    """The share of a move that it can make, or NEVER for all of it."""
    gather(scene, mover, dx, dy)
    if past_peers:
        mover.left = NEVER
        for index in range(mover.pieces):
            scene.pieces[index].ignored |= scene.pieces[index].peer
    return first_hit(scene.pieces, mover, dx, dy, 1.0, 0.0)


@helper
def escape(scene: Scene, mover: Record, squeezed: bool) -> bool:
    """Moves the body to the nearest clear place, or marks it crushed. Returns False if it is buried for good.

    It leaves through another solid only if it is in a fixed one and there is no other way, as in the middle of a
    wall of tiles. One that a moving solid has squeezed stays in that while it moves. One that is in a peer may pass
    any number of them, so that a heap of bodies spreads out.
    """
    start_x, start_y, may_dig, crowded = mover.x, mover.y, False, False
    for index in range(mover.pieces):
        piece = scene.pieces[index]
        gap = separation(figure_of(piece, mover), 0.0, 0.0)[0]
        if piece.edge or not _holds(piece, gap) or (mover.is_peer and gap >= -SLACK):
            continue
        crowded |= piece.peer
        may_dig |= not squeezed and not scene.tracks[piece.row].role & IS_MOVING
        if squeezed and not piece.peer and (piece.dx != 0 or piece.dy != 0):
            scene.ignored[piece.row] = scene.step[0].stamp
            piece.ignored = mover.crushed = True
    cheapest, best_x, best_y = NEVER if may_dig else _DIGGING, start_x, start_y
    for way in (_SHORTEST, 1, 0, 2, 3):
        mover.x, mover.y = start_x, start_y
        for pushes in range(_MOST_PUSHES if way == _SHORTEST else _MOST_STEPS):
            probe(scene, mover, 0.0, 0.0)
            push_x, push_y = _push(scene.pieces, mover, way)
            dx, dy = mover.x - start_x, mover.y - start_y
            distance = math.sqrt(dx * dx + dy * dy)
            cost = distance + (_DIGGING if pushes > 1 and way != _SHORTEST and not crowded else 0.0)
            if cost >= cheapest - SKIN or abs(push_x) + abs(push_y) > 1e14:
                break
            if push_x == 0 and push_y == 0:
                x, y, mover.x, mover.y = mover.x, mover.y, start_x, start_y
                if distance > 0 and _clear_share(scene, mover, dx, dy, crowded) * distance < distance - SKIN:
                    cost = distance + _DIGGING
                if cost < cheapest - SKIN:
                    cheapest, best_x, best_y = cost, x, y
                break
            mover.x, mover.y = mover.x + push_x, mover.y + push_y
    mover.x, mover.y = best_x, best_y
    mover.crushed |= cheapest == _DIGGING
    return cheapest != NEVER
