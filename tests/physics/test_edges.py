import pytest
from pytest import approx

from tumble import Footing, point_in_circle, point_in_rect


def box(world, x, speed, edges):
    return world.spawn(position=(x, 50), velocity=(speed, 0), hitbox=(10, 10), edges=edges)


def test_bounce_and_clamp_are_walls_within_the_sweep(world):
    bouncer, clamped = box(world, 625, 600, "bounce"), box(world, 625, 600, "clamp")
    world.step()
    assert (bouncer.position.x, bouncer.velocity.x, clamped.position.x, clamped.velocity.x) == (625, -600, 630, 0)


def test_a_wrap_waits_until_it_is_wholly_past_and_puts_it_just_outside(world):
    thing = box(world, 630, 600, "wrap")
    assert [(world.step(), thing.position.x)[1] for _ in range(3)] == [640, -10, 0]


def test_things_can_enter_from_off_screen(world):
    entering, leaving = box(world, 700, -600, "destroy"), box(world, 700, 600, "destroy")
    world.step(60)
    assert (entering.alive, leaving.alive) == (True, False)


def test_a_wall_is_felt_only_in_the_tick_of_the_bounce(world):
    thing = box(world, 595, 600, "bounce")
    assert [(world.step(), thing[Footing].wall)[1] for _ in range(6)] == [0, 0, 0, 1, 0, 0]


@pytest.mark.parametrize("right", [640, 1e18])
def test_a_wall_can_become_a_wrap_in_a_room_of_any_width(world, right):
    thing = world.spawn(velocity=(0, 600), hitbox=(10, 10), edges={"default": "clamp", "bounds": (0, 0, right, 100)})
    world.step(5)
    thing.edges.bottom = "wrap"
    world.step(6)
    assert thing.position.y == -10


def test_each_side_can_have_its_own_way_and_bounds(world):
    thing = box(world, 50, 600, {"right": "bounce", "left": "destroy", "bounds": (20, 0, 100, 100)})
    world.step(12)
    assert thing.position.x == approx(10)
    world.step()
    assert not thing.alive


def test_a_thing_with_no_hitbox_leaves_by_the_size_of_its_shape(world):
    thing = world.spawn(velocity=(-60, 0), shape={"size": (10, 10)}, edges="destroy")
    world.step(10)
    assert thing.alive
    world.step()
    assert not thing.alive


@pytest.mark.parametrize(("point", "hit"), [((13, 14), True), ((15, 10), True), ((14, 14), False)])
def test_a_point_on_a_circle_is_in_it(world, point, hit):
    world.spawn(position=(10, 10), anchor="center", hitbox={"radius": 5})
    assert bool(world.at_point(*point)) == point_in_circle(point, (10, 10), 5) == hit


@pytest.mark.parametrize(("point", "hit"), [((0, 0), True), ((10, 5), True), ((10.001, 5), False)])
def test_a_point_on_a_box_is_in_it(world, point, hit):
    world.spawn(hitbox=(10, 5))
    assert bool(world.at_point(*point)) == point_in_rect(point, (0, 0), (10, 5)) == hit


def test_a_ray_lists_what_it_meets_nearest_first_where_things_are_now(world):
    slope = world.spawn(position=(100, -10), hitbox={"size": (20, 20), "slope": "up"}, tag="ground")
    ball = world.spawn(position=(500, -5), hitbox={"radius": 5})
    position = ball.position
    assert len(world.raycast((0, 0), (200, 0))) == 1
    position.x = 40
    hits = world.raycast((0, 0), (200, 0))
    assert [(hit.entity, hit.point, hit.distance) for hit in hits] == [(ball, (40, 0), 40), (slope, (110, 0), 110)]
    assert hits[1].normal.angle == approx(-135)
    assert world.raycast((0, 0), (200, 0), "ground") == hits[1:]


def test_what_is_carried_or_moved_along_by_a_system_leaves_too(world):
    world.spawn(position=(600, 60), hitbox=(99, 9), solid=True, velocity=(600, 0))
    rider = world.spawn(position=(610, 50), hitbox=(10, 10), gravity=900, body="slide", edges="destroy")
    nudged = box(world, 610, 0, "wrap")
    world.add_system(lambda world: setattr(nudged.position, "x", nudged.position.x + 10))
    world.step(8)
    assert (rider.alive, nudged.position.x) == (False, 30)


def test_a_thing_destroyed_in_this_tick_still_has_its_centre(world):
    thing = world.spawn(position=(10, 20), hitbox=(8, 6))
    world.destroy(thing)
    assert world.center(thing) == (14, 23)


def test_a_walker_thrown_at_an_edge_that_bounces_leaves_it_however_long_it_has_stood_there(world):
    walker = world.spawn(position=(0, 0), velocity=(60, 0), hitbox=(10, 10), gravity=900, body="slide", edges="bounce")
    walker.position.y = world.level.size[1] - 10
    world.step(10)
    walker.velocity.y = 200
    world.step()
    assert walker.velocity.y < -150
