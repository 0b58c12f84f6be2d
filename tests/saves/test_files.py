"""The save on disk: which game it belongs to, other copies of that game, and older formats."""

import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import tumble
from tumble.cli import main
from tumble.levels import bundled
from tumble.window import save_file

RELEASED = Path(__file__).parents[1] / "released"
GAME = "vars: {best: 0, gold: 0}\nsave: [best, gold]\nsettings: {hard: {default: false}}\n"
PURSE = {"gold": 12, "hero": "Zoë", "bag": ["key", 2]}


def played(window, level, **values):
    game = window(level)
    game.world.vars.update(values)
    game.quit()


def test_a_game_with_an_id_keeps_its_save_when_it_is_moved_and_renamed(window, write):
    played(window, write(f"{GAME}id: fox-1\ntitle: Draft", "draft/level.yaml"), best=9)
    assert window(write(f"{GAME}id: fox-1\ntitle: Fox", "final/fox.yaml")).world.vars["best"] == 9


@pytest.mark.parametrize("ids", [("fox-1", "fox-2"), ("Fox", "fox"), ("a/b", "a_b"), ("../../x", "..")])
def test_games_with_different_ids_share_nothing(window, write, data_folder, ids):
    for best, name in enumerate(ids, 1):
        level = write(f"{GAME}id: {name}", f"{best}/mygame/level.yaml")
        assert window(level).world.vars["best"] == 0
        played(window, level, best=best)
    assert len({path.name.lower() for path in (data_folder / "saves").iterdir()}) == 2


def test_two_new_games_in_folders_of_one_name_have_a_save_each(window, tmp_path):
    for folder, volume in (("a", 0.2), ("b", 0.7)):
        assert CliRunner().invoke(main, ["new", str(tmp_path / folder / "mygame")]).exit_code == 0
        game = window(tmp_path / folder / "mygame" / "level.yaml")
        assert game.app.volume == 1
        game.app.volume = volume
        game.quit()
    assert window(tmp_path / "a" / "mygame" / "level.yaml").app.volume == 0.2


def test_a_game_that_is_given_an_id_takes_its_save_along(window, write):
    played(window, write(GAME), best=9)
    window(write(f"{GAME}id: fox-1")).quit()
    assert window(write(f"{GAME}id: fox-1\ntitle: Fox")).world.vars["best"] == 9


@pytest.mark.parametrize("id_line", ["", "id: purse-1\n"])
def test_a_save_of_format_1_is_found_and_comes_back_whole(window, write, data_folder, id_line):
    shutil.copytree(RELEASED / "saves", data_folder / "saves")
    game = window(write(id_line + (RELEASED / "games/purse.yaml").read_text("utf-8"), "games/purse.yaml"))
    assert game.world.vars == PURSE
    assert game.tap("space", "e")["gold"] == 22
    assert game.relaunch() == PURSE | {"gold": 23}
    assert (game.world.settings["wind"], game.app.volume, game.tap("e")["gold"]) == (7, 0.4, 33)
    assert json.loads(save_file.save_path(game.world.level).read_bytes())["version"] == 2


def test_every_bundled_game_has_an_id_of_its_own():
    ids = [tumble.load(name).level.id for name in bundled()]
    assert None not in ids and len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    "file",
    [
        "asteroids-de8e4ddc",
        "breakout-7ec57685",
        "flappy-f2662b17",
        "platformer-950dd02e",
        "pong-27c84bbf",
        "runner-98a2a4c5",
        "shooter-545d7be2",
        "storm-b8979c30",
    ],
)
def test_a_bundled_game_finds_the_save_that_0_1_0_wrote(window, data_folder, file):
    (data_folder / "saves").mkdir(parents=True)
    (data_folder / "saves" / f"{file}.json").write_text('{"version": 1, "volume": 0.3}')
    assert window(file.partition("-")[0]).app.volume == 0.3


def test_two_copies_that_change_different_things_both_keep_them(window, write):
    first, second = window(write(GAME)), window(write(GAME))
    first.world.vars["best"], first.app.volume = 9000, 0.5
    second.world.vars["gold"], second.world.settings["hard"] = 3, True
    for game in (first, second, first):
        game.wait(1.1)
    second.quit()
    assert first.relaunch() == {"best": 9000, "gold": 3}
    assert (first.world.settings["hard"], first.app.volume) == (True, 0.5)


def test_where_two_copies_change_one_var_the_later_is_kept_aside_and_says_so(window, write, data_folder, capsys):
    first, second = window(write(GAME)), window(write(GAME))
    first.world.vars["best"] = 9000
    first.quit()
    for best in (5, 6):
        second.world.vars["best"] = best
        second.wait(1.1)
    assert second.relaunch()["best"] == 9000
    (aside,) = data_folder.rglob("*.copy*.json")
    assert f"another copy of this game has saved best. This one's save is kept as {aside}" in capsys.readouterr().err
    aside.replace(save_file.save_path(second.world.level))
    assert window(second.level).world.vars["best"] == 6


def held_open(monkeypatch, owner, call, times):
    """Makes a call fail as on Windows while another program has the file open."""
    real, left = getattr(owner, call), iter(range(times))

    def refuse(path, *others, **options):
        if str(path if call == "open" else others[0]).endswith(".json") and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(path, *others, **options)

    monkeypatch.setattr(owner, call, refuse)


def test_a_file_that_is_held_open_for_a_moment_is_written_afterwards(window, write, monkeypatch, capsys):
    game = window(write(GAME))
    held_open(monkeypatch, os, "replace", times=2)
    game.world.vars["best"] = 9
    game.wait(1.1)
    assert window(game.level).world.vars["best"] == 0
    game.wait(2.1)
    assert window(game.level).world.vars["best"] == 9
    held_open(monkeypatch, os, "replace", times=2)
    game.world.vars["best"] = 10
    game.quit()
    held_open(monkeypatch, Path, "open", times=2)
    assert window(game.level).world.vars["best"] == 10
    assert not capsys.readouterr().err


def test_a_save_that_could_not_be_read_is_not_written_over(window, write, monkeypatch, capsys):
    played(window, write(GAME), best=9000)
    monkeypatch.setattr(save_file, "PATIENCE", 0)
    with monkeypatch.context() as patch:
        held_open(patch, Path, "open", times=99)
        game = window(write(GAME))
    assert "starts without its save" in capsys.readouterr().err
    game.world.vars["gold"] = 2
    assert game.relaunch() == {"best": 9000, "gold": 2}


def test_a_lock_left_by_a_crash_stops_nothing(window, write):
    played(window, level := write(GAME), best=1)
    lock = save_file.save_path(tumble.load(level).level).with_suffix(".lock")
    lock.touch()
    os.utime(lock, (0, 0))
    played(window, level, best=2)
    assert window(level).world.vars["best"] == 2 and not lock.exists()


@pytest.mark.parametrize(
    "value",
    [
        '{"$what": 1}',
        '{"$set": [[1]]}',
        '{"$vec": ["a", {}]}',
        '{"$dict": [1]}',
        '{"$array": [[1], "O", [1]]}',
        '{"$array": [[1], "i4,(", [1]]}',
        '{"$array": [[1], "(2,,)i4", [1]]}',
        '{"$array": [[1], "int8", [1000000000000]]}',
        "[" * 5000 + "]" * 5000,
    ],
    ids=lambda value: value[:40],
)
def test_a_save_with_a_value_that_no_game_could_have_written_is_set_aside(window, write, data_folder, value):
    path = save_file.save_path(tumble.load(write(GAME)).level)
    path.parent.mkdir(parents=True)
    path.write_text(text := f'{{"version": 2, "vars": {{"best": {{"value": {value}}}}}}}')
    assert window(write(GAME)).world.vars["best"] == 0
    assert path.with_suffix(".damaged1.json").read_text() == text


def test_a_save_past_the_limit_leaves_the_last_one_as_it_was(window, write, monkeypatch, capsys):
    monkeypatch.setattr(save_file, "MAX_BYTES", 1000)
    played(window, write(GAME), best=9)
    played(window, write(GAME), best="x" * 1000)
    assert "more than 1,000 bytes" in capsys.readouterr().err
    assert window(write(GAME)).world.vars["best"] == 9
