import pytest
from pytest import approx

from tumble import Health, Patrol


def ground(world, x=-1000, width=2000):
    return world.spawn(position=(x, 16), hitbox=(width, 16), solid=True)


def jumper(world, **jump):
    return world.spawn(hitbox=(16, 16), gravity=1200, jump={"action": "space", "height": 150} | jump)


def peak(world, body, ticks=70):
    heights = []
    for _ in range(ticks):
        world.step()
        heights.append(-body.position.y)
    return max(heights)


def test_each_player_has_their_own_keys_and_diagonals_are_no_faster(world):
    one = world.spawn(move={"speed": 100, "left": "a", "right": "d", "up": "w", "down": "s"})
    two = world.spawn(move={"speed": 100, "left": "left", "right": "right"}, velocity=(0, 5))
    for key in ("d", "s", "left"):
        world.press(key)
    world.step(60)
    assert (one.position.length, one.position.angle, *two.position) == approx((100, 45, -100, 5))


def test_acceleration_speeds_up_and_slows_down(world):
    body = world.spawn(move={"speed": 100, "right": "d", "acceleration": 600})
    world.press("d")
    world.step(5)
    assert body.velocity.x == approx(50)
    world.step(20)
    world.release("d")
    world.step(2)
    assert body.velocity.x == approx(80)


def test_a_held_jump_reaches_its_height_from_the_very_first_tick(world):
    ground(world)
    body = jumper(world, buffer=0)
    world.press("space")
    assert peak(world, body) == approx(150)
    assert body.on_ground


def test_a_tapped_jump_is_a_hop(world):
    ground(world)
    body = jumper(world)
    world.tap("space")
    assert 20 < peak(world, body) < 50


@pytest.mark.parametrize(("late", "jumps"), [(5, True), (7, False)])
def test_a_jump_still_works_just_after_a_ledge(world, late, jumps):
    ground(world, 0, 16)
    body = jumper(world)
    body.velocity.x = 120
    world.step()
    while body.on_ground:
        world.step()
    world.step(late)
    world.press("space")
    assert (peak(world, body) > 100) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(4, True), (10, False)])
def test_a_press_just_before_landing_counts(world, early, jumps):
    ground(world)
    body = jumper(world)
    body.position.y = -150
    world.step(30 - early)
    world.press("space")
    world.step(early + 1)
    assert (peak(world, body) > 100) == jumps


def test_air_jumps_run_out_until_it_lands(world):
    ground(world)
    body = jumper(world, air_jumps=1, short_hop=1)
    heights = []
    for _ in range(3):
        world.tap("space")
        heights.append(peak(world, body, 30))
    assert heights[:2] == approx([150, 300])
    assert heights[2] < 300


@pytest.mark.parametrize(("clip", "height"), [(3, 150), (6, 30)])
@pytest.mark.parametrize("side", [1, -1])
def test_a_head_slips_round_a_corner_that_it_only_clips(world, clip, height, side):
    ground(world)
    world.spawn(position=(16 - clip if side > 0 else clip - 50, -50), hitbox=(50, 20), solid=True)
    body = jumper(world)
    world.press("space")
    assert peak(world, body) == approx(height, abs=0.2)


def test_under_constant_gravity_a_jump_rises_and_falls_at_constant_speeds(world):
    ground(world)
    body = world.spawn(hitbox=(16, 16), gravity={"speed": 720}, jump={"action": "space", "height": 36, "speed": 540})
    world.tap("space")
    heights = [peak(world, body, 1) for _ in range(8)]
    assert heights == approx([9, 18, 27, 36, 24, 12, 0, 0])


def test_a_patrol_turns_at_a_wall_and_at_a_ledge(world):
    ground(world, -40, 140)
    world.spawn(position=(-40, -20), hitbox=(10, 36), solid=True)
    guard = world.spawn(hitbox=(16, 16), gravity=900, patrol=60)
    xs = [(world.step(), guard.position.x)[1] for _ in range(600)]
    assert (min(xs), max(xs), guard.position.y) == approx((-30, 85, 0))


def test_a_patrol_that_a_system_gives_to_a_walker_turns_at_the_first_ledge(world):
    ground(world, 0, 100)
    guard = world.spawn(position=(40, 0), velocity=(-60, 0), hitbox=(16, 16), gravity=900, body="slide")
    world.step(5)

    def hire(world):
        if Patrol not in guard:
            guard.add(Patrol(60))

    world.add_system(hire)
    assert min((world.step(), guard.position.x)[1] for _ in range(90)) == approx(-1)


def test_a_patrol_goes_over_a_hill(world):
    ground(world)
    for x, slope in ((-100, "up"), (-68, "down")):
        world.spawn(position=(x, -16), hitbox={"size": (32, 32), "slope": slope}, solid=True)
    guard = world.spawn(hitbox=(16, 16), gravity=900, patrol=60)
    world.step(200)
    assert tuple(guard.position) == approx((-200, 0))


@pytest.mark.parametrize(("then", "fourth"), [("reverse", (10, 0)), ("loop", (5, 5)), ("stop", (10, 10))])
def test_a_path_is_followed_point_by_point(world, then, fourth):
    lift = world.spawn(
        position=(100, 100),
        path={"points": [(10, 0), (10, 10), (5, 5)][: 3 - (then != "loop")], "speed": 600, "then": then},
    )
    stops = [(world.step(), tuple(lift.position - (100, 100)))[1] for _ in range(3)]
    assert stops == [approx(point) for point in ((10, 0), (10, 10), fourth)]


def test_health_is_safe_for_a_spell_and_its_end_is_death(world):
    hero = world.spawn(health={"points": 2, "invulnerable": "5 ticks"})
    hits = []
    while hero.alive:
        hits.append(world.hurt(hero))
        points = hero[Health].points
        world.step()
    assert (hits, points) == ([True, False, False, False, False, True], 0)
