"""Colliders that are a little off, or that no boxes and slopes fill exactly."""

import math
from random import Random

import pytest

from tumble import Hitbox

WALKER = """
map: {file: map.tmx, solid: Ground}
entities:
  - {name: walker, position: [0, 12], hitbox: [4, 4], gravity: 900, body: slide, move: {speed: 60, right: right}}
"""


def floor(studio, shape):
    """A floor whose third tile has this collider."""
    tiles = f'<tile id="1"><objectgroup>{shape}</objectgroup></tile>'
    studio.tmx(studio.layer([[0] * 5, [1, 1, 2, 1, 1]]), (5, 2), tiles)
    return studio.load(WALKER)


def shapes(studio, *written):
    studio.tmx(f'<objectgroup name="Ground">{"".join(written)}</objectgroup>', (5, 2))
    return studio.load(WALKER)


def walked(world):
    world.press("right")
    world.step(65)
    return world["walker"].position


@pytest.mark.parametrize(
    "shape",
    [
        '<object y="-0.1" width="16" height="16.1"/>',
        '<object x="0.09" y="0.18" width="15.8" height="15.7"/>',
        '<object><polyline points="0,0 16,0 16,16 0,16 0,0"/></object>',
        '<object><polyline points="0,-0.1 16.1,0.1 16,16 0,16 0.3,0.4"/></object>',
    ],
)
def test_a_walker_crosses_a_tile_whose_collider_is_a_little_off(studio, shape):
    world = floor(studio, shape)
    assert world.at_point(46, 30, "Ground")
    assert walked(world) == (pytest.approx(65), 12)


def test_a_walker_climbs_a_slope_whose_corner_is_a_little_off(studio):
    slope = '<object y="16"><polygon points="0,-0.1 16,-16 15.9,0.1"/></object>'
    tiles = f'<tile id="1"><objectgroup>{slope}</objectgroup></tile>'
    studio.tmx(studio.layer([[0, 2, 1, 1, 1], [1] * 5]), (5, 2), tiles)
    x, y = walked(studio.load(WALKER))
    assert x > 52 and y == -4


def test_a_walker_crosses_objects_whose_tops_are_nearly_level(studio):
    tops = [20.6, 20.4, 20.55, 20.3]
    world = shapes(studio, *(f'<object x="{20 * n}" y="{y}" width="20.2" height="9"/>' for n, y in enumerate(tops)))
    x, y = walked(world)
    assert x > 60 and y == pytest.approx(16.45, abs=0.16)


def test_colliders_that_are_small_or_placed_on_purpose_stay_as_drawn(studio):
    world = floor(studio, '<object x="4" width="8" height="0.2"/><object x="3.2" y="7.5" width="0.3" height="5"/>')
    hits = [bool(world.at_point(32 + x, 16 + y, "Ground")) for x, y in [(8, 0.1), (8, 0.3), (3.3, 7.6), (3.1, 7.6)]]
    assert hits == [True, False, True, False]
    assert walked(floor(studio, '<object y="-0.5" width="16" height="16.5"/>')).x == 28


def test_a_polygon_whose_sides_would_cross_if_lined_up_is_solid_as_drawn(studio):
    assert shapes(studio, '<object><polygon points="7.3,6.6 8.4,0.7 1.7,15.9 2.1,15.0 10.9,14.6"/></object>').tagged(
        "Ground"
    )


def test_a_shape_that_is_not_solid_stays_as_drawn(studio):
    studio.tmx('<objectgroup><object name="door" x="15.9" y="0.1" width="16.2" height="8"/></objectgroup>')
    door = studio.load()["door"]
    assert (door.position, door[Hitbox].size) == ((15.9, 0.1), (16.2, 8))


def in_ellipse(x, y):
    return (1 - math.hypot(x / 30, y / 12)) * 12


def in_capsule(x, y):
    return 12 - math.hypot(max(0, abs(x) - 18), y)


def in_sliver(x, y):
    return min((y + 12) - (x + 30) / 4, (x + 30) * 24 / 50 - (y + 12), (30 - x) - (y - 3) * 10 / 9) / 1.5


@pytest.mark.parametrize("degrees", [0, 25, 110])
@pytest.mark.parametrize(
    ("shape", "depth"),
    [("<ellipse/>", in_ellipse), ("<capsule/>", in_capsule), ('<polygon points="0,0 60,15 50,24"/>', in_sliver)],
)
def test_a_curved_or_slanting_solid_collides_to_within_a_pixel(studio, shape, depth, degrees):
    world = shapes(studio, f'<object x="100" y="100" width="60" height="24" rotation="{degrees}">{shape}</object>')
    random, turn, inside = Random(1), math.e ** (1j * math.radians(degrees)), 0
    for x, y in ((random.uniform(-34, 34), random.uniform(-16, 16)) for _ in range(300)):
        point = complex(100, 100) + complex(x + 30, y + 12) * turn
        if abs(depth(x, y)) > 0.7:
            assert bool(world.at_point(point.real, point.imag, "Ground")) == (depth(x, y) > 0), (x, y)
            inside += depth(x, y) > 0
    assert inside > 5


def test_a_walker_goes_over_a_low_ellipse(studio):
    mound = '<object x="6" y="13" width="50" height="12"><ellipse/></object>'
    world = shapes(studio, '<object y="16" width="99" height="9"/>', mound)
    assert walked(world).x > 56
