"""One level's file plays any number of maps."""

import pytest
from click.testing import CliRunner

import tumble
from tumble.cli.check import command as check
from tumble.export.game import gather
from tumble.testing import relaunch, solve
from tumble.window.play import game
from tumble.window.reload import LiveReload

GAME = """
    include: shared.yaml
    map: {file: maps/town.tmj, solid: [Water]}
    rules: [{when: {touch: [player, idol]}, do: {add: {gold: 1}}}]
"""


@pytest.fixture
def level(write, tiled):
    tiled("maps/town.tmj", ("player", "", 50, {}), ("door", "east", 100, {"level": "cave.tmj", "at": "west"}))
    back = ("door", "west", 20, {"level": "town.tmj", "at": "east"})
    tiled("maps/cave.tmj", back, ("chest", "", 60, {}), ("", "idol", 90, {}), layers=["Water"])
    return write("game.yaml", GAME)


def test_a_bare_map_is_played_with_the_level_s_prefabs_and_rules(level, through):
    world = through(tumble.load(level))
    world.press("right")
    world.step(40)
    assert world.level.room.map.name == "cave.tmj" and world.vars["gold"] == 1
    world.release("right")
    world.destroy("chest")
    assert through(world).count("player") == 1
    assert through(world).count("chest") == 0
    world.save_game()
    (world := relaunch(world)).load_game()
    assert (world["player"].position, world.count("chest")) == (world["west"].position, 0)


@pytest.mark.parametrize(("right", "wrong"), [("idol", "idle"), ("Water", "Watr")])
def test_a_word_that_no_map_has_is_still_a_fault(level, write, right, wrong):
    with pytest.raises(tumble.LevelError, match=wrong):
        tumble.load(write("game.yaml", GAME.replace(right, wrong)))


def test_check_export_and_the_solver_follow_maps(level):
    assert "with cave.tmj: ok" in CliRunner().invoke(check, [str(level)]).output
    assert {"cave.tmj", "town.tmj"} <= {file.name for file in gather(level, "desktop").files}
    assert solve(level, "level=cave", ticks=20_000).count("idol") == 1


def test_a_map_that_is_not_the_first_reloads_with_what_has_happened(level, tiled, through):
    app = game(tumble.load(level), [LiveReload()])
    world = through(app.world)
    world.destroy("chest")
    world.hurt("player")
    world["player"].position = (150, 50)
    app.update(0.1)
    back = ("door", "west", 20, {"level": "town.tmj", "at": "east"})
    tiled("maps/cave.tmj", back, ("chest", "", 120, {}), ("chest", "", 60, {}), ("", "idol", 90, {}), layers=["Water"])
    for _ in range(4):
        app.update(0.1)
    assert [chest.position.x for chest in world.tagged("chest")] == [120]
    assert (world["player"].position, world["player"][tumble.Health].points) == ((150, 50), 4)


def test_the_levels_of_an_ldtk_world_are_rooms_and_may_be_reordered_or_renamed(write, ldtk, through):
    def town(to):
        return [("Player", 50, {}), ("Door", 100, {"name": "east", "level": to, "at": "west"}), ("Chest", 70, {})]

    cave = [("Door", 20, {"name": "west", "level": "Town", "at": "east"})]
    ldtk("world.ldtk", Town=town("Cave"), Cave=cave)
    level = write("game.yaml", "include: shared.yaml\nmap: {file: world.ldtk, level: Town}")
    world = tumble.load(level)
    world.destroy("chest")
    through(world).save_game()
    for levels, part in (({"Cave": cave, "Town": town("Cave")}, "Cave"), ({"Town": town("Pit"), "Pit": cave}, "Town")):
        ldtk("world.ldtk", **levels)
        (again := tumble.load(level, save=world.save())).load_game()
        assert (again.level.room.part, again.count("player"), again.count("chest")) == (part, 1, 0)
    ldtk("world.ldtk", Town=town("Cove"), Cave=cave)
    with pytest.raises(tumble.LevelError, match=r"in Town: unknown LDtk level 'Cove'.*Cave"):
        tumble.load(level)
