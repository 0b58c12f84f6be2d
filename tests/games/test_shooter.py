import pytest

from tumble import Hitbox, Shape, Sprite, Text
from tumble.testing import hold, step_until


@pytest.fixture
def world(load_level):
    return load_level("shooter")


def births(world, tag, ticks):
    """The tick and the position of each thing with this tag that appears in the next ticks."""
    seen = {}
    for _ in range(ticks):
        world.step()
        for entity in world.tagged(tag):
            seen.setdefault(entity.id, (world.tick, tuple(entity.position)))
    return list(seen.values())


@pytest.mark.parametrize(("keys", "corner"), [(("left", "up"), (0, 0)), (("right", "down"), (580, 439))])
def test_the_hero_stays_on_screen(world, keys, corner):
    hold(world, *keys, ticks=170)
    assert world["hero"].position == corner


def test_held_space_fires_once_in_8_ticks_from_the_gun(world):
    world.press("space")
    assert births(world, "missile", 30) == [(tick, (40 + 57, 220 + 17)) for tick in (1, 9, 17, 25)]
    assert len(world.sounds) == 4


def test_tapping_fires_no_faster(world):
    for _ in range(16):
        world.tap("space")
        world.step()
    assert world.count("missile") == 2


@pytest.mark.parametrize(("tag", "fill"), [("missile", (255, 255, 255, 255)), ("enemy_missile", (255, 0, 0, 255))])
def test_missiles_are_outlined_rounded_rectangles(world, tag, fill):
    missile = world.spawn(tag)
    shape = missile[Shape]
    assert (missile[Hitbox].size, shape.fill, shape.corner_radius) == ((15, 7), fill, 3)
    assert (shape.outline, shape.outline_width) == ((0, 0, 0, 255), 2)
    assert world.count("missile") + world.count("enemy_missile") == 1


@pytest.mark.parametrize(
    ("tag", "last", "step"), [("missile", 640, 20), ("enemy_missile", 0, -20), ("enemy", -100, -4)]
)
def test_things_are_removed_once_past_their_limit(world, tag, last, step):
    on_it, past_it = (world.spawn(tag, position=(x - step, 50)) for x in (last, last + step / 100))
    world.step()
    assert on_it.position == (last, 50) and not past_it.alive


def test_an_enemy_enters_every_61_ticks_at_a_random_height(world):
    world["hero"].position = (0, 0)
    ticks, places = zip(*births(world, "enemy", 620), strict=True)
    assert ticks == tuple(range(61, 611, 61))
    assert {x for x, _ in places} == {640} and len({y for _, y in places}) > 5


def test_an_enemy_fires_every_31_ticks_of_its_own_life(world):
    world.step(7)
    world.spawn("enemy", position=(600, 50), velocity=(0, 0))
    assert births(world, "enemy_missile", 70) == [(38, (575, 52)), (69, (575, 52))]


def test_a_shot_enemy_becomes_one_explosion_of_15_frames(world):
    enemy = world.spawn("enemy", position=(300, 50))
    missiles = [world.spawn("missile", position=(280, y)) for y in (55, 70)]
    world.step()
    (explosion,) = world.tagged("explosion")
    assert explosion.position == (296, 50)
    assert (enemy.alive, [missile.alive for missile in missiles], world.vars["score"]) == (False, [False, True], 1)
    for frame in range(15):
        assert explosion[Sprite].frame == frame
        world.step()
    assert not explosion.alive


def test_a_missile_kills_only_the_nearer_of_two_enemies(world):
    far, near = (world.spawn("enemy", position=(x, 50)) for x in (305, 300))
    world.spawn("missile", position=(280, 60))
    world.step()
    assert (near.alive, far.alive) == (False, True)


@pytest.mark.parametrize(("tag", "health", "explosions"), [("enemy", 90, 1), ("enemy_missile", 97, 0)])
def test_what_hits_the_hero_is_used_up_and_hurts(world, tag, health, explosions):
    thing = world.spawn(tag, position=(102, 230))
    world.step(2)
    assert (thing.alive, world.vars["health"], world.count("explosion")) == (False, health, explosions)


def test_a_game_is_played_to_its_end_and_enter_starts_another(world):
    def chase():
        if enemies := [enemy for enemy in world.tagged("enemy") if enemy.position.x > 120]:
            gap = enemies[0].position.y - world["hero"].position.y
            if abs(gap) > 5:
                world.tap("down" if gap > 0 else "up")

    with hold(world, "space"):
        step_until(world, lambda: chase() or world.vars["score"] == 10)
    world.tap("enter")
    step_until(world, lambda: chase() or world.vars["game_over"])
    assert world.vars["health"] == 0 and world.vars["score"] >= 10
    assert "Press Enter to play again" in [text.text for _, (text,) in world.query(Text)]

    place = world["hero"].position.copy()
    hold(world, "right", ticks=10)
    assert world["hero"].position == place

    world.tap("enter")
    world.step()
    assert world.vars == {"score": 0, "health": 100, "game_over": False}
    assert not world.tagged("enemy")


def test_no_tick_ends_with_an_enemy_missile_left_of_the_screen(world):
    world["hero"].position = (580, 439)
    world.spawn("enemy", position=(640, 50))
    least = []
    for _ in range(180):
        world.step()
        least += [missile.position.x for missile in world.tagged("enemy_missile")]
    assert 0 <= min(least) < 20
