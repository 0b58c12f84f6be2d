"""A scene keeps the quads of texts, bars and widgets from frame to frame. No player may be able to tell."""

import numpy as np
import pytest

from tumble import Bar, Button, Panel, Text, TextInput, Vec
from tumble.render.scene import Scene, projection_for
from tumble.visuals.sorting import sorted_by

LEVEL = """
    vars: {word: ab}
    entities:
      - {name: text, text: "a b"}
      - {name: bar, bar: {value: 0.5, size: [40, 8]}}
      - {name: panel, panel: {image: sheet.png, size: [40, 40]}}
      - {name: text_input, text_input: {var: word, size: [90, 20]}}
      - {name: button, position: [50, 50], button: {text: Go, size: [40, 20], disabled: {fill: blue}}}
"""


def seen(scene, world):
    quads = scene.quads(world, projection_for(world, (100, 80)))
    return quads[["x", "y", "width", "height", "fill", "corner"]].tolist()


@pytest.mark.parametrize(
    ("name", "cls", "field", "value"),
    [
        ("text", Text, "text", "c"),
        ("text", Text, "text", ["any", "value"]),
        ("text", Text, "size", 9),
        ("text", Text, "color", [255, 0, 0]),
        ("text", Text, "wrap", 14),
        ("bar", Bar, "value", np.float64(0.2)),
        ("bar", Bar, "size", Vec(20, 4)),
        ("bar", Bar, "fill", "red"),
        ("panel", Panel, "border", [2, 2, 2, 2]),
        ("text_input", TextInput, "text_size", 6),
        ("button", Button, "text", "Stop"),
        ("button", Button, "enabled", False),
        ("button", Button, "corner_radius", 1),
    ],
)
def test_a_write_shows_in_the_next_frame(make, name, cls, field, value):
    world, scene = make(LEVEL), Scene()
    before = seen(scene, world)
    setattr(world[name][cls], field, value)
    assert before != seen(scene, world) == seen(Scene(), world)


def test_a_write_to_the_look_of_a_buttons_state_shows(make):
    world, scene = make(LEVEL), Scene()
    world["button"][Button].enabled = False
    before = seen(scene, world)
    world["button"][Button].disabled.fill = [255, 0, 0]
    assert before != seen(scene, world) == seen(Scene(), world)


def test_values_that_are_equal_but_read_differently_are_told_apart(make):
    world, scene, counts = make(LEVEL), Scene(), []
    for value in (1, True):
        world["text"][Text].text = value
        counts.append(len(seen(scene, world)))
    assert counts[1] == counts[0] + 3


def test_components_that_python_makes_from_lists_are_drawn(make):
    world = make("entities: []")
    world.spawn(Text("a", color=[255, 0, 0]), Bar(size=[20, 4], fill="red"))
    world.spawn(position=(0, 0)).add(Button("b", size=[40, 20], outline=[9, 9, 9]))
    assert len(seen(Scene(), world)) == 5


def test_a_counter_shows_rightly_long_after_its_first_values_have_been_dropped(make):
    world, scene = make(LEVEL), Scene()
    for number in range(3000):
        world["text"][Text].text = f"{number:07}"
        last = seen(scene, world)
    assert last == seen(Scene(), world)


def test_the_drawing_order_is_sorted_as_numpy_would():
    chance = np.random.default_rng(1)
    for count in (0, 1, 2, 17, 3000):
        keys = [chance.integers(-most, most, count) for most in (2**63 - 1, 40, 2)]
        for some in (keys, keys[1:], keys[:1]):
            assert sorted_by(*some).tolist() == np.lexsort(some).tolist()
