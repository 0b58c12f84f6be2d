"""Text and lists in built-in components are pooled. No game may be able to tell."""

import sys
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest

import tumble
from tumble import Path, Position, World

BATS = """
prefabs:
  bat: {shape: red, lifetime: 0.5, path: {points: [{between: [[-200, -200], [200, 200]]}], speed: 80}}
entities:
  - {position: [320, 240], spawner: {prefab: bat, every: 0}}
  - {name: lift, position: [0, 0], path: {points: [[30, 0], [30, 40]], then: loop}}
"""


def pooled(world):
    return sum(len(pool.values) for pool in world.store.pools.values())


def test_random_paths_leave_nothing_behind(play):
    world, most = play(BATS), 0
    for _ in range(30):
        world.step(100)
        most = max(most, pooled(world))
    assert most < 300
    assert world["lift"][Path].points == ((30, 0), (30, 40))


def test_tidying_the_pools_changes_no_game(play, monkeypatch):
    tidied = play(BATS)
    tidied.step(700)
    monkeypatch.setattr("tumble.core.pools._LEAST_LIMIT", 10**9)
    untidied = play(BATS)
    untidied.step(700)
    assert pooled(untidied) > 700 > pooled(tidied)
    assert tidied.digest() == untidied.digest()


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_snapshot_outlasts_the_tidying(play, elsewhere):
    world = play(BATS)
    world.step(200)
    snapshot = world.snapshot()
    world.step(400)
    expected = world.digest()
    world = World(seed=5) if elsewhere else world
    for ticks in (300, 0):
        world.step(ticks)
        world.restore(snapshot)
        world.step(400)
        assert world.digest() == expected


def test_thousands_of_tags_come_and_go(play):
    world = play("""
    vars: {met: 0}
    entities: [{tag: wall, position: [0, 0], hitbox: [9, 9]}]
    prefabs: {guest: {position: [0, 0], hitbox: [9, 9]}}
    rules: [{when: {touch: [guest, wall]}, do: [{destroy: guest}, {add: {met: 1}}]}]
    """)
    guests = []
    for number in range(4000):
        guests.append(world.spawn("guest", tag=f"guest{number}"))
        assert world.count(f"guest{number}") == 1
        world.step()
    assert (world.vars["met"], world.count("wall")) == (4000, 1)
    assert pooled(world) < 300
    assert guests[7].tags == {"guest", "guest7"}


def test_a_new_world_owes_nothing_to_an_old_one():
    fresh = pooled(World())
    busy = World()
    for number in range(500):
        busy.spawn(tag=f"t{number}")
    assert pooled(World()) == fresh


def test_worlds_in_threads_are_independent(play):
    level = play(BATS).level

    def run(seed):
        worlds = [World(level, seed), tumble.load("asteroids", seed)]
        worlds[0].add_system(lambda world: esper.create_entity(Position(seed, len(esper.get_component(Path)))))
        worlds[0].add_system(lambda world: world.spawn("bat", tag=f"{seed}-{world.tick}"))
        for _ in range(150):
            for world in worlds:
                world.step()
        return [world.digest() for world in worlds]

    alone, interval = list(map(run, range(4))), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(run, range(4))) == alone
    finally:
        sys.setswitchinterval(interval)
