"""A room is as it was left, on coming back and in a saved game."""

import pytest
from PIL import Image

import tumble
from tumble.testing import relaunch

PARTS = """
    import enum
    from tumble import Entity, component

    class Mood(enum.Enum):
        CALM = "calm"
        CROSS = "cross"

    @component
    class Mind:
        mood: Mood = Mood.CALM
        seen: set[tuple[int, int]] = set()
        timer: float = 0
        friend: Entity | None = None
        extra: object = None
"""


@pytest.fixture(params=["door", "saved game"])
def come_back(request, through):
    def come_back(world):
        if request.param == "door":
            return through(through(world))
        world.save_game()
        (world := relaunch(world)).load_game()
        return world

    return come_back


def chests(world):
    return [(*chest.position, chest[tumble.Shape].fill[:3]) for chest in world.tagged("chest")]


def test_things_are_gone_moved_or_changed_and_no_rule_hears_of_it_again(rooms, come_back):
    rules = """rules:
      - {when: {destroyed: chest}, do: {add: {gold: 1}}}
      - {when: {none: rare}, do: {add: {gold: 10}}}"""
    three = "{use: chest, tag: rare}, {use: chest, position: [0, 70]}, {use: chest, position: [0, 90]}"
    world = tumble.load(rooms(town=f"{three}, {{name: rat, position: [5, 5]}}", cave="{tag: rare}", more=rules))
    first, second, third = world.tagged("chest")
    first.destroy()
    second.position = world["rat"].position = (7, 77)
    world.change(third, shape={"fill": "blue"}, hitbox=False, text="{{empty}}")
    world.step()
    for _ in range(2):
        (world := come_back(world)).step(2)
        assert chests(world) == [(7, 77, (255, 165, 0)), (0, 90, (0, 0, 255))]
        third = world.tagged("chest")[1]
        assert tumble.Hitbox not in third and third[tumble.Text].text == "{empty}"
        assert (world.vars["gold"], world["rat"].position) == (11, (5, 5))


def test_a_change_to_the_value_that_another_thing_starts_with_is_remembered(rooms, come_back):
    two = "{use: chest, position: [0, 70], shape: {fill: blue}}, {use: chest, position: [0, 90], shape: {fill: red}}"
    world = tumble.load(rooms(town=two))
    world.tagged("chest")[1].shape.fill = "blue"
    assert chests(come_back(world)) == [(0, 70, (0, 0, 255)), (0, 90, (0, 0, 255))]


def test_the_game_s_own_components_are_remembered(rooms, write, come_back):
    write("parts.py", PARTS)
    world = tumble.load(rooms(town="{name: cat, remember: true, mind: true}", more="systems: parts.py"))
    mind = world["cat"][world.kinds["mind"].type]
    mind.mood, mind.seen, mind.timer, mind.friend = type(mind.mood).CROSS, {(1, 2)}, 0.5, world["player"]
    world = come_back(world)
    mind = world["cat"][world.kinds["mind"].type]
    assert (mind.mood.value, mind.seen, mind.timer, mind.friend) == ("cross", {(1, 2)}, 0.5, world["player"])
    mind.extra = print
    with pytest.raises(tumble.GameError, match=r"cannot remember its mind\.extra"):
        come_back(world)


def test_what_is_spawned_stays_and_start_makes_its_own_only_once(rooms, come_back):
    rules = """rules:
      - {when: start, do: [{spawn: {use: chest, position: [0, 60]}}, {spawn: {use: chest, name: big}}]}
      - {when: {spawned: loot}, do: {add: {gold: 1}}}
      - {when: {press: x}, do: {spawn: {use: chest, tag: loot, position: [9, 80], text: "{gold}"}}}"""
    world = tumble.load(rooms(more=rules))
    world.tagged("chest")[0].destroy()
    world["big"].position = (3, 50)
    world.tap("x")
    world.step()
    for _ in range(2):
        (world := come_back(world)).step()
        assert [chest[:2] for chest in chests(world)] == [(3, 50), (9, 80)] and world["big"].position.x == 3
    world.vars["gold"] += 4
    assert world["loot"][tumble.Text].text == "5"


def test_draws_tweens_paths_and_pictures_come_back_as_a_player_expects(rooms, come_back, tmp_path):
    for name in ("shut", "open"):
        Image.new("RGB", (8, 8)).save(tmp_path / f"{name}.png")
    things = """{use: chest, name: lucky, position: {between: [[0, 60], [900, 900]]}},
      {use: chest, name: gate, position: [0, 100], sprite: shut.png},
      {use: chest, name: lift, position: [0, 200], path: {points: [[90, 0]]}}"""
    world = tumble.load(rooms(town=things))
    world.change("gate", tween={"move": [0, 30], "opacity": 0.5}, sprite="open.png")
    world.step(10)
    lucky, world = tuple(world["lucky"].position), come_back(come_back(world))
    assert world["lucky"].position == lucky and world["lift"].position == (0, 200)
    world.step(90)
    gate = world["gate"]
    assert (gate.position.y, gate[tumble.Look].opacity) == (pytest.approx(130), 0.5)
    assert gate[tumble.Sprite].image == str(tmp_path / "open.png")


@pytest.mark.parametrize("side", [4, 300])
def test_the_tiles_of_a_map_are_remembered_whatever_its_size(rooms, come_back, side):
    rows = ["." * side] * 3 + ["#" * side] * side
    world = tumble.load(rooms(more=f"map: {{tile: 10, legend: {{'#': chest}}, rows: {rows}}}"))
    world.at_point(15, 45)[0].destroy()
    world.at_point(25, 55)[0][tumble.Shape].fill = "blue"
    world = come_back(come_back(world))
    assert world.count("chest") == side * side - 1 and not world.at_point(15, 45)
    assert world.at_point(25, 55)[0][tumble.Shape].fill == (0, 0, 255, 255)
    assert len(world.store.row_of) < 30


def test_a_room_that_the_player_died_in_has_a_player_again(write):
    world = tumble.load(write("a.yaml", "entities: [{name: player, remember: true}]"))
    world.destroy("player")
    world.goto("a.yaml")
    assert "player" in world


@pytest.mark.parametrize(
    "deed", [{"walk": {"who": "box", "to": (400, 80)}}, {"change": {"box": {"chase": {"who": "bait", "speed": 80}}}}]
)
def test_a_thing_left_in_a_walk_or_a_chase_stays_where_it_had_got_to(rooms, deed):
    world = tumble.load(rooms("{use: chest, name: box, position: [0, 80]}, {tag: bait, position: [400, 85]}"))
    world.do(deed)
    world.step(30)
    there = tuple(world["box"].position)
    world.goto("cave.yaml", at="west")
    world.goto("town.yaml", at="east")
    world.destroy("bait")
    world.step(30)
    assert there[0] > 30 and tuple(world["box"].position) == there
