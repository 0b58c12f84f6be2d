"""The part of a world that knows where things are: touches and searches."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import cast

import numpy as np

from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.state import nested
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld
from tumble.physics import contacts
from tumble.physics.boxes import box_of
from tumble.physics.contact import Contact, Hit
from tumble.physics.hud import Hud
from tumble.physics.navigator import Navigator, Point
from tumble.physics.queries import Queries
from tumble.physics.records import LIMIT
from tumble.physics.space import Space
from tumble.physics.targets import Nearest

Spot = Iterable[float] | Entity | str
"""A point, or the middle of an entity."""
_NUMBER = (float, int, Real)
"""`Real` covers the other two, but is slow to ask."""


def _finite(name: str, numbers: Iterable[float], count: int) -> tuple[float, ...]:
    found = tuple(numbers) if isinstance(numbers, Iterable) else ()
    if len(found) != count or not all(isinstance(each, _NUMBER) and abs(each) < LIMIT for each in found):
        raise GameError(f"{name} must be {count} finite numbers, not {numbers!r}")
    return tuple(map(float, found))


class PhysicsWorld(BaseWorld):
    space: Space = nested()

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.space = Space(self.store)
        self.navigator = Navigator(self.space)
        self._queries = Queries(self.space)
        self._nearest = Nearest(self.store)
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

    def nearest(self, what: Spot, who: str, within: float | None = None) -> Entity | None:
        """The one with this name or tag whose centre is nearest, other than `what` itself. Of equals, the oldest."""
        source = self[what] if isinstance(what, str) else what
        skip = source if isinstance(source, Entity) else None
        if not isinstance(who, str) or not (within is None or (isinstance(within, _NUMBER) and within >= 0)):
            raise GameError('nearest takes a name or tag, and a distance: world.nearest(tower, "creep", within=100)')
        point, hud = self._point(source), skip is not None and Hud in skip
        reach = math.inf if within is None else float(within)
        return self.with_id(self._nearest.id_of(who, hud, point.x, point.y, reach, skip.id if skip else -1))

    def route(
        self,
        start: Spot,
        end: Spot,
        *,
        size: Iterable[float] | None = None,
        tag: str | None = None,
        avoid: Iterable[float] | Entity | None = None,
    ) -> list[Vec] | None:
        """The points that a centre heads for in turn, on the shortest way round the solids, or None if there is none.

        What travels is `start`, or else a point; `size` and `tag` stand in for its own. `avoid` is one more wall: a
        left, top, width and height, or an entity's box.
        """
        spots = [self[spot] if isinstance(spot, str) else spot for spot in (start, end)]
        points = [cast(Point, _finite("a route's end", self._point(spot), 2)) for spot in spots]
        own, goal = (box_of(spot)[2:] if isinstance(spot, Entity) else (0.0, 0.0) for spot in spots)
        width, height = map(abs, own if size is None else _finite("size", size, 2))
        wall = None if avoid is None else _finite("avoid", box_of(avoid) if isinstance(avoid, Entity) else avoid, 4)
        traveller = spots[0] if tag is None and isinstance(spots[0], Entity) else tag
        passing = np.array([spot.holder for spot in spots if isinstance(spot, Entity)], np.int64)
        routes = self.navigator.routes((width, height), self.navigator.blocking(traveller), passing, wall)
        reaches = ((width / 2, height / 2), ((width + goal[0]) / 2, (height + goal[1]) / 2))
        return self.navigator.route(routes, points[0], points[1], reaches)

    def _point_in(self, hud: bool, spot: Spot) -> Vec:
        """A point of the HUD, or of the level. A world with a camera maps an entity from one to the other."""
        return self._point(spot)

    def _point(self, spot: Spot) -> Vec:
        if isinstance(spot, Entity | str):
            return self.center(spot)
        try:
            x, y = cast(Iterable[float], spot)
            return Vec(x, y)
        except (TypeError, ValueError):
            raise GameError(f"this takes a point (x, y), an entity, or a name, not {spot!r}") from None

    def center(self, entity: Entity | str) -> Vec:
        """The middle of an entity's box."""
        entity = self[entity] if isinstance(entity, str) else self.own(entity)
        return entity.center.copy()
