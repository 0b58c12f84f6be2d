"""Quitting a game and starting it again, with no window and no disk."""

from tumble.levels import load
from tumble.world.save import Save
from tumble.world.world import World


def relaunch(world: World) -> World:
    """The World that the next launch would start with. The save goes through its real format."""
    save = Save.parse(world.save().dump())
    again = load(world.program, world.seed, save) if world.program else World(world.first_level, world.seed, save)
    again.set_up_like(world)
    if again.level.path and again.level.in_python:
        again.prepare()
    return again
