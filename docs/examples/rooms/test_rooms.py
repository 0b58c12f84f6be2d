from tumble.testing import relaunch


def test_continue_goes_on_from_the_last_door(load_level):
    world = load_level("village.yaml")
    world.press("right")
    world.step(170)
    world.release("right")
    world.press("left")
    world.step(100)
    world = relaunch(world)
    world.load_game()
    assert world.vars["gold"] == 10
    world.goto("cave.yaml", at="west_door")
    assert world.count("chest") == 1
