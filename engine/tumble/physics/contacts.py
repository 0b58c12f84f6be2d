"""`world.touches` and `world.contacts`: what touched in the latest physics step."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tumble.core.entity import Entity
from tumble.core.query import Found
from tumble.physics.contact import Contact
from tumble.physics.entity_touches import TouchIndex
from tumble.physics.space import Space
from tumble.physics.touch_query import Touch, TouchFilter, TouchQuery, contact_of

_MOST_KEPT = 256


class TouchQueries:
    """Keeps the query for each pair of names or tags that systems ask about."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.on_new: Callable[[str, str], None] = lambda first, second: None
        self._kept: dict[tuple[str, str, bool], TouchQuery] = {}
        self._indexes: dict[str, TouchIndex] = {}
        self._indexed_at = -1

    def run(self, first: str, second: str, began: bool) -> list[Touch]:
        key = (first, second, began)
        if key not in self._kept:
            if len(self._kept) == _MOST_KEPT:
                self._kept.clear()
            self.on_new(first, second)
            self._kept[key] = TouchQuery(self.space, [TouchFilter(first, second, "touch" if began else "touching")])
        return self._kept[key].run()

    def of_entity(self, entity: Entity, who: Entity | str, began: bool) -> list[Touch]:
        """With the entity as the first of each pair. A tile's are picked out of its whole layer's."""
        if not entity.alive or not (isinstance(who, str) or who.alive):
            return []
        found, id_at = self._index(who).touches_of(entity.holder, began), self.space.store.id_at
        if not found:
            return found
        # Two tiles of one layer are reported once, either way round.
        found = [_reversed(t) if t[3] == t[4] and t[2] == entity.id else t for t in found]
        if not isinstance(who, str):
            found = [touch for touch in found if touch[2] == who.id]
        # An entity that has been spawned into an indexed row has no track yet.
        tracked = self.space.latest[0]["id"]
        return [touch for touch in found if touch[1] == entity.id and tracked[touch[4]] == id_at[touch[4]]]

    def _index(self, who: Entity | str) -> TouchIndex:
        space = self.space
        if not isinstance(who, str):
            return TouchIndex(space, np.array([who.holder], np.int64))
        if self._indexed_at != space.version or len(self._indexes) > _MOST_KEPT:
            self._indexed_at, self._indexes = space.version, {}
        if who not in self._indexes:
            self._indexes[who] = TouchIndex(space, space.store.matching(who))
        return self._indexes[who]


def _both_live(pair: Any) -> bool:
    return pair[0].alive and pair[1].alive  # type: ignore[no-any-return]


def _touches(queries: TouchQueries, first: Entity | str, second: Entity | str, began: bool) -> list[Touch]:
    if not isinstance(first, str):
        return queries.of_entity(first, second, began)
    if isinstance(second, str):
        return queries.run(first, second, began)
    return [_reversed(touch) for touch in queries.of_entity(second, first, began)]


def _reversed(touch: Touch) -> Touch:
    time, a, b, row_a, row_b, cell_a, cell_b, nx, ny, index = touch
    return time, b, a, row_b, row_a, cell_b, cell_a, 0 - nx, 0 - ny, index


def contacts(queries: TouchQueries, first: Entity | str, second: Entity | str, began: bool) -> Iterator[Contact]:
    return Found(_both_live, [contact_of(queries.space, touch) for touch in _touches(queries, first, second, began)])


def pairs(
    queries: TouchQueries, first: Entity | str, second: Entity | str, began: bool
) -> Iterator[tuple[Entity, Entity]]:
    entity, found = queries.space.entity, _touches(queries, first, second, began)
    return Found(_both_live, [(entity(t[3], t[5]), entity(t[4], t[6])) for t in found])
