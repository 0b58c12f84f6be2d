from unittest.mock import Mock

import pytest

from tumble.render.scene import Scene
from tumble.window.app import App
from tumble.window.controls import stand_in
from tumble.window.desktop.gamepads import Gamepads
from tumble.window.overlay import Overlay
from tumble.window.play import game

COUNTER = """
    vars: {presses: 0}
    controls: {fire: space}
    rules: [{when: {press: fire}, do: {add: {presses: 1}}}]
"""


def test_a_short_tap_is_one_press_however_the_frames_fall(make):
    app = game(make(COUNTER))
    app.press("space")
    app.release("space")
    app.update(0.001)
    app.update(1 / 60)
    app.press("space")
    app.update(3 / 60)
    assert (app.world.tick, app.world.vars["presses"]) == (4, 2)


def test_a_stall_catches_up_a_quarter_of_a_second_and_the_wall_holds(make):
    app = game(
        make("""
        entities:
          - {name: hero, hitbox: [10, 10], body: slide, move: {speed: 400, right: right}}
          - {position: [50, 0], hitbox: [1, 80], solid: true}
    """)
    )
    app.press("right")
    app.update(3)
    assert (app.world.tick, app.world["hero"].position.x) == (15, 40)


def test_the_time_scale_slows_and_stops_the_game(make):
    app = App(make(""))
    for app.time_scale, tick in ((0.5, 6), (0, 6), (1, 18)):
        app.update(0.2)
        assert app.world.tick == tick


def test_the_pointer_moves_with_the_camera(make):
    app = game(
        make("""
        size: [4000, 40]
        camera: {follow: hero, size: [100, 80], zoom: 2, smoothing: 0}
        entities: [{name: hero, position: [500, 0], velocity: [60, 0]}]
    """)
    )
    app.point(50, 20)
    app.update(11 / 60)
    assert tuple(app.world.pointer) == pytest.approx((510, 10))


def test_a_pause_stops_the_game_and_lets_go_of_its_keys(make):
    app = game(make(COUNTER))
    app.press("space")
    app.update(1 / 60)
    app.press("p")
    app.update(0.2)
    app.press("enter")
    app.update(1 / 60)
    assert app.world.tick == 2 and not app.world.held("fire") and not app.world.held("enter")


@pytest.mark.parametrize(
    "use",
    ["controls: {punch: p}", "entities: [{move: {speed: 1, left: p}}]", "rules: [{when: {press: p}, do: restart}]"],
)
def test_the_engines_keys_give_way_to_a_level(make, use):
    app = game(make(use))
    app.press("p")
    assert not app.paused and app.world.input.waiting == [("key", "p", True)]
    app.press("escape")
    assert app.paused


def test_a_key_is_the_games_only_while_a_system_reads_it(make):
    world = make("vars: {reading: true, presses: 0}")
    world.add_system(lambda world: world.vars.update(presses=1) if world.vars["reading"] and world.pressed("p") else 0)
    app = game(world)
    app.step()
    app.press("p")
    app.release("p")
    app.step()
    assert not app.paused and world.vars["presses"] == 1
    world.vars["reading"] = False
    app.step()
    world.pressed("p")
    app.press("p")
    assert app.paused


def test_a_key_that_a_system_read_is_free_after_a_restart(make):
    world = make("")
    world.add_system(lambda world: world.tick == 50 and world.pressed("p"))
    app = game(world)
    world.step(60)
    world.restart()
    app.press("p")
    assert app.paused


def test_no_input_reaches_a_world_that_is_only_watched(make, data_folder):
    app = game(make(COUNTER + "    save: [presses]"), live=False)
    app.point(5, 5)
    app.press("space")
    app.update(0.1)
    app.close()
    assert app.world.vars["presses"] == 0 and app.world.pointer.x < 0 and not data_folder.exists()


def test_an_overlay_can_outlast_an_error(make):
    app = App(make(""))
    app.world.add_system(lambda world: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        app.update(0.1)

    class Catcher(Overlay):
        def failed(self, app, error):
            self.modal = True
            return True

    app.add(Catcher())
    app.update(0.1)
    assert app.paused


def test_a_canvas_draws_in_the_units_of_the_window_or_the_level(make):
    class Marks(Overlay):
        def draw(self, app, canvas):
            canvas.rect((1, 2, 3, 4))
            canvas.level.circle((500, 10), 5)

    world = make("""
        size: [4000, 40]
        camera: {follow: hero, size: [100, 80], zoom: 2}
        entities: [{name: hero, position: [500, 0]}]
    """)
    _, marks = App(world, [Marks()]).draw(Scene(), (200, 160))
    assert marks[["x", "y", "width", "height"]].tolist() == [(2, 4, 6, 8), (80, 20, 40, 40)]


@pytest.mark.parametrize(
    ("controls", "expected"),
    [
        ("{go: [left, a], again: enter, jump: [up, space]}", {"pad1_left": "left", "pad1_a": "up", "pad1_b": "enter"}),
        ("{up1: w, down1: s, up2: up, down2: down}", {"pad1_up": "w", "pad2_up": "up", "pad2_a": "pad2_a"}),
        ("{jump: space, fire: pad1_x}", {"pad1_a": "pad1_a", "pad1_x": "pad1_x"}),
    ],
)
def test_a_pad_stands_in_for_the_keyboard_unless_the_level_names_it(make, controls, expected):
    world = make(f"controls: {controls}")
    assert {key: stand_in(world, key) for key in expected} == expected


def test_a_key_stays_down_while_the_pad_or_the_keyboard_holds_it(make):
    app = game(make(COUNTER))
    app.press("pad1_a")
    app.press("space")
    app.release("space")
    app.update(0.1)
    assert app.world.held("fire") and app.world.vars["presses"] == 1


def test_pads_have_a_dead_zone_and_can_come_and_go():
    seen, first, second, third = [], Mock(), Mock(), Mock()
    pads = Gamepads(lambda key, down: seen.append((key, down)))
    pads.on_connect(first)
    pads.on_connect(second)
    for x in (0.2, 0.6, 0.45, 0.6, 0.1):
        pads.on_stick_motion(second, "leftstick", (x, 0))
    pads.on_dpad_motion(first, (0, 1))
    pads.on_disconnect(first)
    pads.on_connect(third)
    pads.on_button_press(third, "leftshoulder")
    turns = [(key, down) for key in ("pad2_right", "pad1_up") for down in (True, False)]
    assert seen == [*turns, ("pad1_l1", True)]


def test_a_rewound_world_is_told_which_keys_are_down_now(make):
    app = game(make(COUNTER))
    app.press("space")
    app.step()
    earlier = app.world.snapshot()
    app.release("space")
    app.press("x")
    app.step()
    app.world.restore(earlier)
    app.resync()
    app.step()
    assert app.world.held("x") and not app.world.held("fire")
