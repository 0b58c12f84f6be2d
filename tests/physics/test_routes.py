"""Routes and chasers in random scenes, checked against a search of every corner that shares no code with the engine."""

import heapq
import math
import os
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from tumble import World
from tumble.world.level import Level

SEEDS = range(int(os.environ.get("TUMBLE_SCENES", "24")))
ROOM = 192


def scene(seed):
    """Half the scenes lie on a grid that is as wide as the traveller, so that every gap fits exactly."""
    rng, unit = Random(seed), (16, 9.6)[seed // 2 % 2]
    if seed % 2:
        size = (rng.uniform(2, 16), rng.uniform(2, 16))
        walls = [(*(rng.uniform(-9, ROOM) for _ in "xy"), *(rng.uniform(1, 45) for _ in "wh")) for _ in range(18)]
    else:
        size, cells = (unit, unit), range(round(ROOM / unit))
        walls = [(x * unit, y * unit, unit, unit) for x in cells[:12] for y in cells[:12] if rng.random() < 0.3]
    world = World(Level(size=(ROOM, ROOM)))
    for x, y, width, height in walls:
        world.spawn(position=(x, y), hitbox=(width, height), solid=True)
    half = np.divide(size, 2)
    grown = np.array([(x - half[0], y - half[1], x + w + half[0], y + h + half[1]) for x, y, w, h in walls])

    def free_spot():
        while True:
            spot = [rng.uniform(h, ROOM - h) if seed % 2 else (rng.randrange(12) + 0.5) * unit for h in half]
            if is_clear(grown, spot, spot):
                return tuple(map(float, spot))

    return world, size, grown, free_spot


def is_clear(grown, a, b):
    way = np.where(np.abs(np.subtract(b, a)) < 1e-12, 1e-30, np.subtract(b, a))
    low, high = (grown[:, :2] + 1e-6 - a) / way, (grown[:, 2:] - 1e-6 - a) / way
    return not (np.minimum(low, high).max(1).clip(0) <= np.maximum(low, high).min(1).clip(None, 1)).any()


def shortest(grown, size, start, end, room=ROOM):
    corners = {(x, y) for box in grown.tolist() for x in box[::2] for y in box[1::2]}
    inside = (c for c in corners if all(s / 2 - 1e-9 <= v <= room - s / 2 + 1e-9 for v, s in zip(c, size, strict=True)))
    left, queue = {end, start, *(c for c in inside if is_clear(grown, c, c))}, [(0, 0, start, start)]
    while queue:
        _, cost, spot, before = heapq.heappop(queue)
        if spot in left and is_clear(grown, before, spot):
            if spot == end:
                return cost
            left.remove(spot)
            for other in left:
                further = cost + math.dist(spot, other)
                heapq.heappush(queue, (further + math.dist(other, end), further, other, spot))
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_is_the_shortest_way_that_fits(seed):
    world, size, grown, free_spot = scene(seed)
    for _ in range(3):
        start, end = free_spot(), free_spot()
        route, best = world.route(start, end, size=size), shortest(grown, size, start, end)
        assert (route is None) == (best is None)
        if route:
            legs = list(pairwise([start, *map(tuple, route)]))
            assert all(is_clear(grown, a, b) for a, b in legs)
            assert tuple(route[-1]) == pytest.approx(end)
            assert sum(math.dist(a, b) for a, b in legs) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_stays_the_shortest_as_walls_go_and_come_back(seed):
    world, size, grown, free_spot = scene(seed)
    start, end, walls, whole = free_spot(), free_spot(), world.entities(), world.snapshot()
    for kept in (1, len(walls) // 2, len(walls), 3):
        world.restore(whole)
        for wall in world.entities()[kept:]:
            wall.destroy()
        route, best = world.route(start, end, size=size), shortest(grown[:kept], size, start, end)
        found = route and sum(math.dist(a, b) for a, b in pairwise([start, *map(tuple, route)]))
        assert (found or None) == (pytest.approx(best, abs=1e-4) if best else None)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_chaser_arrives_in_the_time_that_its_route_takes(seed):
    world, size, _, free_spot = scene(seed)
    end, speed, due = free_spot(), (60, 173, 900)[seed % 3], {}
    world.spawn(name="goal", position=end)
    for _ in range(12):
        start, hitbox = free_spot(), {"radius": size[0] / 2} if seed % 6 == 0 else {"size": size}
        chaser = world.spawn(position=start, anchor="center", hitbox=hitbox, chase={"who": "goal", "speed": speed})
        if route := world.route(chaser, "goal"):
            ticks = sum(math.dist(a, b) for a, b in pairwise([start, *map(tuple, route)])) * 60 / speed
            due[chaser] = ticks + math.ceil(ticks / 20) + 3 * len(route) + 2 + 60 * 32 / speed
    while due:
        world.step()
        for chaser in [chaser for chaser in due if math.dist(tuple(chaser.position), end) < 1e-5]:
            del due[chaser]
        assert all(world.tick <= tick for tick in due.values()), due


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_chasers_in_a_wide_open_level_set_out_on_the_shortest_way(seed):
    rng, room, size, end = Random(seed), 3000, (12, 12), (1488.0, 1488.0)
    world = World(Level(size=(room, room)))
    world.spawn(name="goal", position=end)
    walls = [(*(rng.uniform(0, room) for _ in "xy"), *(rng.uniform(20, 300) for _ in "wh")) for _ in range(24)]
    walls = [wall for wall in walls if math.dist(wall[:2], end) > 500]
    for x, y, width, height in walls:
        world.spawn(position=(x, y), hitbox=(width, height), solid=True)
    grown = np.array([(x - 6, y - 6, x + width + 6, y + height + 6) for x, y, width, height in walls])
    spots = [(rng.uniform(6, room - 6), rng.uniform(6, room - 6)) for _ in range(200)]
    routes = {
        spot: route for spot in spots if is_clear(grown, spot, spot) and (route := world.route(spot, end, size=size))
    }
    for start, route in list(routes.items())[:3]:
        found = sum(math.dist(a, b) for a, b in pairwise([start, *map(tuple, route)]))
        assert found == pytest.approx(shortest(grown, size, start, end, room), abs=1e-4)
    chasers = [world.spawn(position=start, anchor="center", hitbox=size, chase={"who": "goal"}) for start in routes]
    world.step()
    assert len(chasers) > 100
    for chaser, (start, route) in zip(chasers, routes.items(), strict=True):
        way = np.subtract(tuple(route[0]), start)
        assert tuple(chaser.position) == pytest.approx(start + way / max(1, np.hypot(*way)), abs=1e-4)
