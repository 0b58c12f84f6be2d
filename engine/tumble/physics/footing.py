"""A body's feet and head: riding platforms, hugging slopes, feeling for ledges and slipping round corners."""

from tumble.core.store import Records
from tumble.kernels import helper
from tumble.physics.components import BOX
from tumble.physics.geometry import FLUSH, NEVER, SKIN, WALKABLE, separation
from tumble.physics.nearby import figure_of, probe
from tumble.physics.records import Record, Scene
from tumble.physics.response import settle, stand

_STEEPEST = 1.75
"""The most that walkable ground drops for each pixel across."""


@helper
def ride(pieces: Records, mover: Record) -> None:
    """Adds the travel of the moving solid under it. Of several: the one rising most, then the most underfoot."""
    carry_x, carry_y, most_underfoot = 0.0, NEVER, 0.0
    for index in range(mover.pieces):
        piece = pieces[index]
        if (piece.dx == 0 and piece.dy == 0) or piece.ignored or piece.is_leg or (piece.planned and not piece.firm):
            continue
        figure = figure_of(piece, mover)
        gap, _, ny, _ = separation(figure, 0.0, 0.0)
        underfoot = min(-figure.left, figure.right)
        if abs(gap) > FLUSH or ny > WALKABLE or underfoot <= SKIN:
            continue
        if piece.dy < carry_y - SKIN or (piece.dy <= carry_y + SKIN and underfoot > most_underfoot):
            carry_x, carry_y, most_underfoot = piece.dx, piece.dy, underfoot
            mover.driven |= not piece.peer or piece.firm
    if carry_y != NEVER:
        mover.ux, mover.uy = mover.ux + carry_x, mover.uy + carry_y


@helper
def _ground_below(scene: Scene, mover: Record, across: float, on_slope: bool) -> float:
    """How far down the ground is, or NEVER. A gap only counts as ground where there is a slope to explain it."""
    reach = across * _STEEPEST + 2 * FLUSH
    drop = probe(scene, mover, 0.0, reach) * reach
    if drop == NEVER or mover.ny > WALKABLE or (drop > FLUSH and not on_slope and mover.nx == 0):
        return NEVER
    return drop


@helper
def hug_ground(scene: Scene, mover: Record, across: float, on_slope: bool) -> bool:
    """Puts a body that has moved this far across back on the ground, and returns whether there was any."""
    drop = _ground_below(scene, mover, across, on_slope)
    if drop == NEVER:
        return False
    mover.y += drop
    settle(mover, scene.pieces[mover.hit])
    return True


@helper
def land_at_peak(scene: Scene, mover: Record, peak: float) -> bool:
    """Lands a body on a one-way solid that it was above only between two ticks, and returns whether there was one."""
    y, rise = mover.y, max(0.0, mover.y - peak) + FLUSH
    rise *= min(1.0, probe(scene, mover, 0.0, -rise))
    mover.y = y - rise
    drop = probe(scene, mover, 0.0, rise) * rise
    if not drop < rise - SKIN or not scene.pieces[mover.hit].one_way:
        mover.y = y
        return False
    mover.y, mover.vy = mover.y + drop, 0.0
    settle(mover, scene.pieces[mover.hit])
    stand(mover, scene.pieces[mover.hit])
    return True


@helper
def at_ledge(scene: Scene, mover: Record, on_slope: bool) -> bool:
    """Whether there is nothing under the front of its foot."""
    offset_x, width, radius = mover.offset_x, mover.width, mover.radius
    toe = min(width, 0.001)
    mover.offset_x, mover.width, mover.radius = offset_x + (width - toe if mover.vx > 0 else 0.0), toe, 0.0
    mover.inside = False
    drop = _ground_below(scene, mover, width, on_slope)
    mover.offset_x, mover.width, mover.radius = offset_x, width, radius
    return drop == NEVER and not mover.inside


@helper
def slip_round_corner(scene: Scene, mover: Record, allowance: float) -> bool:
    """Moves a body aside from a corner that it has only just clipped, and returns whether it did."""
    piece, x, y, ahead_x, ahead_y = scene.pieces[mover.hit], mover.x, mover.y, -mover.nx, -mover.ny
    figure, dx, dy = figure_of(piece, mover), 0.0, 0.0
    if ahead_x == 0:
        dx = figure.left if -figure.left < figure.right else figure.right
    else:
        dy = figure.top if -figure.top < figure.bottom else figure.bottom
    if piece.form != BOX or not SKIN < abs(dx + dy) <= allowance or dx * mover.ux < 0:
        return False
    if probe(scene, mover, dx, dy) >= 1 - SKIN:
        mover.x, mover.y = x + dx, y + dy
        if probe(scene, mover, ahead_x, ahead_y) == NEVER:
            return True
    mover.x, mover.y = x, y
    return False
