"""hover_ball, click_ball, click_rect and twin_rects."""

import pytest

from tumble import Shape, point_in_circle, point_in_rect

RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


def click(world, name, offset):
    """Clicks this far from the entity's position, and returns its colour a tick later."""
    world.click(*world[name].position + offset)
    world.step()
    return world[name][Shape].fill


@pytest.mark.parametrize(
    ("level", "name"), [("hover_ball", "ball"), ("click_ball", "ball"), ("click_rect", "rect"), ("twin_rects", "rect")]
)
def test_the_thing_turns_back_when_its_position_passes_0_or_499(load_level, level, name):
    world = load_level(level)
    assert (world.level.size, world.tick_rate, world.level.background) == ((500, 500), 60, (255, 255, 255, 255))
    thing = world[name]
    world.step(90)
    assert tuple(thing.position) == pytest.approx((250 + 90 * 1.3, 250 - 90 * 2.77))
    world.step()
    assert (thing.position.y, thing.velocity.y) == (0, 166.2)
    world.step(192 - 91)
    assert (thing.position.x, thing.velocity.x) == (499, -78)
    world.step(272 - 192)
    assert (thing.position.y, thing.velocity.y) == (499, -166.2)
    world.step(576 - 272)
    assert (thing.position.x, thing.velocity.x) == (0, 78)


@pytest.mark.parametrize(("offset", "color"), [((0, 0), RED), ((15, -20), RED), ((25.1, 0), GREEN), ((20, 20), GREEN)])
def test_the_hover_ball_is_red_within_25_px_of_the_pointer(load_level, offset, color):
    world = load_level("hover_ball")
    world["ball"].velocity = (0, 0)
    world.point(*world["ball"].position + offset)
    world.step()
    assert world["ball"][Shape].fill == color


def test_the_hover_ball_notices_a_pointer_that_lies_still(load_level):
    world = load_level("hover_ball")
    world.point(250 + 30 * 1.3, 250 - 30 * 2.77)
    red = []
    for _ in range(60):
        world.step()
        red += [world.tick] if world["ball"][Shape].fill == RED else []
    assert red == list(range(22, 39))


@pytest.mark.parametrize(("offset", "color"), [((0, 0), RED), ((-25, 0), RED), ((24, 24), GREEN), ((0, -26), GREEN)])
def test_only_a_click_inside_the_circle_turns_the_ball_red(load_level, offset, color):
    assert click(load_level("click_ball"), "ball", offset) == color


def test_the_clicked_ball_stays_red_until_r_is_pressed(load_level):
    world = load_level("click_ball")
    assert [click(world, "ball", offset) for offset in ((0, 0), (0, 0), (90, 0))] == [RED, RED, RED]
    world.tap("r")
    world.step()
    assert world["ball"][Shape].fill == GREEN


@pytest.mark.parametrize(("offset", "color"), [((0, 0), GREEN), ((75, 50), GREEN), ((76, 9), RED), ((9, -1), RED)])
def test_the_rectangles_outline_is_a_hit(load_level, offset, color):
    assert click(load_level("click_rect"), "rect", offset) == color


def test_each_click_swaps_the_rectangles_colour(load_level):
    world = load_level("click_rect")
    assert [click(world, "rect", (30, 30)) for _ in range(3)] == [GREEN, RED, GREEN]


def test_a_click_in_either_twin_or_on_their_joint_swaps_both_once(load_level):
    world = load_level("twin_rects")
    for offset, color in (((75, 50), GREEN), ((10, 10), RED), ((140, 90), GREEN), ((140, 10), GREEN)):
        assert click(world, "rect", offset) == color
        assert world["twin"][Shape].fill == color


def test_the_twins_stay_joined_through_rebounds_and_teleports(load_level):
    world = load_level("twin_rects")
    for tick in range(700):
        if tick == 600:
            world["rect"].position, world["rect"].velocity = (10, 20), (-300, 0)
        world.step()
        assert tuple(world["twin"].position - world["rect"].position) == pytest.approx((75, 50))


def test_the_hit_tests_are_public_and_count_the_outline():
    assert point_in_circle((3, 4), (0, 0), 5) and not point_in_circle((4, 4), (0, 0), 5)
    assert point_in_rect((75, 50), (0, 0), (75, 50)) and not point_in_rect((76, 50), (0, 0), (75, 50))
