"""Deeds whose prefab, amount or words are decided in play."""

from pathlib import Path

import pytest

import tumble
from tumble.testing.report import report

DOCS = Path(__file__).parents[2] / "docs"
TABLE = """
vars: {next: two, me: 12, hit: 3, won: false}
prefabs: {two: {hitbox: [2, 2]}, five: {hitbox: [5, 5]}}
entities:
  - {name: slot, position: [50, 60]}
  - {name: gun, spawner: {prefab: two, limit: 2, every: 1 ticks, on: false}}
rules:
  - {when: {press: x}, do: %s}
"""


def press(world):
    world.tap("x")
    world.step(10)
    return world


def test_each_thing_that_a_rule_spawns_draws_its_own_prefab(play):
    world = press(play(TABLE % "{spawn: {use: {one_of: [two, five]}, at: slot, count: 40, tag: card}}"))
    assert 5 < world.count("two") < 35 and world.count("two") + world.count("five") == 40
    assert {tuple(card.position) for card in world.tagged("card")} == {(50, 60)}
    world = press(play(TABLE % "{spawn: {one_of: [two, five]}}"))
    assert world.count("two") + world.count("five") == 1


@pytest.mark.parametrize("spawn", ['"{next}"', '{use: "{next}", position: [1, 1]}'])
def test_a_var_can_name_the_prefab(play, spawn):
    world = press(play(TABLE % f"[{{spawn: {spawn}}}, {{set: {{next: five}}}}]"))
    assert (world.count("two"), world.count("five")) == (1, 0)
    assert press(world).count("five") == 1
    world.vars["next"] = "fiv"
    with pytest.raises(tumble.TumbleError, match="Did you mean 'five'"):
        press(world)


def test_one_var_is_taken_from_another(play):
    assert press(play(TABLE % '{subtract: {me: "{hit}"}}')).vars["me"] == 9


def test_a_line_is_drawn_each_time_that_it_is_said(play):
    world, said = play(TABLE % '{say: {one_of: [5, "You have {me}"]}}'), set()
    for _ in range(12):
        said.add(press(world).dialogue.text)
        world.answer()
        world.step(3)
    assert said == {"5", "You have 12"}


@pytest.mark.parametrize(("fields", "total"), [("limit: 2", 4), ("limit: 1", 3), ("limit: 5", 5), ("first: 0", 2)])
def test_a_spent_spawner_fires_again_when_it_is_given_a_limit(play, fields, total):
    world = play(TABLE.replace("on: false", "on: true") % f"{{change: {{gun: {{spawner: {{{fields}}}}}}}}}")
    world.step(10)
    assert press(world).count("two") == total


@pytest.mark.parametrize(
    ("deed", "cure"),
    [
        ("{spawn: {one_of: [two, fvie]}}", "Did you mean 'five'"),
        ("{spawn: {one_of: []}}", "or draws one"),
        ("{spawn: {use: {between: [1, 2]}}}", "or draws one"),
        ("{spawn: {one_of: [two], at: slot}}", "it goes under `use`"),
        ('{spawn: "{nxet}"}', "Did you mean 'next'"),
        ('{add: {me: "-{hit}"}}', 'write {subtract: {me: "{hit}"}}'),
        ("{subtract: {next: 1}}", "cannot subtract 1 from next"),
        ('{say: {one_of: [a, "{hti}"]}}', "unknown var 'hti'"),
        ("{change: {slot: {look: {visible: {next: two}}}}}", 'not a test. Write `visible: "{won}"`'),
        ("[{spawn: {tag: laser}}, {destroy: player}]", "slot, two. If it is new, give an entity that `name`"),
    ],
)
def test_a_mistake_is_told_its_cure(play, deed, cure):
    with pytest.raises(tumble.LevelError) as caught:
        play(TABLE % deed)
    assert cure in str(caught.value)


def test_a_report_has_a_player_with_no_name_and_rules_as_they_are_written(play):
    world = play("""
        vars: {n: 0}
        entities: [{name: sign, text: "{n}"}, {tag: player, position: [7, 8]}]
        rules: [{when: {var: {n: {above: 0}}}, do: []}]
    """)
    world.vars["n"] = 1
    world.step()
    text = report(world)
    assert "at (7, 8)" in text and "var {n: {above: 0}}" in text and "Bindings" not in text


def test_the_manual_s_cards_carry_values_and_come_from_a_shuffled_deck():
    world, dealt = tumble.load(DOCS / "examples/cards/cards.yaml"), []
    for pile in ["attack", "heal"] * 6:
        card = world.tagged("card")[0]
        dealt.append(int(card.text.text))
        world.drag(card, pile)
        world.step(6)
    assert sorted(dealt) == sorted([2, 3, 5] * 4) and dealt != [5, 3, 2] * 4
    assert (world.vars["foe"], world.vars["me"]) == (15 - sum(dealt[::2]), 12 + sum(dealt[1::2]))
    page, files = (DOCS / "interface.md").read_text("utf-8"), sorted((DOCS / "examples/cards").glob("cards.*"))
    assert all(file.read_text("utf-8").split("rules:")[-1] in page for file in files)
