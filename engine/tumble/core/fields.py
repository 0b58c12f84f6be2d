"""How a field of a column component is laid out in a NumPy record."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import numpy as np

from tumble.core.pools import PoolKey, Pools
from tumble.core.values import Action, Color


@dataclass(frozen=True)
class Codec:
    """Turns a field's value into the scalars of a record, and back."""

    slots: tuple[tuple[str, str], ...]
    """The record's field names and NumPy types."""
    encode: Callable[[Any], tuple[Any, ...]]
    decode: Callable[[tuple[Any, ...]], Any]
    pool: PoolKey | None = None
    """If there is one, what is encoded is the value's number in it."""
    is_verbatim: bool = False
    """Whether the value is just its one slot, or a tuple of its slots."""

    def scalars(self, value: Any, pools: Pools) -> tuple[Any, ...]:
        return (pools[self.pool].number(value),) if self.pool else self.encode(value)


ACTIONS = PoolKey()
"""Shared by every field that names an action, so that one array can say which are held."""
_SCALARS = {float: "f8", int: "i4", np.int64: "i8", bool: "?"}
_PARTS = {2: ("x", "y"), 4: ("left", "top", "right", "bottom")}


def _bare(hint: Any) -> Any:
    return _bare(get_args(hint)[0]) if get_origin(hint) is Annotated else hint


def _or_nan(numbers: Codec) -> Codec:
    nans = (math.nan,) * len(numbers.slots)
    if len(nans) == 1:
        return Codec(numbers.slots, lambda value: nans if value is None else (value,), _first_unless_nan)
    return Codec(
        numbers.slots,
        lambda value: nans if value is None else value,
        lambda parts: None if math.isnan(parts[0]) else parts,
    )


def _first_unless_nan(parts: tuple[float, ...]) -> float | None:
    return None if math.isnan(parts[0]) else parts[0]


def codec_for(name: str, hint: Any) -> Codec:
    """A pair `size` becomes `size_x` and `size_y`; None is NaN; a Literal is its index; the rest is pooled."""
    if hint == Color:
        return Codec(tuple((f"{name}_{channel}", "u1") for channel in "rgba"), tuple, tuple, is_verbatim=True)
    pool = ACTIONS if hint in (Action, Action | None) else PoolKey()
    hint = _bare(hint)
    if get_origin(hint) in (Union, UnionType) and get_args(hint)[1:] == (NoneType,):
        inner = codec_for(name, get_args(hint)[0])
        if inner.slots[0][1] == "f8":
            return _or_nan(inner)
        hint = Literal[None, *get_args(get_args(hint)[0])] if inner.slots[0][1] == "u1" else object
    options = get_args(hint)
    if hint in _SCALARS:
        return Codec(((name, _SCALARS[hint]),), lambda value: (value,), lambda parts: parts[0], is_verbatim=True)
    if get_origin(hint) is Literal:
        return Codec(((name, "u1"),), lambda value: (options.index(value),), lambda parts: options[parts[0]])
    if get_origin(hint) is tuple and len(options) in _PARTS and all(_bare(o) is float for o in options):
        return Codec(tuple((f"{name}_{part}", "f8") for part in _PARTS[len(options)]), tuple, tuple, is_verbatim=True)
    return Codec(((name, "i4"),), lambda number: (number,), lambda parts: parts[0], pool)
