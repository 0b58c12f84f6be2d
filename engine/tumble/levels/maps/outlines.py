"""Areas drawn in an editor, and cutting them into the boxes, circles and slopes that collide."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from tumble.levels.maps.limits import MAX_CORNERS
from tumble.physics.components import BOX, CEILING_DOWN, CEILING_UP, CIRCLE, DOWN, UP
from tumble.physics.tiles import Collider

Point = tuple[float, float]
Kind = Literal["polygon", "ellipse", "capsule", "polyline"]
TOLERANCE = 0.5
"""Pixels. How far a solid may be from what was drawn."""
_MAX_STEPS = 32
_MAX_PIECES = 1024
_TRANSPOSED = {BOX: BOX, UP: UP, DOWN: CEILING_DOWN, CEILING_DOWN: DOWN, CEILING_UP: CEILING_UP}


def bounds(points: Iterable[Point]) -> Collider:
    xs, ys = zip(*points, strict=True)
    return Collider(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@dataclass(frozen=True)
class Outline:
    points: tuple[Point, ...]
    """For an ellipse or a capsule, the corners of the box around it."""
    kind: Kind = "polygon"

    @staticmethod
    def of(box: Collider) -> "Outline":
        left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if box.form not in (BOX, CIRCLE):
            del corners[(UP, DOWN, CEILING_UP, CEILING_DOWN).index(box.form)]
        return Outline(tuple(corners), "ellipse" if box.form == CIRCLE else "polygon")

    def mapped(self, move: Callable[[float, float], Point]) -> "Outline":
        return replace(self, points=tuple(move(x, y) for x, y in self.points))

    def closed(self) -> "Outline":
        """A polyline that ends within a pixel of its start, as a polygon."""
        if self.kind != "polyline" or len(self.points) < 4 or math.dist(self.points[0], self.points[-1]) > 1:
            return self
        return Outline(self.points[:-1])

    def approximated(self) -> list[Collider] | None:
        """Pieces that follow its edge to within the tolerance, or None if it is open or too intricate."""
        if self.kind == "polyline" or len(self.points) > MAX_CORNERS:
            return None
        if self.kind == "polygon":
            return _sliced(list(self.points), _rough_strip)
        return _rounded(self, TOLERANCE) or _sliced(_curve(self), _rough_strip)

    def colliders(self) -> list[Collider] | None:
        """Pieces that cover exactly this area, or None if there are none such."""
        if self.kind == "polyline" or len(self.points) > MAX_CORNERS:
            return None
        if self.kind != "polygon":
            return _rounded(self)
        transposed = _sliced([(y, x) for x, y in self.points], _strip)
        cuts = [
            _sliced(list(self.points), _strip),
            transposed and [Collider(c.y, c.x, c.height, c.width, _TRANSPOSED[c.form]) for c in transposed],
        ]
        return min((colliders_for for colliders_for in cuts if colliders_for is not None), key=len, default=None)


def turning(degrees: float, about: Point = (0.0, 0.0)) -> Callable[[float, float], Point]:
    """Turns points clockwise round the origin, then moves the origin to `about`. Right angles are exact."""
    cos, sin = (round(part(math.radians(degrees)), 15) for part in (math.cos, math.sin))
    return lambda x, y: (about[0] + x * cos - y * sin, about[1] + x * sin + y * cos)


def flipping(box: Collider, diagonal: bool, across: bool, down: bool) -> Callable[[float, float], Point]:
    """Takes shares of an unflipped tile's width and height to the point in the box where it is drawn."""

    def move(u: float, v: float) -> Point:
        u, v = (v, u) if diagonal else (u, v)
        u, v = 1 - u if across else u, 1 - v if down else v
        return (round(box.x + u * box.width, 9), round(box.y + v * box.height, 9))

    return move


def _rounded(outline: Outline, tolerance: float = 0.0) -> list[Collider] | None:
    first, second, third, _ = outline.points
    width, height, box = math.dist(first, second), math.dist(second, third), bounds(outline.points)
    side = min(width, height)
    if not side:
        return []
    if math.isclose(width, height, rel_tol=1e-6, abs_tol=tolerance):
        return [Collider(box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side, CIRCLE)]
    if outline.kind == "ellipse" or (first[0] != second[0] and first[1] != second[1]):
        return None
    x, y = (side / 2, 0.0) if box.width > box.height else (0.0, side / 2)
    return [
        Collider(box.x, box.y, side, side, CIRCLE),
        Collider(box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y),
        Collider(box.x + box.width - side, box.y + box.height - side, side, side, CIRCLE),
    ]


def _curve(outline: Outline) -> list[Point]:
    """The corners of a polygon just inside an ellipse or a capsule."""
    first, second, third, _ = (complex(*point) for point in outline.points)
    across, down, middle = (second - first) / 2, (third - second) / 2, (first + third) / 2
    width, height = abs(across), abs(down)
    radius_x, radius_y = (width, height) if outline.kind == "ellipse" else (min(width, height),) * 2
    # A chord of this share of a quarter turn stays within the tolerance of its arc.
    steps = min(MAX_CORNERS // 4, math.ceil(math.pi / 2 * math.sqrt(max(radius_x, radius_y) / TOLERANCE / 4)))
    angles = [math.pi / 2 * step / steps for step in range(steps + 1)]
    quarter = [(1 - radius_x / width * (1 - math.cos(a)), 1 - radius_y / height * (1 - math.sin(a))) for a in angles]
    half = quarter + [(-u, v) for u, v in reversed(quarter)]
    corners = (middle + side * (u * across + v * down) for side in (1, -1) for u, v in half)
    return [(round(corner.real, 4), round(corner.imag, 4)) for corner in corners]


def _y_at(edge: tuple[Point, Point], x: float) -> float:
    (x0, y0), (x1, y1) = edge
    return round(y0 + (y1 - y0) * (x - x0) / (x1 - x0), 9)


def _sliced(points: list[Point], fill: Callable[..., list[Collider] | None]) -> list[Collider] | None:
    """Cuts a polygon at the x of each corner, which leaves four-sided strips with upright sides."""
    edges = [(min(a, b), max(a, b)) for a, b in pairwise(points + points[:1])]
    pieces: list[Collider] = []
    for left, right in pairwise(sorted({x for x, _ in points})):
        spanning = (edge for edge in edges if edge[0][0] <= left and right <= edge[1][0])
        lines = sorted((_y_at(edge, left), _y_at(edge, right)) for edge in spanning)
        if any(upper[1] > lower[1] for upper, lower in pairwise(lines)):
            return None
        for top, bottom in zip(lines[::2], lines[1::2], strict=True):
            strip = fill(left, right, top, bottom)
            if strip is None or len(pieces) > _MAX_PIECES:
                return None
            pieces += strip
    return pieces


def _strip(left: float, right: float, top: Point, bottom: Point) -> list[Collider] | None:
    """A floor slope, a box and a ceiling slope; or several of each, where the strip is a thin ramp."""
    for steps in range(1, _MAX_STEPS + 1):
        xs, tops, bottoms = (
            [a, *(round(a + (b - a) * step / steps, 9) for step in range(1, steps)), b]
            for a, b in ((left, right), top, bottom)
        )
        parts = list(zip(pairwise(xs), pairwise(tops), pairwise(bottoms), strict=True))
        if all(max(over) <= min(under) for _, over, under in parts):
            break
    else:
        return None
    return [piece for (x, end), over, under in parts for piece in _stack(x, end, over, under)]


def _rough_strip(left: float, right: float, top: Point, bottom: Point) -> list[Collider] | None:
    """Halves a strip until each part can be filled. Where one is too thin, only its top is exact."""
    pieces: list[Collider] = []
    waiting = [(left, right, top, bottom)]
    while waiting and len(pieces) <= _MAX_PIECES:
        x, end, over, under = waiting.pop()
        if max(over) <= min(under):
            pieces += _stack(x, end, over, under)
        elif min(end - x, max(*over, *under) - min(over)) <= TOLERANCE:
            pieces += _stack(x, end, over, (max(*over, *under),) * 2)
        else:
            half, upper, lower = (x + end) / 2, sum(over) / 2, sum(under) / 2
            waiting.append((half, end, (upper, over[1]), (lower, under[1])))
            waiting.append((x, half, (over[0], upper), (under[0], lower)))
    return None if waiting else pieces


def _stack(left: float, right: float, top: Point, bottom: Point) -> list[Collider]:
    levels = (min(top), max(top), min(bottom), max(bottom))
    forms = (UP if top[0] > top[1] else DOWN, BOX, CEILING_UP if bottom[0] > bottom[1] else CEILING_DOWN)
    parts = zip(pairwise(levels), forms, strict=True)
    return [Collider(left, y, right - left, below - y, form) for (y, below), form in parts if below > y]
