import pytest

import tumble
from tumble.window.app import App
from tumble.window.web.touch import touch_controls

ARROWS = {way: way for way in ("left", "right", "up", "down")}


@pytest.fixture
def controls(play):
    return lambda text: touch_controls(App(play(text)))


def test_keys_that_do_the_same_share_a_pad_and_jumping_has_a_button():
    pad = {"left": "left", "right": "right", "down": "down"}
    assert touch_controls(App(tumble.load("platformer"))) == {"pads": [pad], "buttons": [("Jump", "space")]}


def test_two_players_have_a_pad_each():
    assert touch_controls(App(tumble.load("pong")))["pads"] == [dict(zip(ARROWS, "adws", strict=True)), ARROWS]


def test_an_action_that_a_tap_gives_has_no_button(controls):
    assert controls("controls: {flap: [space, mouse_left]}") == {"pads": [], "buttons": []}


def test_a_lone_s_is_a_button_and_the_main_one_comes_first(controls):
    buttons = [("Jump", "space"), ("Shoot", "s"), ("Look around", "mouse_right")]
    assert controls("controls: {shoot: s, look_around: mouse_right, jump: space}") == {"pads": [], "buttons": buttons}


def test_a_level_that_names_only_a_gamepad_gets_a_pad(controls):
    found = controls("controls: {west: pad1_left, east: pad1_right}")
    assert found == {"pads": [{"left": "pad1_left", "right": "pad1_right"}], "buttons": []}


def test_a_key_that_only_a_rule_or_a_system_names_gets_a_control(play):
    world = play("{controls: {fire: x}, rules: [{when: {press: r}, do: restart}, {when: {press: x}, do: restart}]}")
    world.add_system(lambda world: world.held("left"))
    world.step()
    assert touch_controls(App(world)) == {"pads": [{"left": "left"}], "buttons": [("Fire", "x"), ("R", "r")]}


def test_controls_follow_a_key_that_the_player_has_changed(play):
    world = play("controls: {left: left, fire: space}")
    world.send(("bind", "left", ("j",)))
    world.send(("bind", "fire", ("mouse_left",)))
    assert touch_controls(App(world)) == {"pads": [{"left": "j"}], "buttons": [("Fire", "mouse_left")]}
