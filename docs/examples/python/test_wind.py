from wind import Homing, blow, home_in


def test_a_bee_heads_for_the_player(world):
    world.spawn(name="player", position=(30, 40))
    bee = world.spawn(Homing(), velocity=(0, 0))
    home_in(world)
    assert bee.velocity == (60, 80)


def test_high_leaves_blow_away_first(world):
    high, low = (world.spawn(tag="leaf", position=(0, y), velocity=(0, 0)) for y in (0, 200))
    world.add_system(blow)
    world.step(180)
    assert (high.alive, low.alive) == (False, True)
