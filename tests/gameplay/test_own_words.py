"""A game's own deeds and events."""

import json
import shutil
import textwrap
from pathlib import Path

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

import tumble
from tumble import GameError, Health, LevelError, Shape
from tumble.cli import main
from tumble.levels import describe
from tumble.testing import check_replay
from tumble.testing.recorder import Recorder
from tumble.window.play import game as app_for
from tumble.window.reload import LiveReload

EXAMPLE = Path(__file__).parents[2] / "docs/examples/extending"
LEVEL = """
systems: game.py
vars: {n: 0, seen: ""}
prefabs: {foe: {health: 2, hitbox: [5, 5]}}
entities: [{name: player, health: 3, hitbox: [5, 5]}, {use: foe}, {use: foe, position: [50, 0]}]
rules:
"""
HEAL = """
opened = event("opened")

@deed
def heal(world: World, who: list[Entity], by: int = 1) -> None:
    for entity in who:
        entity[Health].points += by
        world.emit(opened, entity)
"""
COUNT = "do: {add: {n: 1}}"


@pytest.fixture
def game(tmp_path, play):
    def load(code, *rules):
        (tmp_path / "game.py").write_text(f"from typing import *\nfrom tumble import *\n{textwrap.dedent(code)}")
        return play(LEVEL + "".join(f"  - {{{rule}}}\n" for rule in rules))

    return load


@pytest.fixture
def chests(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "chests") / "chests.yaml"


def click(world, x=110):
    world.click(x, 110)
    world.step()
    return world.vars["gold"]


def points(world, who):
    return [entity[Health].points for entity in world.tagged(who)]


def test_the_manual_s_chest_opens_once_at_the_second_click_and_the_other_stays_shut(chests):
    world = tumble.load(chests)
    assert [click(world) for _ in range(3)] == [0, 10, 10]
    assert [chest[Shape].fill for chest in world.tagged("chest")] == [(255, 215, 0, 255), (165, 42, 42, 255)]


@pytest.mark.parametrize(("when", "after"), [("{touch: [player, foe]}", [4, 2]), ("start", [4, 4])])
def test_a_deed_gets_the_event_s_own_entity_or_else_every_match(game, when, after):
    world = game(HEAL, f"when: {when}, do: {{heal: {{who: foe, by: 2}}}}")
    world.step()
    assert points(world, "foe") == after


@pytest.mark.parametrize(("what", "heard"), [("'foe'", (2, 0, 2)), ("world['player']", (0, 1, 1)), ("None", (0, 0, 1))])
def test_an_event_sets_off_the_rules_on_its_entity_and_those_on_anything(game, what, heard):
    code = f"opened = event('opened')\n@system\ndef send(world):\n    world.emit(opened, {what})"
    for when, times in zip(("{opened: foe}", "{opened: player}", "opened"), heard, strict=True):
        world = game(code, f"when: {when}, {COUNT}")
        world.step()
        assert world.vars["n"] == times


@pytest.mark.parametrize(
    ("parameter", "do", "given"),
    [
        ("x: Duration", "{note: 3 ticks}", "0.05"),
        ("x: Color = 'red'", "note", "(255, 0, 0, 255)"),
        ("x: Vec", "{note: [1, 2]}", repr(tumble.Vec(1.0, 2.0))),
        ("x: bool = False", "{note: true}", "True"),
        ("x: bool = True", "{note: false}", "False"),
        ("x: str = ''", "{note: true}", "'true'"),
        ("x: str", "{note: 'n is {n}'}", "'n is 0'"),
        ("x: int", "{note: {one_of: [7]}}", "7"),
        ("x=1.5", "{note: 2}", "2.0"),
        ("x: Entity = 'player'", "note", "<entity 1 'player'>"),
        ("x: Entity | None = None", "note", "None"),
        ("x: Sequence[Entity]", "{note: foe}", "[<entity 2 foe>, <entity 3 foe>]"),
    ],
)
def test_a_parameter_is_written_as_a_component_s_field_is(game, parameter, do, given):
    world = game(f"@deed\ndef note(world, {parameter}):\n    world.vars['seen'] = repr(x)", f"when: start, do: {do}")
    assert world.vars["seen"] == given


def test_a_deed_that_edits_its_list_gets_a_new_one_next_time(game):
    code = "@deed\ndef grow(world, items: list[int]):\n    items.append(0)\n    world.vars['n'] = len(items)"
    world = game(code, "when: {every: 1 tick}, do: {grow: [1]}")
    world.step(5)
    assert world.vars["n"] == 2


def test_a_deed_of_one_entity_is_not_called_for_one_that_it_has_destroyed(game):
    code = "@deed\ndef boom(world, who: Entity):\n    world.vars['n'] += 1\n    world.destroy('foe')"
    assert game(code, "when: start, do: {boom: foe}").vars["n"] == 1


def test_a_game_s_own_word_replaces_a_built_in_one_in_that_game_alone(game, play):
    world = game("@deed\ndef shake(world, n: int):\n    world.vars['n'] = n", "when: start, do: {shake: 4}")
    assert (world.vars["n"], world.shaking) == (4, None)
    assert play("rules: [{when: start, do: shake}]").shaking


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("when: start, do: {hael: foe}", "Did you mean 'heal'?"),
        ("when: start, do: {heal: fo}", "Did you mean 'foe'?"),
        ("when: start, do: {heal: {who: foe, bye: 2}}", "Did you mean 'by'?"),
        ("when: start, do: {heal: {who: foe, by: lots}}", "not a whole number"),
        ("when: start, do: {heal: {who: foe, by: '{m}'}}", "unknown var 'm'"),
        ("when: start, do: {heal: {by: 2}}", "heal needs `who`"),
        ("when: start, do: {opened: foe}", "`opened` is an event"),
        ("when: start, do: plain", "Write `@deed` above it"),
        (f"when: {{opend: foe}}, {COUNT}", "Did you mean 'opened'?"),
        (f"when: opend, {COUNT}", "Did you mean 'opened'?"),
        (f"when: {{opened: fo}}, {COUNT}", "Did you mean 'foe'?"),
        (f"when: {{heal: foe}}, {COUNT}", "`heal` is a deed"),
    ],
)
def test_a_mistake_in_a_rule_is_found_at_load(game, rule, said):
    with pytest.raises(LevelError) as caught:
        game(HEAL + "def plain(world): pass", rule)
    (fault,) = caught.value.faults
    assert said in fault.message and (fault.place.file.name, fault.place.line) == ("level.yaml", 7)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("@deed\ndef f(): pass", "passed the world first"),
        ("@deed\ndef f(who: list[Entity]): pass", "passed the world first"),
        ("@deed\ndef f(world, who): pass", "has no type"),
        ("@deed\ndef f(world, **more): pass", "by name"),
        ("@deed\ndef f(world, pair: tuple[Entity, Entity]): pass", "one name or tag"),
        ("@deed\ndef f(world, tint: Color = 'rde'): pass", "the default of `tint`"),
        ("@deed\ndef f(world): yield", "`yield`"),
        ("@deed('f')\ndef f(world): pass", "alone above a `def`"),
        ("@event\ndef f(world): pass", "declared with its name"),
        ("f = event('two words')", "one lower-case word"),
    ],
)
def test_a_mistake_in_a_declaration_is_found_at_load(game, code, said):
    with pytest.raises(LevelError) as caught:
        game(code)
    (fault,) = caught.value.faults
    assert said in fault.message and (fault.place.file.name, fault.place.line) == ("game.py", 3)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("world.emit('opend')", "Did you mean 'opened'?"),
        ("world.emit(world['player'])", "emit takes an event"),
        ("world.emit('touch')", "cannot be emitted"),
        ("opened(world['player'])", "Write `world.emit(opened, entity)`"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_an_error_in_a_deed_names_its_line_and_its_rule(game, line, said):
    world = game(f"opened = event('opened')\n@deed\ndef f(world):\n    {line}", "when: {every: 1 tick}, do: f")
    with pytest.raises(Exception) as caught:
        world.step()
    report = describe(caught.value)
    assert said in report and 'game.py", line 6' in report and "level.yaml:7" in report


@pytest.mark.parametrize("who", ["player", "foe"])
def test_a_circle_of_events_is_stopped_even_if_it_doubles(game, who):
    world = game(HEAL, "when: start, do: {heal: player}", f"when: opened, do: {{heal: {who}}}")
    with pytest.raises(GameError, match="keep setting each other off"):
        world.step()


def test_the_schema_describes_and_checks_them(chests):
    result = CliRunner().invoke(main, ["schema", str(chests)])
    assert result.exit_code == 0, result.output
    text = result.stdout
    assert all(doc in text for doc in ("Wears locks down.", "The chests.", "A chest's lock gives way."))
    fits = jsonschema.Draft7Validator(json.loads(text)).is_valid
    assert fits(yaml.safe_load(chests.read_text()))
    for old, new in [("force:", "froce:"), ("opened:", "opend:"), ('"{power}"', "[1]")]:
        assert not fits(yaml.safe_load(chests.read_text().replace(old, new)))


def test_two_games_describe_an_event_of_one_name_in_their_own_words(tmp_path):
    for doc in ("A door swings.", "A lid lifts."):
        (folder := tmp_path / doc.split()[1]).mkdir()
        (folder / "game.py").write_text(f"from tumble import event\nopened = event('opened', {doc!r})")
        (folder / "level.yaml").write_text("systems: game.py")
        assert doc in CliRunner().invoke(main, ["schema", str(folder / "level.yaml")]).stdout


def test_a_snapshot_holds_an_event_that_is_yet_to_be_handled(chests):
    world = tumble.load(chests)
    world.emit("opened", world.tagged("chest")[0])
    snapshot, ends = world.snapshot(), []
    for _ in range(2):
        world.step(2)
        ends.append((world.vars["gold"], world.digest()))
        world.restore(snapshot)
    assert ends[0] == ends[1] and ends[0][0] == 10


def test_a_replay_repeats_a_deed_s_random_values(chests):
    chests.write_text(chests.read_text().replace('"{power}"', "{between: [0, 2]}"))
    world = tumble.load(chests, seed=3)
    with Recorder(world, chests.with_name("run.replay")):
        golds = [click(world, x) for x in (110, 210) * 10]
    assert golds[-1] == 20 and check_replay(chests.with_name("run.replay")).digest() == world.digest()


def test_live_reload_takes_an_edited_deed_and_reports_a_renamed_event(chests):
    reload = LiveReload()
    app, code = app_for(tumble.load(chests), [reload]), chests.with_suffix(".py")

    def edit(old, new):
        code.write_text(code.read_text().replace(old, new))
        for _ in range(20):
            app.update(1 / 60)

    edit("-= by", "-= 10 * by")
    assert click(app.world) == 10
    edit('event("opened"', 'event("open_ed"')
    assert "Did you mean 'open_ed'?" in reload.notice.error
