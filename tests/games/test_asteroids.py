import pytest

from tumble import Look
from tumble.testing import hold, step_until


@pytest.fixture
def game(load_level):
    return load_level("asteroids")


def hunt_for_a_tick(world):
    """Turns toward where the nearest rock will be, firing all the time."""
    ship, turn = world["ship"], 0
    if rocks := world.tagged("rock"):
        rock = min(rocks, key=lambda rock: (rock.position - ship.position).length)
        away = rock.position - ship.position
        turn = ((away + rock.velocity * (away.length / 560)).angle - ship[Look].angle + 180) % 360 - 180
    hold(world, "fire", *(["right"] if turn > 3 else ["left"] if turn < -3 else []), ticks=1)


def test_a_wave_is_cleared_and_then_a_larger_one_ends_the_game(game):
    while game.vars["wave"] == 1 and game.tick < 3600:
        hunt_for_a_tick(game)
    assert game.vars["score"] == 3 * 20 + 6 * 50 + 12 * 100
    step_until(game, lambda: game.count("large") == 4, limit=60)
    with hold(game, "thrust"):
        step_until(game, "lives=0", limit=10_000)
    best = game.vars["score"]
    game.tap("again")
    step_until(game, "lives=3", limit=30)
    assert (game.vars["score"], game.vars["wave"], game.vars["best"]) == (0, 1, best)


def test_the_ship_thrusts_the_way_that_it_points_and_then_coasts(game):
    ship = game["ship"]
    hold(game, "right", ticks=22)
    hold(game, "thrust", ticks=30)
    assert ship.velocity.angle == pytest.approx(ship[Look].angle) == pytest.approx(0, abs=2)
    speed = ship.velocity.length
    game.step(30)
    assert 0 < ship.velocity.length < speed


def test_the_ship_wraps_around(game):
    game.destroy("rock_maker")
    with hold(game, "thrust"):
        step_until(game, lambda: game["ship"].position.y > 590, limit=150)
    assert game["ship"].velocity.y < 0


@pytest.mark.parametrize(("size", "points", "left"), [("large", 20, "medium"), ("medium", 50, "small")])
def test_a_shot_splits_a_rock_in_two(game, size, points, left):
    rock = game.spawn(size, position=(400, 200), velocity=(0, 0))
    game.tap("fire")
    step_until(game, lambda: not rock.alive, limit=20)
    assert (game.vars["score"], game.count(left), game.count("shot")) == (points, 2, 0)


def test_each_shot_makes_a_sound(game):
    hold(game, "fire", ticks=25)
    assert len(game.sounds) == game.count("shot") == 3


def test_a_hit_costs_one_ship_and_then_it_is_safe_for_a_while(game):
    game.spawn("large", position=(400, 300), velocity=(0, 0))
    step_until(game, "lives=2", limit=1)
    assert step_until(game, "lives=1") == game.ticks(2.5)
