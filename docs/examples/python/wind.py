import numpy as np

from tumble import Position, Velocity, World, component, system


@component
class Homing:
    """Flies toward whatever has this name."""

    target: str = "player"
    speed: float = 100.0


@system
def home_in(world: World) -> None:
    for _, (position, velocity, homing) in world.query(Position, Velocity, Homing):
        way = world[homing.target].position - position
        velocity.x, velocity.y = way.normalized() * homing.speed


@system
def blow(world: World) -> None:
    with world.columns("leaf") as leaves:
        leaves.velocity[:, 0] += np.where(leaves.position[:, 1] < 100, 300, 30) * world.dt
        leaves.destroy(leaves.position[:, 0] > 640)
