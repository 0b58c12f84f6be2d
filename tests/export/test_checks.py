"""What would fail for a player is named at export, with its file, line and cure."""

import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tumble.cli import main

SYSTEM = "\nfrom tumble import system\n@system\ndef rest(world): pass\n"


@pytest.fixture
def refused(export):
    def run(level, **options):
        result = export(level, **options)
        assert result.exit_code == 1 and "Traceback" not in result.output, result.output
        assert not Path("../out").exists()
        return result.output

    return run


def places(output):
    return [line.split(": ")[0].rpartition(":")[0] for line in output.splitlines() if not line.startswith(" ")]


def test_an_import_with_no_browser_build_is_named_unless_the_game_can_do_without_it(folder, refused, export):
    code = """\
import math, numpy.linalg
from typing import TYPE_CHECKING
from PIL import Image
import helper
try:
    import soundfile
except ImportError:
    soundfile = None
if TYPE_CHECKING:
    import pyglet
"""
    helper = "def later():\n    import subprocess\n    from tumble.window import shot"
    folder({"level.yaml": "systems: game.py", "game.py": code + SYSTEM, "helper.py": helper})
    said = refused("level.yaml")
    assert sorted(places(said)) == ["game.py:3", "helper.py:2", "helper.py:3"]
    assert "'PIL' has no browser build. Do without it" in said and "    from PIL import Image\n" in said
    assert export("level.yaml", to="desktop").exit_code == 0


@pytest.mark.parametrize(
    "start, use", [("import tumble", "tumble.compiled"), ("from tumble import compiled as fast", "fast")]
)
def test_compiled_is_named_for_the_web(folder, refused, start, use):
    folder({"main.py": f"{start}\n\n@{use}\ndef loop(): pass"})
    assert refused("main.py").startswith("main.py:3:2: `@compiled` needs Numba, which has no browser build. Remove it")


@pytest.mark.parametrize("target", ["web", "desktop"])
def test_faults_that_only_a_later_moment_would_show_are_all_named(folder, refused, target):
    code = f"""\
def later(world, name):
    world.play("Coin.wav")
    world.spawn(sprite=f"Art/{{name}}.png")
    open({str(Path.cwd() / "words.txt")!r})
    import nowhere
    world.goto(f"level{{name}}.yaml")
    world.play("nothing.wav")
"""
    texts = {"level.yaml": "systems: game.py", "game.py": code + SYSTEM, "level2.yaml": "entities: [{gravty: 1}]"}
    folder(texts, "coin.wav art/bat.png words.txt")
    said = refused("level.yaml", to=target)
    assert sorted(places(said)) == [*(f"game.py:{line}" for line in (2, 3, 4, 5, 7)), "level2.yaml:1"]
    for cause in (
        "the file is called 'coin.wav'. Capital letters must match",
        "the file is called 'art/bat.png'",
        "this path holds only on this machine",
        "there is no module 'nowhere'",
        "Did you mean 'gravity'?",
        "there is no file 'nothing.wav'",
    ):
        assert cause in said


def test_a_level_that_names_a_file_by_a_path_of_the_author_s_machine_is_refused(folder, refused):
    folder({"level.yaml": f"title: A\nentities: [{{sprite: '{Path.cwd() / 'hero.png'}'}}]"}, "hero.png")
    said = refused("level.yaml")
    assert "level.yaml:2:" in said and "name it by a relative path" in said


def test_a_path_that_holds_only_from_the_folder_that_you_are_in_is_named(folder, refused):
    code = 'def later():\n    open("data/words.txt")' + SYSTEM
    folder({"game/level.yaml": "systems: game.py", "game/game.py": code}, "data/words.txt")
    assert "game.py:2:5: this path starts from the folder that you are in" in refused("game/level.yaml")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot hold both files")
def test_two_names_that_windows_cannot_tell_apart_are_refused(folder, refused):
    folder({"level.yaml": "entities: [{sprite: a.png}, {sprite: A.png}]"}, "a.png A.png")
    assert "a.png: only capital letters tell this from 'A.png'" in refused("level.yaml")


@pytest.mark.parametrize(
    "code, cause",
    [
        (SYSTEM, "main.py does not play a game. End it with"),
        ("x = (", "main.py:1:5: SyntaxError"),
        ("1 / 0", "ZeroDivisionError"),
        ("import tumble, tumble.window.play as w\nw.play(tumble.load('pong'))", "a player will not have"),
    ],
)
def test_a_program_that_does_not_play_a_game_of_its_own_is_refused(folder, refused, code, cause):
    folder({"main.py": code})
    assert cause in refused("main.py")


def test_a_desktop_export_says_how_to_get_pyinstaller(folder, monkeypatch):
    folder({"level.yaml": "title: A"})
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    result = CliRunner().invoke(main, ["export", "level.yaml", "--to", "desktop", "-o", "out"])
    assert result.exit_code == 1 and "tumble[export]" in result.output
    assert [file.name for file in Path().iterdir()] == ["level.yaml"]
