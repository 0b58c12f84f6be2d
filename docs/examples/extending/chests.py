from tumble import Entity, World, component, deed, event

opened = event("opened", "A chest's lock gives way.")


@component
class Lock:
    """Keeps a chest shut until it has been forced."""

    strength: int = 3
    """How much force it takes."""


@deed
def force(world: World, who: list[Entity], by: int = 1) -> None:
    """Wears locks down.

    who: The chests.
    by: How much.
    """
    for chest in who:
        if Lock in chest:
            chest[Lock].strength -= by
            if chest[Lock].strength <= 0:
                chest.remove(Lock)
                world.emit(opened, chest)
