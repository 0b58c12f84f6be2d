"""Finds the `var` and `none` rules that have become true, without testing those that a change cannot affect."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from tumble.core.state import copied
from tumble.core.values import is_number
from tumble.rules.conditions import limits_in
from tumble.rules.events import Watched
from tumble.rules.rule import Rule
from tumble.rules.world import SequenceWorld


class _Dependents:
    """The indexes of the rules that depend on one var. Most only compare it with fixed numbers."""

    __slots__ = ("_indexes", "_limits", "_others", "value")

    def __init__(self, limits: Sequence[tuple[float | None, int]]) -> None:
        fixed = sorted((limit, index) for limit, index in limits if limit is not None)
        self._limits = tuple(limit for limit, _ in fixed)
        self._indexes = tuple(index for _, index in fixed)
        self._others = tuple(index for limit, index in limits if limit is None)
        self.value: Any = None
        """The var's when they were last tested, or None if that is not known."""

    def affected_by(self, new: Any) -> tuple[int, ...]:
        """A comparison can only change if the var has reached, left or crossed its limit."""
        old, self.value = self.value, new
        if not (is_number(old) and is_number(new)):
            return self._indexes + self._others
        low, high = (old, new) if old < new else (new, old)
        return self._indexes[bisect_left(self._limits, low) : bisect_right(self._limits, high)] + self._others


class Watcher:
    truths: list[bool] = copied()
    """Which of the rules were true when last tested."""
    due: list[tuple[Rule, ...]] = copied()
    """Those that have become true in this tick and are yet to run, a tuple for each moment."""

    def __init__(self, world: SequenceWorld, rules: Iterable[Rule]) -> None:
        self._world, self.truths, self.due = world, [], []
        watched = [(rule, event) for rule in rules if isinstance(event := rule.when.event, Watched)]
        self._rules = [rule for rule, _ in watched]
        self._tests = [(event.is_true, rule.when.subject) for rule, event in watched]
        self.counting = [index for index, (_, event) in enumerate(watched) if event.counts]
        """The indexes of those that depend on the entities."""
        self.counted_at = -1
        """The store's version when those were last tested."""
        limits = defaultdict(list)
        for index, (rule, event) in enumerate(watched):
            for name, limit in () if event.counts else limits_in(rule.when.subject):
                limits[name].append((limit, index))
        self.by_var = {name: _Dependents(found) for name, found in limits.items()}
        self.changed = world.changed_vars = set(self.by_var)

    def forget_values(self) -> None:
        """For when the vars have been replaced without a report of each."""
        self.changed.update(self.by_var)
        for dependents in self.by_var.values():
            dependents.value = None

    def take_as_given(self) -> None:
        """Keeps what is true now from setting a rule off."""
        self.truths = [is_true(self._world, subject) for is_true, subject in self._tests]
        self.forget_values()

    def look(self, count: bool) -> None:
        """Tests the rules whose vars have changed, and with `count`, those that depend on the entities."""
        world, truths = self._world, self.truths
        indexes: list[int] = []
        for name in self.changed:
            indexes += self.by_var[name].affected_by(world.values.get(name))
        self.changed.clear()
        if count:
            self.counted_at = world.store.version
            indexes += self.counting
        due = []
        for index in sorted(set(indexes)) if len(indexes) > 1 else indexes:
            is_true, subject = self._tests[index]
            was, truths[index] = truths[index], is_true(world, subject)
            if truths[index] and not was:
                due.append(self._rules[index])
        if due:
            self.due.append(tuple(due))
