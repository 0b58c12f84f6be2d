"""Aiming, facing, knock-back and crates."""

import pytest

import tumble
from tumble import Body, Facing, Look
from tumble.core.errors import LevelError
from tumble.physics.boxes import box_of

KEYS = "{speed: 90, left: left, right: right, up: up, down: down}"
HERO = f"""
    prefabs:
      sword: {{hitbox: [20, 4], shape: gold, oriented: true, position: [16, 0], attach: true}}
      shot: {{hitbox: [4, 4]}}
      crate: {{hitbox: [16, 16], solid: true, body: slide, pushable: true}}
      slime: {{hitbox: [12, 12], health: 9}}
    entities:
      - name: player
        position: [100, 100]
        hitbox: [12, 12]
        body: slide
        move: {KEYS}
        facing: true
        health: 9
        spawner: {{prefab: shot, speed: 100, while_held: x}}
      - {{name: wall, position: [200, 0], hitbox: [1, 300], solid: true}}
    rules:
      - {{when: {{press: space}}, do: {{spawn: {{use: sword, at: player}}}}}}
      - {{when: {{touch: [sword, slime]}}, do: {{hurt: {{who: slime, knock: 200}}}}}}
      - {{when: {{touch: [shot, slime]}}, do: [{{destroy: shot}}, {{hurt: {{who: slime, knock: 9000}}}}]}}
      - {{when: {{press: k}}, do: {{hurt: {{who: player, knock: 200}}}}}}
"""


def hold(world, ticks, *keys):
    for key in keys:
        world.press(key)
    world.step(ticks)
    for key in keys:
        world.release(key)
    world.step()


@pytest.mark.parametrize(("key", "way"), {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}.items())
def test_a_sword_and_a_shot_go_the_way_that_the_player_faces(play, key, way):
    world = play(HERO)
    hold(world, 2, key)
    hold(world, 1, "space", "x")
    assert tuple(world.center("sword") - world.center("player")) == pytest.approx((16 * way[0], 16 * way[1]))
    assert box_of(world["sword"])[2:] == ((20, 4) if way[0] else (4, 20))
    assert tuple(world["shot"].velocity) == pytest.approx((100 * way[0], 100 * way[1]))
    hold(world, 2, "left")
    assert tuple(world.center("sword") - world.center("player")) == pytest.approx((-16, 0))
    assert (world["sword"][Look].angle, world["sword"][Look].flip_x) == (0, True)


def test_a_diagonal_keeps_the_facing(play):
    world = play(HERO)
    hold(world, 2, "up")
    hold(world, 2, "up", "right")
    assert world["player"][Facing].angle == 270


@pytest.mark.parametrize("lead", [False, True])
def test_a_tower_holds_its_fire_until_a_target_is_in_range(play, lead):
    world = play(f"""
        vars: {{hits: 0}}
        prefabs:
          arrow: {{hitbox: [2, 2]}}
          tower: {{hitbox: [16, 16], spawner: {{prefab: arrow, speed: 300, aim: creep, within: 110, lead: {lead}}}}}
        entities:
          - {{use: tower, position: [300, 0]}}
          - {{name: creep, position: [0, 100], hitbox: [6, 6], velocity: [90, 0]}}
        rules: [{{when: {{touch: [arrow, creep]}}, do: {{add: {{hits: 1}}}}}}]
    """)
    while "arrow" not in world:
        assert (world.center("creep") - world.center("tower")).length > 110
        world.step()
    assert world.center("arrow") == world.center("tower")
    way = world.center("creep") - world.center("tower")
    assert (tuple(world["arrow"].velocity) == pytest.approx(tuple(way * (300 / way.length)), abs=1e-3)) != lead
    world.step(40)
    assert world.vars["hits"] == lead


def test_a_range_needs_a_target(play):
    with pytest.raises(LevelError, match="aim: player"):
        play("{prefabs: {a: {}}, entities: [{spawner: {prefab: a, within: 9}}]}")


def test_a_knock_wins_over_a_chase_for_a_moment(play):
    world = play(HERO)
    slime = world.spawn("slime", position=(114, 100), chase="player")
    hold(world, 1, "space")
    world.destroy("sword")
    world.step(15)
    assert slime.position.x == pytest.approx(112 + 25)
    world.step(10)
    assert slime.position.x == pytest.approx(127)


def test_a_knock_wins_over_the_keys_and_does_not_turn_the_player(play):
    world = play(HERO)
    world.press("right")
    world.tap("k")
    world.step(16)
    assert world["player"].position.x == pytest.approx(101.5 - 25) and world["player"][Facing].angle == 0


def test_a_thin_wall_stops_a_hard_knock_even_of_a_thing_with_no_body(play):
    world = play(HERO)
    slime = world.spawn("slime", position=(150, 100))
    world.spawn("shot", position=(60, 104), velocity=(9000, 0))
    world.step(30)
    assert tuple(slime.position) == (188, 100) and tuple(slime.velocity) == (0, 0) and Body not in slime


def test_a_crate_goes_straight_and_stops_at_a_wall_or_a_crate(play):
    world = play(HERO)
    first, second = (world.spawn("crate", position=(x, 103)) for x in (120, 170))
    hold(world, 25, "right")
    x = first.position.x
    world.step(10)
    assert 130 < x == first.position.x
    hold(world, 100, "right")
    assert [tuple(each.position) for each in (first, second)] == [(154, 103), (170, 103)]
    second.destroy()
    hold(world, 100, "right")
    hold(world, 30, "right", "up")
    assert tuple(first.position) == (184, 103)


def test_a_crate_with_a_step_goes_from_tile_to_tile(play):
    world = play(HERO)
    crate = world.spawn("crate", position=(112, 96), pushable={"step": 16})
    hold(world, 3, "right")
    assert crate.position.x == 112
    hold(world, 9, "right")
    world.step(30)
    assert tuple(crate.position) == (128, 96)
    world["player"].position = (130, 84)
    hold(world, 30, "down")
    world.step(30)
    assert tuple(crate.position) == (128, 128)


def test_a_crate_can_be_pushed_off_a_ledge():
    world = tumble.World()
    world.spawn(position=(0, 100), hitbox=(100, 10), solid=True)
    world.spawn(position=(10, 84), hitbox=(12, 16), body="slide", gravity=900, move={"right": "right"})
    crate = world.spawn(position=(40, 84), hitbox=(16, 16), gravity=900, pushable=True)
    hold(world, 100, "right")
    assert 100 <= crate.position.x < 112 and crate.position.y > 120


def test_the_damage_of_a_hurt_may_follow_a_var(play):
    world = play("""
        vars: {power: 1}
        entities: [{name: slime, health: 9}]
        rules: [{when: {every: 1 ticks}, do: [{hurt: {who: slime, by: "{power}"}}, {add: {power: 2}}]}]
    """)
    world.step(2)
    assert world["slime"][tumble.Health].points == 5
