"""Solid bodies that meet each other: they never merge, and they never gain energy.

Set TUMBLE_SCENES to run more of the random scenes.
"""

import math
import os
from random import Random

import numpy as np
import pytest
from pytest import approx

from tumble import Footing, World
from tumble.world.level import Level

SEEDS = range(int(os.environ.get("TUMBLE_SCENES", "48")))
RARE_SEEDS = (317, 5561, 6041)
"""A body is put on the ground as a tick ends; a ball hits a sliding body in flight."""
ROOM = 240


def solid_body(world, x, y, hitbox, response="bounce", **more):
    fields = {"hitbox": hitbox, "anchor": "center", "solid": True, "body": response, "tag": "it"}
    return world.spawn(position=(x, y), **fields | more)


def ball(world, x, y, velocity=(0, 0), **more):
    return solid_body(world, x, y, {"radius": 10}, velocity=velocity, **more)


def outline(hitbox):
    """Half the width and height of a box, and the radius by which it is rounded."""
    return (0, 0, hitbox["radius"]) if "radius" in hitbox else (hitbox["size"][0] / 2, hitbox["size"][1] / 2, 0)


def state(bodies):
    return np.array([(*body.position, *body.velocity) for body in bodies])


def deepest_overlap(centers, outlines):
    centers, outlines = np.asarray(centers, float)[:, :2], np.asarray(outlines, float)
    gaps = abs(centers[:, None] - centers) - outlines[:, None, :2] - outlines[:, :2]
    apart = np.linalg.norm(np.maximum(gaps, 0), axis=2) + np.minimum(gaps.max(2), 0)
    apart -= outlines[:, None, 2] + outlines[:, 2]
    np.fill_diagonal(apart, math.inf)
    return -apart.min()


def random_hitbox(rng, kind, largest):
    if kind == "circles" or (kind == "mixed" and rng.random() < 0.5):
        return {"radius": rng.uniform(2, largest / 2)}
    return {"size": (rng.uniform(4, largest), rng.uniform(4, largest))}


def random_scene(seed):
    """Bodies in the cells of a grid, and what the scene is like."""
    rng = Random(seed)
    responses = [["bounce"], ["slide"], ["bounce", "slide"]][seed % 3]
    pull, bounds = [0, rng.choice([300, 900, 3000])][seed // 3 % 2], rng.choice(["walls", "edges", "none"])
    kind, cell = rng.choice(["circles", "boxes", "mixed"]), rng.choice([24, 40, 60])
    fastest, bounciness = rng.choice([30, 300, 3000]), rng.choice([1, 1, 0.9, 0.5, 0])
    world = World(Level(size=(ROOM, ROOM), tick_rate=rng.choice([20, 60, 144])))
    for x, y, width, height in [(-1, -1, ROOM + 2, 1), (-1, ROOM, ROOM + 2, 1), (-1, 0, 1, ROOM), (ROOM, 0, 1, ROOM)]:
        if bounds == "walls":
            world.spawn(position=(x, y), hitbox=(width, height), solid=True)
    bodies, outlines, slides = [], [], []
    cells = [(x, y) for x in range(cell // 2, ROOM, cell) for y in range(cell // 2, ROOM, cell)]
    for x, y in rng.sample(cells, rng.randint(2, min(60, len(cells)))):
        hitbox, response = random_hitbox(rng, kind, cell), rng.choice(responses)
        more = {
            "body": {"response": response, "bounciness": bounciness},
            "velocity": (rng.uniform(-fastest, fastest), rng.uniform(-fastest, fastest)),
            "gravity": pull or False,
            "edges": bounds == "edges" and ("bounce" if response == "bounce" else "clamp"),
        }
        bodies.append(solid_body(world, x, y, hitbox, **more))
        outlines.append(outline(hitbox))
        slides.append(response == "slide")
    return world, bodies, outlines, np.array(slides), pull, bounds, bounciness


@pytest.mark.parametrize("seed", sorted({*SEEDS, *RARE_SEEDS}))
def test_solid_bodies_neither_merge_nor_gain_energy(seed):
    world, bodies, outlines, slides, pull, bounds, bounciness = random_scene(seed)
    before = state(bodies)
    start = (before[:, 2:] ** 2).sum() / 2 + pull * (ROOM - before[:, 1]).sum()
    climbed = 0
    for _ in range(90):
        world.step()
        now = state(bodies)
        assert deepest_overlap(now, outlines) < 1e-6, world.tick
        assert not any(body[Footing].crushed for body in bodies), world.tick
        assert bounds == "none" or 0 < now[:, :2].min() <= now[:, :2].max() < ROOM, world.tick
        # A sliding body keeps its speed up a slope, as a walker should, so it climbs round things for nothing.
        thrown = np.maximum(0, -before[:, 3] / world.tick_rate - pull / world.tick_rate**2 / 2)
        climbed += pull * np.maximum(0, before[:, 1] - now[:, 1] - thrown)[slides].sum()
        energy, before = (now[:, 2:] ** 2).sum() / 2 + pull * (ROOM - now[:, 1]).sum(), now
        assert energy <= start * (1 + 1e-6) + climbed, world.tick
    if bounciness == 1 and not slides.any():
        assert energy == approx(start, rel=1e-6)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_solid_bodies_move_the_same_way_again_from_a_snapshot(seed):
    world = random_scene(seed)[0]
    world.step(seed % 4)
    snapshot = world.snapshot()
    world.step(40)
    first = world.digest()
    world.restore(snapshot)
    world.step(40)
    assert world.digest() == first


def test_forty_balls_spawned_at_random_keep_their_energy_for_a_minute():
    world = World()
    where, how = {"between": [[0, 0], [620, 460]]}, {"between": [[-100, -100], [100, 100]]}
    fields = {"hitbox": {"radius": 10}, "solid": True, "body": "bounce", "edges": "bounce"}
    balls = [world.spawn(position=where, velocity=how, **fields) for _ in range(40)]
    energy = (state(balls)[:, 2:] ** 2).sum()
    world.step(3600)
    assert (state(balls)[:, 2:] ** 2).sum() == approx(energy)


def test_300_circles_that_head_for_one_point_do_not_overlap():
    world, rng = World(), Random(4)
    crowd = [ball(world, rng.uniform(-500, 500), rng.uniform(-500, 500), response="slide") for _ in range(300)]
    for tick in range(400):
        with world.columns("it") as columns:
            distances = np.linalg.norm(columns.position, axis=1, keepdims=True)
            columns.velocity[:] = columns.position * -120 / np.maximum(1, distances)
        world.step()
        assert tick % 20 or deepest_overlap(state(crowd), [(0, 0, 10)] * 300) < 1e-6
    assert distances.max() < 280


@pytest.mark.parametrize("rate", [7, 30, 60, 144])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("first", "second"), [(300, 0), (300, -100), (300, 200), (9000, -9000)])
def test_two_balls_that_meet_head_on_swap_velocities_at_that_moment(rate, order, first, second):
    world = World(Level(tick_rate=rate))
    a, b = [ball(world, x, 0, (speed, 0)) for x, speed in [(0, first), (73, second)][::order]][::order]
    touches = 0
    for _ in range(rate):
        world.step()
        touches += len(list(world.touches("it", "it")))
    time = 53 / (first - second)
    meet = first * time
    assert tuple(state([a])[0]) == approx((meet + second * (1 - time), 0, second, 0), abs=1e-6)
    assert tuple(state([b])[0]) == approx((meet + 20 + first * (1 - time), 0, first, 0), abs=1e-6)
    assert touches == 1


def test_a_glancing_shot_sends_two_balls_off_at_a_right_angle():
    world = World()
    cue, target = ball(world, 0, 0, (250, 0)), ball(world, 103, 12)
    world.step(60)
    assert (*cue.velocity, *target.velocity) == approx((90, -120, 160, 120))


def test_a_shot_passes_down_a_row_of_balls_to_the_last():
    world = World()
    balls = [ball(world, -50, 0, (200, 0)), *(ball(world, 20 * place, 0) for place in range(4))]
    world.step(60)
    assert state(balls)[:, 2] == approx([0, 0, 0, 0, 200])


def test_balls_do_not_strike_each_other_through_a_thin_wall():
    world = World()
    world.spawn(position=(0, -50), hitbox=(1, 100), solid=True)
    shot, safe = ball(world, -33, 0, (900, 0)), ball(world, 11, 0)
    world.step(10)
    assert (shot.velocity.x, *safe.position) == (-900, 11, 0)


def test_balls_that_start_in_a_heap_spread_out_and_keep_their_energy():
    world, rng = World(), Random(1)
    spots = [(rng.uniform(280, 360), rng.uniform(200, 280)) for _ in range(30)] + [(320, 240)] * 10
    balls = [ball(world, *spot, (rng.uniform(-100, 100), rng.uniform(-100, 100)), edges="bounce") for spot in spots]
    energy = (state(balls)[:, 2:] ** 2).sum()
    for ticks in (1, 600):
        world.step(ticks)
        assert deepest_overlap(state(balls), [(0, 0, 10)] * 40) < 1e-6
        assert (state(balls)[:, 2:] ** 2).sum() == approx(energy)


@pytest.mark.parametrize("x", [61, 64.5, 70])
@pytest.mark.parametrize("body", [False, "slide"])
@pytest.mark.parametrize(
    "drive", [{"move": {"right": "d", "speed": 600}}, {"path": {"points": [(900, 0)], "speed": 600}}]
)
def test_a_paddle_speeds_a_solid_ball_up(x, body, drive):
    world = World()
    paddle = solid_body(world, 0, 0, (10, 60), body, **drive)
    struck = ball(world, x, 0, (-50, 0))
    world.press("d")
    world.step(30)
    assert struck.velocity.x == approx(600)
    assert 285 <= paddle.position.x <= struck.position.x - 15 + 1e-6


@pytest.mark.parametrize("kind", ["circles", "boxes", "mixed"])
@pytest.mark.parametrize("gravity", [False, 900])
def test_a_crowd_that_heads_for_one_point_packs_round_it_and_never_overlaps(kind, gravity):
    world, rng = World(), Random(2)
    hitboxes = [random_hitbox(rng, kind, 16) for _ in range(100)]
    crowd = [solid_body(world, n % 10 * 30, n // 10 * 30, hitboxes[n], "slide", gravity=gravity) for n in range(100)]
    for tick in range(150):
        for body in crowd:
            x, y = 140 - body.position.x, 140 - body.position.y
            body.velocity = np.multiply((x, y), 120 / max(1, math.hypot(x, y)))
        world.step()
        assert tick % 5 or deepest_overlap(state(crowd), list(map(outline, hitboxes))) < 1e-6
    assert np.linalg.norm(state(crowd)[:, :2] - 140, axis=1).mean() < 55


@pytest.mark.parametrize("response", ["slide", {"response": "bounce", "bounciness": 0.5}])
def test_a_pile_comes_to_rest(response):
    world, rng = World(Level(size=(100, 400))), Random(3)
    spots = [(15 + n % 4 * 22 + rng.uniform(-1, 1), 380 - n // 4 * 30) for n in range(32)]
    pile = [ball(world, *spot, body=response, gravity=900, edges="clamp") for spot in spots]
    world.step(900)
    before = state(pile)
    world.step(60)
    assert deepest_overlap(before, [(0, 0, 10)] * 32) < 1e-6
    assert abs(state(pile) - before)[:, :2].max() < 0.5
    assert before[:, 1].min() > 220


@pytest.mark.parametrize("ceiling", [False, True])
def test_a_jumper_lifts_the_crate_on_its_head_until_that_meets_a_ceiling(ceiling):
    world = World()
    world.spawn(position=(-50, 8), hitbox=(100, 10), solid=True)
    world.spawn(position=(-50, -54), hitbox=(100, 10), solid=ceiling)
    jumper, crate = (solid_body(world, 0, y, (16, 16), "slide", gravity=900) for y in (0, -16))
    world.step(2)
    jumper.velocity.y = -300
    highest = 0
    for _ in range(60):
        world.step()
        highest = min(highest, crate.position.y)
        assert jumper.position.y - crate.position.y >= 16 - 1e-6
    assert highest == approx(-36 if ceiling else -66)


@pytest.mark.parametrize("hitbox", [(20, 20), {"radius": 10}])
@pytest.mark.parametrize("response", ["slide", {"response": "bounce", "bounciness": 0}])
def test_a_lift_picks_up_a_stack_and_crushes_none_of_it(hitbox, response):
    world = World()
    world.spawn(position=(-50, 10), hitbox=(100, 4), solid="one_way")
    lift = world.spawn(position=(-50, 31), hitbox=(100, 4), solid=True, velocity=(0, -120))
    stack = [solid_body(world, 0, -20 * level, hitbox, response, gravity=900) for level in range(3)]
    for _ in range(120):
        world.step()
        assert not any(body[Footing].crushed for body in stack)
    assert lift.position.y - state(stack)[:, 1] == approx([10, 30, 50], abs=0.5)


def test_a_crate_inside_a_block_leaves_past_another_crate_and_not_through_a_wall():
    world = World()
    world.spawn(position=(0, 0), hitbox=(20, 20), solid=True)
    for x, y, width, height in [(-1, -1, 1, 22), (-1, -1, 100, 1), (-1, 20, 100, 1)]:
        world.spawn(position=(x, y), hitbox=(width, height), solid=True)
    buried, other = (solid_body(world, x, 10, (16, 16), "slide") for x in (10, 30))
    world.step()
    assert (buried.position, other.position) == ((46, 10), (30, 10))
