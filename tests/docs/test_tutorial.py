"""The tutorial's page, its steps' files and the engine agree."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import tumble
from tumble.cli import main
from tumble.testing import hold, step_until

DOCS = Path(__file__).parents[2] / "docs"
STEPS = sorted((DOCS / "examples/tutorial").glob("[0-9]*"))
PAGE = (DOCS / "tutorial.md").read_text("utf-8")
SECTIONS = dict(zip(STEPS, re.split(r"\n## \d\. ", PAGE)[1:], strict=True))

# One process serves all the steps, so that the engine is loaded once.
PYTEST_IN_EACH = """
import os, sys, pytest
for folder in sys.argv[1:]:
    os.chdir(folder)
    pytest.main(["-q"])
    for name in os.listdir():
        sys.modules.pop(name.removesuffix(".py"), None)
"""


def named(path):
    return path.name


def sources(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.suffix in (".yaml", ".py")}


def quotes(step):
    """Each YAML or Python block of a step, after the name of the step's file that was last linked to."""
    file = None
    pattern = rf"\]\(examples/tutorial/{step.name}/([^)]+)\)|```(?:yaml|python)\n(.*?)```"
    for link, code in re.findall(pattern, SECTIONS[step], re.DOTALL):
        file = link or file
        if code:
            yield file, code


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


@pytest.fixture
def enter(tmp_path, monkeypatch):
    """Goes into a copy of a step's folder."""
    return lambda step: monkeypatch.chdir(shutil.copytree(step, tmp_path / step.name))


def test_the_first_step_is_what_new_writes(tmp_path):
    run("new", str(tmp_path / "mygame"))
    made = sources(tmp_path / "mygame")
    made["level.yaml"] = re.sub("mygame-[0-9a-f]{6}", "mygame-7f3a9c", made["level.yaml"])
    assert made == sources(STEPS[0])


@pytest.mark.parametrize("step", STEPS, ids=named)
def test_every_block_is_in_its_file(step):
    for file, code in quotes(step):
        assert code in sources(step)[file]


@pytest.mark.parametrize("step", STEPS[1:], ids=named)
def test_the_page_shows_every_line_that_a_step_adds(step):
    before = sources(STEPS[STEPS.index(step) - 1])
    assert sources(step) != before
    for name, text in sources(step).items():
        known = "\n".join([before.get(name, ""), *(code for file, code in quotes(step) if file == name)])
        assert set(text.splitlines()) - set(known.splitlines()) == set()


def test_every_command_on_the_page_is_one_that_tumble_takes():
    commands = re.findall(r"(?:^|`)tumble (\w+) ([^`\n]+)", PAGE, re.MULTILINE)
    assert len(commands) > 5
    for name, words in commands:
        main.get_command(None, name).make_context(name, shlex.split(words))


@pytest.mark.parametrize("level", [path for step in STEPS for path in step.glob("*.yaml")], ids=lambda p: p.parent.name)
def test_running_right_without_jumping_ends_in_lava(level):
    world = tumble.load(level)
    player = world["player"]
    with hold(world, "right"):
        step_until(world, lambda: not player.alive, limit=120)
    assert world["player"].position == (40, 260)


def test_the_misspelling_is_reported_as_shown(enter):
    enter(STEPS[1])
    Path("level.yaml").write_text(Path("level.yaml").read_text().replace("air_jumps", "air_jump"))
    assert f"```text\n{run('check', 'level.yaml').output}```" in PAGE


def test_each_step_s_tests_pass_but_for_the_one_that_the_page_says_fails(tmp_path):
    folders = [shutil.copytree(step, tmp_path / step.name) for step in STEPS]
    output = subprocess.run([sys.executable, "-c", PYTEST_IN_EACH, *folders], capture_output=True, text=True).stdout
    results = re.findall(r"^(\d+ (?:passed|failed).*) in ", output, re.MULTILINE)
    assert results == [*["3 passed"] * 5, "1 failed, 2 passed", "7 passed", "8 passed"], output
    assert "FAILED test_game.py::test_taking_every_coin_wins" in output
