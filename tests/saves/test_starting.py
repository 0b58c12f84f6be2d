"""A save is part of how a world starts, in a window and in a test alike."""

import random

import pytest

import tumble
from tumble.testing import Recorder, Replay, check_replay, relaunch

RESUME = """
    from tumble import system

    @system(after="start")
    def resume(world):
        world.vars["seen"] = world.vars["reached"]
"""
TOWN = """
    vars: {gold: 0}
    save: gold
    rules:
      - {when: {press: b}, do: {add: {gold: 7}}}
      - {when: {press: g}, do: {goto: cave.yaml}}
      - {when: {press: k}, do: {goto: {level: cave.yaml, keep: gold}}}
      - {when: {press: h}, do: {goto: hall.yaml}}
"""
CAVE = """
    vars: {gold: 0, rich: false}
    rules:
      - {when: start, if: {gold: {above: 0}}, do: {set: {rich: true}}}
      - {when: {press: b}, do: {add: {gold: 500}}}
      - {when: {press: g}, do: {goto: town.yaml}}
      - {when: {press: k}, do: {goto: {level: town.yaml, keep: gold}}}
      - {when: {press: r}, do: restart}
"""
HALL = "rules: [{when: {press: g}, do: {goto: town.yaml}}]"


@pytest.fixture
def levels(write):
    return {name: write(text, f"{name}.yaml") for name, text in (("town", TOWN), ("cave", CAVE), ("hall", HALL))}


def test_start_rules_see_the_save_and_add_to_it(launch, write):
    level = write("""
        vars: {coins: 0, owns_hat: false, hat_on: false}
        save: [coins, owns_hat]
        rules:
          - {when: start, do: {add: {coins: 10}}}
          - {when: start, if: {owns_hat: true}, do: {set: {hat_on: true}}}
          - {when: {press: b}, do: {set: {owns_hat: true}}}
    """)
    game = launch(level)
    assert game.tap("b") == {"coins": 10, "owns_hat": True, "hat_on": False}
    assert game.relaunch() == {"coins": 20, "owns_hat": True, "hat_on": True}


def test_start_systems_see_the_save(launch, write):
    write(RESUME, "resume.py")
    rules = "rules: [{when: {press: b}, do: {add: {reached: 1}}}]"
    game = launch(write(f"systems: resume.py\nvars: {{reached: 1}}\nsave: reached\n{rules}"))
    game.tap("b", "b")
    assert game.relaunch()["seen"] == 3


def test_entities_are_made_from_the_save(launch, write):
    level = write("""
        vars: {x: 1}
        save: x
        settings: {hero: {default: Ann, choices: [Ann, Bo]}}
        entities: [{name: sign, position: ["{x}", 0], text: "{hero} at {x}"}]
    """)
    game = launch(level)
    game.world.vars["x"], game.world.settings["hero"] = 40, "Bo"
    game.relaunch()
    assert (game.world["sign"].position.x, game.world["sign"][tumble.Text].text) == (40, "Bo at 40")


def test_a_reward_is_paid_once_however_often_the_game_is_launched(launch, write):
    level = write("""
        vars: {boss_dead: false, gold: 0}
        save: [boss_dead, gold]
        rules:
          - {when: {press: b}, do: {set: {boss_dead: true}}}
          - {when: {var: {boss_dead: true}}, do: {add: {gold: 100}}}
    """)
    game = launch(level)
    game.tap("b")
    for _ in range(2):
        game.relaunch()
        assert game.tap("x", "b")["gold"] == 100


@pytest.mark.parametrize("start", ['"--"', "null"])
def test_a_number_takes_the_place_of_a_placeholder(launch, write, start):
    game = launch(
        write(f"vars: {{best: {start}}}\nsave: best\nrules: [{{when: {{press: b}}, do: {{set: {{best: 41.5}}}}}}]")
    )
    game.tap("b")
    assert [game.relaunch()["best"] for _ in range(2)] == [41.5, 41.5]


@pytest.mark.parametrize("route", ["gbg", "gbk", "kbg", "kbk", "gbrg", "gbghg"])
def test_a_saved_var_is_saved_in_levels_that_do_not_list_it(launch, levels, route):
    game = launch(levels["town"])
    assert game.tap("b", *route)["gold"] == 507
    assert game.relaunch()["gold"] == 507


def test_quitting_in_a_level_that_does_not_list_a_var_loses_nothing(launch, levels):
    game = launch(levels["town"])
    for route, gold in (("bgb", 507), ("bh", 514)):
        game.tap(*route)
        assert game.relaunch()["gold"] == gold


def test_a_first_level_that_does_not_list_a_var_starts_from_its_saved_value(launch, levels):
    game = launch(levels["cave"])
    assert game.tap("b", "k")["gold"] == 500
    assert game.relaunch() == {"gold": 500, "rich": True}


@pytest.mark.parametrize("quit_in", ["", "g"])
def test_a_var_that_the_author_takes_off_the_list_starts_afresh(window, write, quit_in):
    write("vars: {gold: 0}\nsave: gold", "shared.yaml")
    write("include: shared.yaml", "cave.yaml")
    game = window(write("include: shared.yaml\nrules: [{when: {press: g}, do: {goto: cave.yaml}}]"))
    game.world.vars["gold"] = 9
    game.tap(*quit_in)
    write("vars: {gold: 0}", "shared.yaml")
    assert game.relaunch()["gold"] == 0
    write("vars: {gold: 0}\nsave: gold", "shared.yaml")
    assert game.relaunch()["gold"] == 9


def test_a_relaunch_has_the_systems_that_were_added_and_leaves_the_old_world_alone(write, data_folder):
    world = tumble.load(write("vars: {ticks: 0, launches: 0, other: 0}\nsave: [ticks, launches]"))
    world.add_system(lambda world: world.vars.update(ticks=world.vars["ticks"] + 1, other=1))
    world.add_system(lambda world: world.vars.update(launches=world.vars["launches"] + 1), after="start")
    world.step(3)
    again = relaunch(world)
    assert (again.tick, again.vars["other"]) == (0, 0)
    again.step(2)
    assert again.vars == {"ticks": 5, "launches": 2, "other": 1}
    assert world.vars == {"ticks": 3, "launches": 1, "other": 1}
    assert not data_folder.exists()


@pytest.mark.parametrize(("first", "route"), [("town", "b"), ("cave", "bk"), ("hall", "gb")])
def test_a_replay_holds_the_save_that_it_began_from(launch, levels, tmp_path, monkeypatch, first, route):
    game = launch(levels[first])
    gold = game.tap(*route)["gold"]
    game.relaunch()
    with Recorder(game.world, tmp_path / "run.replay"):
        game.tap("x" if first == "town" else "g", "b")
    assert Replay.read(tmp_path / "run.replay").save.vars["gold"].value == gold
    monkeypatch.setenv("TUMBLE_DATA", str(tmp_path / "another machine"))
    assert check_replay(tmp_path / "run.replay").vars["gold"] == gold + 7


THINGS = """
prefabs: {chest: {health: 2, remember: true}}
entities:
  - {use: chest}
  - {name: player, hitbox: [9, 9], health: 50}
  - {name: mat, position: [0, 30]}
  - {position: [20, 0], hitbox: [9, 9], portal: {level: %d.yaml, at: mat, fade: 2 ticks}}
"""


def random_game(write, choose):
    """Three levels, each with some of the vars, of which it saves some."""
    for number in range(3):
        names = choose.sample("abc", choose.randint(0, 3))
        saved, kept = ([name for name in names if choose.random() < 0.5] for _ in range(2))
        rules = [
            "{when: {press: r}, do: restart}",
            "{when: {press: s}, do: save_game}",
            "{when: {press: l}, do: {load_game: {fade: 1 tick}}}",
            "{when: {press: n}, do: new_game}",
            "{when: {press: d}, do: [{hurt: chest}, {hurt: player}]}",
            "{when: {press: m}, do: {spawn: {use: chest, position: {between: [[50, 0], [99, 9]]}}}}",
            "{when: {press: o}, do: {change: {player: {position: [20, 0]}}}}",
            f"{{when: {{press: t}}, do: {{restart: {{keep: {kept}}}}}}}",
            f"{{when: {{press: g}}, do: {{goto: {(number + 1) % 3}.yaml}}}}",
            f"{{when: {{press: k}}, do: {{goto: {{level: {(number + 2) % 3}.yaml, keep: {kept}, fade: 2 ticks}}}}}}",
            *(f"{{when: {{press: {name}}}, do: {{add: {{{name}: {choose.randint(1, 9)}}}}}}}" for name in names),
            *(f"{{when: start, do: {{add: {{{name}: 100}}}}}}" for name in names[:1]),
            *(f"{{when: {{var: {{{name}: {{above: 10}}}}}}, do: {{add: {{{name}: 1000}}}}}}" for name in names[1:]),
        ]
        things = THINGS % ((number + 1) % 3)
        start = {name: choose.randint(0, 2) for name in names}
        write(f"vars: {start}\nsave: {saved}\nrules: [{', '.join(rules)}]{things}", f"{number}.yaml")


@pytest.mark.parametrize("seed", range(12))
def test_any_play_gives_the_same_vars_with_and_without_a_window(
    headless, window, from_python, write, tmp_path, monkeypatch, seed
):
    choose = random.Random(seed)
    random_game(write, choose)
    moves = choose.choices([*"aabbccrtgksslnddmoo", "relaunch", "wait"], k=80)
    seen = []
    for launch in (headless, window, from_python):
        monkeypatch.setenv("TUMBLE_DATA", str(tmp_path / launch.__name__))
        game, history = launch(tmp_path / "0.yaml"), []
        for move in moves:
            # A wait is long enough for the window to write its file.
            now = game.relaunch() if move == "relaunch" else game.tap(*"x" * 61 if move == "wait" else move)
            history.append((move, game.world.level.path.name, dict(now), game.world.digest()))
            if game.world.saved_game:
                assert relaunch(game.world).saved_game == game.world.saved_game
        seen.append(history)
    assert seen[1] == seen[0] and seen[2] == seen[0]
