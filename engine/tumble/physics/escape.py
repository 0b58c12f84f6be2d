"""Gets a body out of the solids that it starts a tick in."""

import math

from tumble.core.store import Records
from tumble.kernels import helper
from tumble.physics.geometry import NEVER, SKIN, separation
from tumble.physics.nearby import figure_of, probe
from tumble.physics.records import IS_MOVING, Record, Scene

_SHORTEST = 4
_DIGGING = 1e6
"""What a way out through another solid costs, on top of its length."""
_MOST_STEPS, _MOST_PUSHES = 2000, 8


@helper
def _push(pieces: Records, mover: Record, way: int) -> tuple[float, float]:
    """The move that clears the deepest piece: left, up, right or down, or for _SHORTEST, the way it faces."""
    deepest = push_x = push_y = 0.0
    for index in range(mover.pieces):
        piece = pieces[index]
        figure = figure_of(piece, mover)
        gap, nx, ny, _ = separation(figure, 0.0, 0.0)
        if gap >= -SKIN or piece.one_way or piece.ignored:
            continue
        if way != _SHORTEST:
            gap = (figure.left, figure.top, -figure.right, -figure.bottom)[way]
            nx, ny = (-1.0, 0.0, 1.0, 0.0)[way], (0.0, -1.0, 0.0, 1.0)[way]
        if gap < deepest:
            deepest, push_x, push_y = gap, -gap * nx, -gap * ny
    return push_x, push_y


@helper
def escape(scene: Scene, mover: Record, squeezed: bool) -> bool:
    """Moves the body to the nearest clear place, or marks it crushed. Returns False if it is buried for good.

    It leaves through another solid only if it is in a fixed one and there is no other way, as in the middle of a
    wall of tiles. One that a moving solid has squeezed stays in that while it moves.
    """
    start_x, start_y, may_dig = mover.x, mover.y, False
    for index in range(mover.pieces):
        piece = scene.pieces[index]
        if piece.edge or piece.one_way or separation(figure_of(piece, mover), 0.0, 0.0)[0] >= -SKIN:
            continue
        may_dig |= not squeezed and not scene.tracks[piece.row].role & IS_MOVING
        if squeezed and (piece.dx != 0 or piece.dy != 0):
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
            cost = distance + (_DIGGING if pushes > 1 and way != _SHORTEST else 0.0)
            if cost >= cheapest - SKIN or abs(push_x) + abs(push_y) > 1e14:
                break
            if push_x == 0 and push_y == 0:
                x, y, mover.x, mover.y = mover.x, mover.y, start_x, start_y
                if distance > 0 and probe(scene, mover, dx, dy) * distance < distance - SKIN:
                    cost = distance + _DIGGING
                if cost < cheapest - SKIN:
                    cheapest, best_x, best_y = cost, x, y
                break
            mover.x, mover.y = mover.x + push_x, mover.y + push_y
    mover.x, mover.y = best_x, best_y
    mover.crushed |= cheapest == _DIGGING
    return cheapest != NEVER
