"""Storm: twenty thousand bullets, handled as arrays and never one at a time."""

import math

import numpy as np
from numpy.typing import NDArray

from tumble import Position, Sprite, World, component, system

Pairs = NDArray[np.float64]
COLORS = 6
GOLDEN = 0.618034
PULL = 3.0


@component
class Storm:
    """Pours out bullets in arms that turn, with clear lanes between them."""

    arms: int = 6
    """How many arms."""
    width: float = 26.0
    """Of an arm, in degrees."""
    turn: float = 9.0
    """Degrees a second."""
    speed: float = 115.0
    """Of a bullet, in pixels a second."""
    flow: int = 14
    """How many bullets each arm gains a tick."""
    angle: float = 0.0
    """Where the first arm points now."""


@component
class Shield:
    """While it is up, it swallows bullets for points. Its charge is the var `charge`, from 0 to 1."""

    radius: float = 40.0
    """Bullets this near are swallowed. Those up to twice as far are drawn in."""
    lasts: float = 1.6
    """Seconds that a full charge holds."""
    refills: float = 3.5
    """Seconds from empty to full, once the key is let go."""


@system
def pour(world: World) -> None:
    for _, (storm, position) in world.query(Storm, Position):
        storm.angle += storm.turn * world.dt
        arm, number = np.divmod(np.arange(storm.arms * storm.flow), storm.flow)
        # Steps of the golden ratio never line up, so they fill an arm evenly.
        across = (number + world.age * storm.flow) * GOLDEN % 1 - 0.5
        swell = 0.8 + 0.2 * math.sin(6 * world.age * world.dt)
        degrees = 360 * arm / storm.arms + storm.angle + storm.width * swell * across
        # Rounded, because the last digit of a sine differs between machines and a replay must not.
        heading = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).round(6)
        with world.spawn_many("bullet", 30 * heading + position, storm.speed * heading) as new:
            new.field(Sprite, "frame")[:] = arm % COLORS


def draw_in(position: Pairs, x: float, y: float, radius: float, dt: float) -> NDArray[np.bool_]:
    """Pulls the bullets near a point toward it. Returns which of them are within the radius."""
    dx, dy = x - position[:, 0], y - position[:, 1]
    squared = dx * dx + dy * dy
    inside = squared < radius * radius
    near = np.flatnonzero(~inside & (squared < 4 * radius * radius))
    position[near, 0] += PULL * dx[near] * dt
    position[near, 1] += PULL * dy[near] * dt
    return inside


@system
def swallow(world: World) -> None:
    for _, (shield, position) in world.query(Shield, Position):
        if not world.held("shield"):
            world.vars["charge"] = min(1.0, world.vars["charge"] + world.dt / shield.refills)
        else:
            world.vars["charge"] = max(0.0, world.vars["charge"] - world.dt / shield.lasts)
        world.vars["shielded"] = world.held("shield") and world.vars["charge"] > 0
        if world.vars["shielded"]:
            with world.columns("bullet") as bullets:
                caught = draw_in(bullets.position, position.x, position.y, shield.radius, world.dt)
            bullets.destroy(caught)
            world.vars["score"] += int(caught.sum())
