import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import tumble
from tumble import TumbleError
from tumble.testing import Diverged, Player, Recorder, Replay, ReplayError, check_replay, hold
from tumble.testing.overlays import Recording, Watching
from tumble.window.app import App

HERE = Path(__file__).parent


def record(path="run.replay", level="levels/coins.yaml"):
    world = tumble.load(level, seed=5)
    with Recorder(world, path):
        world.step(10)
        hold(world, "right", ticks=100)
    return world


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def test_a_replay_ends_where_the_run_did(project, cli):
    world = record()
    assert check_replay("run.replay").digest() == world.digest()
    result = cli("replay", "run.replay")
    assert (result.exit_code, result.output.splitlines()[1:]) == (0, ["vars: score=2"])
    assert Path("run.replay").stat().st_size < 400


def test_every_sort_of_event_is_replayed_across_a_goto(project):
    world = tumble.load("levels/pack.yaml")
    world.settings["speed"] = 200
    world.press("left")
    with Recorder(world, "run.replay"):
        for event in [
            ("bind", "right", ("d", "pad1_a")),
            ("key", "d", True),
            ("point", 0.1 + 0.2, -1e-7),
            ("click", 100.0, 30.0),
            ("setting", "speed", 61),
            ("var", "name", {"é\u2028": ["a\nb", None]}),
            ("restart", None, None),
        ]:
            world.send(event)
            world.step(31)
    assert "den.yaml" in Replay.read("run.replay").files
    assert check_replay("run.replay").digest() == world.digest()


def test_the_first_format_stays_readable():
    world = check_replay(HERE / "version1.replay")
    assert (world.tick, world.vars["score"], world.settings["speed"]) == (110, 2, 150)


def test_a_bundled_game_is_recorded_by_name(project):
    world = tumble.load("pong")
    with Recorder(world, "run.replay"):
        world.step(5)
    assert Path("run.replay").read_text().splitlines()[1] == 'game "pong"'
    assert "../games/pong.py" in Replay.read("run.replay").files
    assert check_replay("run.replay").tick == 5


def test_the_level_is_found_after_the_replay_and_the_project_move(project, tmp_path, monkeypatch):
    record(tmp_path / "elsewhere" / "run.replay")
    monkeypatch.chdir(tmp_path)
    moved = project.rename(tmp_path / "renamed")
    (moved / "tests" / "levels").mkdir(parents=True)
    (moved / "tests" / "levels" / "coins.yaml").write_text("title: Another level of the same name")
    path = shutil.move(tmp_path / "elsewhere" / "run.replay", moved / "tests")
    assert check_replay(path).level.title == "Coins"
    shutil.rmtree(moved / "levels")
    shutil.rmtree(moved / "tests" / "levels")
    with pytest.raises(ReplayError, match=r"cannot find the level .*--level"):
        check_replay(path)
    assert check_replay(path, HERE / "levels" / "coins.yaml").tick == 110


def test_line_endings_do_not_count_as_a_change(project, cli):
    record()
    for file in (Path("run.replay"), Path("levels/coins.yaml")):
        file.write_bytes(b"\r\n".join([*file.read_bytes().splitlines(), b""]))
    result = cli("replay", "run.replay")
    assert result.exit_code == 0 and "changed" not in result.output


def test_a_harmless_change_to_the_level_is_mentioned_and_passes(project, cli):
    record()
    edit("levels/coins.yaml", "Coins", "Gold")
    result = cli("replay", "run.replay")
    assert result.exit_code == 0 and "has changed since it was recorded: coins.yaml" in result.output


def test_a_divergence_is_named_and_can_be_accepted(project, cli):
    record()
    edit("levels/coins.yaml", "score: 1", "score: 5")
    result = cli("replay", "run.replay")
    assert result.exit_code == 1
    assert "diverges by tick 60, having last matched on tick 30" in result.output
    assert "has changed since it was recorded: coins.yaml" in result.output
    assert cli("replay", "run.replay", "--update").exit_code == 0
    assert check_replay("run.replay").vars["score"] == 10
    assert sorted(os.listdir()) == ["levels", "run.replay"]


def test_changed_input_diverges_without_blaming_the_level(project):
    record()
    edit("run.replay", "\n10 action", "\n11 action")
    with pytest.raises(Diverged, match=r"(?s)run.replay:\d+: .* by tick 30.*files are as they were"):
        check_replay("run.replay")


def sabotage(action):
    Path("levels/bug.py").write_text(
        f"import os, tumble\n@tumble.system\ndef bug(world):\n    if world.vars['score']:\n        {action}\n"
    )
    edit("levels/coins.yaml", "vars:", "systems: bug.py\nvars:")


def test_a_crash_is_recorded_and_happens_again_until_it_is_mended(project, cli):
    sabotage("1 / 0")
    with pytest.raises(ZeroDivisionError) as crash:
        record()
    result = cli("replay", "run.replay")
    assert result.exit_code == 1 and "ZeroDivisionError" in result.output and crash.value.__notes__[0] in result.output
    edit("levels/bug.py", "1 / 0", "pass")
    result = cli("replay", "run.replay")
    assert result.exit_code == 0 and "no longer fails with ZeroDivisionError" in result.output


def test_a_recording_outlasts_a_process_that_dies_at_once(project, cli):
    sabotage("os.environ.get('DIE') and os._exit(9)")
    script = "import tumble, tumble.testing as t\nw = tumble.load('levels/coins.yaml')\nt.Recorder(w, 'run.replay')\n"
    died = subprocess.run(
        [sys.executable, "-c", script + "w.press('right'); w.step(99)"], env=os.environ | {"DIE": "1"}
    )
    result = cli("replay", "run.replay")
    assert (died.returncode, result.exit_code) == (9, 0)
    assert "cut short" in result.output and "score=1" in result.output


def test_a_rewind_cuts_the_recording(project):
    world = tumble.load("levels/coins.yaml")
    with Recorder(world, "run.replay"):
        hold(world, "right", ticks=40)
        earlier = world.snapshot()
        world.tap("left")
        world.restore(earlier)
        hold(world, "right", ticks=70)
        world.restore(earlier)
        hold(world, "left", ticks=5)
        later = world.snapshot()
        world.step(50)
        world.restore(later)
    assert (check_replay("run.replay").digest(), world.tick) == (world.digest(), 45)


def test_a_snapshot_of_another_run_ends_the_recording(project, capsys):
    world, other = tumble.load("levels/coins.yaml"), tumble.load("levels/coins.yaml")
    hold(other, "left", ticks=3)
    with Recorder(world, "run.replay"):
        hold(world, "right", ticks=40)
        world.restore(other.snapshot())
        world.step(60)
    assert "stops at tick 40" in capsys.readouterr().err
    assert check_replay("run.replay").vars["score"] == 1


def test_a_recording_replaces_only_a_replay(project, cli):
    level = Path("levels/coins.yaml").read_text()
    result = cli("play", "levels/coins.yaml", "--record", "levels/coins.yaml")
    assert result.exit_code == 1 and "left alone" in result.output
    assert Path("levels/coins.yaml").read_text() == level
    with pytest.raises(ReplayError, match="cannot write"):
        record("levels/coins.yaml/run.replay")
    assert record().digest() == record().digest()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("tumble replay 2", "title: x", ":1: this is not a replay"),
        ("tumble replay 2", "tumble replay 3", "newer Tumble"),
        ("seed 5\n", "", "needs a `level`"),
        ("seed 5", "seed five", ":3: the replay is damaged: `seed` has wrong values"),
        ("10 action", "10 acton", "Did you mean 'action'"),
        ('action "right", true', 'key "nokey", true', "unknown key"),
        ('action "right", true', "point NaN, 0", "wrong values"),
        ('action "right", true', 'setting "speed", 1', "diverges on tick 10: setting 'speed'"),
        ("110 end", "999999999 end", "cannot follow tick 110"),
        ("60 digest", "6 digest", "cannot follow tick 30"),
        ("110 end", "110 digest", "its end is missing"),
        ("60 digest", "60 end", "more after its end"),
    ],
)
def test_a_damaged_replay_gets_a_clear_error(project, cli, old, new, message):
    record()
    edit("run.replay", old, new)
    result = cli("replay", "run.replay")
    assert result.exit_code == 1 and message in result.output and "Traceback" not in result.output


def test_no_damage_gives_anything_but_a_run_or_a_message(project):
    record()
    whole, random = Path("run.replay").read_bytes(), Random(0)
    for length in range(len(whole) - 1):
        Path("cut.replay").write_bytes(whole[:length])
        with pytest.raises(ReplayError):
            Replay.read("cut.replay")
    refused = 0
    for _ in range(150):
        at = random.randrange(len(whole))
        junk = random.choice([b"", b"\0", b"\xff", b"9" * 5000, b"[" * 5000, b"\n", b"-", b"\\u0000", b"\\ud800", b"/"])
        Path("bad.replay").write_bytes(whole[:at] + junk + whole[at + random.randrange(3) :])
        try:
            check_replay("bad.replay")
        except TumbleError:
            refused += 1
    assert refused > 100


def test_a_replay_becomes_a_gif(project, cli, screenshot):
    record()
    assert cli("replay", "run.replay", "--gif", "run.gif", "--scale", 0.5).exit_code == 0
    with Image.open("run.gif") as gif:
        assert gif.size == (160, 60) and gif.n_frames > 40


@pytest.mark.parametrize("frames_a_second", [7, 60, 144])
def test_the_app_records_and_shows_the_same_run_at_any_frame_rate(project, frames_a_second):
    app, random = App(tumble.load("levels/pack.yaml"), [Recording(Path("run.replay"))]), Random(1)
    while app.world.tick < 100:
        random.choice([app.press, app.release])(random.choice(["left", "right", "space", "mouse_left"]))
        app.point(random.uniform(0, 200), 50)
        app.update(1 / frames_a_second)
    app.close()
    player = Player(Replay.read("run.replay"))
    viewer = App(player.world, [Watching(player)], live=False)
    for _ in range(100):
        viewer.update(1 / 31)
    assert (player.divergence, viewer.world.digest()) == (None, app.world.digest())


def test_a_run_in_a_real_window_replays_with_none(project, desktop, cli):
    process, window = desktop.launch(
        "-m", "tumble", "play", "levels/coins.yaml", "--record", "run.replay", title="Coins"
    )
    desktop.xdotool("mousemove", "--window", window, 100, 40, "click", 1, "keydown", "Right")
    try:
        desktop.wait_for(lambda: '"right", true' in Path("run.replay").read_text())
        # The player stands at the right edge, past both coins.
        desktop.wait_for(lambda: desktop.picture(window).getpixel((316, 58)) == (0, 0, 128))
    finally:
        desktop.xdotool("keyup", "Right")
    desktop.xdotool("key", "Escape", "key", "Up", "key", "Return")
    assert process.wait(60) == 0
    *entries, end = Replay.read("run.replay").entries
    world = check_replay("run.replay")
    assert (end.word, end.values, world.vars["score"]) == ("end", (world.digest(),), 2)
    assert {"key", "click", "point"} <= {entry.word for entry in entries}


def test_a_replay_is_shown_in_a_real_window_that_takes_no_input(project, desktop):
    record()
    process, window = desktop.launch("-m", "tumble", "replay", "run.replay", "--show", title="Coins")
    desktop.xdotool("key", "Left")
    desktop.wait_for(lambda: desktop.picture(window).getpixel((218, 58)) == (0, 0, 128))
    desktop.xdotool("key", "Escape", "key", "Up", "key", "Return")
    assert process.wait(60) == 0
