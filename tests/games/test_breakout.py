import pytest

from tumble import Vec
from tumble.testing import hold, step_until


@pytest.fixture
def game(load_level):
    return load_level("breakout")


def serve(world, position=None, velocity=None):
    hold(world, "serve", ticks=1)
    (ball,) = world.tagged("ball")
    if position:
        ball.position, ball.velocity = position, velocity
    return ball


def lose_a_ball(world):
    ball = serve(world, (10, 450), (0, 300))
    step_until(world, lambda: not ball.alive, limit=30)
    world.step()


def play_a_tick(world):
    """Keeps the paddle under the lowest ball, off its middle by an amount that varies the returns."""
    balls = world.tagged("ball")
    if not balls:
        return hold(world, "serve", ticks=1)
    lowest = max(balls, key=lambda ball: ball.position.y)
    gap = lowest.position.x - world["paddle"].position.x - 41 + (world.tick // 90 % 5 - 2) * 12
    return hold(world, *(["right"] if gap > 6 else ["left"] if gap < -6 else []), ticks=1)


def test_the_wall_can_be_cleared_and_the_best_score_outlasts_the_game(game):
    while game.vars["state"] != "over" and game.tick < 20_000:
        play_a_tick(game)
    assert game.vars["won"] == 1
    score, lives = game.vars["score"], game.vars["lives"]
    game.step(60)
    assert game.vars["lives"] == lives
    game.tap("again")
    step_until(game, "score=0", limit=30)
    assert game.vars["best"] == score
    assert game.count("brick") == 46


@pytest.mark.parametrize("way", ["left", "right"])
def test_the_ball_rides_on_the_paddle_until_it_is_served(game, way):
    hold(game, way, ticks=60)
    (waiting,) = game.tagged("waiting_ball")
    assert game.center(waiting).x == game.center(game["paddle"]).x
    place = waiting.position.copy()
    assert serve(game).position == place
    assert not waiting.alive


def test_each_brick_in_a_streak_is_worth_more_until_the_paddle_is_hit(game):
    ball = serve(game, (313, 200), (0, -300))
    step_until(game, "score=10", limit=10)
    ball.position, ball.velocity = (265, 200), (0, -300)
    step_until(game, "score=30", limit=10)
    ball.position, ball.velocity = (313, 400), (0, 300)
    step_until(game, "worth=10", limit=10)


@pytest.mark.parametrize(("x", "sign"), [(270, -1), (356, 1)])
def test_the_ends_of_the_paddle_send_the_ball_outward(game, x, sign):
    ball = serve(game, (x, 400), (0, 300))
    step_until(game, lambda: ball.velocity.y < 0, limit=10)
    assert ball.velocity.x * sign > 200


def test_a_gold_brick_drops_a_bonus_that_gives_another_ball(game):
    game.destroy("purple")
    gold = game.tagged("gold")[-1]
    ball = serve(game, gold.position + Vec(17, 22), (0, -300))
    step_until(game, lambda: game.count("bonus") == 1, limit=2)
    ball.position, ball.velocity = (20, 300), (0, 0)
    step_until(game, lambda: game.count("ball") == 2, limit=180)


def test_three_lost_balls_end_the_game(game):
    for lives, state in [(2, "serving"), (1, "serving"), (0, "over")]:
        lose_a_ball(game)
        assert (game.vars["lives"], game.vars["state"]) == (lives, state)
    hold(game, "serve", ticks=1)
    assert game.count("ball") == game.vars["won"] == 0
