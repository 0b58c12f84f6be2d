import copy
import gc
import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from tumble import GameError, Hitbox, Look, Path, Position, Shape, Tag, Vec, Velocity, World, component, system


@component
class Drag:
    rate: float = 1.0


@dataclass(slots=True)
class Plain:
    note: str


def test_vectors_are_live_and_behave_like_pairs():
    entity = World().spawn(Position(1, 2), Velocity(3, 4))
    position, before = entity.position, copy.copy(entity.position)
    entity.position += (10, 10)
    position.x += 1
    assert entity.position == (12, 12) == tuple(position)
    assert before == position.copy() - (11, 10) == [1, 2]
    assert (1, 1) + entity.velocity * 2 == (7, 9)
    assert entity.velocity.length == 5
    assert Vec.polar(2, 90) == (0, 2)
    assert pickle.loads(pickle.dumps(position)) == (12, 12)
    assert (np.ones((1, 2)) - position).tolist() == [[-11, -11]]


def test_built_in_components_are_copied_and_a_game_s_own_are_not():
    world, start, drag = World(), Position(1, 2), Drag()
    first, second = world.spawn(start, drag), world.spawn(start)
    first.position.x = 9
    assert (start, second.position) == ((1, 2), (1, 2))
    assert first[Drag] is drag


def test_built_in_components_are_checked_when_made_and_when_written():
    entity = World().spawn(Shape(fill="red"), Hitbox(16, 8), Tag("b", "a"))
    assert (entity[Shape].fill, entity[Hitbox].size, entity.tags) == ((255, 0, 0, 255), (16, 8), {"a", "b"})
    with pytest.raises(GameError, match="Did you mean 'green'"):
        entity[Shape].fill = "gren"
    with pytest.raises(AttributeError, match="no field 'colour'"):
        entity[Shape].colour = "green"


def test_an_entity_is_given_the_components_that_its_others_need():
    entity = World().spawn(gravity=100)
    assert (entity.position, entity.velocity) == ((0, 0), (0, 0))
    with pytest.raises(GameError, match="needs its velocity"):
        entity.remove(Velocity)


def test_queries_are_in_id_order_whatever_rows_are_reused():
    world = World()
    early = [world.spawn(Position(), Drag()) for _ in range(4)]
    bare = world.spawn(Position())
    assert len(list(world.query(Position, Drag))) == 4
    world.destroy(early[0]), world.destroy(early[2])
    world.step()
    late = [world.spawn(Position(), Drag(), Plain("x")) for _ in range(2)]
    list(world.query(Position, Drag))
    bare.add(Drag())
    early[1].remove(Drag)
    assert [entity for entity, _ in world.query(Position, Drag)] == [early[3], bare, *late]
    assert [parts for _, parts in world.query(Plain)] == [(Plain("x"),)] * 2


def test_a_loop_under_way_skips_the_destroyed_and_survives_the_store_growing():
    world = World()
    entities = [world.spawn(Position(index, 0)) for index in range(4)]
    seen = []
    for entity, (position,) in world.query(Position):
        world.destroy(entities[2])
        for _ in range(100):
            world.spawn(Position())
        list(world.query(Position))
        position.y = 7
        seen.append(entity)
    assert seen == [entities[0], entities[1], entities[3]]
    assert [entity.position.y for entity in seen] == [7, 7, 7]


def test_a_destroyed_entity_is_readable_until_the_tick_ends_and_then_reaches_no_other():
    world = World()
    old = world.spawn(Position(1, 2), Look(), Drag(3), name="old", tag="thing")
    position, look = old.position, old[Look]
    world.destroy(old), world.destroy(old)
    assert (old.alive, old.name, old.tags, position, old[Drag].rate) == (False, "old", {"thing"}, (1, 2), 3)
    assert world.tagged("thing") == []
    world.step()
    new = world.spawn(Position(5, 5), Look())
    position.x = 0
    assert (old.name, old.tags, old.position, position) == ("old", {"thing"}, (1, 2), (1, 2))
    for use in (lambda: setattr(look, "angle", 9), lambda: old[Drag]):
        with pytest.raises(KeyError, match="destroyed"):
            use()
    world.destroy(old)
    assert (new.alive, new.position, new[Look].angle) == (True, (5, 5), 0)


def test_a_handle_outlives_its_world():
    position = World().spawn(Position(1, 2)).position
    gc.collect()
    others = [World().spawn(Position(8, 8)) for _ in range(5)]
    position.x += 1
    assert position == (2, 2)
    assert all(other.position == (8, 8) for other in others)


def test_a_level_can_have_any_number_of_tags():
    world = World()
    entities = [world.spawn(tag=[f"tag{index}", "all"]) for index in range(300)]
    assert world.tagged("tag299") == entities[-1:]
    assert world.tagged("all") == entities


def test_mistakes_about_names_say_what_to_do():
    world = World()
    world.spawn(name="player", tag="hero")
    with pytest.raises(KeyError, match="Did you mean 'player'"):
        world["plaeyr"]
    with pytest.raises(KeyError, match="Did you mean 'hero'"):
        world["heor"]
    with pytest.raises(GameError, match="already an entity named"):
        world.spawn(name="player")
    with pytest.raises(KeyError, match="Did you mean 'gravity'"):
        world.spawn(gravty=1)
    assert len(world.entities()) == 1


def test_runaway_spawning_is_stopped_with_a_cure(monkeypatch):
    monkeypatch.setattr("tumble.core.table.MAX_ENTITIES", 100)
    world = World()
    world.add_system(lambda world: world.spawn(Position()))
    with pytest.raises(GameError, match="lifetime"):
        world.step(101)


def test_systems_run_in_the_order_written_before_or_after_motion():
    world, log = World(), []
    entity = world.spawn(velocity=(60, 0))
    world.add_system(system(after="physics")(lambda world: log.append(("after", entity.position.x))))
    world.add_system(lambda world: log.append(("first", entity.position.x)))
    world.add_system(lambda world: log.append(("second", entity.position.x)))
    world.step()
    assert log == [("first", 0), ("second", 0), ("after", 1)]


def test_an_error_in_a_system_says_which_and_when():
    def divide(world):
        return 1 / (2 - world.tick)

    world = World()
    world.add_system(divide)
    with pytest.raises(ZeroDivisionError) as caught:
        world.step(5)
    assert caught.value.__notes__ == ["in system 'divide', on tick 3"]


def test_reading_a_velocity_that_is_not_there_changes_nothing_and_writing_adds_it():
    world = World()
    entity = world.spawn(Position())
    before = world.digest()
    assert (entity.velocity, world.digest()) == ((0, 0), before)
    entity.velocity.x = 60
    world.step()
    assert entity.position == (1, 0)


def test_the_state_that_kernels_trust_cannot_be_written():
    world = World()
    lift = world.spawn(path=[(1, 1)])
    with pytest.raises(AttributeError):
        lift[Path].target = 99
    with pytest.raises(GameError, match="unknown numeric field"), world.columns(Path) as lifts:
        lifts.field(Path, "target")


def test_the_first_component_of_its_sort_acts_in_the_tick_that_brings_it():
    world, born = World(), []
    world.add_system(lambda world: born.append(world.spawn(position=(700, 0), velocity=(60, 0), edges="destroy")))
    world.step()
    assert not born[0].alive
