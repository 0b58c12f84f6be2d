"""Plain shapes and bars."""

from itertools import permutations
from typing import Any, ClassVar

from tumble.core.basics import EXTENT, WIDGET, Position
from tumble.core.column import column_of
from tumble.core.component import column, component
from tumble.core.pools import Runs
from tumble.core.store import Store
from tumble.core.values import CLEAR, WHITE, Bounds, Color, Length, Pair, Positive, Size
from tumble.physics.components import hitbox_size, own_hitbox_size
from tumble.visuals.polygon import POINT, Points, PointTable
from tumble.visuals.sprite import SPRITE

DEFAULT_SIZE = (32.0, 32.0)
_SIZED_FIRST = SPRITE.bit | WIDGET.bit
"""What gives an entity its extent even if it has a shape."""


def _drawn_size(store: Store, row: int) -> tuple[float, float]:
    if radius := SHAPE.read(store, row, "radius"):
        return 2 * radius, 2 * radius
    if SHAPE.read(store, row, "points"):
        left, top, right, bottom = SHAPE.read(store, row, "bounds")
        return right - left, bottom - top
    return hitbox_size(store, row)


@column(bit=16, is_line=bool, bounds=Bounds)
class Shape:
    """A rectangle, circle, slope, line or polygon. With no size of its own it takes the size and form of the hitbox."""

    NEEDS = (Position,)
    RIVALS = tuple(permutations(("size", "radius", "points"), 2))
    PLAIN_FIELDS = ("fill", "corner_radius", "outline", "outline_width", "offset")
    ACTUAL: ClassVar = {"size": _drawn_size}
    fill: Color = WHITE
    """The colour inside. `none` leaves only the outline."""
    size: Size | None = None
    """Width and height in pixels. By default, those of the hitbox, or else 32 x 32."""
    radius: Positive | None = None
    """Makes it a circle."""
    corner_radius: Length = 0.0
    """Rounds a rectangle's corners."""
    outline: Color = CLEAR
    """The colour of a line just inside its edge."""
    outline_width: Length = 1.0
    """The thickness of that line, in pixels."""
    offset: Pair = (0.0, 0.0)
    """How far it is shifted from the entity's position."""
    points: Points | None = None
    """Makes it a polygon, or with two, a line: `[[0, 0], [80, 20]]`. They are in pixels from the position."""
    closed: bool = True
    """False makes a line through all the points. A line has the colour of `outline`, or else of `fill`."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        shape = store.record(row, SHAPE)
        size = (2 * shape.radius,) * 2 if shape.radius > 0 else (shape.size_x, shape.size_y)
        if shape.points:
            xs, ys = zip(*SHAPE.read(store, row, "points"), strict=True)
            shape.is_line = len(xs) == 2 or not shape.closed
            SHAPE.write(store, row, "bounds", (min(xs), min(ys), max(xs), max(ys)))
            size = (max(xs) - min(0.0, *xs), max(ys) - min(0.0, *ys))
        elif not size[0] >= 0:
            if store.has(row, EXTENT) or own_hitbox_size(store, row):
                return
            size = DEFAULT_SIZE
        if not store.mask_at[row] & _SIZED_FIRST:
            store.set_extent(row, size)


@component
class Bar:
    """A meter, such as a health bar."""

    NEEDS = (Position,)
    value: float = 1.0
    """How full it is. Usually bound to a var: `"{health}"`."""
    max: Positive = 1.0
    """The value of a full bar."""
    size: Size = (120.0, 12.0)
    """Width and height in pixels."""
    fill: Color = (90, 200, 110, 255)
    """The colour of the full part."""
    back: Color = (0, 0, 0, 130)
    """The colour of the empty part."""


SHAPE = column_of(Shape)


def _points_in(points: Any) -> Any:
    return list(points or ())


def point_table(store: Store) -> PointTable:
    return SHAPE.pool(store, "points").derived(Runs, _points_in, POINT).arrays
