"""What a player types stays text, however Python passes it on."""

import pytest

import tumble
from tumble import Text
from tumble.testing import relaunch

NAMES = ["{gold}", "{nothing}", "{gold:03d}", "{{gold}}", "{gold}}", "{", "Zoë 雪"]


def signed(name):
    world = tumble.World()
    world.vars.update(gold=7, player="")
    world.spawn(name="box", position=(0, 0), text_input={"var": "player", "focus": True})
    world.step()
    for letter in name:
        world.type(letter)
        world.step()
    assert world.vars["player"] == name
    return world


@pytest.mark.parametrize("name", NAMES)
def test_a_typed_name_is_spawned_and_changed_to_as_it_was_typed(name):
    world = signed(name)
    typed = world.vars["player"]
    alone, within, changed = world.spawn(text=typed), world.spawn(text=f"1. {typed}!"), world.spawn(text="")
    world.change(changed, text={"text": typed.upper()})
    world.vars["gold"] = 8
    world.step()
    assert [entity[Text].text for entity in (alone, within, changed)] == [name, f"1. {name}!", name.upper()]


@pytest.mark.parametrize("name", NAMES)
def test_a_typed_name_is_said_and_set_as_it_was_typed(name):
    world = signed(name)
    typed = world.vars["player"]
    world.do([{"set": {"player": typed + "?"}}, {"say": f"Hello, {typed}"}])
    assert (world.vars["player"], world.dialogue.text) == (name + "?", f"Hello, {name}")


def test_a_name_in_a_table_of_scores_stays_text():
    world = signed("{gold}")
    world.vars.update(best=[{"name": world.vars["player"], "score": 3}], player="")
    (row,) = world.vars["best"]
    assert world.spawn(text=f"{row['name']} {row['score']}")[Text].text == "{gold} 3"


def test_the_authors_own_bindings_work_whatever_the_player_is_called():
    world = signed("{gold}")
    world.vars["lives1"] = 2
    number = 1
    labels = world.spawn(text="Gold: {gold}"), world.spawn(text=f"{world.vars['player']} has {{lives{number}}}")
    world.vars.update(gold=8, lives1=1)
    assert [label[Text].text for label in labels] == ["Gold: 8", "{gold} has 1"]


def test_a_name_that_a_system_collects_itself_stays_text():
    world, letters = tumble.World(vars={"gold": 7}), []

    def collect(world):
        letters[:] = letters[:-1] if world.pressed("backspace") else [*letters, *world.typed]

    world.add_system(collect)
    for act, what in ((world.type, "{gx"), (world.tap, "backspace"), (world.type, "old}")):
        act(what)
        world.step()
    assert world.spawn(text="".join(letters))[Text].text == "{gold}"


def test_a_name_stays_text_after_its_var_is_emptied_and_in_a_world_restored_from_that():
    world = signed("{gold}")
    name, world.vars["player"] = world.vars["player"], ""
    other = tumble.World()
    other.restore(world.snapshot())
    assert [each.spawn(text=f"1. {name}")[Text].text for each in (world, other)] == ["1. {gold}"] * 2


def test_a_name_in_a_saved_table_stays_text_at_the_next_launch():
    keys = {"vars": {"gold": 7, "best": []}, "save": ["best"]}
    world = tumble.World(**keys)
    world.vars["best"] = [{"name": "{gold}"}]
    world = relaunch(world)
    assert world.spawn(text=f"1. {world.vars['best'][0]['name']}")[Text].text == "1. {gold}"


@pytest.mark.parametrize("name", ["{gold}", "{nothing}"])
def test_a_name_that_is_added_to_a_list_in_place_stays_text(name):
    world = tumble.World(vars={"gold": 7, "best": []})
    world.spawn(text="Gold: {gold}")
    world.vars["best"].append({"name": name})
    assert world.spawn(text=f"1. {world.vars['best'][0]['name']}")[Text].text == f"1. {name}"
