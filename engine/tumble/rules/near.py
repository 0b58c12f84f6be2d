"""A rule's `near`: finds the closest pair of two sorts of thing."""

import numpy as np
from numpy.typing import NDArray

from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.physics.boxes import box_of, boxes
from tumble.physics.world import PhysicsWorld
from tumble.rules.rule import When

LEAST_REACH = 16.0


class _Group:
    """The things that a word stands for, with their boxes. Only the one that is chosen becomes an Entity."""

    def __init__(self, world: PhysicsWorld, who: str, entities: EventEntities) -> None:
        store = self._store = world.store
        self._rows, self._entities = store.by_id(store.matching(who)), None
        if who in entities or store.tiles.among(self._rows):
            self._entities = entities.each(world, who)
            self.ids = np.array([each.id for each in self._entities], np.int64)
            self.boxes = np.array([box_of(each) for each in self._entities]).reshape(-1, 4)
        else:
            self.ids, self.boxes = store.ids[self._rows], boxes(store, self._rows)

    def entity(self, index: int) -> Entity:
        return self._entities[index] if self._entities else self._store.entity(int(self._rows[index]))


def _gaps(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    """The squared distances between the edges of boxes. Either may be a single one."""
    apart = np.maximum(0, np.maximum(a[:, :2] - b[:, :2] - b[:, 2:], b[:, :2] - a[:, :2] - a[:, 2:]))
    return (apart * apart).sum(axis=1)  # type: ignore[no-any-return]


def with_near(world: PhysicsWorld, when: When, entities: EventEntities) -> EventEntities | None:
    """The event's entities and the closest pair that is near enough, or None if there is none."""
    assert when.near
    first, second = (_Group(world, who, entities) for who in when.near)
    reaches = np.maximum(LEAST_REACH, first.boxes[:, 2:].max(axis=1))
    if when.within is not None:
        reaches[:] = when.within
    # The loop is over the smaller group, which is usually just the player.
    everyone, few_first = slice(None), len(first.ids) <= len(second.ids)
    found = []
    for index in range(min(len(first.ids), len(second.ids))):
        one = slice(index, index + 1)
        a, b = (one, everyone) if few_first else (everyone, one)
        gaps = _gaps(first.boxes[a], second.boxes[b])
        gaps[(gaps > reaches[a] ** 2) | (first.ids[a] == second.ids[b])] = np.inf
        if gaps[other := int(gaps.argmin())] < np.inf:
            found.append((gaps[other], index, other) if few_first else (gaps[other], other, index))
    if not found:
        return None
    (one_word, other_word), (_, i, j) = when.near, min(found)
    pair = [first.entity(i), second.entity(j)]
    named = {one_word: pair} if one_word == other_word else {one_word: pair[:1], other_word: pair[1:]}
    return EventEntities({**entities, **named})
