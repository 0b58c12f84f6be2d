"""Passes the values that games write most often, such as a number in range, without the cost of asking pydantic."""

import math
import sys
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from tumble.core.values import MAX_COUNT, MAX_SECONDS, Color, Duration, Factors, Pair, Size, Truthy, to_color

QuickCheck = Callable[[Any], Any]
"""Returns the value as the field holds it, or None if that takes the full check. No draw or binding passes."""
_NUMBERS = (float, int)
_LARGEST = sys.float_info.max


class Limits(NamedTuple):
    """The types, and the least and greatest values, that a field takes just as they are."""

    types: tuple[type, ...] = ()
    low: float = 0
    high: float = 0


def _less_none(hint: Any) -> Any:
    is_optional = get_origin(hint) in (Union, UnionType) and get_args(hint)[1:] == (NoneType,)
    return get_args(hint)[0] if is_optional else hint


def limits(hint: Any) -> Limits:
    hint = _less_none(hint)
    if hint in (bool, Truthy):
        return Limits((bool,), False, True)
    if hint == Duration:
        return Limits(_NUMBERS, 0.0, math.nextafter(MAX_SECONDS, 0))
    bare, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if bare not in _NUMBERS or not all(isinstance(note, FieldInfo) for note in notes):
        return Limits()
    low, high = (-_LARGEST, _LARGEST) if bare is float else (-MAX_COUNT, MAX_COUNT)
    for bound in (bound for note in notes for bound in note.metadata):
        if hasattr(bound, "ge") or hasattr(bound, "gt"):
            low = max(low, bound.ge if hasattr(bound, "ge") else math.nextafter(bound.gt, math.inf))
        elif hasattr(bound, "le"):
            high = min(high, bound.le)
        else:
            return Limits()
    return Limits(_NUMBERS, float(low), float(high)) if bare is float else Limits((int,), low, high)


def _number(types: tuple[type, ...], low: float, high: float) -> QuickCheck:
    held: Any = types[0]
    others = types[1:]

    def check(value: Any) -> Any:
        if type(value) is held:
            return value if low <= value <= high else None
        return held(value) if type(value) in others and low <= value <= high else None

    return check


def _pair(low: float, takes_one: bool) -> QuickCheck:
    def check(value: Any) -> Any:
        if type(value) is tuple and len(value) == 2:
            x, y = value
        elif takes_one:
            x = y = value
        else:
            return None
        if type(x) in _NUMBERS and type(y) in _NUMBERS and low <= x < 1e299 and low <= y < 1e299:
            return x * 1.0, y * 1.0
        return None

    return check


def _color(value: Any) -> Any:
    if type(value) is tuple and len(value) == 4:
        red, green, blue, alpha = value
        if type(red) is type(green) is type(blue) is type(alpha) is int:
            return value if 0 <= red | green | blue | alpha <= 255 else None
    try:
        return None if type(value) is str and "{" in value else to_color(value)
    except ValueError:
        return None


def quick_check(hint: Any) -> QuickCheck:
    if (within := limits(hint)).types:
        return _number(*within)
    hint = _less_none(hint)
    if hint in (Pair, Size, Factors):
        return _pair(0.0 if hint == Size else -1e299, takes_one=hint == Factors)
    if get_origin(hint) is Literal:
        options = get_args(hint)
        return lambda value: value if type(value) is str and value in options else None
    if hint is str:
        return lambda value: value if type(value) is str and "{" not in value else None
    return _color if hint == Color else lambda value: None
