import json
import random

import numpy as np
import pytest

from tumble import LevelError, Shape

ARCH = [[0, 0], [60, 0], [60, 50], [40, 50], [40, 20], [20, 20], [20, 50], [0, 50]]


@pytest.fixture
def draw(make, screenshot):
    return lambda fields: np.asarray(screenshot(make(f"entities: [{{position: [20, 10], {fields}}}]")), int)


def test_a_concave_polygon_covers_exactly_its_pixels_with_no_seams(draw):
    wanted = np.zeros((80, 100), int)
    wanted[10:60, 20:80], wanted[30:, 40:60] = 128, 0
    assert (draw(f"shape: {{points: {ARCH}, fill: [255, 0, 0, 128]}}")[..., 0] == wanted).all()


def test_a_polygon_is_outlined_as_a_rectangle_is(draw):
    style = "fill: red, outline: blue, outline_width: 3"
    polygon = draw(f"shape: {{points: [[0, 0], [50, 0], [50, 40], [0, 40]], {style}}}")
    assert (polygon == draw(f"shape: {{size: [50, 40], {style}}}")).all()


def test_a_slanted_edge_is_smooth(draw):
    reds = draw("shape: {points: [[0, 0], [70, 13], [9, 60]], fill: red}")[..., 0]
    assert reds.sum() / 255 == pytest.approx((70 * 60 - 13 * 9) / 2, rel=0.005) and len(np.unique(reds)) > 50


def test_a_line_is_sharp_and_its_joints_are_drawn_once(draw):
    assert draw("shape: {points: [[0, 0], [60, 0]], outline: red}")[9:12, 50].tolist() == [
        [0] * 3,
        [255, 0, 0],
        [0] * 3,
    ]
    reds = draw(f"shape: {{points: {ARCH}, closed: false, outline: [255, 0, 0, 128], outline_width: 4}}")[..., 0]
    assert reds.max() == reds[10, 80] == 128 and not reds[20:50, 10:35].any()


def test_a_polygon_far_larger_than_the_view_fills_it(draw):
    assert (draw("shape: {points: [[-9000, -9000], [9000, -9000], [0, 9000]]}") == 255).all()


def test_a_pivot_can_swing_a_thing_into_view(make, screenshot):
    world = make("entities: [{position: [1000, 0], shape: red, look: {pivot: [-480, 20], angle: 180}}]")
    assert screenshot(world).getbbox() == (8, 8, 40, 40) and world.under(20, 20)


@pytest.mark.parametrize("seed", range(12))
def test_a_click_finds_what_the_picture_shows(make, screenshot, seed):
    chance = random.Random(seed)
    pair = lambda reach: [chance.uniform(-reach, reach) for _ in "xy"]  # noqa: E731
    shape = {"points": [pair(50) for _ in range(7)], "offset": pair(9), "closed": seed % 3 > 0, "outline_width": 6}
    look = {"angle": chance.uniform(0, 360), "scale": [1.3, 0.8], "flip_x": seed % 2 > 0}
    look |= {"pivot": pair(12)} if seed % 4 else {}
    world = make(f"entities: [{json.dumps({'position': [50, 40], 'shape': shape, 'look': look})}]")
    reds = np.asarray(screenshot(world))[..., 0]
    sure = [(x, y) for x in range(1, 99, 3) for y in range(1, 79, 3) if np.ptp(reds[y - 1 : y + 2, x - 1 : x + 2]) == 0]
    assert {reds[y, x] for x, y in sure} == {0, 255}
    assert [(x, y) for x, y in sure if bool(world.under(x + 0.5, y + 0.5)) != bool(reds[y, x])] == []


def test_points_can_change_in_every_tick_and_be_rewound(make, screenshot):
    world = make("entities: [{name: beam, shape: {points: [[0, 10], [20, 10]], outline_width: 2}}]")
    snapshot, digest = world.snapshot(), world.digest()
    for step in range(600):
        world["beam"][Shape].points = [(0, 10), (step / 10, 10), (step / 10, 40)]
        world.step()
    assert screenshot(world).getbbox()[2:] == (60, 40)
    world.restore(snapshot)
    assert world.digest() == digest and screenshot(world).getbbox() == (0, 9, 21, 11)


def test_one_point_is_a_fault(make):
    with pytest.raises(LevelError, match="a line needs two points"):
        make("entities: [{shape: {points: [[0, 0]]}}]")
