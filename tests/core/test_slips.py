"""What a beginner is likely to write either works or says what to write."""

from dataclasses import dataclass, field

import esper
import numpy as np
import pytest

from tumble import GameError, Position, Vec, World, component, system


@component
class Snake:
    way: Vec = Vec(0, 1)
    body: list = []  # noqa: RUF012


@pytest.mark.parametrize(
    ("slip", "cure"),
    [
        (lambda world, p: p["shape"], r"entity\[Shape\]"),
        (lambda world, p: world.query("coin"), r"world.tagged\('coin'\)"),
        (lambda world, p: p[Snake()], "not a component's class"),
        (lambda world, p: world.spawn("coin", (1, 2)), "position="),
        (lambda world, p: world.spawn("coin", Vec(1, 2)), "position="),
        (lambda world, p: setattr(p, "position", 5), r"position = \(x, y\)"),
        (lambda world, p: p.position * Vec(1, 2), "one number"),
        (lambda world, p: world.hurt([p]), "write a loop"),
        (lambda world, p: world.touches(p, 3), "name or tag"),
        (lambda world, p: world.burst(3), "a point"),
        (lambda world, p: system(lambda world: (yield)), "has `yield`"),
        (lambda world, p: world.add_system(lambda world: (yield)), "has `yield`"),
        (lambda world, p: component(type("Drag", (), {"rate": 1.5})), "`rate: float = 1.5`"),
    ],
)
def test_a_slip_names_its_cure(play, slip, cure):
    world = play("prefabs: {coin: {}}\nentities: [{name: p, position: [1, 2]}]")
    with pytest.raises((GameError, TypeError), match=cure):
        slip(world, world["p"])
    assert len(world.entities()) == 1


@pytest.mark.parametrize(
    "keys",
    [
        {"gravity": {"pull": True}},
        {"gravity": "3"},
        {"health": {"points": "3"}},
        {"hitbox": (True, 2)},
        {"position": (True, 1)},
        {"position": (float("nan"), 1)},
        {"velocity": Vec(0, float("inf"))},
    ],
)
def test_spawn_takes_no_number_that_a_level_would_refuse(world, keys):
    with pytest.raises(GameError, match="finite number"):
        world.spawn(**keys)


def test_a_mutable_default_is_copied_for_each_instance():
    first = Snake()
    first.way.x = 5
    first.body.append(1)
    assert (Snake().way, Snake().body) == ((0, 1), [])


def test_a_normalized_vector_has_length_one_unless_it_is_zero():
    assert (Vec(3, -4).normalized(), Vec().normalized()) == ((0.6, -0.8), (0, 0))


def test_numpy_never_reads_a_stale_vector(world):
    held = world.spawn(position=(1, 2)).position
    for _ in range(100):
        world.spawn()
    held.x = 9
    assert np.array([held, Vec(3, 4)]).tolist() == [[9, 2], [3, 4]]
    assert np.linalg.norm(Vec(3, 4)) == 5 and np.asarray(held, np.float32).tolist() == [9, 2]
    assert (np.zeros(2) + held).tolist() == [9, 2]


def test_a_query_is_true_while_it_has_anything_left(world):
    assert not world.query(Position)
    first, second = world.spawn(Position()), world.spawn(Position())
    found = world.query(Position)
    assert found and next(found)[0] == first and found
    second.destroy()
    assert not found


def test_a_tag_finds_its_only_entity(world):
    hero = world.spawn(tag="hero")
    assert world["hero"] == hero and "hero" in world
    world.spawn(tag="hero")
    with pytest.raises(KeyError, match="is a tag of 2"):
        world["hero"]


def test_a_processor_acts_on_its_own_world_after_a_system_used_another(world):
    class Push(esper.Processor):
        def process(self, dt):
            for _, position in esper.get_component(Position):
                position.x += 1

    other = World()
    ours, theirs = world.spawn(Position()), other.spawn(Position())
    world.add_system(lambda _: other.step())
    world.add_system(Push())
    world.step()
    assert (ours.position.x, theirs.position.x) == (1, 0)


def test_writing_a_var_its_own_value_leaves_what_is_bound_alone(play):
    world = play('vars: {v: 60}\nentities: [{name: a, velocity: ["{v}", 0]}]')
    world["a"].velocity.x = -60
    world.vars["v"] = 60
    assert world["a"].velocity.x == -60


def test_the_digest_covers_fields_left_out_of_a_repr_and_waiting_input(world):
    @dataclass
    class Quiet:
        count: int = field(default=0, repr=False)

    quiet = world.spawn(Quiet())[Quiet]
    digests = {world.digest()}
    quiet.count = 1
    digests.add(world.digest())
    world.press("x")
    assert len({*digests, world.digest()}) == 3


def test_a_snapshot_is_taken_between_ticks(world):
    kept = []
    world.on_tick.append(lambda: kept.append(world.snapshot()))
    world.step()
    world.add_system(lambda world: world.snapshot())
    with pytest.raises(GameError, match="on_tick"):
        world.step()
    assert [snapshot.tick for snapshot in kept] == [1]
