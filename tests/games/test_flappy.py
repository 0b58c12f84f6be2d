import pytest

from tumble.testing import hold, step_until


@pytest.fixture
def game(load_level):
    return load_level("flappy")


def fly_until(world, score):
    """Flaps whenever the bird nears the lower lip of the next gap."""
    bird = world["bird"]
    hold(world, "flap", ticks=1)
    while world.vars["score"] < score:
        lips = [pipe.position.y for pipe in world.tagged("pipe") if pipe.position.x > 20 and pipe.position.y > 0]
        if bird.position.y > (lips[0] if lips else 330) - 32:
            world.tap("flap")
        world.step()
        assert world.vars["state"] == "flying"


def play_again(world):
    step_until(world, "state=crashed", limit=120)
    world.tap("again")
    step_until(world, "state=ready", limit=30)


def test_a_game_is_flown_to_its_end_and_only_a_better_one_is_the_best(game):
    fly_until(game, 12)
    play_again(game)
    assert (game.vars["score"], game.vars["best"]) == (0, 12)
    fly_until(game, 2)
    play_again(game)
    assert game.vars["best"] == 12


def test_nothing_falls_or_comes_before_the_first_flap(game):
    game.step(300)
    assert 250 <= game["bird"].position.y <= 262.001
    assert game.count("pipe") == 0


def test_pipes_come_in_pairs_around_a_gap_whose_height_varies(game):
    fly_until(game, 1)
    pipes = game.tagged("pipe")
    uppers, lowers = pipes[::2], pipes[1::2]
    assert [lower.position - upper.position for upper, lower in zip(uppers, lowers, strict=True)] == [(0, 540)] * 2
    assert lowers[0].position.y != lowers[1].position.y


def test_there_is_no_way_over_the_pipes(game):
    for _ in range(30):
        hold(game, "flap", ticks=1)
        game.step(8)
    assert (game.vars["state"], game.vars["score"]) == ("crashed", 0)


def test_after_a_crash_the_pipes_stop_and_the_bird_lies_on_the_ground(game):
    fly_until(game, 1)
    step_until(game, "state=crashed", limit=120)
    places = [pipe.position.copy() for pipe in game.tagged("pipe")]
    game.step(120)
    hold(game, "flap", ticks=5)
    assert [pipe.position for pipe in game.tagged("pipe")] == places
    assert game["bird"].on_ground
