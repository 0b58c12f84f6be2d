"""`World(**keys)` is a level."""

from pathlib import Path

import pytest
import yaml

import tumble
from tumble import Entity, Shape, World, component, deed, system
from tumble.testing import relaunch

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@component
class Charge:
    volts: int = 0


@deed
def zap(world: World, who: list[Entity]) -> None:
    for entity in who:
        entity[Charge].volts += 1


@system
def never(world):
    raise AssertionError("a world that is made in a function does not take its file's systems")


@pytest.mark.parametrize("name", ["tutorial/4-lift/level.yaml", "interface/shop.yaml", "sequences/village.yaml"])
def test_a_level_s_keys_give_the_same_game_in_python(name):
    worlds = tumble.load(EXAMPLES / name, 3), World(3, **yaml.safe_load((EXAMPLES / name).read_text("utf-8")))
    for world in worlds:
        world.press("right")
        world.step(60)
    assert worlds[0].digest() == worlds[1].digest()


def test_faults_come_together_each_at_its_own_word(write):
    game = write("""
        import tumble
        PREFABS = {
            "é": {"shape": {"fil": "red"}},
        }
        keys = dict(size=(0, 10))
        world = tumble.World(
            prefabs=PREFABS,
            map={"legend": {"c": "é"}, "rows": '''
                cc
                cx
            '''},
            **keys,
        )
    """)
    with pytest.raises(tumble.LevelError) as caught:
        tumble.load(game)
    found = [(fault.place.line, fault.source[fault.place.column - 1 :][:5]) for fault in caught.value.faults]
    assert found == [(3, '"fil"'), (5, "0, 10"), (10, "x")]


def test_a_misspelt_word_in_a_rule_is_a_fault_and_a_new_one_is_not():
    with pytest.raises(tumble.LevelError, match="Did you mean 'coin'"):
        World(prefabs={"coin": {}}, rules=[{"when": {"click": "cion"}, "do": "shake"}])
    World(prefabs={"coin": {}}, rules=[{"when": {"click": "dragon"}, "do": "shake"}])


def test_a_cure_is_worded_for_python():
    with pytest.raises(tumble.LevelError) as caught:
        World(gravity=9, rules={"when": "start"}, prefabs={"top": {"whirl": 3}})
    for cure in ("`world.spawn(gravity=...)`", "square brackets", "above `World(...)`"):
        assert cure in str(caught.value)


def test_what_a_level_cannot_hold_is_refused():
    loop = {}
    loop["shape"] = loop
    for keys in ({"prefabs": {"a": loop}}, {"title": object()}, {"systems": [never]}, {"size": (float("nan"), 1)}):
        with pytest.raises(tumble.LevelError):
            World(**keys)


def test_a_var_keeps_its_type_and_a_component_may_be_an_object():
    seen = {(1, 2)}
    world = World(vars={"seen": seen, "at": (1, 2)}, prefabs={"dot": {"shape": Shape(radius=4)}})
    world.vars["seen"].add((3, 4))
    assert (seen, world.vars["at"], world.spawn("dot")[Shape].radius) == ({(1, 2)}, (1, 2), 4)


def test_start_rules_see_what_the_program_spawned_and_run_once_a_start():
    rules = [{"when": "start", "do": [{"zap": "cell"}, {"spawn": "spark"}, {"add": {"starts": 1}}]}]
    world = World(vars={"starts": 0}, prefabs={"cell": {"charge": 5}, "spark": {}}, rules=rules)
    cell = world.spawn("cell")
    for _ in range(3):
        world.step()
        assert (cell[Charge].volts, world.count("spark"), world.vars["starts"]) == (6, 1, 1)
        cell.destroy()
        world.restart()


def test_a_restart_keeps_saved_vars_and_their_text():
    world = World(vars={"best": 0, "score": 0}, save="best")
    label = world.spawn(text="{score}/{best}")
    world.vars["score"] = 2
    world.step()
    world.vars.update(best=7, score=9)
    world.restart()
    assert label[tumble.Text].text == "2/7"


def test_each_launch_adds_the_start_bonus_to_the_save():
    world = World(vars={"coins": 0}, save="coins", rules=[{"when": "start", "do": {"add": {"coins": 10}}}])
    world.spawn(name="purse", text="{coins}")
    world.vars["coins"] += 1
    world.step()
    for coins in (22, 33):
        world = relaunch(world)
        assert (world.vars["coins"], world["purse"][tumble.Text].text) == (coins, str(coins))


def test_a_start_system_or_a_deed_cannot_step():
    world = World()
    world.add_system(lambda world: world.step(), after="start")
    with pytest.raises(tumble.GameError, match=r"cannot call world\.step"):
        world.step()

    @deed
    def hurry(world: World) -> None:
        world.step()

    for run in (lambda world: world.do("hurry"), World.step):
        with pytest.raises(tumble.GameError, match=r"cannot call world\.step"):
            run(World(rules=[{"when": "start", "do": "hurry"}]))
