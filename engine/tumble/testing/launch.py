"""Quitting a game and starting it again, with no window and no disk."""

from tumble.world.save import Save
from tumble.world.world import World


def relaunch(world: World) -> World:
    """The World that the next launch would start with. The save goes through its real format."""
    again = World(world.first_level, world.seed, Save.parse(world.save().dump()))
    again.set_up_like(world)
    return again
