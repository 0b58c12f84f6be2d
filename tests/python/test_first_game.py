"""What the manual and `tumble new --python` start a beginner with."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import tumble

DOCS = Path(__file__).parents[2] / "docs"
FIRST, PAGE = DOCS / "examples/first", (DOCS / "first-game.md").read_text("utf-8")


def test_the_first_game_is_no_longer_than_pygame_zero_s():
    files = (FIRST / "alien.py", FIRST / "alien_for_pygame_zero.txt")
    ours, theirs = (sum(map(bool, file.read_text().splitlines())) for file in files)
    assert ours <= theirs and re.search(rf"is {ours} lines of code\..* is {theirs}\.", PAGE)


def test_a_new_game_passes_its_tests_and_its_check_and_can_be_imported(tmp_path, command):
    assert command("new", tmp_path, "--python") == command("check", tmp_path / "game.py") == ""
    (tmp_path / "test_import.py").write_text(
        "from game import world\ndef test_it_runs():\n    world.step(60)\n    assert len(world.entities()) == 5"
    )
    run = [sys.executable, "-m", "pytest", "-q", "-W", "error::tumble.TumbleWarning"]
    assert "4 passed" in subprocess.run(run, cwd=tmp_path, capture_output=True, text=True).stdout


def test_each_statement_in_the_table_runs(tmp_path, write):
    shutil.copy(FIRST / "alien.png", tmp_path / "alien.png")
    shutil.copy(FIRST / "alien.png", tmp_path / "hurt.png")
    world = tumble.load(write((FIRST / "alien.py").read_text()))
    names = {"world": world, "alien": world["alien"], "player": world["alien"]}
    ours = "\n".join(line.rpartition(" | ")[2] for line in PAGE.splitlines())
    statements = [
        code for code in re.findall(r"`((?:world|alien)\.[^`]+)`", ours) if not re.search("coin|eep|sweet", code)
    ]
    assert len(statements) > 15
    for code in statements:
        exec(code, names)
