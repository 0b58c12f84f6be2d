"""A hitbox with no size of its own has that of its text."""

import pytest

import tumble
from tumble import Hitbox, Shape, Text
from tumble.visuals.text import text_box

LABEL = "{{name: label, position: [100, 50], text: {{text: {}, font: blocks.ttf}}, {}}}"


def box(world, name="label"):
    """Left, top, right and bottom, as rays find them."""
    x, y = world.center(name)
    starts = ((-999, y), (x, -999), (999, y), (x, 999))
    hits = [world.raycast(start, (x, y), name)[0].point for start in starts]
    return tuple(round(hit[index % 2], 6) for index, hit in enumerate(hits))


@pytest.mark.parametrize(
    ("text", "rest", "expected"),
    [
        ("ab", "hitbox: true", (100, 50, 130, 75)),
        ("ab", "solid: true", (100, 50, 130, 75)),
        ("ab", "body: slide", (100, 50, 130, 75)),
        ("ab, align: center", "hitbox: true", (85, 50, 115, 75)),
        ("ab, align: right", "hitbox: {offset: [1, 2]}", (71, 52, 101, 77)),
        ("ab, align: right", "hitbox: true, anchor: center", (85, 37.5, 115, 62.5)),
        ('"a\\nbb", size: 40', "hitbox: true", (100, 50, 180, 150)),
        ("ab, bold: true", "hitbox: true", (100, 50, 131, 75)),
        ("a\u6f22", "hitbox: true", (100, 50, 130, 75)),
        ("ab, align: center", "hitbox: [8, 8]", (100, 50, 108, 58)),
        ("ab, align: center", "hitbox: true, shape: {size: [9, 9]}", (100, 50, 109, 59)),
    ],
)
def test_text_has_its_box_from_the_start(text, rest, expected, make):
    world = make(f"entities: [{LABEL.format(text, rest)}]")
    assert box(world) == expected
    world.step(2)
    assert box(world) == expected


def test_the_default_font_s_widths_are_fixed():
    assert text_box(Text("Hi \u0416", size=2048), None) == (0, 0, 1540 + 569 + 651 + 2206, 2560)
    assert text_box(Text("E\u0301\u200d"), None) == text_box(Text("E"), None)
    assert text_box(Text(""), None) == (0, 0, 0, 0)


def test_the_box_follows_writes_vars_and_changes(make):
    world = make("""
        font: blocks.ttf
        vars: {n: 1}
        entities: [{name: label, text: "{n}", hitbox: true}]
        rules: [{when: {press: x}, do: {change: {label: {text: {text: bb, align: right}}}}}]
    """)
    world.step()
    assert box(world) == (0, 0, 5, 25)
    before, digest = world.snapshot(), world.digest()
    world.vars["n"] = 111
    world.step()
    assert box(world) == (0, 0, 15, 25)
    world.tap("x")
    world.step()
    assert box(world) == (-40, 0, 0, 25)
    world.freeze()
    world["label"][Text].text = "a"
    world.step()
    assert box(world) == (-10, 0, 0, 25)
    world.restore(before)
    assert world.digest() == digest
    world.step()
    assert box(world) == (0, 0, 5, 25)


def test_a_body_stands_on_a_word_until_it_shrinks(make):
    world = make("""
        font: blocks.ttf
        entities:
          - {name: word, position: [100, 100], text: {text: bbbb, align: center}, solid: true}
          - {name: hero, position: [62, 80], hitbox: [8, 8], body: slide, gravity: true}
    """)
    world.step(30)
    assert world["hero"].position.y == 92
    world["word"][Text].text = "b"
    world.step(30)
    assert world["hero"].position.y > 125


def test_centred_text_is_clicked_where_it_is_drawn(make):
    world = make(f"entities: [{LABEL.format('ab, align: center', 'hitbox: true')}]")
    for x, clicked in ((86, 1), (116, 0)):
        world.click(x, 60)
        world.step()
        assert len(world.clicked("label")) == clicked


def test_the_box_comes_and_goes_with_the_other_components(make):
    world = make(f"entities: [{LABEL.format('ab, align: right', 'tag: x')}]")
    label = world["label"]
    for component, expected in (
        (Hitbox(), (70, 50, 100, 75)),
        (Hitbox((8, 8)), (100, 50, 108, 58)),
        (Hitbox(), (70, 50, 100, 75)),
        (Shape(), (100, 50, 132, 82)),
    ):
        label.add(component)
        world.step()
        assert box(world) == expected
    label.remove(Shape)
    world.step()
    label.remove(Text)
    world.step()
    assert world.center(label) == (100, 50)


def test_an_edited_font_is_measured_again(make, write_font):
    level = f"entities: [{LABEL.format('a', 'hitbox: true')}]"
    assert box(make(level))[2] == 110
    write_font("blocks.ttf", {"a": 2000})
    assert box(make(level))[2] == 140


def test_a_font_that_is_cut_short_anywhere_is_a_fault(level_file, tmp_path):
    level, whole = level_file("font: cut.ttf"), (tmp_path / "blocks.ttf").read_bytes()
    for length in range(0, len(whole) - 60, 13):
        (tmp_path / "cut.ttf").write_bytes(whole[:length])
        with pytest.raises(tumble.LevelError, match="is damaged, or is not a font"):
            tumble.load(level)
