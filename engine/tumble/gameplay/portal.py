"""Doors from one room to another."""

from collections.abc import Iterator

import numpy as np

from tumble.core.basics import Tag
from tumble.core.column import column_of
from tumble.core.component import column, component
from tumble.core.entity import Entity
from tumble.core.store import Store
from tumble.core.values import Duration, LevelName, Who
from tumble.physics.boxes import box_of, boxes
from tumble.physics.components import Gravity, Hitbox
from tumble.physics.world import PhysicsWorld

PLAYER = "player"
_TAG = "portal"


@column(bit=37)
class HasPortal:
    """Lets the tick skip portals in a level that has none."""


HAS_PORTAL = column_of(HasPortal)


@component
class Portal:
    """Takes the player who touches it to another room, with every var. It is tagged `portal`."""

    NEEDS = (Hitbox, HasPortal)
    level: LevelName | None = None
    """A level's file, a map's file, or a level of the same LDtk world. With none, it leads to `at` in this room."""
    at: str | None = None
    """The name or tag of what to stand on there. By default, the player starts where that room says."""
    who: Who = PLAYER
    """The name or tag of what goes through it."""
    fade: Duration = 0.15
    """How long the picture takes to fade out, and then in."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        if _TAG not in store.tags(row):
            store.put(row, Tag(*store.tags(row), _TAG))


def portals(world: PhysicsWorld) -> list[tuple[Entity, Portal]]:
    return [(entity, portal) for entity, (portal,) in world.query(Portal)] if world.store.used & HAS_PORTAL.bit else []


def touched_portals(world: PhysicsWorld) -> Iterator[Portal]:
    """Those that their `who` touched in the latest physics step."""
    for who in sorted({portal.who for portal in world.store.objects.get(Portal, {}).values()}):
        for _, door in world.touches(who, _TAG):
            if (portal := door.get(Portal)) and portal.who == who:
                yield portal


def occupied_portals(world: PhysicsWorld) -> Iterator[Portal]:
    """Those whose boxes their `who` overlaps or meets now."""
    store = world.store
    living = [(row, portal) for row, portal in store.objects.get(Portal, {}).items() if store.mask_at[row]]
    left, top, width, height = boxes(store, np.array([row for row, _ in living], np.int64)).T
    for who in {portal.who for _, portal in living}:
        for x, y, across, down in map(box_of, world.tagged(who)):
            meets = (x <= left + width) & (left <= x + across) & (y <= top + height) & (top <= y + down)
            yield from (living[at][1] for at in meets.nonzero()[0].tolist() if living[at][1].who == who)


def stand_on(traveller: Entity, mark: Entity, bounds: tuple[float, float, float, float]) -> None:
    """Centres it on the mark, inside the level's left, top, width and height. One that falls stands on its foot."""
    (x, y, width, height), (left, top, across, down) = box_of(traveller), box_of(mark)
    if not (across or down):
        traveller.position = mark.position
        return
    left, top = left + (across - width) / 2, top + (down - height) / (1 if Gravity in traveller else 2)
    # A door at the edge may be thinner than what comes through it.
    left = max(bounds[0], min(left, bounds[0] + bounds[2] - width))
    top = max(bounds[1], min(top, bounds[1] + bounds[3] - height))
    traveller.position += (left - x, top - y)
