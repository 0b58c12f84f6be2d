import copy
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import pytest

from tumble import Position, World
from tumble.levels import bundled

from .playing import mash

PACK = str(Path(__file__).parent / "levels" / "pack.yaml")


@pytest.mark.parametrize("level", [PACK, *bundled()], ids=lambda level: Path(level).stem)
def test_a_run_goes_on_the_same_from_any_snapshot_in_any_world(load_level, level):
    world, stretch = load_level(level, seed=3), 23
    snapshots, digests = [], [world.digest()]
    for _ in range(20 if level == PACK else 4):
        snapshots.append(world.snapshot())
        digests.append(mash(world, stretch))
    assert mash(load_level(level, seed=3), stretch * len(snapshots)) == digests[-1], "snapshots disturbed the run"
    veteran = load_level(PACK, seed=9)
    for index in Random(0).sample(range(len(snapshots)), len(snapshots)):
        for other in (world, World(), veteran):
            other.restore(snapshots[index])
            assert (other.digest(), other.seed) == (digests[index], 3)
            assert mash(other, stretch) == digests[index + 1]
        mash(world, 9, seed=1)


def test_a_snapshot_goes_back_across_a_goto(load_level):
    world = load_level(PACK)
    player, before = world["player"], world.snapshot()
    world.step(160)
    assert (world.level.path.name, player.alive, world.dt) == ("den.yaml", False, 1 / 30)
    world.restore(before)
    assert (world.level.path.name, player.alive, world.dt) == ("pack.yaml", True, 1 / 60)
    assert world["player"] == player


def test_input_settings_and_touches_come_back(load_level):
    world = load_level("levels/coins.yaml")
    world.press("right")
    world.step()
    world.tap("left")
    held = world.snapshot()
    world.release("right")
    world.settings["speed"] = 60
    world.step(2)
    world.restore(held)
    world.step()
    assert world.held("right") and world.pressed("left") and world.settings["speed"] == 120

    world.spawn(tag="mist", hitbox=[320, 120])
    world.step()
    touching = world.snapshot()
    world["player"].position = (0, 500)
    world.destroy("mist")
    world.step(2)
    world.restore(touching)
    assert len(list(world.touches("player", "mist", began=True))) == 1
    world.step()
    assert [len(list(world.touches("player", "mist", began=began))) for began in (True, False)] == [0, 1]


@dataclass
class Box:
    item: Any


def test_a_restored_component_points_into_the_world_that_restored_it(world):
    target = world.spawn(Position(1, 2), name="target")
    world.spawn(Box([target, target.position, target.position.copy(), world]), name="holder")
    other = World()
    other.restore(world.snapshot())
    other["target"].position = (7, 8)
    assert other["holder"][Box].item == [other["target"], (7, 8), (1, 2), other]
    assert target.position == (1, 2)


def test_a_deep_copy_of_a_live_vector_is_still_a_plain_one(world):
    entity = world.spawn(Position(1, 2))
    kept = copy.deepcopy(entity.position)
    entity.position = (3, 4)
    assert kept == (1, 2)


def test_a_restore_from_a_system_cancels_a_restart_in_the_same_tick(world):
    start = world.snapshot()
    world.add_system(lambda world: (world.restart(), world.restore(start)))
    world.step()
    assert (world.tick, world.leaving) == (0, None)


class Slotted:
    __slots__ = ("value",)

    def __init__(self, value):
        self.value = value


@pytest.mark.parametrize(
    "wrap", [int, str, Slotted, Fraction, complex, bytearray, lambda n: {"a": [{n}]}, lambda n: Box((n,)), Random]
)
def test_the_digest_sees_inside_whatever_a_component_holds(wrap):
    def digest(number):
        world = World()
        world.spawn(Box(wrap(number)))
        return world.digest()

    assert digest(1) == digest(1) != digest(2)
