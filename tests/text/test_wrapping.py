import random

import pytest

from tumble import Text
from tumble.visuals.measure import text_size
from tumble.visuals.wrap import wrapped


@pytest.mark.parametrize(
    ("text", "letters", "lines"),
    [
        ("one two three", 7, ["one two", "three"]),
        ("one   two", 4, ["one", "two"]),
        ("one\n\n  two", 9, ["one", "", "  two"]),
        ("a well-known fact", 8, ["a well-", "known", "fact"]),
        ("lose -10", 7, ["lose", "-10"]),
        ("a unbreakable", 5, ["a", "unbre", "akabl", "e"]),
        ("a 10\u00a0km", 5, ["a", "10\u00a0km"]),
        ("Oui, allez !", 10, ["Oui,", "allez !"]),
        ("q\u0301q\u0301", 0.1, ["q\u0301", "q\u0301"]),
    ],
)
def test_lines_break_between_words(text, letters, lines):
    assert wrapped(text, letters * text_size("a", 10, "monospace")[0], 10, "monospace").split("\n") == lines


def test_chinese_breaks_after_any_letter_but_keeps_its_full_stop():
    assert wrapped("今天很好。明天「再见」", 40, 10).split("\n") == ["今天很", "好。明天", "「再见」"]


def test_no_line_is_too_wide_and_no_letter_is_lost():
    rng = random.Random(1)
    for _ in range(300):
        text, width = "".join(rng.choices("aaiW  -.(好。\n", k=40)), rng.uniform(10, 90)
        lines = wrapped(text.lstrip(), width, 10).split("\n")
        assert all(text_size(line.lstrip(), 10)[0] <= width + 1e-6 for line in lines)
        assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_wrapped_text_is_clicked_in_its_lines(make):
    world = make("""
        font: blocks.ttf
        entities: [{name: note, position: [50, 0], text: {text: bb bb, size: 10, wrap: 30, align: right}}]
    """)
    assert world.under(31, 24) == [world["note"]] and world.under(29, 5) == []
    world["note"][Text].wrap = None
    assert world.under(31, 24) == [] and world.under(29, 5) == [world["note"]]
