import pytest

from tumble.core.clock import Accumulator


@pytest.fixture
def world(play):
    return play("controls: {jump: [space, w], left: a}")


def log(world, name, ticks):
    seen = []
    for _ in range(ticks):
        world.step()
        seen.append((world.pressed(name), world.held(name)))
    return seen


def test_a_tap_between_ticks_is_one_press(world):
    world.tap("space")
    assert not world.held("jump")
    assert log(world, "jump", 2) == [(True, True), (False, False)]


def test_a_held_key_is_pressed_once(world):
    world.press("jump")
    assert log(world, "jump", 2) == [(True, True), (False, True)]
    world.press("jump")
    assert log(world, "jump", 1) == [(False, True)]


def test_an_action_is_held_until_its_last_key_is_released(world):
    world.press("space"), world.press("W"), world.release("space")
    assert log(world, "jump", 2)[1] == (False, True)
    world.release("w")
    assert log(world, "jump", 1) == [(False, False)]


def test_a_name_is_an_action_before_it_is_a_key(world):
    world.send(("key", "left", True))
    assert log(world, "left", 1) == [(False, False)]


def test_a_misspelt_action_is_an_error(world):
    with pytest.raises(KeyError, match="Did you mean 'jump'"):
        world.press("jmup")


def test_a_stall_is_caught_up_by_a_quarter_of_a_second_at_most():
    clock = Accumulator()
    assert clock.ticks_due(3, 60) == 15
    assert [clock.ticks_due(1 / 60, 60) for _ in range(1000)] == [1] * 1000
    assert sum(clock.ticks_due(1 / 144, 50) for _ in range(144)) == 50


def test_releasing_an_action_lets_go_of_its_keys(world):
    world.press("space"), world.press("w"), world.step(), world.release("jump")
    assert log(world, "jump", 1) == [(False, False)]
