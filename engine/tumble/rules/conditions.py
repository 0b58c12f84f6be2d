"""What a rule's `if` asks of the vars."""

import operator
from collections.abc import Mapping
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


Condition = dict[VarName, Range | Value]
_COMPARISONS = (operator.ge, operator.le, operator.gt, operator.lt)


def names_in(condition: Condition) -> set[str]:
    """The vars and settings that it depends on."""
    limits = [wanted.ends if isinstance(wanted, Range) else wanted for wanted in condition.values()]
    return {*condition, *bound_names(limits)}


def holds(condition: Condition, values: Mapping[str, Any]) -> bool:
    for name, wanted in condition.items():
        value = values[name]
        if not isinstance(wanted, Range):
            if value != fill(wanted, values):
                return False
            continue
        for compare, end in zip(_COMPARISONS, wanted.ends, strict=True):
            if end is None:
                continue
            limit = fill(end, values)
            if not all(is_number(number) or isinstance(number, bool) for number in (value, limit)):
                raise GameError(f"{name} is {value!r} here, and its limit {limit!r}, but only numbers compare")
            if not compare(value, limit):
                return False
    return True
