"""Doors lead to other rooms, and the player comes through whole."""

import re

import pytest
from click.testing import CliRunner

import tumble
from tumble.cli.check import command as check
from tumble.testing import Recorder, check_replay, solve

BAG = """
    from tumble import component

    @component
    class Bag:
        items: list[str] = []
        room: int = 3
"""


def room(world):
    return world.level.room.names[-1]


def test_a_portal_stands_the_player_on_the_arrival_point_with_vars_and_health(rooms):
    world = tumble.load(rooms())
    world.vars["gold"] = 7
    world.hurt("player", 2)
    world.press("right")
    while room(world) == "town":
        world.step()
    assert world["player"].position == world["west"].position
    assert (world.vars["gold"], world["player"][tumble.Health].points) == (7, 3)


def test_health_in_a_var_is_not_refilled_by_a_door_but_a_boss_s_is(rooms, write, through, tmp_path):
    write("shared.yaml", (tmp_path / "shared.yaml").read_text().replace("health: 5", "health: {points: 5, var: hp}"))
    world = tumble.load(rooms(cave="{name: boss, health: {points: 9, var: boss}}", more="vars: {hp: 0, boss: 0}"))
    world.hurt("player")
    through(world).hurt("boss")
    assert world.vars == {"gold": 0, "hp": 4, "boss": 8}
    assert through(through(world)).vars == {"gold": 0, "hp": 4, "boss": 9}


def test_the_game_s_own_components_go_through_and_a_room_s_tweaks_do_not(rooms, write, through, tmp_path):
    write("bag.py", BAG)
    write("shared.yaml", (tmp_path / "shared.yaml").read_text().replace("health: 5", "bag: true") + "systems: bag.py")
    world = tumble.load(rooms())
    world["player"][world.kinds["bag"].type].items.append("key")
    world.change("player", move={"speed": 1})
    player = through(through(world))["player"]
    assert (player[world.kinds["bag"].type].items, player[tumble.Move].speed) == (["key"], 120)


def test_the_door_that_the_player_arrives_on_waits_until_it_is_left(rooms, through):
    beside = "{use: door, position: [30, 0], portal: {level: town.yaml, at: east}}"
    world = through(tumble.load(rooms(cave=beside)))
    world.step(30)
    world.restart()
    world.press("right")
    world.step(30)
    assert room(world) == "cave" and world["player"].position.x > 45
    world.release("right")
    world.press("left")
    world.step(25)
    assert room(world) == "town"


def test_a_fast_player_cannot_skip_a_door_and_others_do_not_go_through(rooms):
    world = tumble.load(rooms(town="{hitbox: [10, 10], position: [100, 0], tag: rat}"))
    world.step(5)
    assert room(world) == "town"
    world.change("player", move=False, velocity=[9000, 0])
    world.step()
    assert room(world) == "cave"


def test_a_door_fades_by_default_and_play_stands_still(write):
    write("b.yaml", "title: b")
    door = "{hitbox: [9, 9], portal: b.yaml}"
    world = tumble.load(write("a.yaml", f"entities: [{{name: player, hitbox: [9, 9], velocity: [60, 0]}}, {door}]"))
    world.step(5)
    assert room(world) == "a" and world["player"].position.x == 1
    world.step(5)
    assert room(world) == "b"


def test_one_that_falls_stands_at_the_foot_of_a_tall_door(write):
    write("b.yaml", "entities: [{name: player, hitbox: [10, 10], gravity: 9}, {name: gate, hitbox: [20, 40]}]")
    world = tumble.load(write("a.yaml", "title: a"))
    world.goto("b.yaml", at="gate")
    assert world["player"].position == (5, 30)


def test_a_portal_with_no_level_leads_within_the_room(rooms):
    pad = "{{use: door, name: {}, position: {}, portal: {{at: {}}}}}"
    pads = pad.format("a", [50, 0], "b") + ", " + pad.format("b", [0, 90], "a")
    world = tumble.load(rooms(town=pads))
    player = world["player"]
    world.step(10)
    assert player.alive and player.position == (0, 90)


def test_goto_takes_vars_for_its_level_and_arrival_point(rooms):
    rules = 'vars: {to: cave.yaml, spot: west}\nrules: [{when: {press: g}, do: {goto: {level: "{to}", at: "{spot}"}}}]'
    world = tumble.load(rooms(more=rules))
    world.vars["gold"] = 3
    world.tap("g")
    world.step()
    assert (room(world), world["player"].position.x, world.vars["gold"]) == ("cave", 20, 3)


def test_a_var_cannot_lead_out_of_the_game(write):
    write("other.yaml", "title: other")
    world = tumble.load(write("game/a.yaml", 'vars: {to: ""}\nrules: [{when: {press: g}, do: {goto: "{to}"}}]'))
    world.vars["to"] = "../other.yaml"
    world.tap("g")
    with pytest.raises(tumble.LevelError, match="outside the game's folder"):
        world.step()


def test_a_restart_is_the_room_as_it_was_entered(rooms, through):
    world = tumble.load(rooms(cave="{use: chest, position: [0, 90]}"))
    world.hurt("player")
    through(world).destroy("chest")
    world.vars["gold"] = 10
    world.hurt("player", 9)
    world.restart()
    assert (world["player"].position.x, world["player"][tumble.Health].points) == (20, 4)
    assert (world.count("chest"), world.vars["gold"]) == (1, 0)


def test_going_through_doors_rewinds_and_replays(rooms, tmp_path):
    world = tumble.load(rooms(town="{use: chest}", more="rules: [{when: {press: x}, do: {destroy: chest}}]"))
    with Recorder(world, tmp_path / "run.replay"):
        world.tap("x")
        world.press("right")
        world.step(5)
        before = world.snapshot()
        world.step(60)
        end = world.digest()
        world.restore(before)
        assert room(world) == "town"
        world.step(60)
    assert room(world) == "cave" and world.digest() == end == check_replay(tmp_path / "run.replay").digest()


def test_the_solver_fetches_a_key_from_two_rooms_away(write):
    def level(name, *entities, rules=""):
        text = f"include: shared.yaml\nvars: {{won: 0}}\nentities: [{', '.join(entities)}]\nrules: [{rules}]"
        return write(f"{name}.yaml", text)

    def door(name, x, to, at):
        return f"{{use: door, name: {name}, position: [{x}, 0], portal: {{level: {to}.yaml, at: {at}}}}}"

    take = "{when: {touch: [player, chest]}, do: [{destroy: chest}, {add: {gold: 1}}]}"
    win = "{when: {touch: [player, gate]}, if: {gold: 1}, do: {set: {won: 1}}}"
    level("cave", door("w", 100, "hall", "e"), "{use: chest, position: [300, 0]}", rules=take)
    level("hall", door("w", 100, "town", "e"), door("e", 300, "cave", "w"))
    gate, player = "{name: gate, hitbox: [9, 9]}", "{use: player, position: [150, 0]}"
    world = solve(level("town", gate, player, door("e", 300, "hall", "w"), rules=win), "won=1", ticks=150_000)
    assert room(world) == "town"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("{level: cove.yaml}", "town.yaml:2:.*Did you mean 'cave.yaml'"),
        ("{level: cave}", "town.yaml:2:.*no file"),
        ("{level: cave.yaml, at: wesst}", "town.yaml:2:.*in cave.yaml: unknown arrival point.*'west'"),
        ('{level: "{where}"}', "may be 'lost.yaml'"),
        ('{level: "room{gold}.yaml"}', "room2.yaml:1:.*unknown level key"),
        ("{level: cave.yaml, who: playr}", "Did you mean 'player'"),
        ("{at: eest}", "within its room.*'east'"),
    ],
)
def test_check_follows_every_door(rooms, write, keys, message):
    write("room2.yaml", "tilte: x")
    path = rooms(town=f"{{use: door, portal: {keys}}}", more="vars: {where: lost.yaml}")
    result = CliRunner().invoke(check, [str(path)])
    assert result.exit_code == 1 and re.search(message, result.output), result.output


def test_a_portal_that_can_take_no_one_is_a_fault(write):
    with pytest.raises(tumble.LevelError, match="nothing is called 'player'"):
        tumble.load(write("a.yaml", "entities: [{name: hero, hitbox: [9, 9]}, {hitbox: [9, 9], portal: a.yaml}]"))


def test_a_locked_door_opens_by_a_choice_and_stays_open(write, through):
    write(
        "cave.yaml", "include: shared.yaml\nentities: [{use: door, name: west, portal: {level: town.yaml, at: gate}}]"
    )
    town = """
        include: shared.yaml
        entities: [{use: player}, {name: gate, position: [99, 0], hitbox: [10, 10], solid: true, remember: true}]
        rules:
          - when: {press: x}
            do:
              ask:
                text: Open it?
                choices: {Do: {change: {gate: {portal: {level: cave.yaml, at: west}, solid: false}}}}
    """
    world = tumble.load(write("town.yaml", town))
    world.tap("x")
    world.step(60)
    world.answer("Do")
    world.step(2)
    assert [way.at for way in world.level.exits] == ["west"]
    assert room(through(through(through(world)))) == "cave"
