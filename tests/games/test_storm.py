import pytest

from tumble import Vec
from tumble.testing import hold, step_until


@pytest.fixture
def game(load_level):
    return load_level("storm")


def test_twenty_thousand_bullets_fly_within_five_seconds_and_outlast_an_idle_player(game):
    step_until(game, lambda: game.count("bullet") >= 20_000, limit=300)
    while game.tick < 900:
        game.step(5)
        assert game.count("bullet") >= 20_000
    assert (game.vars["state"], game.vars["won"]) == ("over", 0)


def test_the_storm_can_be_ended_by_shooting_and_shielding(game):
    ship, boss = game["ship"], game["boss"]
    while game.vars["state"] == "playing" and game.tick < 4000:
        x, y = boss.position + Vec(0, 120) - ship.position
        threats = game.in_box(*ship.position - (20, 20), 40, 40, "bullet")
        keys = {"left": x < -12, "right": x > 12, "up": y < -12, "shield": threats}
        hold(game, *(key for key, down in keys.items() if down), ticks=4)
    assert game.vars["won"] == 1
    score = game.vars["score"]
    game.tap("again")
    step_until(game, "won=0", limit=30)
    assert game.vars["best"] == score


def test_a_bullet_costs_a_ship(game):
    game.spawn_many("bullet", [game["ship"].position + Vec(0, -20)] * 3, (0, 130))
    game.step(20)
    assert game.vars["lives"] == 2


def test_the_shield_draws_bullets_in_and_swallows_them_for_points(game):
    game.spawn_many("bullet", [game["ship"].position + Vec(x, 0) for x in (10, 70, 100)], (0, 0))
    game.change(game["boss"], storm=False, hitbox=False)
    hold(game, "shield", ticks=30)
    assert (game.vars["score"], game.count("bullet")) == (2, 1)


def test_the_shield_runs_out_and_refills_only_once_it_is_let_go(game):
    with hold(game, "shield"):
        step_until(game, "charge=0", limit=100)
        game.step(5)
        assert not game.vars["shielded"]
    game.step(21)
    assert game.vars["charge"] == pytest.approx(0.1)
