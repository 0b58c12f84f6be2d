"""Guards that keep to a path, notice the player, and go back."""

import pytest

from tumble.levels import read_level
from tumble.testing import Recorder, check_replay, step_until
from tumble.window.reload.swap import swap_level

YARD = """
    size: [400, 300]
    entities:
      - {name: wall, position: [0, 100], hitbox: [200, 20], solid: true}
      - {name: player, position: [40, 160], hitbox: [10, 10], body: slide}
      - name: guard
        position: [40, 40]
        hitbox: [10, 10]
        path: {points: [[60, 0]], speed: 120}
        chase: {who: player, speed: 240, within: 200, sight: %s}
"""
CROWD = """
    entities:
      - {name: player, position: [100, 100], hitbox: [16, 16], body: slide, move: {speed: 60, right: right}}
      - {name: crate, position: [120, 100], hitbox: [16, 16], pushable: {step: 16}}
      - {name: slime, position: [100, 200], hitbox: [8, 8], health: 9, chase: {who: player, speed: 30}, spacing: 20}
      - {name: twin, position: [102, 200], hitbox: [8, 8], chase: {who: player, speed: 30}, spacing: 20}
    rules:
      - {when: {press: k}, do: {hurt: {who: slime, knock: 200, away_from: player}}}
"""


def lead_astray(world):
    step_until(world, lambda: world["guard"].position == (40, 160), limit=300)
    world["player"].position = (2000, 2000)


def test_a_guard_goes_back_round_the_wall_and_takes_up_its_path(play):
    world = play(YARD % "false")
    lead_astray(world)
    for end in ((100, 40), (40, 40), (100, 40)):
        step_until(world, lambda end=end: (world["guard"].position - end).length < 1e-6, limit=400)


def test_a_guard_on_its_way_back_gives_chase_again(play):
    world = play(YARD % "false")
    lead_astray(world)
    world.step(30)
    world["player"].position = (20, 220)
    step_until(world, lambda: world["guard"].position == (20, 220), limit=60)


def test_a_guard_with_sight_notices_nothing_through_a_wall_but_follows_round_one(play):
    world = play(YARD % "true")
    world.step(100)
    assert world["guard"].position.y == 40
    world["player"].position = (180, 80)
    step_until(world, lambda: world["guard"].position.y > 40, limit=13)
    world["player"].position = (150, 130)
    step_until(world, lambda: world["guard"].position == (150, 130), limit=120)


def test_a_guard_sees_through_a_solid_that_only_blocks_some(play):
    world = play(YARD.replace("solid: true", "solid: {blocks: [player, guard]}") % "true")
    step_until(world, lambda: world["guard"].position == (40, 160), limit=300)


@pytest.mark.parametrize("start", [(200, 100), (100, 20), (30, 170), (120, 100)])
def test_a_solid_walker_stops_beside_the_body_that_it_is_sent_to(play, start):
    world = play("entities: [{name: player, position: [100, 100], hitbox: [20, 20], body: slide}]")
    npc = world.spawn(name="npc", position=start, hitbox=(20, 20), solid=True)
    world.do({"walk": {"who": "npc", "to": "player"}})
    world.step(120)
    assert tuple(world["player"].position) == pytest.approx((100, 100))
    assert max(map(abs, npc.position - (100, 100))) == pytest.approx(20) and not world.sequences.paused


def scuffle(world):
    """Stops in the middle of a knock and of a push."""
    world.press("right")
    world.tap("k")
    world.step(10)
    assert world["slime"].position.y > 205 and 120 < world["crate"].position.x < 136


def test_chasing_spacing_knocks_and_crates_replay_from_a_file(play, tmp_path):
    world = play(CROWD)
    with Recorder(world, tmp_path / "run.replay"):
        scuffle(world)
        world.step(120)
    assert check_replay(tmp_path / "run.replay").digest() == world.digest()


def test_chasing_spacing_knocks_and_crates_go_on_after_an_edit(play):
    world = play(CROWD)
    scuffle(world)
    world.release("right")
    path = world.level.path
    path.write_text(path.read_text().replace("speed: 30", "speed: 200"))
    swap_level(world, read_level(path))
    world.step(90)
    assert (world["slime"].center - world["player"].center).length < 25
    assert (world["slime"].center - world["twin"].center).length > 10
    assert world["crate"].position.x in (120, 136)


def test_a_guard_on_its_way_back_rewinds_and_survives_an_edit(play):
    world = play(YARD % "false")
    lead_astray(world)
    world.step(30)
    snapshot = world.snapshot()
    world.step(200)
    digest = world.digest()
    world.restore(snapshot)
    world.step(200)
    assert world.digest() == digest
    world.restore(snapshot)
    swap_level(world, read_level(world.level.path))
    world["player"].position = (2000, 2000)
    step_until(world, lambda: (world["guard"].position - (100, 40)).length < 1e-6, limit=400)
