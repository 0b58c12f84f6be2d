"""The same level, seed and input give the same digest, wherever and however they are played."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tumble
from tumble.levels import bundled

from .playing import mash

HERE = Path(__file__).parent
PACK = str(HERE / "levels" / "pack.yaml")
PINS = HERE / "digests.json"


def digest(level, ticks):
    return mash(tumble.load(level, seed=1), ticks)


def digests_in_a_new_process(ticks_by_level, **environment):
    words = [str(word) for item in ticks_by_level.items() for word in item]
    command = [sys.executable, HERE / "playing.py", *words]
    return subprocess.check_output(command, env=os.environ | environment, text=True, timeout=300).split()


def test_each_bundled_game_has_its_pinned_digest():
    found = {game: digest(game, 240) for game in bundled()}
    if os.environ.get("TUMBLE_REPIN"):
        PINS.write_text(json.dumps(found, indent=2) + "\n")
    assert found == json.loads(PINS.read_text()), "If the change was meant, run this test with TUMBLE_REPIN=1."


def test_hash_seeds_install_place_and_what_was_loaded_before_make_no_difference(project):
    tumble.World().spawn(tag="unrelated", attach="unrelated", solid={"blocks": "unrelated"}, path=[(7, 7)])
    runs = {str(project / "levels" / "pack.yaml"): 300} | dict.fromkeys(reversed(bundled()), 60)
    expected = [digest(PACK, 300), *(digest(game, 60) for game in reversed(bundled()))]
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    assert digests_in_a_new_process(runs, PYTHONHASHSEED=other_seed) == expected


def test_uncompiled_kernels_give_the_same_digests():
    runs = {PACK: 100, "pong": 100, "runner": 100, "platformer": 10}
    assert digests_in_a_new_process(runs, NUMBA_DISABLE_JIT="1") == [digest(*run) for run in runs.items()]


def test_the_seed_and_the_input_each_matter():
    runs = [(1, 0), (2, 0), (1, 1)]
    assert len({mash(tumble.load(PACK, seed), 30, presses) for seed, presses in runs}) == len(runs)


def test_worlds_played_in_turn_do_not_disturb_each_other():
    worlds = [tumble.load(level, seed=1) for level in (PACK, "pong", PACK)]
    for _ in range(20):
        ends = [mash(world, 3) for world in worlds]
    assert ends == [digest(level, 60) for level in (PACK, "pong", PACK)]


@pytest.mark.parametrize("level", [PACK, "platformer"], ids=["pack", "platformer"])
def test_drawing_changes_nothing(level, screenshot):
    world = tumble.load(level, seed=1)
    for _ in range(4):
        mash(world, 15)
        screenshot(world, scale=0.25, alpha=0.5)
    assert world.digest() == digest(level, 60)


def test_effects_take_none_of_the_simulations_random_numbers(world):
    before = world.random.getstate()
    thing = world.spawn(position=(5, 5), shape={"size": [4, 4]}, particles={"count": 600})
    world.burst((5, 5), count=50)
    world.shake()
    world.flash(thing)
    world.play(beep=440)
    world.step(10)
    assert len(world.particles.recent) > 100 and world.random.getstate() == before
