import pytest

from tumble import Hitbox, Shape, Text
from tumble.testing import hold, step_until


@pytest.fixture
def world(load_level):
    return load_level("platform_drop")


def test_the_scene_is_the_originals(world):
    assert (world.level.size, world.tick_rate) == ((525, 600), 50)
    assert (world["player"].position, world["player"][Hitbox].size) == ((307, 51), (50, 50))
    assert world["player"][Shape].fill == (0, 0, 255, 255)
    platforms = world.tagged("platform")
    assert [(p.name, *p.position, p[Shape].fill[:3]) for p in platforms] == [
        ("platform1", 143, 144, (165, 42, 42)),
        ("platform2", 20, 283, (255, 165, 0)),
        ("platform3", 143, 463, (255, 0, 0)),
    ]
    assert {(p[Hitbox].size, p[Shape].outline) for p in platforms} == {((337, 50), (0, 0, 0, 255))}


def test_the_player_lands_flush_on_tick_5_and_the_label_says_where(world):
    for y in (61, 71, 81, 91):
        world.step()
        assert world["player"].position.y == y
        assert world["label"][Text].text == "Landed on: ???"
    world.step()
    assert world["player"].position.y == 94
    assert (world["label"].position, world["label"][Text].text) == ((20, 0), "Landed on: platform1")


@pytest.mark.parametrize(("key", "step", "limit"), [("left", -10, 15), ("right", 10, 465)])
def test_the_player_moves_10_px_a_tick_up_to_its_limit(world, key, step, limit):
    hold(world, key, ticks=3)
    assert world["player"].position.x == 307 + 3 * step
    hold(world, key, ticks=60)
    assert world["player"].position.x == limit


def test_the_side_of_a_platform_is_a_wall_and_not_a_landing(world):
    world["player"].position = (90, 120)
    hold(world, "right", ticks=3)
    assert world["player"].position == (93, 150)
    assert world.vars["landed_on"] == "???"


def test_past_500_the_player_is_put_at_minus_50(world):
    world["player"].position = (15, 490)
    heights = []
    for _ in range(3):
        world.step()
        heights.append(world["player"].position.y)
    assert heights == [500, -50, -40]


def test_the_player_can_drop_down_every_platform_and_come_round_again(world):
    step_until(world, "landed_on=platform1")
    for key, platform, y in (("left", "platform2", 233), ("right", "platform3", 413), ("left", "platform2", 233)):
        with hold(world, key):
            step_until(world, f"landed_on={platform}", limit=150)
        assert world["player"].position.y == y
