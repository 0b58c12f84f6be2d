"""A tile layer must behave as the entities that it stands for would."""

from random import Random

import numpy as np
import pytest

from tumble import GameError, World
from tumble.physics.components import DOWN, UP
from tumble.physics.tiles import Collider, Tiles, TileType

PALETTE = tuple(TileType((Collider(0, 0, 16, 16, form),)) for form in (0, UP, DOWN))


def as_layer(cells):
    world = World()
    world.spawn(*Tiles(cells, (16, 16), PALETTE).parts(), position=(-160, -160), solid=True, tag="rock")
    return world


def as_entities(cells):
    world = World()
    for (row, column), cell in np.ndenumerate(cells):
        if cell:
            hitbox = {"size": (16, 16), "slope": (None, "up", "down")[cell - 1]}
            world.spawn(position=(16 * column - 160, 16 * row - 160), hitbox=hitbox, solid=True, tag="rock")
    return world


@pytest.mark.parametrize("seed", range(6))
def test_bodies_and_touches_cannot_tell_a_layer_from_entities(seed):
    cells = np.random.default_rng(seed).choice(4, (30, 30), p=[0.85, 0.11, 0.02, 0.02]).astype(np.uint16)
    cells[9:12, 9:12] = 0
    logs = []
    for world in (as_layer(cells), as_entities(cells)):
        rng, log = Random(seed), []
        for index in range(12):
            speed, body = (200, 9000)[index % 2], ("slide", "bounce", False)[index % 3]
            velocity = (rng.uniform(-speed, speed), rng.uniform(-speed, speed))
            world.spawn(name=str(index), tag="it", hitbox=(10, 12), gravity=900, velocity=velocity, body=body)
        for _ in range(40):
            world.step()
            log.append([np.round(tuple(body.position), 5).tolist() for body in world.tagged("it")])
            for began in (False, True):
                log.append(sorted((a.name, *b.position) for a, b in world.touches("it", "rock", began=began)))
        logs.append(log)
    assert logs[0] == logs[1]
    assert any(logs[0][1::3])


def test_a_tile_can_be_found_destroyed_and_restored_but_not_moved():
    world = as_layer(np.ones((1, 3), np.uint16))
    body = world.spawn(position=(-142, -180), hitbox=(10, 10), gravity=900, body="slide")
    world.step(30)
    snapshot, (tile,) = world.snapshot(), world.at_point(-140, -150, "rock")
    assert (tile.position, tile.tags, body.on_ground) == ((-144, -160), {"rock"}, True)
    with pytest.raises(GameError, match="scenery"):
        tile.position = (0, 0)
    with pytest.raises(GameError, match="scenery"):
        tile.position.x = 0
    world.destroy(tile)
    world.step()
    assert (tile.alive, world.count("rock"), len(world.tagged("rock")), body.on_ground) == (False, 2, 2, False)
    world.restore(snapshot)
    world.step()
    assert (tile.alive, body.on_ground) == (True, True)
