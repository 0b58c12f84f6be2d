"""Asteroids: flying the ship. Everything else is in the level's rules."""

from tumble import Look, Sprite, Vec, Velocity, World, component, system


@component
class Pilot:
    """Turns and thrusts under the player's control."""

    turn: float = 250.0
    """Degrees a second."""
    thrust: float = 340.0
    """Pixels a second squared."""
    drag: float = 0.8
    """The share of its speed that it loses a second."""


@system
def fly(world: World) -> None:
    for _, (pilot, look, velocity, sprite) in world.query(Pilot, Look, Velocity, Sprite):
        look.angle += (world.held("right") - world.held("left")) * pilot.turn * world.dt
        if world.held("thrust"):
            velocity += Vec.polar(pilot.thrust * world.dt, look.angle)
        velocity *= 1 - pilot.drag * world.dt
        sprite.frame = 1 if world.held("thrust") else 0
