"""Whether a straight line is clear of boxes."""

from tumble.kernels import helper
from tumble.physics.grid import search
from tumble.physics.records import Grids

_PIECE, _MOST_PIECES = 96.0, 64.0


@helper
def _span(start: float, travel: float, low: float, high: float) -> tuple[float, float]:
    """The shares of the travel at which it enters and leaves this range."""
    if travel == 0:
        return (0.0, 1.0) if low <= start <= high else (1.0, 0.0)
    first, second = (low - start) / travel, (high - start) / travel
    return min(first, second), max(first, second)


@helper
def first_touch(x: float, y: float, dx: float, dy: float, left: float, top: float, right: float, low: float) -> float:
    """The share of a line that comes before a box, edge included, or -1 if it misses."""
    in_x, out_x = _span(x, dx, left, right)
    in_y, out_y = _span(y, dy, top, low)
    share = max(0.0, in_x, in_y)
    return share if share <= min(1.0, out_x, out_y) else -1.0


@helper
def is_clear(walls: Grids, x: float, y: float, dx: float, dy: float) -> bool:
    """It looks a piece at a time, since the box round a long line holds far more walls than are near it."""
    pieces = 1 + int(min(_MOST_PIECES, max(abs(dx), abs(dy)) / _PIECE))
    across, down = abs(dx) / (2 * pieces) + 1, abs(dy) / (2 * pieces) + 1
    for piece in range(pieces):
        mid_x, mid_y = x + dx * (piece + 0.5) / pieces, y + dy * (piece + 0.5) / pieces
        for each in range(search(walls, 0, mid_x - across, mid_y - down, mid_x + across, mid_y + down, 0)):
            wall = walls.staged[0, walls.found[each]]
            if first_touch(x, y, dx, dy, wall.left, wall.top, wall.right, wall.bottom) >= 0:
                return False
    return True
