"""The one thing that the window draws: a box that holds a shape or a picture."""

import struct
from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.box import Rect
from tumble.core.store import Records
from tumble.core.values import CLEAR, WHITE, Color
from tumble.physics.components import BOX

_FIELDS = {
    "f4": ("x", "y", "width", "height", "angle", "corner", "line_width"),
    "u4": ("fill", "line", "tint", "flash"),
    "u2": ("u", "v", "u_size", "v_size", "page"),
    "u1": ("hard", "form", "flip_x", "flip_y", "flip_diagonal", "above", "below", "multiplies", "pad1", "pad2"),
}
QUAD = np.dtype((np.record, [(name, sort) for sort, names in _FIELDS.items() for name in names]))
"""It turns `angle` radians about its middle. `page` is 0 for a shape. `hard` pictures are not smoothed.
`above` and `below` are how many 255ths of a picture are clear at its top and bottom, and need not be drawn.
One that `multiplies` darkens what is behind it. The region of a polygon is its edges: the column and row of the first,
how many, and whether its left side is inside."""
Quads = Annotated[Records, QUAD]
_pack = struct.Struct("7f16B5H7B3x").pack
_pack_shape = struct.Struct("7f12B15xB8x").pack
"""What it skips is zero: the flash, the region and the flags."""
_CORNER = _FIELDS["f4"].index("corner")


class Region(NamedTuple):
    """Where a picture is in the atlas."""

    u: int
    v: int
    width: int
    height: int
    page: int

    def part(self, x: int, y: int, width: int, height: int) -> "Region":
        """A part of the picture, cut down to what lies inside it."""
        x, y = max(0, min(x, self.width - 1)), max(0, min(y, self.height - 1))
        width, height = max(1, min(width, self.width - x)), max(1, min(height, self.height - y))
        return Region(self.u + x, self.v + y, width, height, self.page)


def shape(
    box: Rect,
    fill: Color,
    line: Color = CLEAR,
    line_width: float = 0,
    corner: float = 0,
    form: int = BOX,
    angle: float = 0,
    tint: Color = WHITE,
) -> bytes:
    """A QUAD, as bytes because those are the quickest to make and to join."""
    return _pack_shape(*box, angle, corner, line_width, *fill, *line, *tint, form)


def picture(
    box: Rect,
    region: Region,
    fill: Color = WHITE,
    hard: bool = False,
    flips: tuple[bool, bool, bool] = (False, False, False),
    corner: float = 0,
    blank: tuple[int, int] = (0, 0),
) -> bytes:
    """The picture's colours are multiplied by `fill`. The flips are x, y and diagonal."""
    return _pack(*box, 0, corner, 0, *fill, *CLEAR, *WHITE, *CLEAR, *region, hard, BOX, *flips, *blank)


def moved(quads: bytes, x: float, y: float, scale: float = 1.0) -> bytes:
    """The quads scaled about the origin, and then shifted."""
    copy = np.frombuffer(quads, np.float32).reshape(-1, QUAD.itemsize // 4).copy()
    copy[:, :4] = copy[:, :4] * scale + (x, y, 0, 0)
    if scale != 1.0:
        copy[:, _CORNER : _CORNER + 2] *= scale
    return copy.tobytes()


def flashed(quads: bytes, color: Color) -> bytes:
    """The quads with a colour mixed in, as far as its alpha says."""
    if not color[3]:
        return quads
    copy = np.frombuffer(quads, QUAD).copy()
    copy["flash"] = int.from_bytes(bytes(color), "little")
    return copy.tobytes()
