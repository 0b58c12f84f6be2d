from game import Magnet, pull_coins

from tumble import Vec
from tumble.testing import hold, run_system, step_until


def test_landing_on_a_slime_squashes_it(load_level):
    world = load_level("level.yaml")
    player, slime = world["player"], world.tagged("slime")[0]
    player.position = slime.position - Vec(0, 32)
    step_until(world, lambda: not slime.alive, limit=30)
    assert player.alive and player.velocity.y < 0


def test_the_lift_carries_the_player_over_the_lava(load_level):
    world = load_level("level.yaml")
    player, lift = world["player"], world.tagged("lift")[0]
    player.position = lift.position + Vec(20, -28)
    step_until(world, lambda: player.position.x > 1000, limit=300)
    hold(world, "right", ticks=40)
    assert player.alive and player.on_ground


def test_a_magnet_pulls_only_the_coins_in_reach(world):
    world.spawn(Magnet(reach=50, speed=60), position=(0, 0))
    near = world.spawn(tag="coin", position=(40, 0))
    far = world.spawn(tag="coin", position=(60, 0))
    run_system(world, pull_coins, ticks=10)
    assert (near.position.x, far.position.x) == (30, 60)
