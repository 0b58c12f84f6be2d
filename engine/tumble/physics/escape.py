"""Gets a body out of the solids that it starts a tick in."""

import math

from tumble.core.store import Records
from tumble.physics.geometry import NEVER, SKIN, separation
from tumble.physics.jit import helper
from tumble.physics.nearby import figure_of, probe
from tumble.physics.records import Record, Scene

_SHORTEST = 4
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
    """Moves the body to the nearest clear place, and returns whether there is one.

    A body that a moving solid has squeezed stays in it while it moves, and never leaves through anything else.
    """
    start_x, start_y = mover.x, mover.y
    for index in range(mover.pieces if squeezed else 0):
        piece = scene.pieces[index]
        if (piece.dx != 0 or piece.dy != 0) and separation(figure_of(piece, mover), 0.0, 0.0)[0] < -SKIN:
            scene.ignored[piece.row] = scene.step[0].stamp
            piece.ignored = mover.crushed = True
    nearest, best_x, best_y = NEVER, start_x, start_y
    for way in (_SHORTEST, 1, 0, 2, 3):
        mover.x, mover.y = start_x, start_y
        for _ in range(_MOST_PUSHES if way == _SHORTEST else _MOST_STEPS):
            probe(scene, mover, 0.0, 0.0)
            push_x, push_y = _push(scene.pieces, mover, way)
            dx, dy = mover.x - start_x, mover.y - start_y
            distance = math.sqrt(dx * dx + dy * dy)
            if distance >= nearest - SKIN or abs(push_x) + abs(push_y) > 1e14:
                break
            if push_x == 0 and push_y == 0:
                x, y, mover.x, mover.y = mover.x, mover.y, start_x, start_y
                if not squeezed or probe(scene, mover, dx, dy) * distance >= distance - SKIN or distance == 0:
                    nearest, best_x, best_y = distance, x, y
                break
            mover.x, mover.y = mover.x + push_x, mover.y + push_y
    mover.x, mover.y = best_x, best_y
    mover.crushed |= squeezed and nearest == NEVER
    return nearest != NEVER
