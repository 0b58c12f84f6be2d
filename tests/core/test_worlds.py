"""A world that is built in Python, and what belongs to which world."""

import esper
import numpy as np
import pytest

from tumble import GameError, Position, Text, World
from tumble.testing import relaunch


def test_a_start_system_runs_before_the_first_tick_and_after_each_restart(world):
    seen = []
    world.add_system(lambda world: seen.append("tick"))
    world.add_system(lambda world: seen.append(world.spawn(name="coin").name), after="start")
    world.step(2)
    assert seen == ["coin", "tick", "tick"]
    world.restart()
    world.step()
    assert seen[3:] == ["coin", "tick"] and len(world.entities()) == 1


def test_a_restart_goes_back_to_how_the_world_stood_at_its_first_tick(world):
    hero, coin = world.spawn(name="hero", position=(5, 0), velocity=(60, 0)), world.spawn(name="coin")
    world.vars.update(score=0, best=0, bag=[])
    for best in (1, 2):
        world.step(10)
        world["coin"].destroy()
        world.spawn(name="later")
        world.vars.update(score=9, best=best)
        world.vars["bag"].append("key")
        world.restart(keep="best")
        assert world.entities() == [hero, coin] and hero.position == (5, 0)
        assert world.vars == {"score": 0, "best": best, "bag": []}


def test_a_restart_before_the_first_tick_loses_nothing(world):
    world.spawn(name="hero")
    world.restart()
    world.step()
    assert "hero" in world


def test_a_system_can_restart_a_world_built_in_python(world):
    hero = world.spawn(position=(0, 0), velocity=(60, 0))
    world.add_system(lambda world: world.restart() if hero.position.x > 4.5 else None, after="physics")
    world.step(12)
    assert hero.position.x == pytest.approx(2)


def test_a_world_built_in_python_relaunches_as_it_was_built(world):
    world.spawn(name="hero", position=(5, 0), velocity=(60, 0))
    world.add_system(lambda world: world.spawn(tag="coin"), after="start")
    world.step(10)
    again = relaunch(world)
    again.step(10)
    assert again.digest() == world.digest()


@pytest.mark.parametrize(
    ("where", "left"),
    [
        ([1, 3], [0, 2]),
        (np.array([0]), [1, 2, 3]),
        (np.where([0, 1, 1, 0]), [0, 3]),
        ([-1, 3, 3], [0, 1, 2]),
        (2, [0, 1, 3]),
        (0, [1, 2, 3]),
        ([], [0, 1, 2, 3]),
        ([True, False, False, True], [1, 2]),
        (False, [0, 1, 2, 3]),
    ],
)
def test_a_crowd_destroys_those_that_numpy_would_pick(world, where, left):
    for x in range(4):
        world.spawn(tag="bat", position=(x, 0))
    with world.columns("bat") as crowd:
        crowd.destroy(where)
    assert [bat.position.x for bat in world.tagged("bat")] == left


@pytest.mark.parametrize("where", [[4], [True, False], [0.5], np.ones((4, 2), bool), None, "bat"], ids=str)
def test_a_crowd_refuses_what_picks_no_entities_of_its_own(world, where):
    for x in range(4):
        world.spawn(tag="bat", position=(x, 0))
    with pytest.raises(GameError, match="each of the 4 entities"), world.columns("bat") as crowd:
        crowd.destroy(where)
    assert world.count("bat") == 4


CALLS = {
    "destroy": lambda world, other: world.destroy(other),
    "change": lambda world, other: world.change(other, position=(9, 9)),
    "hurt": lambda world, other: world.hurt(other),
    "center": lambda world, other: world.center(other),
    "flash": lambda world, other: world.flash(other),
    "burst": lambda world, other: world.burst(other),
    "touches": lambda world, other: list(world.touches(other, "box")),
    "contacts": lambda world, other: list(world.contacts("box", other)),
    "ray_from": lambda world, other: world.raycast(other, (0, 0)),
    "ray_at": lambda world, other: world.raycast((0, 0), (9, 9), who=other),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_entity_of_another_world_is_an_error(call):
    here, there = World(), World()
    own, other = (world.spawn(tag="box", hitbox=(8, 8), health=3) for world in (here, there))
    before = there.digest()
    with pytest.raises(GameError, match="another world"):
        CALLS[call](here, other)
    assert own.alive and there.digest() == before


def test_an_entity_is_in_its_own_world_while_it_lives():
    here, there = World(), World()
    own, other = here.spawn(), there.spawn()
    assert own in here and other not in here and own != other
    own.destroy()
    assert own not in here


@pytest.mark.parametrize(
    ("start", "edit", "shown"),
    [
        ("[]", lambda bag: bag.append("key"), "key"),
        ("{keys: [gold]}", lambda bag: bag["keys"].append("iron"), "iron"),
        ("{keys: 1}", lambda bag: bag.update(keys=22), "22"),
    ],
)
def test_text_follows_a_var_that_is_edited_in_place(play, start, edit, shown):
    world = play(f'vars: {{bag: {start}}}\nentities: [{{name: label, text: "Bag: {{bag}}"}}]')
    at_start = world.snapshot()
    world.add_system(lambda world: edit(world.vars["bag"]) if world.age == 2 else None)
    for again in (lambda: None, world.restart, lambda: world.restore(at_start)):
        again()
        world.step()
        assert shown not in world["label"][Text].text
        world.step()
        assert shown in world["label"][Text].text


def test_a_later_spawn_follows_a_var_that_is_edited_in_place(play):
    world = play('vars: {spot: [1, 2]}\nprefabs: {marker: {position: "{spot}"}}')
    marker = world.spawn("marker")
    world.vars["spot"][0] = 50
    world.step()
    assert marker.position == (50, 2)


class Counting(esper.Processor):
    def __init__(self, name, seen):
        self.name, self.seen = name, seen

    def process(self, dt):
        self.seen.append((self.name, dt, len(esper.get_component(Position))))


class Early(Counting):
    pass


def test_processors_given_to_esper_run_by_priority_in_their_own_world_until_they_are_removed():
    seen = []
    other, world = World(), World()
    world.spawn(position=(0, 0))
    esper.add_processor(Counting("late", seen))
    esper.add_processor(Early("early", seen), priority=5)
    other.step()
    world.step()
    assert seen == [("early", 1 / 60, 1), ("late", 1 / 60, 1)]
    esper.remove_processor(Early)
    world.step()
    assert seen[2:] == [("late", 1 / 60, 1)]


@pytest.mark.parametrize("from_a_file", [False, True])
def test_a_processor_that_a_start_system_adds_runs_once_a_tick_after_any_restart(play, from_a_file):
    world, seen = play("title: Bare") if from_a_file else World(), []
    world.add_system(lambda world: esper.add_processor(Counting("own", seen)), after="start")
    for ticks in (1, 2, 3):
        world.step()
        assert len(seen) == ticks
        world.restart()
