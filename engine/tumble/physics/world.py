"""The part of a world that knows where things are: touches and searches."""

from collections.abc import Iterable, Iterator

from tumble.core.basics import Position
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.state import nested
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld
from tumble.physics import contacts
from tumble.physics.boxes import box_of
from tumble.physics.contact import Contact, Hit
from tumble.physics.hud import Hud
from tumble.physics.queries import Queries
from tumble.physics.space import Space

Spot = Iterable[float] | Entity | str
"""A point, or the middle of an entity."""


class PhysicsWorld(BaseWorld):
    space: Space = nested()

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.space = Space(self.store)
        self._queries = Queries(self.space)
        self._touch_queries = contacts.TouchQueries(self.space)

    def destroy(self, entity: Entity | str) -> None:
        """Destroys an entity, or all with this name or tag. Doing so again does nothing."""
        if isinstance(entity, str):
            self._destroy_all(entity)
        else:
            self.own(entity).destroy()

    def _destroy_all(self, who: str) -> None:
        rows = self.store.matching(who)
        if self.store.tiles.among(rows):
            for entity in self.tagged(who):
                entity.destroy()
        else:
            for row in self.store.by_id(rows).tolist():
                self.store.destroy(row)

    def touches(
        self, first: Entity | str, second: Entity | str, began: bool = False
    ) -> Iterator[tuple[Entity, Entity]]:
        """The pairs that touched in the latest physics step, in order of impact, while both live."""
        return contacts.pairs(self._touch_queries, self._who(first), self._who(second), began)

    def contacts(self, first: Entity | str, second: Entity | str, began: bool = False) -> Iterator[Contact]:
        """The same touches, each with its side, normal and time."""
        return contacts.contacts(self._touch_queries, self._who(first), self._who(second), began)

    def _who(self, who: Entity | str) -> Entity | str:
        return who if isinstance(who, str) else self.own(who)

    def at_point(self, x: float, y: float, who: str | None = None) -> list[Entity]:
        """The entities whose hitboxes hold the point, edge included, in id order."""
        return self._queries.at_point(x, y, who)

    def in_box(self, x: float, y: float, width: float, height: float, who: str | None = None) -> list[Entity]:
        """The entities whose hitboxes overlap the box, in id order."""
        return self._queries.in_box(x, y, width, height, who)

    def raycast(self, start: Spot, end: Spot, who: Entity | str | None = None) -> list[Hit]:
        """What the line from `start` to `end` meets, nearest first. An entity that it starts from is left out."""
        source = self[start] if isinstance(start, str) else start
        hud = isinstance(source, Entity) and Hud in source
        ends = (self._point(source), self._point_in(hud, end))
        hits = self._queries.along(*ends, who if isinstance(who, str) else None, hud)
        if isinstance(source, Entity):
            hits = [hit for hit in hits if hit.entity != source]
        if who is None or isinstance(who, str):
            return hits
        wanted = self.each(who)
        return [hit for hit in hits if hit.entity in wanted]

    def _point_in(self, hud: bool, spot: Spot) -> Vec:
        """A point of the HUD, or of the level. A world with a camera maps an entity from one to the other."""
        return self._point(spot)

    def _point(self, spot: Spot) -> Vec:
        if isinstance(spot, (Entity, str)):
            return self.center(spot)
        try:
            x, y = spot
            return Vec(x, y)
        except (TypeError, ValueError):
            raise GameError(f"this takes a point (x, y), an entity, or a name, not {spot!r}") from None

    def center(self, entity: Entity | str) -> Vec:
        """The middle of an entity's box."""
        entity = self[entity] if isinstance(entity, str) else self.own(entity)
        entity[Position]  # Raises if it has none.
        x, y, width, height = box_of(entity)
        return Vec(x + width / 2, y + height / 2)
