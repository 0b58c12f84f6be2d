import pytest

from tumble import Sprite, Vec
from tumble.testing import hold, step_until

TILE = 16
CAVE, SNOW = "levels/platformer/cave.yaml", "levels/platformer/snow.yaml"


@pytest.fixture
def meadow(load_level):
    return load_level("platformer")


def put_player_on(world, who, dx=0, dy=0):
    thing = world.tagged(who)[0]
    world["player"].position = thing.position + Vec(dx, dy)
    return thing


def steer(world, column):
    """Runs toward a column of the map for one tick. Returns whether the player has come to rest there."""
    player = world["player"]
    gap = (column + 0.5) * TILE - world.center(player).x
    ahead = gap - player.velocity.x * 0.06
    hold(world, *(["right"] if ahead > 2 else ["left"] if ahead < -2 else []), ticks=1)
    return abs(gap) < 4 and player.on_ground


def walk(world, column):
    assert any(steer(world, column) for _ in range(600))


def leap(world, *columns):
    for column in columns:
        with hold(world, "jump"):
            steer(world, column)
            walk(world, column)
        world.step()


def wait_for_lift(world, x, y):
    step_until(world, lambda: any((lift.position - (x, y)).length < 0.01 for lift in world.tagged("lift")))


def wait_for_slime(world, column):
    """Until a slime is walking away from the player, at this column."""
    slimes = world.tagged("slime")
    step_until(world, lambda: any(s.position.x // TILE == column and s.velocity.x > 0 for s in slimes))


def run_right_until(world, condition):
    with hold(world, "right"):
        step_until(world, condition, limit=600)


def cross_the_meadow(world):
    walk(world, 21)
    leap(world, 22)
    wait_for_slime(world, 23)
    leap(world, 26)
    walk(world, 31)
    leap(world, 35, 38, 43)
    walk(world, 47)
    wait_for_lift(world, 768, 176)
    walk(world, 49)
    wait_for_lift(world, 880, 176)
    walk(world, 57)
    leap(world, 60, 62, 66, 70)
    leap(world, 75)
    walk(world, 82)
    leap(world, 83, 87, 90)
    run_right_until(world, "stage=2")


def cross_the_cave(world):
    walk(world, 12)
    leap(world, 13)
    wait_for_slime(world, 14)
    leap(world, 17)
    walk(world, 22)
    hold(world, "drop", ticks=10)
    walk(world, 28)
    leap(world, 32)
    wait_for_slime(world, 33)
    leap(world, 36, 40)
    walk(world, 46)
    wait_for_lift(world, 752, 264)
    leap(world, 47)
    wait_for_lift(world, 752, 160)
    leap(world, 43)
    walk(world, 41)
    leap(world, 37)
    walk(world, 34)
    walk(world, 37)
    leap(world, 41)
    walk(world, 43)
    wait_for_lift(world, 752, 160)
    leap(world, 47, 51)
    walk(world, 60)
    leap(world, 64)
    walk(world, 76)
    leap(world, 77, 81, 83)
    run_right_until(world, "stage=3")


def climb_the_mountain(world):
    walk(world, 16)
    leap(world, 20)
    walk(world, 24)
    leap(world, 29, 32)
    wait_for_lift(world, 544, 192)
    walk(world, 35)
    wait_for_lift(world, 640, 176)
    leap(world, 45)
    wait_for_lift(world, 760, 176)
    leap(world, 49)
    wait_for_lift(world, 760, 96)
    walk(world, 61)
    leap(world, 62)
    wait_for_slime(world, 63)
    leap(world, 66, 70)
    walk(world, 72)
    leap(world, 75, 71, 67)
    walk(world, 66)
    leap(world, 70)
    leap(world, 75)
    walk(world, 77)
    leap(world, 82, 86)
    run_right_until(world, "won=1")


def test_the_whole_game_can_be_won_and_played_again(meadow):
    cross_the_meadow(meadow)
    coins = meadow.vars["coins"]
    assert coins > 0
    cross_the_cave(meadow)
    climb_the_mountain(meadow)
    assert meadow.vars["coins"] > coins
    meadow.tap("again")
    step_until(meadow, "stage=1", limit=60)
    assert meadow.vars["coins"] == 0


@pytest.mark.parametrize(("level", "route"), [(CAVE, cross_the_cave), (SNOW, climb_the_mountain)])
def test_a_later_stage_can_be_finished_on_its_own(load_level, level, route):
    route(load_level(level))


def test_a_coin_is_collected_once(meadow):
    coin = put_player_on(meadow, "coin", dx=-8)
    meadow.step(5)
    assert not coin.alive
    assert meadow.vars["coins"] == 1


def test_landing_on_a_slime_squashes_it_and_bounces_the_player(meadow):
    slime = put_player_on(meadow, "slime", dx=-4, dy=-24)
    step_until(meadow, lambda: not slime.alive, limit=30)
    assert meadow["player"].velocity.y < 0
    assert meadow.vars["health"] == 3


def test_meeting_a_slime_head_on_hurts(meadow):
    slime = put_player_on(meadow, "slime", dx=-24)
    step_until(meadow, "health=2", limit=60)
    assert slime.alive


def test_spikes_hurt_again_only_after_a_spell_of_safety(meadow):
    put_player_on(meadow, "spikes")
    step_until(meadow, "health=2", limit=2)
    assert step_until(meadow, "health=1") == meadow.ticks(1.2)


def test_losing_the_last_heart_starts_the_stage_again(load_level):
    world = load_level(CAVE)
    start = world["player"].position.copy()
    put_player_on(world, "spikes")
    step_until(world, "health=0")
    step_until(world, "health=3", limit=60)
    assert world["player"].position == start
    assert world.vars["stage"] == 2


def test_falling_into_a_pit_loses_the_key(meadow):
    put_player_on(meadow, "key")
    step_until(meadow, "has_key=1", limit=2)
    meadow["player"].position = (33 * TILE, 160)
    step_until(meadow, "has_key=0", limit=120)
    assert meadow.count("key") == 1


def test_a_heart_restores_health(load_level):
    world = load_level(CAVE)
    world.hurt(world["player"], by=2)
    put_player_on(world, "heart")
    world.step()
    assert world.vars["health"] == 3


def test_the_door_stays_shut_without_the_key(meadow):
    put_player_on(meadow, "door", dy=16)
    meadow.step(60)
    assert meadow.vars["stage"] == 1
    assert "hint" in meadow


def test_the_gate_bars_the_way_without_the_key(load_level):
    world = load_level(SNOW)
    gate = put_player_on(world, "gate", dx=-20, dy=16)
    hold(world, "right", "jump", ticks=90)
    assert world["player"].position.x < gate.position.x


def test_the_hero_is_drawn_running_and_jumping(meadow):
    hold(meadow, "right", ticks=10)
    assert meadow["player"][Sprite].frame in (2, 3, 4, 5)
    hold(meadow, "jump", ticks=5)
    assert meadow["player"][Sprite].frame == 6
