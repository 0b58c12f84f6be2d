"""Lists of deeds that are part-way through, as plain data."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from tumble.core.deeds import Deed, EventEntities
from tumble.core.state import copied, shared
from tumble.rules.rule import Rule

Cursor = tuple[int, ...]
"""Where a deed is: its index, and for one inside an `ask`, the index of the choice and its index there, and so on."""
Timers = list[tuple[int, int]]
"""A heap of the time that each pause ends, with its number."""
Claim = tuple[Rule | None, tuple[int, ...]]
"""A rule, which may not start for an event that has all the entities with these ids."""


class Pause(NamedTuple):
    """What a deed that takes time returns. The rest of its list runs when the pause with this number ends."""

    number: int


def list_at(deeds: tuple[Deed, ...], cursor: Cursor) -> tuple[Deed, ...]:
    """The innermost list that the cursor is in."""
    for index, branch in zip(cursor[::2], cursor[1::2], strict=False):
        deeds = deeds[index].branches[branch].deeds
    return deeds


@dataclass(frozen=True)
class Sequence:
    """It is replaced at each pause and never changed, so snapshots share it."""

    rule: Rule | None
    """None for one that `world.do` began."""
    deeds: tuple[Deed, ...]
    entities: EventEntities
    cursor: Cursor
    """The deed that it is waiting on."""
    is_cutscene: bool = False
    camera: int = 0
    """The number of the pause in which it last moved the camera."""

    @property
    def current(self) -> Deed:
        return list_at(self.deeds, self.cursor)[self.cursor[-1]]

    @property
    def remaining(self) -> Iterator[Deed]:
        """The current deed and those after it, apart from what is in their choices."""
        for depth in range(len(self.cursor), 0, -2):
            yield from list_at(self.deeds, self.cursor[:depth])[self.cursor[depth - 1] :]

    @property
    def claim(self) -> Claim:
        in_dialogue = self.current.is_built_in("say", "ask")
        return self.rule, () if in_dialogue else tuple(sorted(_ids(self.entities)))

    @property
    def is_exclusive(self) -> bool:
        """Whether its rule must not start again for the same entities."""
        return self.is_cutscene or any(deed.is_built_in("say", "ask") for deed in self.remaining)


class Sequences:
    paused: dict[int, Sequence] = copied()
    """By the number of the pause, oldest first."""
    exclusive: dict[int, Sequence] = copied()
    """Those of them that are cut-scenes or have something left to say."""
    _claims: Counter[Claim] = copied()
    """Of those."""
    walks: set[int] = copied()
    """The pauses that last while something walks."""
    _timers: Timers = copied()
    """By the level's age, which a freeze stops."""
    _frozen_timers: Timers = copied()
    """By `_clock`, which only a dialogue stops."""
    _clock = shared(0)
    _last = shared(0)

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.paused, self.exclusive, self._claims, self.walks = {}, {}, Counter(), set()
        self._timers, self._frozen_timers, self._clock, self._last = [], [], 0, 0

    def pause(self) -> Pause:
        self._last += 1
        return Pause(self._last)

    def timer(self, ticks: int, age: int | None) -> Pause:
        """A pause of at least one tick. With no `age` to count from, it runs through a freeze."""
        pause = self.pause()
        timers, now = (self._frozen_timers, self._clock) if age is None else (self._timers, age)
        heapq.heappush(timers, (now + max(1, ticks), pause.number))
        return pause

    def ticks_left(self, age: int) -> dict[int, int]:
        """Of each pause that has a timer."""
        heaps = ((self._timers, age), (self._frozen_timers, self._clock))
        return {number: due - now for timers, now in heaps for due, number in timers}

    def add(self, pause: Pause, sequence: Sequence) -> None:
        self.paused[pause.number] = sequence
        if sequence.is_exclusive:
            self.exclusive[pause.number] = sequence
            self._claims[sequence.claim] += 1

    def take(self, number: int) -> Sequence | None:
        if sequence := self.exclusive.pop(number, None):
            self._claims[claim := sequence.claim] -= 1
            if not self._claims[claim]:
                del self._claims[claim]
        self.walks.discard(number)
        return self.paused.pop(number, None)

    def advance(self, age: int) -> list[int]:
        """Counts a tick, and returns the pauses whose time is up."""
        self._clock += 1
        ended = []
        for timers, now in ((self._timers, age), (self._frozen_timers, self._clock)):
            while timers and timers[0][0] <= now:
                ended.append(heapq.heappop(timers)[1])
        return ended

    @property
    def in_cutscene(self) -> bool:
        return any(sequence.is_cutscene for sequence in self.exclusive.values())

    def blocks(self, rule: Rule, entities: EventEntities) -> bool:
        """Whether the rule is in a dialogue, or is on its way to one or in a cut-scene with these same entities."""
        ids = sorted(_ids(entities))
        return any((rule, some) in self._claims for count in range(len(ids) + 1) for some in combinations(ids, count))

    def digested(self, age: int) -> list[object]:
        left = self.ticks_left(age)
        return [
            (number, left.get(number), each.cursor, each.current.type.name, each.is_cutscene, _ids(each.entities))
            for number, each in self.paused.items()
        ]


def _ids(entities: EventEntities) -> set[int]:
    return {entity.id for group in entities.values() for entity in group}
