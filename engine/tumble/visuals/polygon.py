"""The points of shapes that are lines or polygons, and whether a point is on one."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from tumble.core.store import Records, Rows
from tumble.core.values import Pair
from tumble.kernels import helper
from tumble.physics.components import TILES

POLYGON, POLYLINE = TILES + 1, TILES + 2
"""Forms that only a shape has."""
MOST_POINTS = 1000
_FARTHEST = 1_000_000
"""Quads hold 32-bit numbers, which past this would put an edge in the wrong pixel."""
POINT = np.dtype((np.record, [("x", "f8"), ("y", "f8")]))
PointTable = tuple[Rows, Annotated[Records, POINT]]
"""Where each pooled list of points starts, and those points."""


def _listed_points(value: Any) -> Any:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if not (isinstance(value, list | tuple) and len(value) >= 2):
        raise ValueError("a line needs two points, and a polygon three. Write them as [[0, 0], [80, 20]].")
    if len(value) > MOST_POINTS:
        raise ValueError(f"a shape can have {MOST_POINTS:,} points, not {len(value):,}. Split it.")
    return value


def _within_reach(point: Pair) -> Pair:
    if max(map(abs, point)) > _FARTHEST:
        raise ValueError(f"a point can be {_FARTHEST:,} pixels from the position at most")
    return point


_Point = Annotated[Pair, AfterValidator(_within_reach)]
Points = Annotated[tuple[_Point, ...], Field(min_length=2, max_length=MOST_POINTS), BeforeValidator(_listed_points)]


@helper
def is_on_points(shape: Any, table: PointTable, probe: tuple[float, float, float, float, float]) -> bool:
    """Whether a `hit_test.Probe` is inside the polygon, by the even-odd rule, or on the line."""
    starts, points = table
    x, y, scale_x, scale_y, reach = probe
    if not (scale_x > 0 and scale_y > 0):
        return False
    first, last = starts[shape.points], starts[shape.points + 1] - 1
    x, y, inside = x - shape.offset_x, y - shape.offset_y, False
    if shape.is_line:
        reach += max(1.0, shape.outline_width * min(scale_x, scale_y) / 2)
    for index in range(first, last if shape.is_line else last + 1):
        start, end = points[index], points[index + 1 if index < last else first]
        from_x, from_y = (start.x - x) * scale_x, (start.y - y) * scale_y
        to_x, to_y = (end.x - x) * scale_x, (end.y - y) * scale_y
        along_x, along_y = to_x - from_x, to_y - from_y
        share = -(from_x * along_x + from_y * along_y) / max(along_x * along_x + along_y * along_y, 1e-12)
        share = max(0.0, min(1.0, share))
        near_x, near_y = from_x + share * along_x, from_y + share * along_y
        if near_x * near_x + near_y * near_y <= reach * reach:
            return True
        if (from_y > 0) != (to_y > 0) and from_x - from_y / along_y * along_x < 0:
            inside = not inside
    return inside and not shape.is_line
