"""Finds the `var` and `none` rules that have become true, without testing those that a change cannot affect."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tumble.core.state import copied
from tumble.core.values import is_number
from tumble.rules.conditions import limits_in
from tumble.rules.events import Watched
from tumble.rules.rule import Rule
from tumble.rules.world import SequenceWorld


class _Limits:
    """Which rules depend on each var. Most only compare it with fixed numbers, and those are kept in order.

    They are in arrays because, with thousands of vars, objects for each would not fit in the processor's cache.
    """

    def __init__(self, by_var: Mapping[str, Sequence[tuple[float | None, int]]]) -> None:
        """For each var: a limit or None, and the index of its rule."""
        self.slots = {name: slot for slot, name in enumerate(by_var)}
        self._starts, self._limits, self._indexes = array("q", [0]), array("d"), array("q")
        self._others: dict[str, list[int]] = {}
        for name, found in by_var.items():
            for limit, index in sorted(each for each in found if each[0] is not None):
                self._limits.append(limit)  # type: ignore[arg-type]
                self._indexes.append(index)
            self._starts.append(len(self._limits))
            if others := [index for limit, index in found if limit is None]:
                self._others[name] = others
        self.forget_values()

    def forget_values(self) -> None:
        self._values: list[Any] = [None] * len(self.slots)

    def affected(self, name: str, new: Any) -> list[int]:
        """Since it was last asked. A comparison can only change if the var has reached, left or crossed its limit."""
        slot = self.slots[name]
        start, end, old = self._starts[slot], self._starts[slot + 1], self._values[slot]
        self._values[slot] = new
        if is_number(old) and is_number(new):
            low, high = (old, new) if old < new else (new, old)
            start, end = bisect_left(self._limits, low, start, end), bisect_right(self._limits, high, start, end)
        return [*self._indexes[start:end], *self._others.get(name, ())]


class Watcher:
    truths: list[bool] = copied()
    """Which of the rules were true when last tested."""
    due: list[tuple[Rule, ...]] = copied()
    """Those that have become true in this tick and are yet to run, a tuple for each moment."""

    def __init__(self, world: SequenceWorld, rules: Iterable[Rule]) -> None:
        self._world, self.truths, self.due = world, [], []
        watched = [(rule, event) for rule in rules if isinstance(event := rule.when.event, Watched)]
        self._rules = [rule for rule, _ in watched]
        self._tests, self._subjects = [e.is_true for _, e in watched], [rule.when.subject for rule in self._rules]
        self.counting = [index for index, (_, event) in enumerate(watched) if event.counts]
        """The indexes of those that depend on the entities."""
        self.counted_at = -1
        """The store's version when those were last tested."""
        limits = defaultdict(list)
        for index, (rule, event) in enumerate(watched):
            for name, limit in () if event.counts else limits_in(rule.when.subject):
                limits[name].append((limit, index))
        self._limits = _Limits(limits)
        self.var_names = self._limits.slots.keys()
        self.changed = world.changed_vars = set(self.var_names)

    def forget_values(self) -> None:
        """For when the vars have been replaced without a report of each."""
        self.changed.update(self.var_names)
        self._limits.forget_values()

    def take_as_given(self) -> None:
        """Keeps what is true now from setting a rule off."""
        self.truths = [test(self._world, subject) for test, subject in zip(self._tests, self._subjects, strict=True)]
        self.forget_values()

    def look(self, count: bool) -> None:
        """Tests the rules whose vars have changed, and with `count`, those that depend on the entities."""
        world, truths = self._world, self.truths
        indexes: list[int] = []
        for name in self.changed:
            indexes += self._limits.affected(name, world.values.get(name))
        self.changed.clear()
        if count:
            self.counted_at = world.store.version
            indexes += self.counting
        due = []
        for index in sorted(set(indexes)) if len(indexes) > 1 else indexes:
            was, truths[index] = truths[index], self._tests[index](world, self._subjects[index])
            if truths[index] and not was:
                due.append(self._rules[index])
        if due:
            self.due.append(tuple(due))
