"""Shapes as signed distances (negative inside), which makes outlines, shading and glows one-liners."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating]
Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """Combine shapes with `|` (either), `&` (both) and `-` (cut away)."""

    distance: Callable[[Field, Field], Field]
    box: tuple[float, float, float, float]
    """Left, top, right and bottom: nothing outside needs painting."""

    def __or__(self, other: "Shape") -> "Shape":
        left, top = map(min, self.box[:2], other.box[:2])
        right, bottom = map(max, self.box[2:], other.box[2:])
        return Shape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)), (left, top, right, bottom))

    def __and__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)), self.box)

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)), self.box)

    def moved(self, dx: float, dy: float) -> "Shape":
        left, top, right, bottom = self.box
        return Shape(lambda x, y: self.distance(x - dx, y - dy), (left + dx, top + dy, right + dx, bottom + dy))

    def grown(self, by: float) -> "Shape":
        left, top, right, bottom = self.box
        return Shape(lambda x, y: self.distance(x, y) - by, (left - by, top - by, right + by, bottom + by))

    def mirrored(self, axis: float) -> "Shape":
        """This shape and its reflection in the line x = axis."""
        left, top, right, bottom = self.box
        box = (2 * axis - right, top, 2 * axis - left, bottom)
        return self | Shape(lambda x, y: self.distance(2 * axis - x, y), box)


def union(shapes: Sequence[Shape]) -> Shape:
    return reduce(Shape.__or__, shapes)


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at this distance and angle (clockwise from the right) from the centre."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def circle(cx: float, cy: float, radius: float) -> Shape:
    return Shape(lambda x, y: np.hypot(x - cx, y - cy), (cx, cy, cx, cy)).grown(radius)


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        # The level divided by its slope: exact enough near the edge. The nudge avoids 0/0 at the centre.
        u, v = (x - cx) / rx + 1e-6, (y - cy) / ry
        level = np.hypot(u, v)
        return np.asarray(level * (level - 1) / np.hypot(u / rx, v / ry))

    return Shape(distance, (cx - rx, cy - ry, cx + rx, cy + ry))


def rect(left: float, top: float, width: float, height: float, corner: float = 0) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        u = np.abs(x - left - width / 2) - width / 2 + corner
        v = np.abs(y - top - height / 2) - height / 2 + corner
        outside = np.hypot(np.maximum(u, 0), np.maximum(v, 0))
        return np.asarray(outside + np.minimum(np.maximum(u, v), 0) - corner)

    return Shape(distance, (left, top, left + width, top + height))


def segment(start: Point, end: Point) -> Shape:
    (ax, ay), (bx, by) = start, end
    dx, dy = bx - ax, by - ay

    def distance(x: Field, y: Field) -> Field:
        along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1)
        return np.asarray(np.hypot(x - ax - along * dx, y - ay - along * dy))

    return Shape(distance, (min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)))


def line(*points: Point, width: float) -> Shape:
    return union([segment(start, end) for start, end in pairwise(points)]).grown(width / 2)


def polygon(*points: Point) -> Shape:
    border = line(*points, points[0], width=0)

    def distance(x: Field, y: Field) -> Field:
        inside = np.zeros(np.broadcast(x, y).shape, bool)
        for (ax, ay), (bx, by) in pairwise((*points, points[0])):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -1, 1).astype(np.float32) * border.distance(x, y)

    return Shape(distance, border.box)


def blob(*points: Point) -> Shape:
    """A polygon with its corners cut until it is smooth. Give a point twice to keep it sharp."""
    for _ in range(3):
        points = tuple(
            (ax + (bx - ax) * part, ay + (by - ay) * part)
            for (ax, ay), (bx, by) in pairwise((*points, points[0]))
            for part in (0.25, 0.75)
        )
    return polygon(*dict.fromkeys(points))


def star(centre: Point, radii: Sequence[float], turn: float = 0) -> Shape:
    """A polygon with corners at even angles, each at its own radius."""
    return polygon(*(polar(centre, r, turn + 360 * i / len(radii)) for i, r in enumerate(radii)))


def below(height: Callable[[Field], Field]) -> Shape:
    """Everything under the curve y = height(x)."""
    return Shape(lambda x, y: height(x) - y, (-math.inf, -math.inf, math.inf, math.inf))
