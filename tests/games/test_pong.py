import logging
from itertools import pairwise
from random import Random

import pytest

from tumble import GameError, Hitbox, Shape, Sprite, Text
from tumble.testing import hold, step_until

KEYS = ("w", "a", "s", "d", "up", "left", "down", "right")
MIDDLE = (442.5, 292.5)


@pytest.fixture
def world(load_level):
    return load_level("pong")


def texts(world):
    return [text.text for _, (text,) in world.query(Text)]


def overlap(ball, paddle):
    """How deep the ball is in the paddle, in pixels. It is negative when they are apart."""
    (x, y), size = ball.position - paddle.position, ball[Hitbox].size[0]
    return min(x + size, 15 - x, y + size, 100 - y)


def test_both_paddles_move_2_px_a_tick_on_each_axis_at_once(world):
    hold(world, "w", "d", "down", "left", ticks=10)
    assert (world["paddle1"].position, world["paddle2"].position) == ((50, 230), (835, 270))


@pytest.mark.parametrize(
    ("keys", "places"),
    [(("w", "d", "up", "left"), ((399, 25), (486, 25))), (("s", "a", "down", "right"), ((0, 475), (885, 475)))],
)
def test_each_paddle_keeps_to_its_half_and_between_the_walls(world, keys, places):
    with hold(world, *keys):
        world.step()
        world["ball"].velocity = (0, 0)
        world.step(250)
    assert (world["paddle1"].position, world["paddle2"].position) == places


@pytest.mark.parametrize("key", KEYS)
def test_the_ball_waits_for_a_movement_key_and_then_moves_diagonally(world, key):
    hold(world, "space", "enter", ticks=30)
    assert world["ball"].position == MIDDLE
    hold(world, key, ticks=10)
    assert [abs(gone) for gone in world["ball"].position - MIDDLE] == [30, 30]


def test_walls_and_paddles_bounce_the_ball_with_different_beeps(world):
    ball = world["ball"]
    for position, velocity in (((300, 30), (-360, 360)), ((50, 300), (360, -360))):
        ball.position, ball.velocity = position, (-360, -360)
        world.step(5)
        assert ball.velocity == velocity
    wall, paddle = world.sounds
    assert wall.beep != paddle.beep


@pytest.mark.parametrize(("edge", "past", "scorer"), [(-15, -15.5, "score2"), (900, 900.5, "score1")])
def test_a_ball_wholly_past_an_edge_scores_and_resets_the_board(world, edge, past, scorer):
    world["ball"].position, world["paddle1"].position = (edge, 100), (200, 400)
    world.step()
    assert world.vars[scorer] == 0
    world["ball"].position.x = past
    world.step(20)
    assert world.vars == {"score1": 0, "score2": 0, "winner": 0} | {scorer: 1}
    assert (world["ball"].position, world["paddle1"].position) == (MIDDLE, (30, 250))


def test_a_point_shakes_the_picture_10_px_three_times(world):
    world["ball"].position.x = -50
    world.step()
    shake, _ = world.shaking
    for axis in (0, 1):
        offsets = [shake.offset(0.03 * step)[axis] for step in range(8)]
        assert offsets == pytest.approx([0, 10, 0, 10, 0, 10, 0, 0], abs=1e-9)


def test_a_match_is_won_and_logged_and_enter_starts_another(world, caplog):
    caplog.set_level(logging.INFO, "pong")

    def play_left():
        ball, paddle = world["ball"], world["paddle1"]
        world.tap("w" if ball.position.y < paddle.position.y + 42 else "s")
        return world.vars["winner"]

    world.settings["ball_speed"] = 2
    step_until(world, play_left, limit=20_000)
    assert world.vars == {"score1": 5, "score2": 0, "winner": 1}
    assert caplog.messages == [*(f"Player 1 scores: {n}-0" for n in range(1, 6)), "Player 1 wins: 5-0"]
    assert {"Player 1 Wins!", "Press Enter to restart"} <= set(texts(world))

    hold(world, "w", "down", ticks=10)
    assert [world[name].position for name in ("ball", "paddle1", "paddle2")] == [MIDDLE, (30, 250), (855, 250)]

    world.tap("enter")
    world.step()
    assert world.vars == {"score1": 0, "score2": 0, "winner": 0}
    assert not world.tagged("balloon") and "Player 1 Wins!" not in texts(world)
    hold(world, "w", ticks=1)
    assert abs(world["ball"].velocity.x) == 240


def test_lowering_rounds_to_win_can_end_the_match(world):
    world.vars.update(score1=1, score2=3)
    world.settings["rounds_to_win"] = 3
    world.step()
    assert "Player 2 Wins!" in texts(world)


def test_99_balloons_rise_after_a_win(world):
    world.step(100)
    assert not world.tagged("balloon")
    world.vars["score1"] = 5
    born, colors, drifts, heights = {}, set(), set(), set()
    for _ in range(1850):
        world.step()
        for balloon in world.tagged("balloon")[-1:]:
            if born.setdefault(balloon.id, world.tick) == world.tick:
                assert balloon.position.y == 600 and balloon[Sprite].frame_size == (37, 47)
                colors.add(balloon[Sprite].frame)
                drifts.add(balloon.velocity.x / world.tick_rate)
        heights |= {balloon.position.y for balloon in world.tagged("balloon")[:1]}
    assert len(born) == 99 and {b - a for a, b in pairwise(born.values())} == set(range(9, 16))
    assert (colors, drifts) == ({0, 1, 2, 3, 4}, {-1, 0, 1})
    assert min(heights) == -46 and not world.tagged("balloon")


def test_settings_change_the_game_at_once(world):
    ball = world["ball"]
    world.settings.update(ball_size=40, paddle_color="red", wall_color=(1, 2, 3))
    assert ball[Hitbox].size == (40, 40)
    assert {paddle[Shape].fill for paddle in world.tagged("paddle")} == {(255, 0, 0, 255)}
    assert {wall[Shape].fill for wall in world.tagged("wall")} == {(1, 2, 3, 255)}
    world.step()
    assert world.center(ball) == (450, 300)

    hold(world, "w", ticks=1)
    before = ball.velocity.copy()
    world.settings["ball_speed"] = 9
    world.step()
    assert ball.velocity == before * 3


@pytest.mark.parametrize("speed", [1, 10, 2.5])
def test_the_balls_speed_is_a_whole_number_from_2_to_9(world, speed):
    with pytest.raises(GameError, match="whole number from 2 to 9"):
        world.settings["ball_speed"] = speed


def test_the_computer_returns_a_ball_that_would_have_scored(world):
    world.settings["computer"] = True
    world["ball"].velocity = (360, -360)
    step_until(world, lambda: world["ball"].velocity.x < 0, limit=150)


@pytest.mark.parametrize(("keys", "y", "paddle_y"), [(("w", "d"), 26, 45), (("s", "d"), 559, 455)])
def test_a_paddle_cannot_squash_the_ball_against_a_wall(world, keys, y, paddle_y):
    world.settings["ball_speed"] = 2
    ball, paddle = world["ball"], world["paddle1"]
    ball.position, ball.velocity, paddle.position = (100, y), (240, -240), (100, paddle_y)
    with hold(world, *keys):
        for _ in range(200):
            world.step()
            assert overlap(ball, paddle) < 1e-6 and 25 <= ball.position.y <= 560
    assert ball.position.x == pytest.approx(500)


@pytest.mark.parametrize("seed", range(8))
def test_the_ball_never_enters_a_paddle_or_a_wall(load_level, seed):
    world, random = load_level("pong", seed=seed), Random(seed)
    world.settings["rounds_to_win"] = 99
    ball, paddles, hits = world["ball"], world.tagged("paddle"), 0
    for tick in range(2500):
        if tick % 250 == 0:
            size, speed = random.randint(4, 64), random.randint(2, 9)
            world.settings.update(ball_size=size, ball_speed=speed, computer=random.random() < 0.3)
        if tick % 5 == 0:
            random.choice((world.press, world.release))(random.choice(KEYS))
        world.step()
        hits += len(list(world.touches("ball", "paddle")))
        assert 25 - 1e-6 <= ball.position.y <= 575 - size + 1e-6
        assert max(overlap(ball, paddle) for paddle in paddles) < 1e-6
        assert [abs(part) for part in ball.velocity] in ([0, 0], [120 * speed] * 2)
    assert hits


def test_a_key_held_through_a_point_serves_again_after_half_a_second(world):
    with hold(world, "w"):
        world.step()
        world["ball"].position.x = -50
        world.step(60)
        assert (world.vars["score2"], world["ball"].velocity) == (1, (0, 0))
        world.step()
    assert abs(world["ball"].velocity.x) == 360


def test_a_restart_centres_a_ball_of_any_size_at_once(world):
    world.settings["ball_size"] = 41
    world.restart()
    assert world.center("ball") == (450, 300)
