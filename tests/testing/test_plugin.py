"""The helpers, and the plugin as it behaves in another project's pytest run."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import tumble
from tumble import GameError, Position, Velocity
from tumble.testing import Recorder, assert_picture, hold, run_system, step_until


@pytest.fixture
def coins(load_level):
    return load_level("levels/coins.yaml")


def test_hold_lets_go_after_its_ticks(coins):
    hold(coins, "right", ticks=10)
    coins.step(5)
    assert (coins.tick, coins["player"].position.x) == (15, pytest.approx(30))


def test_an_inner_hold_leaves_an_outer_one_down(coins):
    with hold(coins, "right"):
        hold(coins, "right", "left", ticks=1)
        coins.step()
        assert coins.held("right") and not coins.held("left")
    coins.step()
    assert not coins.held("right")


def test_a_misspelt_action_leaves_nothing_held(coins):
    with pytest.raises(KeyError, match="Did you mean 'left'"):
        hold(coins, "right", "letf", ticks=1)
    coins.step()
    assert not coins.held("right")


def test_step_until_stops_on_the_first_tick_that_will_do(coins):
    with hold(coins, "right"):
        assert step_until(coins, lambda: coins["player"].position.x > 19) == 5
        assert step_until(coins, lambda world: world.tick == 7, limit=2) == 2
        assert step_until(coins, ["score=0", "level=coins.yaml"]) == 0
        step_until(coins, "score >= 2")
    assert not coins.tagged("coin")


def test_step_until_fails_at_its_limit(coins):
    with pytest.raises(AssertionError, match=r"(?s)scor=1 did not come true in 9 ticks.*Did you mean 'score'"):
        step_until(coins, "scor=1", limit=9)
    assert coins.tick == 9


@pytest.mark.parametrize("condition", [False, "score", "score=", "score>high", "score=>1", []])
def test_what_is_not_a_condition_is_refused(coins, condition):
    with pytest.raises(GameError, match=r"condition|numbers"):
        step_until(coins, condition)


def test_a_system_runs_alone_with_input(world):
    thing = world.spawn(Position(0, 0), Velocity(60, 0))

    def brake(world):
        thing.velocity.x -= 10 * world.held("space")

    with hold(world, "space"):
        run_system(world, brake, ticks=3)
    assert (thing.position, thing.velocity) == ((0, 0), (30, 0))
    run_system(world, "physics")
    world.step()
    assert thing.position == (1, 0)


def test_a_picture_that_differs_leaves_a_diff(coins, screenshot, tmp_path):
    path = tmp_path / "start.png"
    with pytest.raises(AssertionError, match="no stored picture"):
        assert_picture(coins, path)
    assert_picture(coins, path, update=True)
    assert_picture(coins, path)
    coins["player"].position.y += 20
    with pytest.raises(AssertionError, match="512 pixels"):
        assert_picture(coins, path)
    with Image.open(tmp_path / "start.diff.png") as diff:
        assert diff.getpixel((15, 55)) == diff.getpixel((15, 75)) == (255, 0, 64) != diff.getpixel((50, 75))
    coins["player"].position.y -= 20
    assert_picture(coins, path)
    assert list(tmp_path.iterdir()) == [path]


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=200).stdout


def test_an_unrelated_run_imports_none_of_the_engine(project):
    Path("other.replay").write_bytes(b"\x89another program's")
    Path("test_other.py").write_text(
        "import sys\n"
        "def test_fails(): assert False\n"
        "def test_light():\n"
        "    assert not {'numpy', 'numba', 'pydantic', 'PIL', 'yaml', 'tumble.core'} & set(sys.modules)\n"
        "    assert 'tumble.testing.plugin' in sys.modules\n"
    )
    output = run_pytest("-p", "no:hypothesispytest")
    assert "1 failed, 1 passed" in output and "Tumble world" not in output


GAME_TESTS = """
import tumble
from tumble.testing import hold

def test_fails():
    world = tumble.load("levels/coins.yaml", seed=4)
    last = world.tagged("coin")[-1]
    hold(world, "right", ticks=60)
    assert not last.alive

def test_looks(load_level, match_picture):
    match_picture(load_level("levels/coins.yaml"))
"""


def test_a_project_gets_reports_pictures_and_replays_under_xdist(project, screenshot):
    Path("tests").mkdir()
    Path("tests/test_game.py").write_text(GAME_TESTS)
    world = tumble.load("levels/coins.yaml")
    with Recorder(world, "tests/good.replay"):
        hold(world, "right", ticks=40)
    Path("tests/bad.replay").write_text(Path("tests/good.replay").read_text().replace('"right"', '"left"'))
    output = run_pytest("-n", "1", "--update-pictures")
    for expected in (
        "2 failed, 2 passed",
        "coins.yaml, seed 4, tick 60",
        "vars: score=1",
        "tick 0: press right",
        "touch player coin (entity 1, entity 2) coins.yaml:15",
        "<entity 3 coin> at (200, 54)",
        "<entity 1 'player'> at (130, 50) moving (120, 0)",
        "the run diverges by tick 30",
    ):
        assert expected in output, output
    assert Path("tests/pictures/test_game.test_looks.png").is_file()


def test_the_manual_shows_its_example_files_as_they_are():
    docs = Path(__file__).parents[2] / "docs"
    manual, examples = (docs / "testing.md").read_text(), docs / "examples" / "testing"
    shown = [block.split("```")[0] for block in manual.split("```python\n")[1:]]
    assert sorted(shown) == sorted(file.read_text() for file in examples.glob("test_*.py"))
    assert "".join((examples / "win.replay").read_text().splitlines(keepends=True)[:9]) in manual
