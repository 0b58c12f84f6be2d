"""An image stretched over a box with its corners kept."""

from functools import lru_cache
from itertools import product

from tumble.core.box import Rect
from tumble.core.values import WHITE, Color
from tumble.render import quads
from tumble.render.quads import Region
from tumble.visuals.panel import Sides


def _slices(
    start: float, length: float, side: int, first: int, last: int, scale: float
) -> list[tuple[float, float, int, int]]:
    """Along one axis, where each slice is drawn and how long, then the same in the image."""
    scale = min(scale, length / (first + last)) if first + last else scale
    head, tail = first * scale, last * scale
    slices = [
        (start, head, 0, first),
        (start + head, length - head - tail, first, side - first - last),
        (start + length - tail, tail, side - last, last),
    ]
    return [part for part in slices if part[1] > 1e-6]


@lru_cache(maxsize=1024)
def nine_slices(
    region: Region, box: Rect, border: Sides, scale: float = 1.0, hard: bool = False, tint: Color = WHITE
) -> bytes:
    """Quads. In a box too small for the border, the border shrinks."""
    columns = _slices(box[0], box[2], region.width, border[0], border[2], scale)
    rows = _slices(box[1], box[3], region.height, border[1], border[3], scale)
    return b"".join(
        quads.picture((x, y, width, height), region.part(u, v, u_size, v_size), tint, hard)
        for (y, height, v, v_size), (x, width, u, u_size) in product(rows, columns)
    )
