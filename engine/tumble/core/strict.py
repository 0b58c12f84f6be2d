"""Refuses, in keys given from Python, what a level may not write but pydantic would turn into a number."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from tumble.core.errors import GameError
from tumble.core.kind import Kind, types_in
from tumble.core.vector import Vec

_NUMERIC = (int, float, Vec, type(None), ...)


@cache
def _numeric_fields(kind: Kind) -> frozenset[str]:
    return frozenset(name for name in kind.fields if all(t in _NUMERIC for t in types_in(kind.hints[name])))


def _poses_as_number(value: Any) -> bool:
    if type(value) is int:
        return False
    if isinstance(value, float):
        return not math.isfinite(value)
    if isinstance(value, str):
        try:
            float(value)
        except ValueError:
            return False
        return True
    return isinstance(value, bool) or (isinstance(value, (list, tuple, Vec)) and any(map(_poses_as_number, value)))


def check_numbers(kind: Kind, fields: Mapping[str, Any]) -> None:
    numeric = _numeric_fields(kind)
    for name, value in fields.items():
        if name in numeric and _poses_as_number(value):
            raise GameError(f"{kind.key}.{name} takes finite numbers with no quotes, not {value!r}")
