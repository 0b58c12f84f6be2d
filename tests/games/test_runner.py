import pytest
from PIL import Image

from tumble import Backdrop, Shape, Sprite, Text
from tumble.testing import step_until

HEIGHTS = (300, 305, 310, 315, 320)


@pytest.fixture
def world(load_level):
    return load_level("runner")


def trace(world, read, ticks):
    """What `read` gives after each of the next ticks."""
    return [world.step() or read() for _ in range(ticks)]


def test_the_player_runs_through_8_frames_of_2_ticks_each(world):
    frames = trace(world, lambda: world["player"][Sprite].frame, 40)
    assert frames == [tick // 2 % 8 for tick in range(1, 41)]
    assert world["player"].position == (100, 282)


def test_a_jump_rises_9_px_a_tick_and_falls_12_with_its_own_picture(world):
    player = world["player"]
    world.tap("space")
    heights, frames = zip(*trace(world, lambda: (282 - player.position.y, player[Sprite].frame), 36), strict=True)
    assert heights == pytest.approx([*range(9, 181, 9), *range(168, -1, -12), 0])
    assert set(frames[:34]) == {8} and frames[-1] < 8


@pytest.mark.parametrize("delay", [1, 2, 20, 33])
def test_space_does_nothing_in_the_air(world, delay):
    world.tap("space")
    world.step(delay)
    world.tap("space")
    world.step(35 - delay)
    assert trace(world, lambda: world["player"].position.y, 5) == pytest.approx([282] * 5)


def test_the_background_scrolls_3_px_a_tick(world):
    backdrop = world["background"][Backdrop]
    assert backdrop.shift(world.dt) == (-3, 0)
    with Image.open(backdrop.image) as image:
        assert image.width == 1262


def test_below_minus_50_the_obstacle_returns_to_950_and_scores(world):
    world["obstacle"].position.x = -26
    path = trace(world, lambda: (world["obstacle"].position.x, world.vars["score"]), 4)
    assert path == [(-38, 0), (-50, 0), (950, 1), (938, 1)]
    assert world["label"][Text].text == "Score: 1"


@pytest.mark.parametrize("height", HEIGHTS)
def test_no_obstacle_can_be_run_under(world, height):
    world["obstacle"].position.y = height
    step_until(world, lambda: world.vars["game_over"], limit=80)
    assert world.vars["score"] == 0


def test_a_run_clears_all_five_heights(world):
    obstacle, cleared = world["obstacle"], set()
    for score in range(1, 26):
        step_until(world, lambda: obstacle.position.x < 320, limit=60)
        cleared.add(obstacle.position.y)
        world.tap("space")
        step_until(world, f"score={score}", limit=40)
    assert cleared == set(HEIGHTS)


def test_a_touch_freezes_and_outlines_both_until_enter(world):
    world.vars["score"] = 3
    world.tap("enter")
    step_until(world, lambda: world.vars["game_over"])
    player, obstacle = world["player"], world["obstacle"]
    assert (player[Shape].outline, player[Shape].outline_width) == ((255, 0, 0, 255), 1)
    assert (obstacle[Shape].outline, obstacle[Shape].outline_width) == ((0, 0, 0, 255), 1)
    assert " ".join(world["label"][Text].text.split()) == "Score: 3 Press Enter to retry"

    world.tap("space")
    assert len(set(trace(world, lambda: (*player.position, *obstacle.position, player[Sprite].frame), 20))) == 1

    world.tap("enter")
    world.step(2)
    assert world.vars == {"score": 0, "game_over": False}
    assert world["obstacle"].position.x == 938 and Shape not in world["player"]
