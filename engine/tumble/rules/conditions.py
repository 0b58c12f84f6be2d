"""What a rule's `if` asks of the vars."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from tumble.core.component import component
from tumble.core.errors import GameError
from tumble.core.values import VarName, is_number
from tumble.core.variable import bound_names, fill

Value = bool | int | float | str


@component
class Range:
    """Limits on a var. Each is a number, or another var or setting: `"{name}"`."""

    at_least: float | str | None = None
    """The least that it may be."""
    at_most: float | str | None = None
    """The most that it may be."""
    above: float | str | None = None
    """It must be more than this: `{score: {above: "{best}"}}`."""
    below: float | str | None = None
    """It must be less than this."""

    @property
    def ends(self) -> list[float | str | None]:
        return [self.at_least, self.at_most, self.above, self.below]

    @cached_property
    def comparisons(self) -> tuple[tuple[Callable[[Any, Any], bool], float | str], ...]:
        """An operator for each limit that it has."""
        operators = (operator.ge, operator.le, operator.gt, operator.lt)
        return tuple((compare, end) for compare, end in zip(operators, self.ends, strict=True) if end is not None)


Condition = dict[VarName, Range | Value]


def limits_in(condition: Condition) -> Iterator[tuple[str, float | None]]:
    """Each var or setting that it depends on, with the fixed number that it is compared with, or else None."""
    for name, wanted in condition.items():
        for limit in [end for _, end in wanted.comparisons] if isinstance(wanted, Range) else [wanted]:
            is_fixed = not isinstance(limit, str) and is_number(limit) and float(limit) == limit
            yield name, float(limit) if is_fixed else None
            yield from ((other, None) for other in bound_names(limit))


def holds(condition: Condition, values: Mapping[str, Any]) -> bool:
    for name, wanted in condition.items():
        value = values[name]
        if not isinstance(wanted, Range):
            if value != fill(wanted, values):
                return False
            continue
        for compare, end in wanted.comparisons:
            limit = fill(end, values)
            if not ((is_number(value) or type(value) is bool) and (is_number(limit) or type(limit) is bool)):
                raise GameError(f"{name} is {value!r} here, and its limit {limit!r}, but only numbers compare")
            if not compare(value, limit):
                return False
    return True
