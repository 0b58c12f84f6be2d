"""Finds which bodies start on the ground, so that they can jump in the first tick."""

import numpy as np

from tumble.core.basics import Footing
from tumble.physics.collision import resolve_collisions
from tumble.physics.components import BODY, GRAVITY
from tumble.physics.gravity import apply_gravity
from tumble.physics.world import PhysicsWorld


def find_starting_ground(world: PhysicsWorld) -> None:
    """Runs a step of physics, and undoes all of it but `on_ground`."""
    store = world.store
    positions, velocities = store.positions.copy(), store.velocities.copy()
    tracks, events = world.space.copy_state(), world.events[:]
    apply_gravity(world)
    resolve_collisions(world)
    rows = store.having(BODY | GRAVITY)
    standing = rows[store[Footing]["on_ground"][rows] & (store.positions[rows, 1] == positions[rows, 1])]
    store[Footing].view(np.uint8).fill(0)
    store[Footing]["on_ground"][standing] = True
    store.positions[:], store.velocities[:] = positions, velocities
    world.space.restore_state(tracks)
    world.events = events
