from tumble.testing import hold


def test_a_click_on_the_alien_scores(load_level):
    world = load_level("alien.py")
    world.step(30)
    world.click("alien")
    world.step()
    assert world.vars["score"] == 1


def test_a_planted_sweet_spins_until_it_is_eaten(load_level):
    world = load_level("garden.py")
    world.click(200, 230)
    world.step(30)
    assert round(world["sweet"].look.angle) == 90
    hold(world, "left", ticks=30)
    assert world.vars["eaten"] == 1 and world["player"].look.flip_x
