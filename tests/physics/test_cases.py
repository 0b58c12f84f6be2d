"""The faults that other engines are known for, each as the case that shows it."""

import math

import pytest
from pytest import approx as _approx

from tumble import Body, Footing, GameError, World
from tumble.testing import run_system
from tumble.world.level import Level


def approx(value):
    return _approx(value, abs=1e-6, rel=0)


def solid(world, x, y, width, height, **more):
    return world.spawn(position=(x, y), **{"hitbox": (width, height), "solid": True, "tag": "solid"} | more)


def walker(world, x, y, **more):
    return world.spawn(position=(x, y), **{"hitbox": (16, 16), "body": "slide", "gravity": 900, "tag": "it"} | more)


def ball(world, x, y, velocity, radius=5, **more):
    fields = {"hitbox": {"radius": radius}, "anchor": "center", "body": "bounce", "tag": "it"}
    return world.spawn(position=(x, y), velocity=velocity, **fields | more)


def count_touches(world, ticks, first="it", second="solid", began=False):
    total = 0
    for _ in range(ticks):
        world.step()
        total += len(list(world.touches(first, second, began=began)))
    return total


@pytest.mark.parametrize("speed", [3750, 1_000_000])
@pytest.mark.parametrize("height", [0, 0.3, 17, 62.5, 999.9])
@pytest.mark.parametrize("origin", [0, -1e7])
def test_a_fast_body_lands_flush_on_a_thin_floor(speed, height, origin):
    world = World()
    solid(world, origin, origin + 1000, 100, 1)
    body = walker(world, origin + 10, origin + 984 - height, velocity=(0, speed))
    world.step(30)
    assert body.position == (origin + 10, origin + 984)
    assert body.on_ground


@pytest.mark.parametrize("start", [0, 33, 71.5])
def test_a_fast_bullet_touches_a_small_oncoming_enemy_once(start):
    world = World()
    world.spawn(position=(start, 0), velocity=(6000, 0), hitbox=(2, 2), tag="bullet")
    world.spawn(position=(460, 0), velocity=(-300, 0), hitbox=(4, 4), tag="enemy")
    assert count_touches(world, 10, "bullet", "enemy", began=True) == 1


def test_a_bullet_that_dies_on_the_nearer_enemy_spares_the_one_behind():
    world = World()
    far, near = (world.spawn(position=(x, 0), hitbox=(4, 4), tag="enemy") for x in (70, 30))
    world.spawn(position=(0, 0), velocity=(6000, 0), hitbox=(2, 2), tag="bullet")
    world.step()
    for bullet, enemy in world.touches("bullet", "enemy"):
        world.destroy(bullet)
        world.destroy(enemy)
    assert (near.alive, far.alive) == (False, True)


@pytest.mark.parametrize("hitbox", [(16, 16), {"radius": 8}])
@pytest.mark.parametrize("direction", [1, -1])
def test_seams_in_a_floor_do_not_slow_a_walker(hitbox, direction):
    world = World()
    for column in range(100):
        solid(world, direction * 16 * column, 16, 16, 16)
    body = walker(world, 0, 0, hitbox=hitbox, velocity=(120 * direction, 0))
    for _ in range(600):
        world.step()
        assert body.on_ground
    assert tuple(body.position) == approx((1200 * direction, 0))


@pytest.mark.parametrize("speed", [120, -120])
def test_seams_in_a_wall_do_not_catch_a_body_that_presses_on_it(speed):
    world = World()
    for row in range(-100, 100):
        solid(world, 16, 16 * row, 16, 16)
    body = walker(world, 0, 0, gravity=False)
    for _ in range(600):
        body.velocity = (60, speed)
        world.step()
    assert tuple(body.position) == approx((0, 10 * speed))


@pytest.mark.parametrize("hitbox", [(10, 10), {"radius": 5}])
def test_a_ball_bounces_once_on_a_seam(hitbox):
    world = World()
    solid(world, -16, 50, 16, 16), solid(world, 0, 50, 16, 16)
    thing = ball(world, 0, 2, (0, 300), hitbox=hitbox)
    world.step(12)
    assert tuple(thing.velocity) == approx((0, -300))


@pytest.mark.parametrize("gravity", [900, False])
def test_a_body_fits_a_corridor_of_its_own_height(gravity):
    world = World()
    solid(world, 0, 16.1, 500, 16)
    solid(world, 50, -99.9, 100, 100)
    body = walker(world, 0, 0.1, gravity=gravity, velocity=(120, 0))
    world.step(100)
    assert tuple(body.position) == approx((200, 0.1))


@pytest.mark.parametrize("velocity", [(-60, -60), (0, 0), (60, -60), (0, 600)])
def test_sharing_a_corner_or_an_edge_is_not_a_touch(velocity):
    world = World()
    world.spawn(position=(0, 0), velocity=velocity, hitbox=(10, 10), tag="it")
    solid(world, 10, 10, 10, 10)
    assert count_touches(world, 3) == 0


def test_a_ball_comes_straight_back_out_of_an_inside_corner():
    world = World()
    solid(world, -10, -10, 10, 100), solid(world, -10, -10, 100, 10)
    thing = ball(world, 10, 10, (-600, -600))
    world.step()
    assert (*thing.position, *thing.velocity) == approx((10, 10, 600, 600))


@pytest.mark.parametrize("speed", [200, 0, -200])
def test_the_end_of_a_fast_paddle_sends_a_ball_on_its_way(speed):
    world = World()
    paddle = solid(world, 0, 0, 10, 60, velocity=(0, 600))
    thing = ball(world, 5, 103, (0, speed))
    hits = 0
    for _ in range(60):
        hits += count_touches(world, 1)
        assert thing.position.y - 5 >= paddle.position.y + 60 - 1e-6
        assert not hits or thing.velocity.y >= 600 - 1e-6
    assert hits == 1


@pytest.mark.parametrize("floor", ["solid", "edges"])
def test_a_ball_bounces_as_high_after_ten_minutes(floor):
    world = World(Level(size=(100, 1000)))
    if floor == "solid":
        solid(world, -1000, 1000, 2000, 10)
    thing = ball(world, 50, 295, (77 * (floor == "edges"), 0), gravity=900, edges=floor == "edges" and "bounce")
    world.step(36_000)
    assert thing.position.y - thing.velocity.y**2 / 1800 == approx(295)


def test_a_ball_with_little_bounce_comes_to_rest():
    world = World()
    solid(world, -1000, 100, 2000, 10)
    thing = ball(world, 0, 0, (30, 0), gravity=900, body={"response": "bounce", "bounciness": 0.5})
    world.step(600)
    assert (*thing.position, *thing.velocity) == approx((300, 95, 30, 0))
    assert thing.on_ground


def test_a_bullet_that_hits_and_leaves_in_one_tick_still_hits():
    world = World()
    bullet = world.spawn(position=(600, 0), velocity=(6000, 0), hitbox=(2, 2), edges="destroy", tag="bullet")
    world.spawn(position=(620, 0), hitbox=(4, 4), tag="enemy")
    hits = []
    world.add_system(lambda world: hits.extend(world.touches("bullet", "enemy")), after="physics")
    world.step()
    assert len(hits) == 1
    assert not bullet.alive


@pytest.mark.parametrize("gravity", [900, False])
@pytest.mark.parametrize("response", ["slide", "bounce"])
def test_in_a_squeeze_the_wall_holds_and_the_game_is_told(gravity, response):
    world = World()
    solid(world, -500, 16, 1000, 10)
    solid(world, 100, -50, 1, 66)
    pusher = solid(world, 0, -30, 50, 46, velocity=(120, 0))
    body = walker(world, 70, 0, gravity=gravity, body=response)
    for _ in range(30):
        world.step()
        assert body.position.x <= 84 + 1e-6
        assert body[Footing].crushed == (pusher.position.x + 50 > 84 + 1e-6) or pusher.position.x == approx(34)
    assert pusher.position.x == approx(60)
    pusher.velocity = (0, 0)
    world.step(5)
    assert body.position.x <= 84 + 1e-6


@pytest.mark.parametrize(
    ("start", "end"), [((3, 40), (-16, 40)), ((40, -10), (40, -16)), ((80, 70), (100, 70)), ((50, 95), (50, 100))]
)
def test_a_body_that_starts_inside_leaves_by_the_shortest_way(start, end):
    world = World()
    for x in range(0, 100, 20):
        for y in range(0, 100, 20):
            solid(world, x, y, 20, 20)
    body = walker(world, *start, gravity=False)
    world.step(3)
    assert (*body.position, *body.velocity) == approx((*end, 0, 0))


def test_a_body_sunk_in_both_a_floor_and_a_wall_leaves_by_the_corner():
    world = World()
    solid(world, 0, 100, 500, 50), solid(world, 0, -400, 50, 550)
    body = walker(world, 47, 86, gravity=False)
    world.step()
    assert tuple(body.position) == approx((50, 84))


def test_a_rider_on_two_blocks_does_not_drift():
    world = World()
    left, _ = (solid(world, x, 16, 32, 8, velocity=(70, -13)) for x in (0, 32))
    body = walker(world, 24, 0)
    world.step(600)
    assert tuple(body.position - left.position) == approx((24, -16))


@pytest.mark.parametrize("kind", [True, "one_way"])
def test_a_lift_keeps_its_rider_on_the_ground_through_the_turn(kind):
    world = World()
    lift = solid(world, 0, 116, 48, 8, solid=kind, path={"points": [(0, -60)], "speed": 120})
    body = walker(world, 10, 100, jump={"action": "space", "ledge_grace": 0})
    for _ in range(90):
        world.step()
        assert body.on_ground
        assert body.position.y + 16 == approx(lift.position.y)
    assert lift.position.y == approx(56)
    world.press("space")
    world.step(10)
    assert body.position.y < 0


def test_a_stack_of_crates_rides_a_lift():
    world = World()
    crates = [walker(world, 10 + level, 100 - 16 * level, solid=True) for level in (2, 0, 1)]
    lift = solid(world, 0, 116, 48, 8, path={"points": [(40, -60)], "speed": 120})
    world.step(100)
    assert [tuple(crate.position - lift.position) for crate in crates] == [
        approx((10 + level, -16 - 16 * level)) for level in (2, 0, 1)
    ]


def test_a_one_way_platform_is_passed_from_below_and_the_side():
    world = World()
    solid(world, 0, 0, 100, 8, solid="one_way")
    riser, crosser = walker(world, 10, 30, velocity=(0, -400)), walker(world, -40, -4, gravity=False)
    crosser.velocity = (120, 0)
    world.step(120)
    assert (riser.position.y, crosser.position.x) == approx((-16, 200))


@pytest.mark.parametrize("x", [-15, 99])
@pytest.mark.parametrize("height", [0, 1, 13.7, 500])
def test_a_one_way_platform_is_landed_on_by_one_pixel(x, height):
    world = World()
    solid(world, 0, 0, 100, 8, solid="one_way")
    body = walker(world, x, -16 - height)
    world.step(90)
    assert body.position == (x, -16)


def test_a_body_drops_through_a_one_way_platform_but_not_a_floor():
    world = World()
    solid(world, 0, 16, 100, 8, solid="one_way"), solid(world, 0, 116, 100, 8)
    body = walker(world, 0, 0, jump={"action": "space", "drop": "down"})
    world.step(5)
    world.tap("down")
    world.step(60)
    assert body.position.y == 100


def hill(world, tile):
    """Flat at y = 0, down to y = 96 between x = 0 and 96, flat, and up again between x = 200 and 296."""
    solid(world, -300, 0, 300, 200), solid(world, 0, 96, 296, 104), solid(world, 296, 0, 500, 200)
    for step in range(0, 96, tile):
        for x, slope in ((step, "down"), (296 - tile - step, "up")):
            solid(world, x, step, 0, 0, hitbox={"size": (tile, tile), "slope": slope})
            solid(world, x, step + tile, tile, tile)


@pytest.mark.parametrize("tile", [16, 96])
@pytest.mark.parametrize("hitbox", [(16, 16), {"radius": 8}])
@pytest.mark.parametrize("speed", [200, -200, 61, 900])
def test_a_runner_stays_on_the_ground_down_and_up_slopes(tile, hitbox, speed):
    world = World()
    hill(world, tile)
    start = -50 if speed > 0 else 350
    body = walker(world, start, -16, hitbox=hitbox, velocity=(speed, 0))
    ticks = int(400 * 60 / abs(speed))
    for _ in range(ticks):
        world.step()
        assert body.on_ground
    assert tuple(body.position) == approx((start + speed * ticks / 60, -16))


def test_a_body_stands_still_on_a_slope():
    world = World()
    hill(world, 16)
    body = walker(world, 40, -20)
    world.step(300)
    assert tuple(body.position) == approx((40, 24))
    assert body.on_ground


def test_a_slope_past_sixty_degrees_cannot_be_climbed_or_stood_on():
    world = World()
    solid(world, -100, 100, 300, 10)
    solid(world, 0, 0, 0, 0, hitbox={"size": (30, 100), "slope": "up"})
    body = walker(world, 5, -20)
    world.step(60)
    for _ in range(120):
        body.velocity.x = 100
        world.step()
    assert tuple(body.position) == approx((-16, 84))


@pytest.mark.parametrize("rate", [30, 60, 120])
def test_a_jump_peaks_as_high_at_any_tick_rate(rate):
    world = World(Level(tick_rate=rate))
    body = walker(world, 0, 0, gravity=1200, velocity=(0, -600))
    world.step(rate // 2)
    assert body.position.y == approx(-150)


@pytest.mark.parametrize("rate", [7, 60])
def test_a_fall_reaches_its_top_speed_on_the_exact_curve(rate):
    world = World(Level(tick_rate=rate))
    body = walker(world, 0, 0, gravity={"pull": 1000, "max_speed": 250})
    world.step(rate)
    assert (body.position.y, body.velocity.y) == approx((250 - 31.25, 250))


@pytest.mark.parametrize(("speed", "end"), [(6, 20), (-6, 0)])
def test_slow_motion_is_not_rounded_away(speed, end):
    world = World()
    body = walker(world, 10, 0, gravity=False, velocity=(speed, 0))
    world.step(100)
    assert body.position.x == approx(end)


def test_a_solid_can_block_only_some_bodies():
    world = World()
    solid(world, 0, 16, 100, 8, solid={"blocks": ["ghost", "rex"]})
    bodies = [walker(world, 0, 0, tag="ghost"), walker(world, 0, 0, name="rex"), walker(world, 0, 0)]
    world.step(30)
    assert [body.on_ground for body in bodies] == [True, True, False]


@pytest.mark.parametrize(("x", "angle"), [(50, 0), (77.5, 30), (22.5, -30)])
def test_a_paddle_aims_the_ball_by_where_it_hits_and_keeps_its_speed(x, angle):
    world = World()
    solid(world, 0, 50, 100, 10, solid={"aim": 60})
    thing = ball(world, x, 0, (0, 300))
    world.step(15)
    assert (thing.velocity.angle + 90, thing.velocity.length) == approx((angle, 300))


def test_a_ball_with_a_set_speed_returns_to_it_at_the_next_bounce():
    world = World()
    solid(world, 100, -50, 10, 100)
    thing = ball(world, 0, 0, (900, 0))
    thing[Body].speed = 200
    world.step(10)
    assert tuple(thing.velocity) == approx((-200, 0))


def test_contacts_give_the_side_and_normal_of_all_that_a_body_rests_and_presses_on():
    world = World()
    floors = [solid(world, x, 16, 10, 10) for x in (0, 10)]
    wall = solid(world, 18, -50, 10, 66)
    solid(world, -8, -50, 10, 66)
    walker(world, 2, 0, velocity=(60, 0))
    world.step()
    found = {contact.b: (contact.side, contact.normal) for contact in world.contacts("it", "solid")}
    assert found == {floors[0]: ("top", (0, -1)), floors[1]: ("top", (0, -1)), wall: ("left", (-1, 0))}


@pytest.mark.parametrize("field", ["position", "velocity"])
@pytest.mark.parametrize("bad", [math.nan, math.inf, -1e300])
def test_a_number_that_is_not_finite_is_an_error_that_names_the_entity(field, bad):
    world = World()
    getattr(walker(world, 0, 0, name="rex", edges="bounce"), field).x = bad
    with pytest.raises(GameError, match="rex"):
        world.step()


def test_a_ball_of_absurd_speed_stays_in_its_box():
    world = World()
    thing = ball(world, 50, 50, (1e12, 7e11), edges="bounce")
    world.step(3)
    assert 5 <= thing.position.x <= 635
    assert 5 <= thing.position.y <= 475


@pytest.mark.parametrize("response", ["slide", "bounce"])
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_solid_bodies_in_a_convoy_do_not_trip_on_each_other(response, order):
    world = World()
    cars = {n: walker(world, 17 * n, 0, solid=True, body=response, gravity=False, velocity=(600, 0)) for n in order}
    assert count_touches(world, 10, "it", "it") == 0
    assert [cars[n].position.x for n in range(3)] == approx([100, 117, 134])


@pytest.mark.parametrize("speeds", [(600, 60), (-60, -600), (600, -600)])
def test_solid_bodies_that_meet_touch_and_never_overlap(speeds):
    world = World()
    first, second = (
        walker(world, x, 0, solid=True, gravity=False, velocity=(v, 0)) for x, v in zip((0, 50), speeds, strict=True)
    )
    touches = 0
    for _ in range(20):
        touches += count_touches(world, 1, "it", "it")
        assert second.position.x - first.position.x >= 16 - 1e-6
    assert touches


def test_a_solid_that_turns_within_a_tick_touches_what_it_reached():
    world = World()
    walker(world, 635, 0, hitbox=(2, 2), gravity=False)
    solid(world, 620, 0, 10, 10, velocity=(1200, 0), edges="bounce")
    assert count_touches(world, 1) == 1


@pytest.mark.parametrize("rate", [30, 60, 120])
def test_a_body_falls_from_a_ceiling_at_the_moment_that_it_hits(rate):
    world = World(Level(tick_rate=rate))
    solid(world, 0, -60, 100, 10)
    body = walker(world, 0, 0, gravity=1200, velocity=(0, -600))
    world.step(rate)
    hit = (600 - math.sqrt(600**2 - 2400 * 50)) / 1200
    assert body.position.y == pytest.approx(-50 + 600 * (1 - hit) ** 2, abs=0.5)


@pytest.mark.parametrize(("y", "gets_in"), [(-3, True), (7, True), (-6, False)])
def test_seen_from_above_a_body_can_slip_into_a_doorway(y, gets_in):
    world = World()
    solid(world, 50, -100, 16, 100), solid(world, 50, 16, 16, 100)
    body = walker(world, 0, y, hitbox=(12, 12), gravity=False, move={"right": "d", "down": "s", "corner": 4})
    world.press("d")
    world.step(30)
    assert (body.position.x == approx(100)) == gets_in


def test_a_body_inside_a_block_does_not_leave_through_the_thin_wall_beside_it():
    world = World()
    solid(world, -1, -100, 1, 300), solid(world, 0, 0, 60, 100)
    body = walker(world, 0, 40, gravity=False)
    world.step()
    assert body.position == (0, -16)


def test_a_body_that_must_cross_a_solid_to_get_clear_stays_in_the_level():
    world = World()
    for x in range(0, 200, 20):
        for y in range(0, 200, 20):
            solid(world, x, y, 20, 20)
    body = walker(world, 30, 100, gravity=False)
    world.step()
    assert body.position == (30, 200)


@pytest.mark.parametrize("rate", [7, 30, 60, 144])
@pytest.mark.parametrize("gravity", [500, 900, 1234, 2000, {"speed": 170}])
@pytest.mark.parametrize(("ledge", "lands"), [(63.99, True), (64, True), (64.001, False)])
@pytest.mark.parametrize("push", [0, 50])
def test_a_jump_lands_on_a_one_way_ledge_of_exactly_its_height(rate, gravity, ledge, lands, push):
    world = World(Level(tick_rate=rate))
    solid(world, 0, 200, 200, 8), solid(world, 24, 0, 8, 200), solid(world, 0, 200 - ledge, 200, 8, solid="one_way")
    body = walker(world, 8, 184, gravity=gravity, jump={"action": "space", "height": 64})
    world.step()
    world.press("space")
    for _ in range(2 * rate):
        body.velocity.x = push
        world.step()
    assert body.on_ground
    assert body.position.y == approx(184 - ledge * lands)


@pytest.mark.parametrize("gravity", [False, 900])
def test_a_solid_that_turns_within_a_tick_pushes_a_body_as_far_as_it_reached(gravity):
    world = World()
    solid(world, 0, 10, 2000, 10)
    body = walker(world, 635, 8, hitbox=(2, 2), gravity=gravity)
    solid(world, 620, 0, 10, 10, velocity=(1200, 0), edges="bounce")
    world.step(3)
    assert (*body.position, *body.velocity) == approx((640, 8, 0, 0))


def test_a_solid_that_turns_within_a_tick_strikes_a_ball_that_it_reached():
    world = World()
    thing = ball(world, 637, 5, (0, 0), radius=2)
    solid(world, 620, 0, 10, 10, velocity=(1200, 0), edges="bounce")
    assert count_touches(world, 1) == 1
    assert (thing.position.x, thing.velocity.x) == approx((652, 1200))


def test_physics_run_alone_has_both_gravity_and_collision():
    world = World()
    solid(world, 0, 100, 50, 10)
    body, ghost = walker(world, 0, 0, gravity=900), world.spawn(position=(0, 0), gravity=900)
    run_system(world, "physics", ticks=60)
    assert (body.position.y, ghost.position.y) == approx((84, 450))


def test_a_jump_at_a_steady_speed_comes_down_if_its_gravity_becomes_a_pull(world):
    world.spawn(position=(0, 200), hitbox=(100, 10), solid=True)
    hero = world.spawn(position=(10, 190), hitbox=(10, 10), gravity={"speed": 200}, jump={"action": "space"})
    world.step(2)
    world.press("space")
    world.step(3)
    assert hero.position.y < 190
    world.change(hero, gravity={"pull": 900})
    world.step(60)
    assert hero.on_ground and hero.position.y == 190
