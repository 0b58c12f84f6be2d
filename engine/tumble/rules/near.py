"""A rule's `near`: finds the closest pair of two sorts of thing."""

import math

import numpy as np

from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.store import Rows, as_rows
from tumble.kernels import Array2D, helper, kernel
from tumble.physics.boxes import box_of, boxes
from tumble.physics.world import PhysicsWorld
from tumble.rules.rule import When

LEAST_REACH = 16.0
Boxes = Array2D[np.float64]
_LEFT, _TOP, _WIDTH, _HEIGHT = range(4)
Things = tuple[Boxes, Rows, Rows]
"""The box and the id of each, and a number by which the least is chosen from equals."""


class _Group:
    """The things that a word stands for. Only the one that is chosen becomes an Entity."""

    def __init__(self, world: PhysicsWorld, who: str, entities: EventEntities) -> None:
        store = self._store = world.store
        self._entities: list[Entity] = []
        if who in entities or store.tiles.among(store.matching(who)):
            self._entities = entities.each(world, who)
            found = np.array([box_of(each) for each in self._entities], np.float64).reshape(-1, 4)
            ids = np.array([each.id for each in self._entities], np.int64)
            self.things: Things = (found, ids, np.arange(len(ids), dtype=np.int64))
        else:
            self._rows = store.matching(who)
            self.things = (boxes(store, self._rows), ids := store.ids[self._rows], ids)

    def entity(self, index: int) -> Entity:
        return self._entities[index] if self._entities else self._store.entity(int(self._rows[index]))


@helper
def _reach(first: Boxes, index: int, within: float) -> float:
    return within if within >= 0 else max(LEAST_REACH, max(first[index, _WIDTH], first[index, _HEIGHT]))


@helper
def _squared_gap(a: Boxes, i: int, b: Boxes, j: int) -> float:
    across = max(0.0, max(a[i, _LEFT] - b[j, _LEFT] - b[j, _WIDTH], b[j, _LEFT] - a[i, _LEFT] - a[i, _WIDTH]))
    down = max(0.0, max(a[i, _TOP] - b[j, _TOP] - b[j, _HEIGHT], b[j, _TOP] - a[i, _TOP] - a[i, _HEIGHT]))
    return float(across * across + down * down)


@helper
def _first_from(few: Boxes, by_left: Rows, left: float) -> int:
    low, high = 0, len(by_left)
    while low < high:
        middle = (low + high) // 2
        if few[by_left[middle], _LEFT] < left:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _closest(first: Things, second: Things, within: float, few_first: bool, by_left: Rows) -> int:
    """The first's index times the number of seconds, plus the second's, or -1. `by_left` sorts the smaller group."""
    (a, a_ids, a_ranks), (b, b_ids, b_ranks) = first, second
    few, many = (a, b) if few_first else (b, a)
    widest = most = 0.0
    for index in range(len(few)):
        widest = max(widest, few[index, _WIDTH])
    for index in range(len(a)):
        most = max(most, _reach(a, index, within) + 1)  # The 1 allows for rounding.
    least, best_i, best_j = math.inf, -1, -1
    for one in range(len(many)):
        left = many[one, _LEFT]
        for place in range(_first_from(few, by_left, left - widest - most), len(by_left)):
            other = by_left[place]
            if few[other, _LEFT] > left + many[one, _WIDTH] + most:
                break
            i, j = (other, one) if few_first else (one, other)
            gap, reach = _squared_gap(a, i, b, j), _reach(a, i, within)
            if gap > least or gap > reach * reach or a_ids[i] == b_ids[j]:
                continue
            if gap < least or a_ranks[i] < a_ranks[best_i] or (i == best_i and b_ranks[j] < b_ranks[best_j]):
                least, best_i, best_j = gap, i, j
    return best_i * len(b) + best_j if best_i >= 0 else -1


def with_near(world: PhysicsWorld, when: When, entities: EventEntities) -> EventEntities | None:
    """The event's entities and the closest pair that is near enough, or None if there is none."""
    assert when.near
    one_word, other_word = when.near
    first, second = _Group(world, one_word, entities), _Group(world, other_word, entities)
    a, b = first.things[0], second.things[0]
    few_first, within = len(a) <= len(b), -1.0 if when.within is None else when.within
    by_left = as_rows((a if few_first else b)[:, _LEFT].argsort())
    if (found := _closest(first.things, second.things, within, few_first, by_left)) < 0:
        return None
    pair = [first.entity(found // len(b)), second.entity(found % len(b))]
    named = {one_word: pair} if one_word == other_word else {one_word: pair[:1], other_word: pair[1:]}
    return EventEntities({**entities, **named})
