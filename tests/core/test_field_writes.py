"""A field ends up the same whether it is written, changed, overridden, drawn, or given in a prefab."""

import copy
import math
import random

import pytest
from pydantic import TypeAdapter

from tumble import GameError, Look, Position, Velocity, World, component
from tumble.core.component import CONFIG
from tumble.core.values import Scope
from tumble.world.builtin import KINDS

VALUES = (
    *(0, 1, -1, 2**31, -(2**31), 10**400, 0.0, -0.0, 0.5, 1.5, -2.5, 86.0, 3e6, 1e308, math.inf, math.nan, True, None),
    *((1, 2), (0.5, -1.0), (1, math.nan), (1, True), (1, 2, 3), (1, 2, 3, 256), (1.0, 2, 3, 4), (1, 2, 3, -1)),
    *("red", "left", "center", "loop", "8 ticks", "5", "{score}"),
)


@pytest.mark.parametrize("kind", [kind for kind in KINDS.values() if kind.fields], ids=lambda kind: kind.key)
def test_a_quick_check_passes_only_what_the_full_one_does(kind):

    for name, quick in kind.quick_checks.items():
        full = TypeAdapter(tuple[kind.hints[name]], config=CONFIG)
        for value in VALUES:
            if (passed := quick(value)) is not None:
                assert repr(full.validate_python((value,), context=Scope())) == repr((passed,)), (name, value)


@pytest.mark.parametrize(
    ("key", "name", "value"),
    [
        ("look", "angle", 30),
        ("look", "scale", 2),
        ("shape", "fill", "red"),
        ("shape", "size", (5, 6)),
        ("hitbox", "size", (5, 6)),
        ("hitbox", "offset", (1, 2)),
        ("gravity", "pull", 5),
        ("edges", "left", "wrap"),
        ("lifetime", "duration", "30 ticks"),
        ("bar", "value", 0.5),
    ],
)
def test_every_way_to_set_a_field_gives_the_same_entity(key, name, value):
    base = {"shape": {"radius": 3}, "hitbox": {"radius": 3}, "gravity": {"speed": 9}}
    base |= {other: {} for other in ("look", "edges", "lifetime", "bar")}
    rivals_gone = {} if name in ("size", "pull") else base[key]
    given = World(prefabs={"dot": base | {key: rivals_gone | {name: value}}})
    given.spawn("dot")
    overridden, changed, written = (World(prefabs={"dot": base}) for _ in range(3))
    overridden.spawn("dot", **{key: {name: value}})
    changed.change(changed.spawn("dot"), **{key: {name: value}})
    setattr(getattr(written.spawn("dot"), key), name, value)
    assert {world.digest() for world in (overridden, changed, written)} == {given.digest()}


def test_fields_are_drawn_in_the_order_written():
    @component
    class Mana:
        points: int = 0

    dot = {
        "velocity": {"y": {"between": [9, -9]}, "x": {"between": [1, 2]}},
        "layer": {"between": [1, 500]},
        "shape": {"fill": {"one_of": [[1, 1, 1], [2, 2, 2], [3, 3, 3]]}},
        "mana": {"between": [1, 500]},
        "look": {"angle": {"between": [0, 360]}},
    }
    world, chance = World(prefabs={"dot": dot}), random.Random()
    chance.setstate(world.random.getstate())
    for made in [world.spawn("dot"), *world.spawn_many("dot", [(0, 0)] * 10).entities()]:
        assert (made.velocity.y, made.velocity.x) == (chance.uniform(-9, 9), chance.uniform(1, 2))
        assert (made.layer.order, made.shape.fill[0]) == (chance.randint(1, 500), chance.choice([1, 2, 3]))
        assert (made[Mana].points, made.look.angle) == (chance.randint(1, 500), chance.uniform(0, 360))


def test_a_change_of_one_number_ends_its_binding():
    world = World(vars={"turn": 5})
    dot = world.spawn(look={"angle": "{turn}"})
    world.change(dot, look={"angle": 9})
    world.vars["turn"] = 6
    assert dot.look.angle == 9


def test_fields_that_conflict_are_refused_each_time_and_change_nothing(world):
    ramp = world.spawn(hitbox={"size": (4, 4), "slope": "up"})
    before = copy.copy(ramp.hitbox)
    for _ in range(2):
        with pytest.raises(GameError, match="a circle or a slope"):
            ramp.hitbox.radius = 3
    assert ramp.hitbox == before


def test_a_loop_sees_an_entity_leave_though_the_same_query_ran_within_it(world):
    dots = [world.spawn(Position(n, 0), Velocity(), Look()) for n in range(6)]
    seen = []
    for dot, _ in world.query(Position, Look):
        seen.append(dot)
        if dot == dots[0]:
            later = [world.spawn(Position(), Look()) for _ in range(200)]
            assert len(list(world.query(Position, Look))) == 206
            dots[2].destroy()
            dots[4].remove(Look)
    assert seen == [dots[n] for n in (0, 1, 3, 5)]
    for entity in later:
        entity.destroy()
    assert len(list(world.query(Position, Look))) == 4
    dots[4].add(Look())
    assert [dot for dot, _ in world.query(Position, Look)] == [dots[n] for n in (0, 1, 3, 4, 5)]
