"""A game in one Python file, through the commands and the window."""

import os
import subprocess
import sys

import pytest
from PIL import Image

import tumble
from tumble.export.game import gather
from tumble.testing import Recorder, check_replay, relaunch
from tumble.window.inspector import Inspector
from tumble.window.play import game
from tumble.window.reload import LiveReload
from tumble.window.saves import load_saved

GAME = """
    from __future__ import annotations

    import tumble
    from tumble import Vec, component, system

    import parts


    @component
    class Drift:
        by: Vec = Vec(parts.SPEED, 0)


    world = tumble.World(
        id="moth",
        vars={"launches": 0, "gold": 0},
        save="launches",
        prefabs={"hero": {"sprite": "dot.png", "hitbox": True, "drift": True}, "chest": {"remember": True}},
        rules=[{"when": {"press": "g"}, "do": {"goto": {"level": "cave.yaml", "keep": "gold"}}}],
    )
    world.vars["launches"] += 1
    hero = world.spawn("hero", name="player", position=(world.random.random(), 0))
    for _ in range(world.vars["launches"] + 1):
        world.spawn("chest")


    @system
    def drift(world):
        for entity, (drift,) in world.query(Drift):
            entity.position += drift.by


    if __name__ == "__main__":
        tumble.play(world)
"""
CAVE = "vars: {gold: 0}\nrules: [{when: {press: b}, do: {goto: {level: game.py, keep: gold, at: chest}}}]"


@pytest.fixture
def program(write, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "dot.png")
    write("SPEED = 2", "parts.py")
    write(CAVE, "cave.yaml")
    return write(GAME)


def tap(world, key):
    world.tap(key)
    world.step()


def test_it_loads_with_its_files_its_systems_and_the_seed(program):
    first, again, other = (tumble.load(program, seed) for seed in (1, 1, 2))
    assert first.digest() == again.digest() != other.digest()
    first.step(5)
    assert int(first["player"].position.x) == 10
    assert "parts" not in sys.modules


def test_every_line_sees_the_save(program):
    world = relaunch(relaunch(tumble.load(program)))
    world.step()
    assert (world.vars["launches"], world.count("chest"), int(world["player"].position.x)) == (3, 4, 2)


def test_it_can_be_left_and_come_back_to(program):
    world = tumble.load(program)
    world.vars["gold"] = 5
    world.tagged("chest")[0].destroy()
    for _ in range(3):
        tap(world, "g")
        assert "player" not in world
        tap(world, "b")
        assert ("player" in world, world.count("chest"), world.vars["gold"]) == (True, 1, 5)


def test_a_saved_game_goes_on_in_it(program):
    world = tumble.load(program)
    world.vars["gold"] = 5
    world.save_game()
    world = relaunch(world)
    world.load_game()
    assert world.vars["gold"] == 5 and "player" in world
    world.new_game()
    assert world.vars["gold"] == 0 and "player" in world


def test_a_run_from_a_save_replays(program, tmp_path):
    world = relaunch(tumble.load(program, 7))
    with Recorder(world, tmp_path / "run.replay"):
        for key in "gb":
            world.step(20)
            tap(world, key)
    assert check_replay(tmp_path / "run.replay").digest() == world.digest()


def test_a_replay_cannot_run_a_script_that_is_no_game(program, write, tmp_path):
    with Recorder(tumble.load(program), tmp_path / "run.replay"):
        write("raise AssertionError('it ran')")
    with pytest.raises(tumble.TumbleError, match="cannot find the level"):
        check_replay(tmp_path / "run.replay")


def test_the_commands_take_it(program, command):
    assert command("check", program) == command("run", program) == ""


def test_an_export_has_all_its_files(program):
    found = gather(program, "web")
    assert (found.id, sorted(map(str, found.files))) == ("moth", ["cave.yaml", "dot.png", "game.py", "parts.py"])


def test_saving_the_file_starts_it_again_and_a_fault_leaves_it_playing(program, write):
    reload = LiveReload()
    app = game(load_saved(program), [reload, Inspector()])

    def save(text):
        os.utime(write(text), (1, 1))
        old, error = app.world, reload.notice.error
        while app.world is old and reload.notice.error == error:
            app.update(0.05)

    save(GAME.replace("hitbox", "hitbocks"))
    assert "Did you mean 'hitbox'?" in reload.notice.error and "player" in app.world
    save(GAME.replace('name="player"', 'name="moth"'))
    app.update(0.1)
    assert "moth" in app.world and app.world.tick and not reload.notice.error


def test_run_by_python_it_starts_from_the_save_and_an_error_shows_its_own_frames(program, write):
    window = """
    from tumble.window import play
    def no_window(world, make):
        make().close()
        print(world.count("chest"), flush=True)
        world.add_system(lambda world: world.spawn("chset"))
        world.step()
    play._show = no_window
    SPEED = 1
    """
    write(window, "parts.py")
    runs = [subprocess.run([sys.executable, program], capture_output=True, text=True) for _ in range(2)]
    assert [run.stdout for run in runs] == ["2\n", "3\n"]
    assert "Did you mean 'chest'?" in runs[0].stderr and "engine" not in runs[0].stderr


def test_a_level_that_a_program_has_changed_keeps_its_start_bonus(write):
    level = write("vars: {coins: 0}\nsave: coins\nrules: [{when: start, do: {add: {coins: 10}}}]", "piggy.yaml")
    for coins in (11, 22, 33):
        world = tumble.load(level)
        world.vars["coins"] += 1
        world.spawn(name="pig")
        game(world).close()
        assert (world.vars["coins"], "pig" in world) == (coins, True)


def test_a_failed_test_shows_the_game_s_frames_and_not_the_engine_s(write, tmp_path):
    test = """
        def feed(world):
            world.spawn("pie")

        def test_it(world):
            world.add_system(feed)
            world.step()
    """
    write(test, "test_it.py")
    said = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "test_it.py:2" in said and "unknown prefab 'pie'" in said and "world.py" not in said


def test_another_game_s_package_does_not_stand_in_for_its_own_file(program, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    (other / "parts").mkdir()
    (other / "parts" / "__init__.py").write_text("")
    (other / "game.py").write_text("import parts, tumble\n@tumble.system\ndef idle(world): pass")
    (other / "level.yaml").write_text("systems: game.py")
    tumble.load(other / "level.yaml")
    assert tumble.load(program).program == program.resolve()
