"""The HUD is a space of its own."""

import numpy as np
import pytest

from tumble import Hud


@pytest.fixture
def scrolled(play):
    """A level of 2000 x 1000, seen from 1000, 500 in a window of 400 x 300 at a zoom of 2."""

    def load(*entities, more=""):
        listed = ", ".join(("{name: player, position: [1100, 575]}", *entities))
        camera = "camera: {follow: player, size: [400, 300], zoom: 2}"
        return play(f"size: [2000, 1000]\nbackground: black\n{camera}\nentities: [{listed}]\n{more}")

    return load


def names(entities):
    return [entity.name for entity in entities]


@pytest.mark.parametrize("moving", ["", "velocity: [1, 0]", "body: slide"])
@pytest.mark.parametrize("wall_hud", [False, True])
@pytest.mark.parametrize("ball_hud", [False, True])
def test_things_touch_and_block_only_in_their_own_space(scrolled, ball_hud, wall_hud, moving):
    world = scrolled(
        f"{{name: ball, hud: {ball_hud}, hitbox: [10, 10], body: slide, solid: true, velocity: [200, 0]}}",
        f"{{name: wall, hud: {wall_hud}, hitbox: [10, 10], position: [100, 0], solid: true, {moving}}}",
        more="vars: {hits: 0}\nrules: [{when: {touch: [ball, wall]}, do: {set: {hits: 1}}}]",
    )
    world.step(60)
    assert world.vars["hits"] == (ball_hud == wall_hud)
    assert world["ball"].position.x == pytest.approx(90 if ball_hud == wall_hud else 200, abs=2)


def test_a_thing_that_changes_space_stops_touching_and_starts_again(scrolled):
    world = scrolled(
        "{name: coin, hitbox: [9, 9]}",
        "{name: bag, hitbox: [9, 9]}",
        more="""vars: {touches: 0, partings: 0}\nrules:
          - {when: {touch: [coin, bag]}, do: {add: {touches: 1}}}
          - {when: {untouch: [coin, bag]}, do: {add: {partings: 1}}}""",
    )
    world.step(3)
    world["coin"].add(Hud())
    world.step(3)
    assert world.vars == {"touches": 1, "partings": 1}
    world["coin"].remove(Hud)
    world.step(3)
    assert world.vars == {"touches": 2, "partings": 1}


def test_a_body_falls_through_a_floor_that_joins_the_hud(scrolled):
    world = scrolled(
        "{name: crate, hitbox: [10, 10], body: slide, gravity: 900}",
        "{name: floor, position: [-50, 10], hitbox: [100, 10], solid: true}",
    )
    world.step(30)
    assert world["crate"].position.y == 0
    world["floor"].add(Hud())
    world.step(30)
    assert world["crate"].position.y > 100


def test_at_point_finds_the_hud_under_the_pointer_wherever_the_camera_is(scrolled):
    world = scrolled(
        "{name: button, hud: true, position: [20, 20], hitbox: [40, 20]}",
        "{name: rock, position: [1000, 500], hitbox: [50, 50]}",
    )
    world.point(1015, 515)
    world.step()
    assert names(world.at_point(*world.pointer)) == ["button", "rock"]
    assert names(world.at_point(*world.pointer, "rock")) == ["rock"]
    assert world.at_point(30, 30) == []


def test_boxes_and_rays_see_the_level_unless_the_ray_starts_on_the_hud(scrolled):
    world = scrolled(
        "{name: cursor, hud: true, position: [0, 20], hitbox: [10, 10]}",
        "{name: button, hud: true, position: [100, 20], hitbox: [10, 10]}",
        "{name: rock, position: [50, 20], hitbox: [10, 10]}",
        "{name: goal, position: [1095, 507.5], hitbox: [10, 10]}",
    )
    assert names(world.in_box(0, 0, 2000, 1000)) == ["rock", "goal"]
    assert names(hit.entity for hit in world.raycast((0, 25), (200, 25))) == ["rock"]
    for end in ((200, 25), "button", "goal"):
        assert [(hit.entity.name, hit.point) for hit in world.raycast("cursor", end)] == [("button", (100, 25))]


@pytest.mark.parametrize(("edge", "place"), [("clamp", 390), ("bounce", 180), ("wrap", 190)])
def test_the_edges_of_the_hud_are_the_windows(scrolled, edge, place):
    world = scrolled(f"{{name: dot, hud: true, shape: {{size: [10, 10]}}, velocity: [600, 0], edges: {edge}}}")
    world.step(60)
    assert world["dot"].position.x == pytest.approx(place, abs=10)


def test_a_thing_on_the_hud_exits_when_it_leaves_the_window(scrolled):
    world = scrolled(
        "{name: toast, hud: true, shape: red, velocity: [0, 600]}",
        more="rules: [{when: {exit: toast}, do: {destroy: toast}}]",
    )
    world.step(30)
    assert world.count("toast") == 1
    world.step(2)
    assert world.count("toast") == 0


@pytest.mark.parametrize("how", ["stream", "rule", "call"])
def test_the_particles_of_a_thing_on_the_hud_are_drawn_over_it(scrolled, screenshot, how):
    spray = {"count": 600, "speed": 0, "color": "red", "size": 10, "end_size": 10}
    stream = f"particles: {spray}" if how == "stream" else ""
    world = scrolled(
        f"{{name: heart, hud: true, position: [34, 44], shape: blue, {stream}}}",
        more=f"rules: {[{'when': 'start', 'do': {'burst': spray | {'at': 'heart'}}}]}" if how == "rule" else "",
    )
    if how == "call":
        world.burst("heart", **spray)
    world.step(2)
    red = np.argwhere(np.asarray(screenshot(world))[:, :, 0] > 200)[:, ::-1]
    assert (red.min(axis=0).tolist(), red.max(axis=0).tolist()) == ([45, 55], [54, 64])
