"""The systems file of the bullets scene."""

import math

from tumble import World, system

SPEED = 300.0


@system(after="physics")
def replace_spent_bullets(world: World) -> None:
    for bullet, _ in world.touches("mover", "target"):
        world.destroy(bullet)
        side, chance = world.vars["side"], world.random.random
        angle = chance() * math.tau
        velocity = (SPEED * math.cos(angle), SPEED * math.sin(angle))
        world.spawn("mover", position=(chance() * side, chance() * side), velocity=velocity)
