"""A game's own `@compiled` loops."""

import subprocess
import sys

import numpy as np
import pytest

import tumble

GAME = """
import tuning
from tumble import compiled, system
from tuning import WIND, gust

@compiled
def blow(velocity):
    for index in range(len(velocity)):
        velocity[index, 0], velocity[index, 1] = WIND + tuning.DRAUGHT, gust()

@system
def wind(world):
    with world.columns("leaf") as leaves:
        blow(leaves.velocity)
    world.vars["seen"] = "%g %g" % tuple(world["a"].velocity)
"""
TUNING = """
from tumble import compiled

WIND, DRAUGHT = 300.0, 1.0

@compiled
def gust():
    return GUST

GUST = 7.0
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "tuning.py").write_text(TUNING)
    (tmp_path / "level.yaml").write_text(
        "systems: game.py\nvars: {seen: ''}\nentities: [{name: a, tag: leaf, velocity: [0, 0]}]"
    )
    return tmp_path


def run(game, first="pass"):
    code = f"import sys; {first}; from tumble.cli import main; main()"
    command = [sys.executable, "-c", code, "run", game / "level.yaml", "--ticks", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_a_compiled_loop_follows_an_edit_to_a_constant_in_another_file(game):
    assert "301 7" in run(game)
    assert list(game.glob("__pycache__/game.blow*.nbi"))
    (game / "tuning.py").write_text(TUNING.replace("300.0", "-50.0"))
    assert "-49 7" in run(game)


def test_a_reloaded_loop_follows_a_module_s_attribute_and_a_loop_that_it_calls(game):
    seen = []
    for old, new in [("", ""), ("1.0", "2.0"), ("7.0", "8.0")]:
        (game / "tuning.py").write_text(TUNING.replace(old, new))
        world = tumble.load(game / "level.yaml")
        world.step()
        seen.append(world.vars["seen"])
    assert seen == ["301 7", "302 7", "301 8"]


def test_a_compiled_loop_has_its_indexes_checked():
    @tumble.compiled
    def read(numbers, index=5):
        return numbers[index]

    assert read(np.arange(3), index=2) == 2
    with pytest.raises(IndexError):
        read(np.arange(3))


def test_without_numba_the_loop_s_file_and_the_cure_are_named(game):
    said = run(game, first="sys.modules['numba'] = None")
    assert "tuning.py" in said and "@compiled needs Numba" in said and "tumble[compile]" in said
    assert "Traceback" not in said
