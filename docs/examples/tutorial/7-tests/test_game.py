"""Run these with `pytest`. They need no window. `load_level` is a fixture that comes with Tumble."""

from tumble.testing import hold, step_until


def test_running_into_a_coin_scores(load_level):
    world = load_level("level.yaml")
    hold(world, "right", ticks=40)
    assert world.vars["score"] == 1


def test_a_jump_leaves_the_ground_and_lands_again(load_level):
    world = load_level("level.yaml")
    player = world["player"]
    hold(world, "jump", ticks=15)
    assert not player.on_ground
    step_until(world, lambda: player.on_ground, limit=120)


def test_taking_every_coin_wins(load_level):
    world = load_level("dawn.yaml")
    for coin in world.tagged("coin"):
        world["player"].position = coin.position
        world.step()
    assert world.vars["won"] == 1
