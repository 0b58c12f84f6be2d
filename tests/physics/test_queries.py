"""A query answers from where things are now, however many came before it."""

import math
from random import Random

import pytest

from tumble import World


def crowd(rng):
    world = World(size=(400, 400))
    for _ in range(150):
        world.spawn(position=(rng.randrange(400), rng.randrange(400)), hitbox=(20, 20), tag="thing")
    return world


def disturb(world, rng):
    thing, change = rng.choice(world.tagged("thing")), rng.randrange(4)
    if change == 0:
        thing.position.x = rng.randrange(400)
    elif change == 1:
        thing.hitbox.size = (rng.randrange(1, 90), 20)
    elif change == 2:
        world.spawn(position=(rng.randrange(400), 200), hitbox=(20, 20), tag="thing")
    else:
        thing.destroy()


@pytest.mark.parametrize("seed", range(4))
def test_queries_between_changes_find_what_is_there(seed):
    rng = Random(seed)
    world = crowd(rng)
    for _ in range(30):
        disturb(world, rng)
        boxes = {thing: tuple(thing.box) for thing in world.tagged("thing")}
        centers = {thing: tuple(thing.center) for thing in boxes}
        for _ in range(rng.choice([1, 2, 12])):
            x, y, asker = rng.randrange(400), rng.randrange(400), rng.choice(list(boxes))
            under = [e for e, (left, top, w, h) in boxes.items() if left <= x <= left + w and top <= y <= top + h]
            assert world.at_point(x, y) == under
            in_line = {e for e, (_, top, _, h) in boxes.items() if top <= y <= top + h}
            assert {hit.entity for hit in world.raycast((-1, y), (500, y))} == in_line
            away = {e: math.dist(center, centers[asker]) for e, center in centers.items() if e != asker}
            nearest = min(away, key=away.get)
            assert world.nearest(asker, "thing") == nearest
            assert world.nearest(asker, "thing", within=15) == (nearest if away[nearest] <= 15 else None)


def test_nearest_passes_over_a_tile_as_soon_as_it_is_destroyed():
    tiles = {"tile": 16, "legend": {"o": "coin"}, "rows": ["o" * 80] * 80}
    world = World(prefabs={"coin": {"hitbox": [16, 16]}}, map=tiles)
    for x in range(8, 100, 16):
        (coin,) = {world.nearest((x - 16, 8), "coin", within=16) for _ in range(10)} - {None}
        assert tuple(coin.center) == (x, 8)
        coin.destroy()
