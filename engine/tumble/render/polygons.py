"""Cuts lines and polygons into quads on whole pixels, which meet with no seam.

The layout leaves one quad for each, which says only where its points go. Here it is cut into bands across the screen.
In a band, each cluster of edges gets a quad, whose shader measures the distance to those few edges. What lies
between clusters is a plain box, or nothing. The shader reads the edges from a page of the atlas, four floats each.
"""

import math
from typing import Any

import numpy as np

from tumble.core.errors import GameError
from tumble.core.store import Records, Rows
from tumble.kernels import Array2D, helper, inlined, kernel
from tumble.physics.components import BOX
from tumble.render.atlas import PAGE_SIDE, Atlas
from tumble.render.projection import Projection
from tumble.render.quads import QUAD, Quads
from tumble.visuals.polygon import MOST_POINTS, POLYGON, POLYLINE, PointTable

BAND = 16
"""Pixels."""
EDGES_A_ROW = PAGE_SIDE // 4
PADDING = 1.0
"""Round the points' bounds in the layout's quad, so that a level line has some height."""
_QUADS, _EDGES = 0, 1
Floats = Array2D[np.float64]


@helper
def _place_points(quad: Any, table: PointTable, corners: Floats) -> int:
    """Lists them in the screen's pixels, with a polygon's first again at the end. Returns how many edges."""
    starts, points = table
    number = np.int64(quad.u) | np.int64(quad.v) << 16
    first, count = starts[number], starts[number + 1] - starts[number]
    left = top = np.inf
    right = bottom = -np.inf
    for index in range(first, first + count):
        left, right = min(left, points[index].x), max(right, points[index].x)
        top, bottom = min(top, points[index].y), max(bottom, points[index].y)
    across = float(quad.width) / (right - left + 2 * PADDING) * (-1 if quad.flip_x else 1)
    down = float(quad.height) / (bottom - top + 2 * PADDING) * (-1 if quad.flip_y else 1)
    cos, sin = math.cos(float(quad.angle)), math.sin(float(quad.angle))
    # A line of odd width is sharp when it runs through the middles of pixels.
    shift = 0.5 if quad.form == POLYLINE and float(quad.line_width) % 2 == 1 else 0.0
    middle_x, middle_y = float(quad.x) + float(quad.width) / 2 + shift, float(quad.y) + float(quad.height) / 2 + shift
    for index in range(count + 1):
        point = points[first + index % count]
        x, y = (point.x - (left + right) / 2) * across, (point.y - (top + bottom) / 2) * down
        corners[index, 0], corners[index, 1] = middle_x + x * cos - y * sin, middle_y + x * sin + y * cos
    return int(count - 1 if quad.form == POLYLINE else count)


@helper
def _list_spans(corners: Floats, edges: int, top: float, margin: float, spans: Floats) -> int:
    """The left, right and number of each edge that comes within a margin of a band, from the left. Returns how many."""
    count = 0
    for edge in range(edges):
        x, y, to_x, to_y = corners[edge, 0], corners[edge, 1], corners[edge + 1, 0], corners[edge + 1, 1]
        high, low = max(min(y, to_y), top - margin), min(max(y, to_y), top + BAND + margin)
        if not high <= low:
            continue
        if y != to_y:
            x, to_x = x + (high - y) / (to_y - y) * (to_x - x), x + (low - y) / (to_y - y) * (to_x - x)
        left, at = np.floor(min(x, to_x) - margin), count
        while at and spans[at - 1, 0] > left:
            for part in range(3):
                spans[at, part] = spans[at - 1, part]
            at -= 1
        spans[at, 0], spans[at, 1], spans[at, 2] = left, np.ceil(max(x, to_x) + margin), edge
        count += 1
    return count


@inlined
def _fit(quad: Any, left: float, right: float, top: float) -> None:
    quad.x, quad.y, quad.width, quad.height = left, top, right - left, BAND
    quad.angle = quad.corner = 0.0
    quad.flip_x = quad.flip_y = 0


@kernel
def _cut(
    quads: Quads,
    table: PointTable,
    projection: Projection,
    page: int,
    corners: Floats,
    spans: Floats,
    out: Quads,
    edges: Array2D[np.float32],
    counts: Rows,
) -> None:
    """`counts` gets how many quads and edges there are. If that is more than fit, they are not all written."""
    made = written = 0
    for index in range(len(quads)):
        whole = quads[index]
        if whole.form < POLYGON:
            out[min(made, len(out) - 1)] = whole
            made += 1
            continue
        sides, width = _place_points(whole, table, corners), float(whole.line_width)
        margin = 1 + (width / 2 if whole.form == POLYLINE else width)
        highest, lowest = projection.height, 0.0
        for corner in range(sides + 1):
            highest, lowest = min(highest, corners[corner, 1] - margin), max(lowest, corners[corner, 1] + margin)
        for top in range(int(max(0.0, highest)), math.ceil(min(projection.height, lowest)), BAND):
            count = _list_spans(corners, sides, float(top), margin, spans)
            first, inside, done = 0, False, 0.0
            while first < count:
                end, right = first + 1, spans[first, 1]
                while end < count and spans[end, 0] < right:
                    end, right = end + 1, max(right, spans[end, 1])
                left = max(0.0, min(projection.width, spans[first, 0]))
                right = max(0.0, min(projection.width, right))
                if inside and left > done and whole.fill >> 24:
                    out[min(made, len(out) - 1)] = whole
                    quad = out[min(made, len(out) - 1)]
                    _fit(quad, done, left, float(top))
                    quad.form, quad.line_width = BOX, 0.0
                    made += 1
                if right > left:
                    out[min(made, len(out) - 1)] = whole
                    quad = out[min(made, len(out) - 1)]
                    _fit(quad, left, right, float(top))
                    quad.page, quad.u, quad.v = page, written % EDGES_A_ROW, written // EDGES_A_ROW % PAGE_SIDE
                    quad.u_size, quad.v_size = end - first, inside
                    made += 1
                middle_x, middle_y = (left + right) / 2, top + BAND / 2
                for span in range(first, end):
                    edge = int(spans[span, 2])
                    if whole.form == POLYGON and (corners[edge, 1] > middle_y) != (corners[edge + 1, 1] > middle_y):
                        inside = not inside
                    if right > left:
                        for part in range(4):
                            middle = middle_y if part % 2 else middle_x
                            edges[min(written, len(edges) - 1), part] = corners[edge + part // 2, part % 2] - middle
                        written += 1
                first, done = end, right
    counts[_QUADS], counts[_EDGES] = made, written


class PolygonCutter:
    def __init__(self) -> None:
        self._corners, self._spans = np.empty((MOST_POINTS + 1, 2)), np.empty((MOST_POINTS, 3))
        self._out, self._edges = np.empty(1, QUAD), np.zeros((EDGES_A_ROW, 4), np.float32)

    def cut(self, quads: Records, table: PointTable, atlas: Atlas, projection: Projection) -> Records:
        """The same quads, with each line or polygon replaced by its parts. The array is good until the next call."""
        counts = np.zeros(2, np.int64)
        while True:
            page = atlas.own_page("edges", (PAGE_SIDE, len(self._edges) // EDGES_A_ROW))
            _cut(quads, table, projection, page, self._corners, self._spans, self._out, self._edges, counts)
            made, rows = int(counts[_QUADS]), math.ceil(counts[_EDGES] / EDGES_A_ROW)
            if rows > PAGE_SIDE:
                raise GameError("the lines and polygons in view have too many points to draw. Use fewer.")
            if made > len(self._out):
                self._out = np.empty(2 * made, QUAD)
            elif counts[_EDGES] > len(self._edges):
                self._edges = np.zeros((min(2 * rows, PAGE_SIDE) * EDGES_A_ROW, 4), np.float32)
            else:
                if rows:
                    atlas.rewrite(page, self._edges.view(np.uint8).reshape(-1, PAGE_SIDE, 4)[:rows])
                return self._out[:made]
