"""Lines that would load and do nothing."""

import pytest
from PIL import Image

from tumble.physics.boxes import boxes

THINGS = "entities: [{name: a, body: slide}, {tag: b, shape: red}]\n"
TOUCH = "rules:\n- {when: {touch: [a, b]}, do: restart}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (THINGS + TOUCH, "3:3: nothing called 'b' has a hitbox"),
        (THINGS + "rules: [{when: start, do: {hurt: a}}]", "nothing called 'a' has health"),
        ("entities: [{animation: 3}]", "1:24: an animation changes a sprite's frame"),
        ("rules: [{when: {release: a}, do: restart}]", "Use one of: as_one, click"),
        ("entities: [{parent: p}]", "unknown component 'parent'. Check"),
        ("vars: {over: false}\nrules: [{when: start, if: {over: nope}, do: restart}]", "Write true or false"),
    ],
)
def test_it_is_a_fault_with_a_cure(faults, text, expected):
    (found,) = faults(text)
    assert expected in found


@pytest.mark.parametrize(
    "text",
    [
        THINGS + TOUCH + "systems: game.py",
        THINGS + TOUCH + "- {when: start, do: {change: {b: {solid: true}}}}",
        THINGS + TOUCH + "- {when: start, do: {change: {a: {tag: b}}}}",
        THINGS + TOUCH + "- {when: start, do: {spawn: {tag: b, hitbox: true}}}",
        THINGS + TOUCH + "prefabs: {c: {tag: {one_of: [b, d]}, hitbox: true}}",
        THINGS + "include: shared.yaml",
        TOUCH + "prefabs: {a: {}, b: {animation: 3}}",
    ],
)
def test_a_line_that_something_may_make_work_is_let_be(write, load, text):
    write("import tumble\n@tumble.system\ndef rest(world): pass", "game.py")
    write(TOUCH, "shared.yaml")
    assert load(text).level.rules


def test_a_shape_with_no_size_has_one_that_shows(load):
    world = load("entities: [{shape: red}, {shape: red, hitbox: [4, 4]}, {shape: red, solid: true}]")
    rows = world.store.having(1)
    assert boxes(world.store, rows)[:, 2:].tolist() == [[32, 32], [4, 4], [32, 32]]


def test_yes_and_no_suit_a_var_that_is_true_or_false(load):
    world = load("vars: {over: false}\nrules: [{when: start, if: {over: no}, do: {set: {over: yes}}}]")
    assert world.vars["over"] is True


def test_a_var_or_none_rule_that_is_true_from_the_start_waits(load):
    world = load("""
        vars: {a: 0, b: 0, on: 1}
        prefabs: {coin: {}}
        rules: [{when: {var: {on: 1}}, do: {add: {a: 1}}}, {when: {none: coin}, do: {add: {b: 1}}}]
    """)
    world.step(3)
    assert (world.vars["a"], world.vars["b"]) == (0, 0)


def test_a_clip_that_animate_names_must_be_there(faults, load, tmp_path):
    Image.new("RGB", (16, 8)).save(tmp_path / "a.png")
    level = """
        entities:
          - {name: a, sprite: {image: a.png, frame_size: [8, 8]}, animation: {clips: {idle: [0], ouch_left: [1]}}}
        rules: [{when: {press: x}, do: [{animate: {who: a, clip: %s}}]}]
    """
    assert "unknown clip 'idel'. Did you mean 'idle'?" in faults(level % "idel")[0]
    assert load(level % "ouch").level.rules


def test_a_player_who_swings_an_oriented_thing_must_have_facing(faults, load):
    level = """
        entities: [{name: a, move: {left: left}, facing: %s}]
        rules: [{when: {press: x}, do: {spawn: {oriented: true, at: a}}}]
    """
    assert "Give 'a' `facing: true`" in faults(level % "false")[0]
    assert load(level % "true").level.rules
