"""Chasers, spacing and routes, as a game uses them."""

import math
from itertools import combinations
from pathlib import Path

import pytest

import tumble
from tumble.core.errors import GameError

EXAMPLE = Path(__file__).parents[2] / "docs/examples/enemies/dungeon.yaml"
DOORWAY = """
    size: [176, 112]
    prefabs:
      wall: {hitbox: [16, 16], solid: true}
      door: {hitbox: [16, 16], solid: {blocks: slime}}
      slime: {hitbox: [16, 16], chase: {who: goal, speed: 90}}
      bat: {hitbox: [16, 16], chase: {who: goal, speed: 90}}
      goal: {hitbox: [16, 16]}
    map:
      tile: 16
      legend: {"#": wall, D: door, s: slime, g: goal}
      rows: |
        .....#.....
        .s...#...g.
        .....#.....
        .....#.....
        .....%s.....
        .....#.....
        .....#.....
"""


def gap(world, first, second):
    return (world.center(first) - world.center(second)).length


def test_a_chaser_goes_through_a_gap_of_its_own_width(play):
    world = play(DOORWAY % ".")
    assert [tuple(point) for point in world.route("slime", "goal")] == [(72, 72), (104, 72), (152, 24)]
    world.step(120)
    assert gap(world, "slime", "goal") < 1e-6


def test_a_chaser_waits_at_the_nearest_place_until_a_tile_is_destroyed(play):
    world = play(DOORWAY % "#")
    assert world.route("slime", "goal") is None
    world.step(90)
    assert tuple(world["slime"].position) == pytest.approx((64, 16))
    world.nearest((88, 104), "wall").destroy()
    world.step(180)
    assert gap(world, "slime", "goal") < 1e-6


def test_a_chaser_settles_on_the_nearer_side_of_a_sealed_room():
    world = tumble.World(size=(640, 360))
    for x, y, width, height in ((290, 0, 8, 300), (352, 0, 8, 300), (290, 292, 70, 8)):
        world.spawn(position=(x, y), hitbox=(width, height), solid=True)
    world.spawn(name="goal", position=(322, 48))
    chaser = world.spawn(position=(600, 48), anchor="center", hitbox=(16, 16), chase={"who": "goal", "speed": 300})
    world.step(300)
    assert tuple(chaser.position) == pytest.approx((282, 48))


def test_a_box_to_avoid_may_be_given_from_any_corner(play):
    world = play(DOORWAY % ".")
    assert world.route("slime", "goal", avoid=(96, 80, -16, -16)) is None
    assert world.route("slime", "goal", avoid=(16, 112, -16, -16)) == world.route("slime", "goal")


def test_a_door_turns_back_only_those_that_it_blocks(play):
    world = play(DOORWAY % "D")
    world.spawn("bat", position=(16, 16))
    world.step(150)
    assert gap(world, "bat", "goal") < 1e-6 and world["slime"].position.x == pytest.approx(64)
    assert world.route((8, 8), "goal", tag="slime") is None and world.route((8, 8), "goal")


def test_a_game_can_ask_whether_building_would_cut_the_route(play):
    world = play(DOORWAY % ".")
    assert world.route("slime", "goal", avoid=(80, 64, 16, 16)) is None
    assert world.route("slime", "goal", avoid=(112, 32, 16, 16))
    assert world.route("slime", "goal", size=(17, 17)) is None
    assert world.route((8, 8), (88, 8)) is None
    with pytest.raises(GameError, match="avoid must be 4 finite numbers"):
        world.route("slime", "goal", avoid=(1, 2))


def test_a_chaser_goes_round_circles_and_slopes_to_a_solid_target(play):
    world = play("""
        entities:
          - {position: [100, 100], hitbox: {radius: 70}, solid: true}
          - {position: [260, 80], hitbox: {size: [90, 200], slope: up}, solid: true}
          - {name: base, position: [400, 160], hitbox: [64, 64], solid: true}
          - {name: creep, position: [-40, 165], hitbox: {radius: 6}, chase: {who: base, speed: 200}}
    """)
    world.step(200)
    assert list(world.touches("creep", "base"))


def test_a_chaser_waits_until_its_target_is_within_range_and_can_stop_short(play):
    world = play("""
        entities:
          - {name: player, position: [400, 100], hitbox: [10, 10]}
          - {name: archer, position: [100, 100], hitbox: [10, 10], chase: {who: player, within: 200, stop_at: 50}}
    """)
    world.step(10)
    assert world["archer"].position.x == 100
    world["player"].position.x = 280
    world.step(200)
    assert world["archer"].position.x == pytest.approx(230)


def test_a_whole_horde_gets_through_a_doorway_and_stays_apart(play):
    world = play(DOORWAY % ".")
    world.destroy("slime")
    horde = [world.spawn("slime", position=(8, 8), spacing=14, hitbox=(16 - n % 3, 16 - n % 3)) for n in range(16)]
    world.step(600)
    assert all(slime.position.x >= 96 - 1e-6 for slime in horde)
    assert min(gap(world, a, b) for a, b in combinations(horde, 2)) > 8


def test_spacing_parts_things_and_leaves_them_at_rest():
    world = tumble.World()
    crowd = [world.spawn(position=(100, 100), hitbox=(8, 8), spacing=20) for _ in range(30)]
    world.step(240)
    assert 18 < min(gap(world, a, b) for a, b in combinations(crowd, 2)) < 22
    assert {tuple(each.velocity) for each in crowd} == {(0, 0)}


def test_nearest_is_by_centres_and_leaves_out_the_asker(play):
    world = play(DOORWAY % ".")
    first = world["slime"]
    assert world.nearest(first, "slime") is None
    assert tuple(world.nearest(first, "wall").position) == (80, 16)
    assert world.nearest(first, "wall", within=63.9) is None and world.nearest(first, "wall", within=64)
    assert world.nearest((0, math.pi), "slime") == first


def test_the_example_rewinds_to_the_same_game():
    def fight(world):
        for tick in range(300):
            if tick % 20 == 0:
                world.tap("space")
            world.step()
        return world.digest()

    world = tumble.load(EXAMPLE)
    world.press("right")
    world.step(100)
    snapshot = world.snapshot()
    first = fight(world)
    assert world["player"].position.x == 116 and world["crate"].position.x == 128
    world.restore(snapshot)
    assert fight(world) == first


def test_the_manual_quotes_the_example():
    assert EXAMPLE.read_text("utf-8") in (EXAMPLE.parents[2] / "enemies.md").read_text("utf-8")


def test_outside_the_level_a_chaser_goes_straight_and_nothing_larger_has_a_route():
    world = tumble.World()
    world.spawn(name="player", position=(2000, 900), hitbox=(8, 8))
    chaser = world.spawn(position=(2000, 100), hitbox=(8, 8), chase="player")
    world.step(60)
    assert tuple(chaser.position) == pytest.approx((2000, 160))
    assert world.route((5, 5), (50, 50), size=(9000, 8)) is None


def test_what_is_remembered_in_the_middle_of_a_knock_comes_back_whole(play, tmp_path):
    (tmp_path / "other.yaml").write_text("rules: [{when: {press: b}, do: {goto: level.yaml}}]")
    world = play("""
        id: knocks
        entities:
          - {name: player, position: [9, 100], hitbox: [8, 8]}
          - {name: slime, position: [200, 100], hitbox: [8, 8], health: 9, chase: player, spacing: 9, remember: true}
          - {name: pot, position: [200, 200], hitbox: [8, 8], health: 9, tag: slime, remember: true}
        rules:
          - {when: {press: k}, do: {hurt: {who: slime, knock: 200, away_from: player}}}
          - {when: {press: g}, do: [save_game, {goto: other.yaml}]}
    """)
    for key, ticks in (("k", 3), ("g", 60), ("b", 90)):
        world.tap(key)
        world.step(ticks)
    assert world["slime"].position.x < 190 and world["pot"].position.x > 200
    assert tumble.Body not in world["pot"] and tuple(world["pot"].velocity) == (0, 0)
