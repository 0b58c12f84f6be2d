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


def test_time_runs_out_and_r_starts_again(load_level):
    world = load_level("countdown.py")
    world.step(700)
    assert world.vars["seconds"] == 0 and world.frozen
    hold(world, "r", ticks=1)
    assert world.vars["seconds"] == 10 and not world.frozen
