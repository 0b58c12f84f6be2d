import os

import numpy as np
import pytest
from PIL import Image

import tumble
from tumble.core.errors import TumbleError
from tumble.render.scene import Scene
from tumble.window.inspector import Inspector
from tumble.window.play import game
from tumble.window.reload import LiveReload
from tumble.window.reload.notice import MOST_LINES, lines_of

LEVEL = """
title: Edited
size: [200, 120]
background: black
systems: rules.py
include: shared.yaml
vars: {score: 0, lives: 3}
settings: {pace: {default: 3, min: 1, max: 9}, size: {default: 3, min: 1, max: 9}}
entities:
  - {name: hero, position: [10, 10], hitbox: [8, 8], shape: lime, move: {speed: 60, right: right}}
  - {name: rock, position: [50, 50], velocity: [1, 0]}
  - {position: [100, 60], sprite: sheet.png}
rules:
  - {when: {press: n}, do: {goto: {level: next.yaml, keep: score}}}
  - {when: {var: {score: 7}}, do: [{spawn: {name: prize}}, {add: {lives: 1}}]}
"""
SYSTEMS = """
from tumble import system

@system
def judge(world):
    world.vars["version"] = 1
"""


class Session:
    def __init__(self, folder):
        self.folder, self.reload, self.inspector = folder, LiveReload(), Inspector()
        self.app = game(tumble.load(folder / "level.yaml"), [self.reload, self.inspector])
        self.world = self.app.world

    def wait(self, seconds=0.3):
        for _ in range(round(seconds * 60)):
            self.app.update(1 / 60)

    def edit(self, old, new, name="level.yaml"):
        save(self.folder / name, old, new)
        self.wait()

    @property
    def error(self):
        return self.reload.notice.error


def save(path, old, new):
    """By a rename, as many editors do."""
    assert old in path.read_text()
    path.with_suffix(".draft").write_text(path.read_text().replace(old, new))
    os.replace(path.with_suffix(".draft"), path)


@pytest.fixture
def folder(level_file, tmp_path):
    level_file(LEVEL)
    level_file("vars: {score: 0, depth: 1}\nrules: [{when: {press: b}, do: {goto: level.yaml}}]", "next.yaml")
    (tmp_path / "shared.yaml").write_text("vars: {shared: 1}")
    (tmp_path / "rules.py").write_text(SYSTEMS)
    return tmp_path


@pytest.fixture
def session(folder):
    return Session(folder)


def test_the_player_keeps_their_place_and_the_rest_starts_afresh(session):
    world = session.world
    session.app.press("right")
    session.wait(1)
    session.edit("[50, 50]", "[70, 50]")
    assert world["hero"].position.x == pytest.approx(10 + world.tick)
    assert 70 < world["rock"].position.x < 70.3


@pytest.mark.parametrize(
    "hold", [lambda e: e, lambda e: {"foes": [e]}, lambda e: e.position, lambda e: e[tumble.Shape]]
)
def test_a_var_that_holds_an_entity_starts_afresh(session, hold):
    world = session.world
    world.vars.update(lives=hold(world["hero"]), score=4, spot=tumble.Vec(1, 2))
    session.edit("Edited", "Again")
    assert (world.vars["lives"], world.vars["score"], world.vars["spot"]) == (3, 4, (1, 2))


def test_an_entity_that_a_start_system_puts_in_a_var_is_the_new_one(session):
    start = '@system(after="start")\ndef find(world):\n    world.vars["target"] = world["rock"]\n\n@system\n'
    session.edit("@system\n", start, "rules.py")
    session.edit("Edited", "Again")
    session.world.vars["target"].position = (7, 7)
    assert session.world["rock"].position == (7, 7)


def test_edits_to_darkness_lights_and_points_show_at_once(session, screenshot):
    session.edit("background: black", "background: black\ndarkness: 1\ny_sort: true")
    assert screenshot(session.world).getbbox() is None
    session.edit("shape: lime", "light: 30, shape: {fill: lime, points: [[0, 0], [8, 0], [0, 8]]}")
    assert screenshot(session.world).getbbox() == (10, 10, 18, 18)


def test_an_edit_that_moves_the_player_moves_them(session):
    session.world["hero"].position = (90, 90)
    session.edit("[10, 10]", "[20, 30]")
    assert tuple(session.world["hero"].position) == (20, 30)


@pytest.mark.parametrize(
    "text",
    [
        "entities: [{name: player, tag: it, position: [{between: [0, 50]}, 0], velocity: [0, 0]}]",
        "camera: {follow: it}\nentities: [{tag: it, position: [0, 0], velocity: [0, 0]}]",
        "prefabs: {it: {hitbox: [4, 4], move: {speed: 9, left: left}}}\nmap: {tile: 8, legend: {x: it}, rows: '.x'}",
    ],
)
def test_a_player_is_known_by_name_camera_or_controls(level_file, tmp_path, text):
    level_file(f"title: One\n{text}")
    session = Session(tmp_path)
    session.world.tagged("it")[0].position = (60, 60)
    session.edit("One", "Two")
    assert session.world.level.title == "Two"
    assert tuple(session.world.tagged("it")[0].position) == (60, 60)


def test_vars_and_settings_are_kept_unless_the_edit_changed_them(session):
    world = session.world
    world.vars.update(score=5, lives=1)
    world.settings["pace"] = 8
    save(session.folder / "level.yaml", "default: 3", "default: 4")
    session.edit("lives: 3", "lives: 9")
    assert (world.vars["score"], world.vars["lives"], dict(world.settings)) == (5, 9, {"pace": 8, "size": 4})
    world.restart()
    assert world.vars["score"] == 0


def test_rules_on_vars_rebuild_the_scene_but_pay_out_once(session):
    session.world.vars["score"] = 7
    session.wait()
    session.edit("Edited", "Again")
    assert "prize" in session.world
    assert session.world.vars["lives"] == 4


def test_includes_systems_and_images_are_reloaded(session, screenshot):
    session.edit("shared: 1", "shared: 2", "shared.yaml")
    session.edit("= 1", "= 22", "rules.py")
    assert (session.world.vars["shared"], session.world.vars["version"]) == (2, 22)
    assert screenshot(session.world).getpixel((102, 62)) == (255, 0, 0)
    Image.new("RGB", (16, 16), "cyan").save(session.folder / "sheet.png")
    session.wait()
    assert screenshot(session.world).getpixel((102, 62)) == (0, 255, 255)


def test_a_save_in_two_steps_is_one_reload_and_no_error(session, capsys):
    path, level = session.folder / "level.yaml", session.world.level
    text = path.read_text()
    for empty in (path.unlink, path.touch):
        empty()
        session.wait()
        assert session.world.level is level
    path.write_text(text.replace("Edited", "Saved"))
    session.wait()
    assert (session.world.level.title, capsys.readouterr().err) == ("Saved", "")


def test_a_broken_save_shows_over_the_running_game_until_a_good_one(session, capsys):
    session.edit("velocity", "velocty")
    tick = session.world.tick
    session.wait(1)
    assert session.world.tick == tick + 60
    assert "level.yaml:11:" in session.error
    assert capsys.readouterr().err.count("velocty'") == 1
    session.edit("velocty", "velocity")
    assert not session.error
    session.app.close()


def test_making_a_missing_file_mends_the_level(session):
    session.edit("sheet.png", "new.png")
    assert "new.png" in session.error
    Image.new("RGB", (4, 4)).save(session.folder / "new.png")
    session.wait()
    assert not session.error


def test_a_level_that_fails_as_it_starts_leaves_the_old_one_running(session):
    level = session.world.level
    session.edit("rules:\n", "rules:\n  - {when: start, do: {set: {pace: '{score}'}}}\n")
    assert "pace" in session.error
    assert session.world.level is level
    assert session.world["rock"].position.x == pytest.approx(50 + session.world.tick / 60)


def test_it_follows_a_goto_and_sees_what_was_edited_meanwhile(session):
    world = session.world
    for key in "nbn":
        world.tap(key)
        session.wait()
    session.edit("depth: 1", "depth: 2", "next.yaml")
    assert world.vars["depth"] == 2
    for key, edit in (("b", None), ("n", "Later"), ("b", None)):
        world.tap(key)
        session.wait()
        if edit:
            session.edit("Edited", edit)
    assert world.level.title == "Later"


def test_an_exception_stops_the_game_until_it_is_mended(session, capsys):
    session.world["hero"].position = (90, 90)
    session.edit("= 1", "= 1 / 0", "rules.py")
    tick = session.world.tick
    session.wait()
    assert session.world.tick == tick
    assert "in system 'judge'" in session.error
    assert capsys.readouterr().err.count("ZeroDivisionError") == 1
    session.edit("1 / 0", "3", "rules.py")
    assert (session.error, session.world.vars["version"], session.world["hero"].position.x) == ("", 3, 90)


def test_a_failed_tick_can_be_rewound_from(session):
    session.edit("= 1", "= 1 / (world.tick - 40)", "rules.py")
    session.wait(1)
    assert session.error
    session.app.press("f3")
    session.app.release("f3")
    session.wait()
    assert (session.error, session.world.tick) == ("", 39)


def test_the_inspector_draws_a_world_that_stopped_over_a_bad_number(session):
    session.app.press("f1")
    session.world["hero"].position.x = float("nan")
    session.wait()
    assert "not finite" in session.error
    session.app.draw(Scene(), (400, 240))
    session.app.point(100, 70)
    session.app.press("mouse_left")


def test_rewinding_stops_at_a_reload(session):
    session.wait()
    session.edit("Edited", "Again")
    session.inspector.history.seek(0)
    assert session.world.level.title == "Again"


def test_closing_over_an_error_is_a_failure(session):
    session.edit("velocity", "velocty")
    with pytest.raises(TumbleError):
        session.app.close()


def test_a_long_error_keeps_its_first_and_last_lines():
    error = "\n".join(f"{os.sep}games{os.sep}level.yaml:{line}: wrong" for line in range(99))
    lines = [text for text, _ in lines_of(error, 60)]
    assert (len(lines), lines[0], lines[-1]) == (MOST_LINES, "level.yaml:0: wrong", "level.yaml:98: wrong")


def test_edits_show_in_a_real_window(desktop, folder):
    process, window = desktop.launch("-m", "tumble", "play", folder / "level.yaml", title="Edited")

    def columns_of(*color):
        return (np.asarray(desktop.picture(window))[..., :3] == color).all(axis=2).any(axis=0).nonzero()[0].tolist()

    def has_error_card():
        pixels = np.asarray(desktop.picture(window)).astype(int)
        return ((pixels[..., 0] > 200) & (abs(pixels[..., 1:3] - 100) < 20).all(axis=2)).sum() > 100

    def expect(condition):
        return desktop.wait_for(condition, 30)

    expect(lambda: columns_of(0, 255, 0)[:1] == [10])
    desktop.xdotool("keydown", "Right")
    expect(lambda: columns_of(0, 255, 0)[0] > 14)
    desktop.xdotool("keyup", "Right")
    save(folder / "level.yaml", "shape: lime", "shape: magenta")
    assert expect(lambda: columns_of(255, 0, 255))[0] > 14
    save(folder / "level.yaml", "velocity", "velocty")
    expect(has_error_card)
    save(folder / "level.yaml", "velocty", "velocity")
    expect(lambda: not has_error_card())
    save(folder / "rules.py", "= 1", "= 1 / 0")
    expect(has_error_card)
    desktop.xdotool("key", "Escape")
    assert process.wait(30) == 1
    assert "ZeroDivisionError" in process.stderr.read()


@pytest.mark.parametrize("ending", ["{destroy: hero}", "freeze"])
def test_a_game_that_is_over_starts_afresh(folder, ending):
    rule = f"  - {{when: {{press: k}}, do: [{{set: {{lives: 0, score: 2}}}}, {ending}]}}\n"
    save(folder / "level.yaml", "rules:\n", f"save: score\nrules:\n{rule}")
    session = Session(folder)
    world = session.world
    world["hero"].position = (90, 90)
    world.tap("k")
    session.wait()
    session.edit("Edited", "Again")
    assert (world.vars["lives"], world.vars["score"], world.frozen) == (3, 2, 0)
    assert tuple(world["hero"].position) == (10, 10)
