import json

import pytest

import tumble
from tumble.render.scene import Scene
from tumble.window.play import game
from tumble.window.save_file import save_path

LEVEL = """
    size: [640, 540]
    vars: {best: 0, score: 0}
    save: [best]
    controls: {jump: [space, up], fire: x}
    settings:
      speed: {default: 3, min: 2, max: 9}
      paint: {default: white}
      easy: {default: false}
      mode: {default: day, choices: [day, night]}
    entities: [{name: box, hitbox: [9, 9], shape: {fill: "{paint}"}}]
"""
SCENE = Scene()


def tap(app, keys):
    for key in keys.split():
        app.press(key)
        app.release(key)
        app.draw(SCENE, (640, 540))


@pytest.fixture
def app(make):
    return game(make(LEVEL))


@pytest.mark.parametrize(
    "keys",
    [
        "tab right right down right down enter down right escape",
        "pad1_start pad1_down pad1_a pad1_right pad1_right pad1_down pad1_right pad1_down pad1_a pad1_down "
        "pad1_right pad1_b pad1_start",
    ],
)
def test_every_control_works_by_keyboard_and_by_pad(app, keys):
    tap(app, keys)
    assert dict(app.world.settings) == {"speed": 5, "paint": "#ff5a5f", "easy": True, "mode": "night"}
    assert app.world["box"][tumble.Shape].fill == (255, 90, 95, 255) and not app.paused


def test_a_slider_is_dragged_and_stops_at_its_ends(app):
    tap(app, "tab")
    page = app.overlays[-1]
    slider, y = page.rows[0], page.boxes[page.rows[0]][1] + 10
    app.point(slider.left + slider.track * 4 / 7, y)
    app.press("mouse_left")
    assert app.world.settings["speed"] == 6
    for x, speed in ((9999, 9), (-9999, 2)):
        app.point(x, 400)
        assert app.world.settings["speed"] == speed


def test_a_control_follows_a_change_made_by_the_game(app):
    tap(app, "tab")
    before = app.draw(SCENE, (640, 540))[1].tobytes()
    app.world.settings["speed"] = 8
    assert app.draw(SCENE, (640, 540))[1].tobytes() != before
    tap(app, "left")
    assert app.world.settings["speed"] == 7


def test_a_held_key_repeats(app):
    tap(app, "tab")
    app.press("right")
    for _ in range(20):
        app.update(0.1)
    assert app.world.settings["speed"] == 9


def test_the_colour_picker_reaches_any_colour_and_remembers_a_greys_hue(app):
    tap(app, "tab down enter down" + " right" * 25 + " down" + " right" * 50)
    assert app.world.settings["paint"] == "#00ffff"


def test_rebinding_swaps_a_key_that_is_taken_and_reset_undoes_it(app):
    tap(app, "tab" + " down" * 5 + " enter escape enter x")
    assert app.world.input.controls == {"jump": ("x",), "fire": ("space",)}
    tap(app, "enter pad1_y")
    assert app.world.input.controls["jump"] == ("pad1_y", "x")
    tap(app, "down down enter")
    assert app.world.input.controls == app.world.level.controls


def test_a_long_page_scrolls_to_its_focus(make):
    app = game(make("settings: {" + ", ".join(f"s{n}: {{default: false}}" for n in range(40)) + "}"))
    tap(app, "tab up")
    page = app.overlays[-1]
    assert page.rows[-1] in page.boxes and page.rows[0] not in page.boxes


def test_a_menu_gives_a_title_screen_and_a_restart(make):
    app = game(make(LEVEL + "    menu: true"))
    app.update(0.1)
    assert app.world.tick == 0
    tap(app, "enter")
    app.world.vars.update(score=5, best=5)
    tap(app, "escape down enter")
    assert dict(app.world.vars) == {"score": 0, "best": 5} and not app.paused
    tap(app, "escape up enter")
    assert app.done


def test_settings_keys_and_saved_vars_come_back_in_the_window_only(app, make):
    tap(app, "tab right down down down down left down enter j escape")
    app.world.vars.update(score=5, best=7)
    app.close()
    again = game(make(LEVEL))
    assert (again.world.settings["speed"], again.world.input.controls["jump"], again.volume) == (4, ("j",), 0.95)
    assert dict(again.world.vars) == {"score": 0, "best": 7}
    assert make(LEVEL).vars["best"] == 0
    path = save_path(app.world.level)
    assert list(path.parent.iterdir()) == [path] and json.loads(path.read_text())["version"] == 2


def test_a_var_of_a_later_level_is_saved_too(make, level_file):
    level_file(LEVEL, "later.yaml")
    for visit in (1, 2):
        app = game(make(""))
        app.world.goto("later.yaml")
        app.update(0)
        app.world.vars["best"] += 1
        app.close()
        assert app.world.vars["best"] == visit


@pytest.mark.parametrize(
    "damage", [b"", b'{"version": 1, "vars"', b"\xff\x00", b'{"version": 3}', b"[" * 100_000], ids=len
)
def test_a_damaged_save_is_set_aside(make, damage, capsys):
    path = save_path(make(LEVEL).level)
    path.parent.mkdir(parents=True)
    for _ in range(2):
        path.write_bytes(damage)
        game(make(LEVEL)).close()
    assert [file.read_bytes() for file in path.parent.glob("*damaged*")] == [damage] * 2
    assert "has been kept as" in capsys.readouterr().err


def test_saved_values_that_no_longer_fit_are_left_out(make):
    path = save_path(make(LEVEL).level)
    path.parent.mkdir(parents=True)
    old = {"settings": {"speed": 99, "gone": 1, "easy": True}, "vars": {"best": "a", "score": 3}}
    path.write_text(json.dumps({"version": 1, "keys": {"gone": ["a"]}, **old}))
    world = game(make(LEVEL)).world
    assert (world.settings["speed"], world.settings["easy"], *world.vars.values()) == (3, True, 0, 0)


def test_a_game_plays_on_where_it_cannot_save(make, data_folder, capsys):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.touch()
    game(make(LEVEL)).close()
    assert capsys.readouterr().err.count("Nothing is saved") == 1
