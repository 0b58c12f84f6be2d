"""What a saved var can hold."""

import math
from collections import Counter, defaultdict, deque

import numpy as np
import pytest

import tumble
from tumble import GameError, Vec
from tumble.testing import relaunch


def nested(depth, wrap):
    value = 1
    for _ in range(depth):
        value = wrap(value)
    return value


VALUES = {
    "set": {"sword", "map", 3},
    "vec": Vec(120, 40.5),
    "tuples": [(3, 4), ()],
    "keys": {1: 3, (2, 5): [True], None: frozenset([1]), "1": 1.0},
    "dollars": {"$set": [1, 2]},
    "queue": deque([1, 2], maxlen=3),
    "counter": Counter(apple=2),
    "numbers": [0.1 + 0.2, -0.0, 1e308, 5e-324, 2**80, -math.inf, True, None],
    "text": 'Zoë ♥ 🦊 {gold} "\n\0',
    "deep_lists": nested(40, lambda value: [value]),
    "deep_dicts": nested(40, lambda value: {1: value}),
}


@pytest.fixture
def level(write):
    return write("vars: {kept: [], gold: 0}\nsave: [kept, gold]")


@pytest.mark.parametrize("name", VALUES)
def test_a_value_comes_back_equal_and_of_its_type(launch, level, name):
    game = launch(level)
    game.world.vars["kept"] = VALUES[name]
    for _ in range(2):
        back = game.relaunch()["kept"]
        assert back == VALUES[name] and type(back) is type(VALUES[name])
        assert name == "set" or repr(back) == repr(VALUES[name])


def test_arrays_and_live_vectors_come_back(launch, level):
    game = launch(level)
    hero = game.world.spawn(position=(3, 4))
    game.world.vars["kept"] = [np.arange(6, dtype=np.uint8).reshape(2, 3), np.float32(0.5), hero.position, math.nan]
    game.tap("x")
    grid, half, spot, nan = game.relaunch()["kept"]
    assert (grid.tolist(), grid.dtype, half, spot) == ([[0, 1, 2], [3, 4, 5]], np.uint8, 0.5, Vec(3, 4))
    assert math.isnan(nan)


@pytest.mark.parametrize("values", [(1, True), ({"Ann": 1, "Bo": 2}, {"Bo": 2, "Ann": 1})])
def test_a_change_to_an_equal_value_is_saved(launch, level, values):
    game = launch(level)
    for value in values:
        game.world.vars["kept"] = value
        assert repr(game.relaunch()["kept"]) == repr(value)


def test_an_edit_in_place_is_saved(launch, level):
    game = launch(level)
    for item in ("key", (3, 4)):
        game.world.vars["kept"].append(item)
        game.relaunch()
    assert game.world.vars["kept"] == ["key", (3, 4)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda world: world.spawn(), "type Entity"),
        (lambda world: [object()], "type object"),
        (lambda world: defaultdict(int), "type defaultdict"),
        (lambda world: "\ud800", "not valid Unicode"),
        (lambda world: nested(41, lambda value: [value]), "more than 40 deep"),
        (lambda world: "x" * 1_000_000, "1,000,000 characters"),
    ],
)
def test_what_cannot_be_saved_is_an_error_at_once(level, make, cause):
    world = tumble.load(level)
    with pytest.raises(GameError, match=f"kept is a saved var.*{cause}"):
        world.vars["kept"] = make(world)
    assert relaunch(world).vars["kept"] == []


def test_an_edit_that_cannot_be_saved_stops_that_tick_and_costs_no_other_var(window, level):
    game = window(level)
    game.world.vars["kept"].append("key")
    game.wait(1.1)
    game.world.vars["gold"] = 5
    game.world.vars["kept"].append(object())
    with pytest.raises(GameError, match="kept is a saved var"):
        game.tap("x")
    assert game.relaunch() == {"kept": ["key"], "gold": 5}
