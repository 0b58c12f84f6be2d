import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

import tumble
from tumble.cli import COMMANDS, main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `tumble` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, words, catch_exceptions=False)


def modules_after(*words):
    code = "import sys; from tumble.cli import main; main(standalone_mode=False); print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code, *words], text=True).split()


def test_help_lists_every_command_and_imports_none():
    words = modules_after("--help")
    assert set(COMMANDS) <= set(words)
    assert not {"numpy", "pydantic", "yaml", "tumble.core"} & set(words)


def test_check_needs_neither_numba_nor_pyglet(run):
    run("new", ".")
    words = modules_after("check", "level.yaml")
    assert "ok" in words and not {"numba", "pyglet"} & set(words)


def test_an_unknown_command_gets_a_hint(run):
    assert "Did you mean 'check'?" in run("chek").output
    assert "tumble play cave.yaml" in run("cave.yaml").output


def test_check_follows_gotos_and_reports_each_fault_once(run):
    Path("one.yaml").write_text("rules: [{when: {press: a}, do: [goto: one.yaml, goto: two.yaml]}]")
    Path("two.yaml").write_text("entities:\n  - gravty: 1\n")
    Path("three.yaml").write_text("include: two.yaml")
    for levels in (["one.yaml"], ["one.yaml", "three.yaml"]):
        result = run("check", *levels)
        assert result.exit_code == 1
        assert result.output.splitlines() == [
            "one.yaml: ok",
            "two.yaml:2:5: unknown component 'gravty'. Did you mean 'gravity'?",
            "      - gravty: 1",
            "        ^",
            "1 fault",
        ]
    Path("two.yaml").write_text("title: Two")
    assert run("check", "one.yaml").exit_code == 0


def test_run_prints_the_end_state(run):
    Path("a.yaml").write_text("""
        vars: {beats: 0}
        settings: {loud: true}
        entities: [{name: ball, tag: toy, velocity: [60, 0], position: [0, {between: [0, 999]}]}]
        rules: [{when: {every: 0.5}, do: {add: {beats: 1}}}]
    """)
    world = tumble.load("a.yaml", seed=7)
    world.step(60)
    x, y = world["ball"].position
    ball = {"id": 1, "name": "ball", "tags": ["toy"], "position": [x, y], "velocity": [60, 0]}
    assert json.loads(run("run", "a.yaml", "--ticks", "60", "--seed", "7", "--json").output) == {
        "tick": 60,
        "digest": world.digest(),
        "vars": {"beats": 2},
        "settings": {"loud": True},
        "entities": [ball],
    }
    text = run("run", "a.yaml", "--ticks", "60", "--seed", "7").output
    assert "vars: beats=2" in text and f"ball [toy] at (60, {y:g}) moving (60, 0)" in text


def test_a_failing_system_shows_no_frame_of_the_engine(run):
    Path("a.py").write_text("import tumble\n@tumble.system\ndef fall(world):\n    1 / (2 - world.tick)\n")
    Path("a.yaml").write_text("systems: a.py")
    result = run("run", "a.yaml")
    assert result.exit_code == 1
    assert result.output.count("File ") == 1 and 'a.py", line 4, in fall' in result.output
    assert result.output.endswith("ZeroDivisionError: division by zero\nin system 'fall', on tick 3\n")


def test_a_runaway_spawner_stops_at_the_limit(run):
    Path("a.yaml").write_text("prefabs: {cell: {spawner: {prefab: cell, every: 0, count: 99}}}\nentities: [use: cell]")
    result = run("run", "a.yaml")
    assert result.exit_code == 1
    assert result.output.startswith("more than 500,000 entities")


def test_new_makes_a_game_whose_schema_is_wired_up(run):
    assert run("new", "my game").exit_code == 0
    schema = Path("my game/level.yaml").read_text().splitlines()[0].split("$schema=")[1]
    assert Path("my game", schema).read_text() == run("schema").output


@pytest.mark.parametrize(
    ("name", "slug"), [("mygame", "mygame"), ("Zoë's Cave #2", "zoe-s-cave-2"), ("игра", "game"), ("1e", "game-1e")]
)
def test_each_new_game_gets_an_id_of_its_own(run, name, slug):
    for parent in "ab":
        run("new", f"{parent}/{name}")
    ids = {tumble.load(f"{parent}/{name}/level.yaml").level.id for parent in "ab"}
    assert len(ids) == 2 and all(re.fullmatch(slug + "-[0-9a-f]{6}", id) for id in ids)


def test_the_new_game_can_be_won(run):
    run("new", ".")
    world = tumble.load("level.yaml")
    world.press("right")
    jumps = [195, 305, 445]
    for _ in range(400):
        player = world["player"]
        if player.on_ground:
            world.release("jump")
            if jumps and player.position.x >= jumps[0]:
                world.press("jump")
                jumps.pop(0)
        world.step()
    assert world.vars["won"] == 1


def test_new_overwrites_nothing(run):
    Path("test_game.py").write_text("mine")
    result = run("new", ".")
    assert result.exit_code == 1 and "already has test_game.py" in result.output
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("test_game.py", "mine")]
    assert "cannot write" in run("new", "test_game.py").output


def test_check_says_that_python_is_not_a_level(run):
    Path("game.py").write_text("import tumble")
    assert "`systems: game.py`" in run("check", "game.py").output


def test_solve_refuses_a_level_that_no_goto_leads_to(run):
    Path("one.yaml").write_text("rules: [{when: {every: 0.1}, do: {goto: two.yaml}}]")
    Path("two.yaml").write_text("rules: [{when: {every: 0.1}, do: {goto: town.yaml}}]")
    Path("town.yaml").write_text("rules: [{when: {every: 9}, do: {goto: one.yaml}}]")
    result = run("solve", "one.yaml", "--until", "level=tow", "--ticks", "500")
    assert result.exit_code == 1 and "no goto leads to level=tow" in result.output and "'town'" in result.output
    assert run("solve", "one.yaml", "--until", "level=town.yaml", "--ticks", "500").exit_code == 0


def test_a_shot_can_take_its_input_from_a_replay(run, screenshot):
    level = "size: [40, 40]\nvars: {n: 0}\ncontrols: {go: g}\nrules: [{when: {press: go}, do: {set: {n: 1}}}]\n"
    Path("a.yaml").write_text(level + 'entities: [{shape: red, look: {visible: "{n}"}}]')
    assert run("solve", "a.yaml", "--until", "n=1", "-o", "a.replay", "--ticks", "500").exit_code == 0
    run("shot", "a.yaml", "--replay", "a.replay", "-o", "end.png")
    run("shot", "a.yaml", "--replay", "a.replay", "--ticks", "0", "-o", "start.png")
    assert Image.open("end.png").getpixel((9, 9)) == (255, 0, 0) != Image.open("start.png").getpixel((9, 9))
