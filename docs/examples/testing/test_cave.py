from tumble.testing import hold, solve, step_until


def test_walking_right_collects_the_coin(load_level):
    world = load_level("cave.yaml")
    hold(world, "right", ticks=30)
    assert world.vars["coins"] == 1


def test_the_pit_sends_the_player_back(load_level):
    world = load_level("cave.yaml")
    player = world["player"]
    with hold(world, "right"):
        step_until(world, lambda: not player.alive, limit=300)
    assert world["player"].position == (16, 96)


def test_the_cave_can_be_won_with_the_coin(load_level):
    solve(load_level("cave.yaml"), ["won=1", "coins>=1"], ticks=50_000)
