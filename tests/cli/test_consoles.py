"""What the commands print suits every shell and every encoding."""

import json
import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from tumble.cli import main
from tumble.cli.new import cd_line

# One process runs them all, so that the engine is loaded once.
EACH = """
import json, sys
from tumble.cli import main
for words in json.loads(sys.argv[1]):
    print("status", main(words, standalone_mode=False) or 0)
"""


def test_no_command_fails_on_a_letter_that_the_pipe_s_encoding_lacks(tmp_path):
    (tmp_path / "игра").mkdir()
    level = 'vars: {lives: "♥é", won: 0}\nentities: [name: кот]\nrules: [{when: {press: g}, do: {set: {won: 1}}}]'
    (tmp_path / "игра/a.yaml").write_text(level, "utf-8")
    (tmp_path / "игра/bad.yaml").write_text("♥: 1", "utf-8")
    commands = [
        "new новая",
        "check игра/a.yaml",
        "run игра/a.yaml",
        "solve игра/a.yaml --until won=1 --ticks 500 -o игра/a.replay",
        "replay игра/a.replay",
        "check игра/bad.yaml",
        "run игра/a.yaml --json",
    ]
    command = [sys.executable, "-c", EACH, json.dumps([line.split() for line in commands])]
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="cp1252")
    lines = result.stdout.splitlines()
    assert result.stderr == ""
    assert [line[-1] for line in lines if line.startswith("status")] == list("0000010")
    assert "\\u2665é" in result.stdout and "1 fault" in lines
    assert json.loads(lines[-2])["vars"]["lives"] == "♥é"


@pytest.mark.parametrize(
    ("folder", "line"),
    [
        ("games/first", r"cd games\first"),
        ("my games/first", r'cd "my games\first"'),
        ("Tom&Jo's", 'cd "Tom&Jo\'s"'),
        ("c:/games/first", r"cd c:\games\first"),
        ("D:/my games", r'pushd "D:\my games"'),
        ("-first", r"cd .\-first"),
    ],
)
def test_the_way_into_a_new_game_suits_cmd_and_powershell(folder, line):
    assert cd_line(PureWindowsPath(folder), PureWindowsPath("C:/Users/me")) == line


@pytest.mark.parametrize("folder", ["games/first", "Jo's $1 game", "-first"])
def test_the_printed_way_into_a_new_game_works_in_this_system_s_shell(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    line = CliRunner().invoke(main, ["new", "--", folder]).output.splitlines()[2]
    subprocess.run(f"{line} && echo > arrived", shell=True, check=True)
    assert Path(folder, "arrived").exists()
