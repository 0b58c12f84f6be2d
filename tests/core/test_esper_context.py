import gc
from dataclasses import dataclass

import esper
import pytest

from tumble import Position, Tag, Velocity, World


@dataclass
class Fuel:
    litres: int = 0


def run(world, action):
    class Once(esper.Processor):
        def process(self, dt):
            if world.tick == 0:
                action(dt)

    world.add_system(Once())
    world.step()


def test_a_processor_sees_and_moves_only_its_own_world_s_entities():
    class Movement(esper.Processor):
        def process(self, dt):
            for _, (velocity, position) in esper.get_components(Velocity, Position):
                position.x += velocity.x * dt

    worlds = [World(), World()]
    entities = [world.spawn(velocity=(60, 0)) for world in worlds]
    worlds[0].add_system(Movement())
    for world in worlds * 2:
        world.step()
    assert [entity.position.x for entity in entities] == [4, 2]


def test_what_a_processor_creates_adds_and_removes_takes_effect():
    world = World()
    old = world.spawn(Position(), Velocity(1, 1), Fuel(1))

    def edit(dt):
        new = esper.create_entity(Position(1, 1), Tag("new"))
        esper.add_component(new, Velocity(60, 0))
        esper.add_component(new, Fuel(5))
        assert esper.remove_component(old.id, Velocity) == (1, 1)
        assert esper.try_remove_component(old.id, Fuel) == Fuel(1)
        assert esper.try_remove_component(old.id, Fuel) is None
        assert esper.get_component(Fuel) == [(new, Fuel(5))]
        assert esper.has_components(new, Position, Fuel)
        assert esper.try_component(old.id, Fuel) is None

    run(world, edit)
    (new,) = world.tagged("new")
    assert (new.position, new[Fuel], old.position) == ((2, 1), Fuel(5), (0, 0))


@pytest.mark.parametrize("immediate", [False, True])
def test_what_a_processor_deletes_is_gone(immediate):
    world = World()
    doomed, spared = world.spawn(Position(), Fuel()), world.spawn(Position())

    def delete(dt):
        esper.delete_entity(doomed.id, immediate)
        esper.delete_entity(doomed.id)
        assert not esper.entity_exists(doomed.id)

    run(world, delete)
    assert world.entities() == [spared]


def test_clearing_the_database_leaves_a_working_world():
    world = World()
    old = world.spawn(Position())
    run(world, lambda dt: (esper.clear_database(), esper.create_entity(Fuel(2))))
    assert [(entity.id, entity[Fuel]) for entity in world.entities()] == [(old.id + 1, Fuel(2))]


def test_a_dropped_world_frees_its_context():
    gc.collect()
    before = set(esper.list_worlds())
    World().spawn(Position())
    gc.collect()
    assert set(esper.list_worlds()) <= before
