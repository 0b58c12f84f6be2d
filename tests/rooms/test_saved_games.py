"""A saved game goes on where it was, in a window and in a test, and after the author's edits."""

import json

import pytest
from PIL import Image

import tumble
from tumble.testing import Recorder, check_replay, relaunch
from tumble.window.play import game
from tumble.window.save_file import save_path
from tumble.window.saves import load_saved
from tumble.world.save import Save

MENU = "menu: {continue: true}\nrules: [{when: start, do: save_game}]"
A, B, C = (f"{{use: chest, position: [{x}, 80]}}" for x in (0, 30, 60))


def loaded(level, world):
    again = tumble.load(level, save=Save.parse(world.save().dump()))
    again.load_game()
    return again


def state(world):
    player = world["player"]
    return world.level.path.stem, player.position.x, player[tumble.Health].points, world.vars["gold"]


@pytest.fixture
def saved(rooms, through):
    """Saved in the cave, with the second chest of each room gone."""
    world = tumble.load(rooms(f"{A}, {B}", f"{A}, {B}"))
    world.hurt("player")
    world.vars["gold"] = 9
    world.tagged("chest")[1].destroy()
    through(world).tagged("chest")[1].destroy()
    world.save_game()
    return world


def places(world):
    return sorted(chest.position.x for chest in world.tagged("chest"))


def test_loading_undoes_all_since_the_save_and_a_new_game_undoes_that_too(saved, through):
    saved.vars["gold"] = 50
    through(saved).destroy("chest")
    saved.load_game()
    assert state(saved) == ("cave", 20, 4, 9) and places(through(saved)) == [0]
    saved.new_game()
    assert state(saved) == ("town", 50, 5, 0) and places(through(saved)) == [0, 30]
    assert state(loaded(saved.first_level.path, saved)) == ("cave", 20, 4, 9)


def test_with_no_saved_game_loading_starts_a_new_one_and_a_start_rule_may_load(rooms, through):
    world = tumble.load(rooms(more="rules: [{when: start, do: load_game}]"))
    world.step(5)
    assert world.age == 4
    world.vars["gold"] = 2
    world.save_game()
    (world := relaunch(world)).step(5)
    assert (world.vars["gold"], world.age) == (2, 4)


@pytest.mark.parametrize(
    ("deeds", "room"), [("[save_game, {goto: cave.yaml}]", "town"), ("[{goto: cave.yaml}, save_game]", "cave")]
)
def test_a_save_before_a_goto_is_of_this_room_and_one_after_it_of_the_next(rooms, deeds, room):
    world = tumble.load(rooms(more=f"rules: [{{when: {{press: x}}, do: {deeds}}}]"))
    world.tap("x")
    world.step(2)
    assert world.saved_game.level == f"{room}.yaml"


def test_entities_may_be_added_reordered_restyled_and_removed(saved, rooms, write, through, tmp_path):
    write("shared.yaml", (tmp_path / "shared.yaml").read_text().replace("fill: orange}", "fill: red}, tag: box"))
    world = loaded(rooms(B, f"{C}, {B}, {A}", "vars: {new: 1}"), saved)
    assert state(world) == ("cave", 20, 4, 9) and (places(world), world.vars["new"]) == ([0, 60], 1)
    assert places(through(world)) == []


def test_without_its_arrival_point_the_player_starts_where_the_room_says(saved, rooms):
    world = loaded(rooms(f"{A}, {B}", f"{A}, {B}", cave_door="mouth"), saved)
    assert state(world) == ("cave", 50, 4, 9) and places(world) == [0]


def test_without_its_room_a_game_goes_on_in_the_first(saved, tmp_path):
    (tmp_path / "cave.yaml").rename(tmp_path / "pit.yaml")
    (town := tmp_path / "town.yaml").write_text(town.read_text().replace("cave.yaml", "pit.yaml"))
    world = loaded(town, saved)
    assert state(world) == ("town", 50, 4, 9) and places(world) == [0]
    world.save_game()
    assert world.saved_game.rooms["cave.yaml"].own


def test_a_save_cannot_name_a_level_from_elsewhere_or_break_a_component(write):
    write("other.py", "raise SystemExit('it ran')")
    write("other.yaml", "systems: other.py")
    level = write("game/a.yaml", "entities: [{name: box, remember: true, shape: {fill: red}}]")
    changed = {"shape": {"fill": "nonsense", "radius": 4, "__class__": 1}, "nothing": {}, "position": {"x": [1]}}
    data = {"level": "../other.yaml", "rooms": {"a.yaml": {"own": {"box": {"changed": changed}}}}}
    world = tumble.load(level, save=Save.parse(json.dumps({"version": 2, "game": data})))
    world.load_game()
    assert (world["box"][tumble.Shape].fill, world["box"][tumble.Shape].radius) == ((255, 0, 0, 255), 4)


def labels(app):
    return [row.text for row in app.overlays[-1].rows]


def tap(app, *keys):
    for key in keys:
        app.press(key)
        app.release(key)
        app.update(1 / 60)


@pytest.mark.parametrize("load", [load_saved, tumble.load])
def test_continue_shows_only_with_a_game_to_continue_and_is_replayed(rooms, through, tmp_path, load):
    app = game(load(level := rooms(more=MENU)))
    assert labels(app) == ["Play", "Settings", "Quit"]
    tap(app, "enter")
    app.world.vars["gold"] = 3
    through(app.world).step()
    app.close()
    (app := game(load(level))).update(2.0)
    app.close()
    app = game(load(level))
    assert labels(app)[:2] == ["Continue", "New game"]
    with Recorder(app.world, tmp_path / "run.replay"):
        tap(app, "enter")
    assert state(app.world) == state(check_replay(tmp_path / "run.replay")) == ("cave", 20, 5, 3)
    tap(app := game(load(level)), "down", "enter")
    assert labels(app) == ["Back", "Start again"]
    tap(app, "down", "enter")
    assert not app.paused and state(app.world) == ("town", 50, 5, 0)


def test_two_copies_lose_neither_s_game(rooms, capsys):
    level = rooms()
    first, second, idle = (game(load_saved(level)) for _ in range(3))
    for app, gold in ((first, 1), (second, 2), (second, 3)):
        app.world.vars["gold"] = gold
        app.world.save_game()
        app.update(1.0)
    for volume in (0.5, 0.2):
        idle.volume = volume
        idle.update(1.0)
    files = save_path(first.world.level).parent.glob("*.json")
    golds = {"copy" in file.name: Save.parse(file.read_text()).game.vars["gold"] for file in files}
    assert golds == {False: 1, True: 3} and "another copy of this game has saved a game" in capsys.readouterr().err


def test_the_title_screen_shows_the_game_s_own_art(rooms, desktop, tmp_path):
    Image.new("RGB", (64, 48), (10, 200, 90)).save(tmp_path / "title.png")
    _, window = desktop.launch("-m", "tumble", "play", rooms(more="title: Art\nmenu: {image: title.png}"), title="Art")
    desktop.wait_for(lambda: desktop.picture(window).getpixel((320, 150))[:3] == (10, 200, 90))
    desktop.xdotool("key", "Return")
    desktop.wait_for(lambda: desktop.picture(window).getpixel((320, 150))[:3] != (10, 200, 90))


def test_a_game_saved_after_a_death_has_its_player_in_a_room_with_none_of_its_own(rooms, write, through):
    town = rooms()
    write("cave.yaml", "{include: shared.yaml, entities: [{name: west, position: [20, 0], hitbox: [10, 10]}]}")
    world = through(tumble.load(town))
    world.hurt("player", 5)
    world.step()
    world.save_game()
    world = relaunch(world)
    world.load_game()
    assert (world["player"].position, world["player"][tumble.Health].points) == ((20, 0), 5)


def test_a_start_rule_saves_on_arrival_and_only_a_launch_waits(rooms, through):
    world = tumble.load(rooms(more=MENU))
    assert world.saved_game is None
    assert loaded(world.level.path, through(world)).level.path.name == "cave.yaml"


def test_a_rule_that_saves_at_a_door_saves_the_far_side(rooms, through):
    world = through(tumble.load(rooms(more="rules: [{when: {touch: [player, door]}, do: save_game}]")))
    world.step()
    (again := relaunch(world)).load_game()
    assert state(again)[:2] == ("cave", 20)


def test_an_if_among_the_deeds_is_told_where_it_goes(rooms):
    with pytest.raises(tumble.LevelError, match="`if` goes beside `when`"):
        tumble.load(rooms(more="rules: [{when: start, do: [{if: {gold: 1}, do: save_game}]}]"))
