"""Each search is bounded by ticks tried, so it comes out the same on any machine."""

from pathlib import Path

import pytest
from PIL import Image

import tumble
from tumble import GameError
from tumble.testing import Unsolved, check_replay, hold, solve
from tumble.testing.solver import archive

MAZE = """
vars: {won: 0, key: 0}
controls: {north: w, south: s, west: a, east: d}
prefabs:
  wall: {hitbox: [16, 16], solid: true}
  door: {use: wall}
  key: {hitbox: [16, 16]}
  way_out: {hitbox: [16, 16]}
map:
  tile: 16
  legend: {"#": wall, D: door, k: key, X: way_out}
  rows: |
    #####################
    #.....#.......#....X#
    #####.#.#####.#.#####
    #.....#.#...#.#.....#
    #.#####.#.#.#.#####.#
    #.......#.#...#...D.#
    #.#######.#####.#.###
    #.#.....#.......#...#
    #.#.###.###########.#
    #...#k..#...........#
    #####################
entities:
  - name: player
    position: [18, 18]
    hitbox: [10, 10]
    body: slide
    move: {speed: 100, left: west, right: east, up: north, down: south}
rules:
  - {when: {touch: [player, key]}, do: [{destroy: key}, {destroy: door}]}
  - {when: {touch: [player, way_out]}, do: {set: {won: 1}}}
"""

GAP = """
size: [600, 200]
vars: {won: 0}
controls: {left: left, right: right, jump: space}
entities:
  - {position: [0, 150], hitbox: [150, 50], solid: true}
  - {position: [FAR, 150], hitbox: [300, 50], solid: true}
  - {name: flag, position: [500, 120], hitbox: [10, 30]}
  - {name: player, position: [20, 130], hitbox: [14, 20], gravity: 900, edges: {left: clamp, bottom: destroy},
     move: {speed: 120, left: left, right: right}, jump: {action: jump, height: 50}}
rules:
  - {when: {touch: [player, flag]}, do: {set: {won: 1}}}
  - {when: {destroyed: player}, do: restart}
"""


@pytest.fixture
def level(project):
    def write(text):
        Path("level.yaml").write_text(text)
        return tumble.load("level.yaml")

    return write


def test_it_gets_through_a_maze_with_a_locked_door(level):
    world = solve(level(MAZE), "won=1", ticks=150_000, output="won.replay")
    assert world.vars["won"] == 1 and not world.tagged("door")
    assert check_replay("won.replay").digest() == world.digest()


def test_it_scores_ten_in_the_runner():
    world = solve("runner", ["score>=10", "game_over=false"], ticks=50_000)
    assert (world.vars["score"], world.vars["game_over"]) == (10, False)


def test_it_finishes_the_platformers_first_stage():
    assert solve("platformer", "level=cave", ticks=150_000).vars["stage"] == 2


def test_it_jumps_a_gap_wider_than_its_flight_by_taking_off_at_the_very_edge(level):
    assert solve(level(GAP.replace("FAR", "235")), "won=1", ticks=30_000).vars["won"] == 1


def test_it_finds_nothing_across_a_gap_too_wide_and_leaves_the_world_alone(level):
    world = level(GAP.replace("FAR", "280"))
    before = world.digest()
    with pytest.raises(Unsolved, match=r"(?s)There may still be one.*x from 0 to .*run dry") as failure:
        solve(world, "won=1", ticks=20_000)
    assert world.digest() == before and "impossible" not in str(failure.value)


def test_it_comes_out_the_same_with_no_room_for_snapshots(level, monkeypatch):
    usual = solve(level(GAP.replace("FAR", "200")), "won=1", ticks=30_000)
    monkeypatch.setattr(archive, "MEMORY", 0)
    assert solve("level.yaml", "won=1", ticks=300_000).digest() == usual.digest()


def test_it_carries_on_from_a_world_in_play_towards_any_function(load_level):
    world = load_level("levels/coins.yaml")
    hold(world, "right", ticks=120)
    world.press("right")
    solve(world, lambda: world["player"].position.x < 5, ticks=5000)
    assert world["player"].position.x < 5 and world.vars["score"] == 2
    with pytest.raises(GameError, match="just been loaded"):
        solve(world, "score=2", output="never.replay")


def test_it_keeps_to_the_actions_that_it_is_given(load_level):
    with pytest.raises(Unsolved):
        solve(load_level("levels/coins.yaml"), "score=1", ticks=1000, actions=["left"])


def test_it_steers_what_a_system_moves_and_clicks_what_a_rule_wants(level):
    Path("walk.py").write_text(
        "import tumble\n@tumble.system\ndef walk(world):\n"
        "    world['bug'].position.x += 3 * (world.held('x') - world.held('z'))\n"
        "    world.vars['far'] = world['bug'].position.x > 1500\n"
    )
    world = level(
        "systems: walk.py\nsize: [1600, 400]\nvars: {far: false, clicks: 0}\n"
        "entities: [{name: bug, hitbox: [20, 20]}, {name: bell, position: [300, 300], hitbox: [4, 4]}]\n"
        "rules: [{when: {click: bell}, if: {far: true}, do: {add: {clicks: 1}}}]"
    )
    assert solve(world, "clicks=3", ticks=50_000).vars == {"far": True, "clicks": 3}


def test_an_answer_that_leans_on_hidden_state_is_not_given(level):
    Path("cheat.py").write_text(
        "import tumble\nticks = []\n@tumble.system\ndef cheat(world):\n"
        "    ticks.append(1)\n    world.vars['won'] = int(len(ticks) == 500)\n"
    )
    with pytest.raises(GameError, match="did not when it was played again"):
        solve(level("systems: cheat.py\nvars: {won: 0}"), "won=1", ticks=2000)


def test_the_command_writes_a_replay_that_holds_its_goal(project, cli):
    result = cli("solve", "levels/coins.yaml", "--until", "score=2", "--ticks", 5000, "--seed", 3, "-o", "t/a.replay")
    assert result.exit_code == 0 and "verified" in result.output
    assert check_replay("t/a.replay").seed == 3
    before, level = Path("t/a.replay").read_text(), Path("levels/coins.yaml")
    level.write_text(level.read_text().replace("[200, 54]", "[200, 4]"))
    result = cli("replay", "t/a.replay", "--update")
    assert result.exit_code == 1 and "does not end with score=2" in result.output
    assert Path("t/a.replay").read_text() == before


def test_the_command_says_how_far_it_got_with_a_picture(project, cli):
    result = cli("solve", "levels/coins.yaml", "--until", "score>2", "--ticks", 3000, "-o", "a.replay")
    assert result.exit_code == 1 and "as far as coins.yaml with score=2" in result.output
    assert not Path("a.replay").exists()
    with Image.open("a.reached.png") as picture:
        assert (90, 230, 140) in [color for _, color in picture.crop((0, 0, 664, 240)).getcolors(9999)]
    assert cli("solve", "levels/coins.yaml", "--until", "score=2", "--seconds", 0).exit_code == 1
    assert "Did you mean 'score'" in cli("solve", "levels/coins.yaml", "--until", "scroe=2").output
