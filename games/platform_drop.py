"""Keeps the name of the platform that the player last landed on."""

from tumble import World, system


@system(after="physics")
def note_landing(world: World) -> None:
    for contact in world.contacts("player", "platform"):
        if contact.side == "top" and world.vars["landed_on"] != contact.b.name:
            world.vars["landed_on"] = contact.b.name
