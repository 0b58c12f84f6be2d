import math
from random import Random

import pytest

from tumble.levels.maps.outlines import Outline, turning
from tumble.physics.components import BOX, CEILING_DOWN, CEILING_UP, CIRCLE, DOWN, UP
from tumble.physics.tiles import Collider


def holds(piece, x, y):
    u, v = (x - piece.x) / piece.width, (y - piece.y) / piece.height
    halves = {BOX: True, UP: u + v > 1, DOWN: v > u, CEILING_UP: u + v < 1, CEILING_DOWN: v < u}
    return 0 < u < 1 and 0 < v < 1 and halves[piece.form]


def inside(points, x, y):
    edges = zip(points, points[1:] + points[:1], strict=True)
    return sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges) % 2


@pytest.mark.parametrize("form", [BOX, UP, DOWN, CEILING_UP, CEILING_DOWN, CIRCLE])
def test_a_collider_comes_back_from_its_outline(form):
    assert Outline.of(Collider(1, 2, 8, 8, form)).colliders() == [Collider(1, 2, 8, 8, form)]


def test_the_pieces_of_a_polygon_cover_it_exactly_once():
    random, cut = Random(1), 0
    for _ in range(400):
        points = [(random.randrange(6) * 4, random.randrange(6) * 4) for _ in range(random.randint(3, 6))]
        points.sort(key=lambda point: math.atan2(point[1] - 10.1, point[0] - 10.2))
        if (pieces := Outline(tuple(points)).colliders()) is not None:
            cut += 1
            for x, y in ((random.uniform(0, 20), random.uniform(0, 20)) for _ in range(40)):
                assert sum(holds(piece, x, y) for piece in pieces) == inside(points, x, y), points
    assert cut > 100


def test_a_thin_ramp_and_a_capsule_can_be_cut():
    assert Outline(((0, 16), (32, 0), (32, 4), (0, 20))).colliders()
    capsule = Outline(Outline.of(Collider(0, 0, 30, 10)).points, "capsule").mapped(turning(90))
    assert capsule.colliders() == [(-10, 0, 10, 10, CIRCLE), (-10, 5, 10, 20, BOX), (-10, 20, 10, 10, CIRCLE)]


def test_a_sliver_that_points_aslant_cannot_be_cut():
    assert Outline(((0, 0), (16, 12), (12, 16))).colliders() is None
