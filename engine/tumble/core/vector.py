"""Vectors. They are ctypes objects so that `.x` on a view of a column runs at C speed."""

from __future__ import annotations

import copy
import ctypes
import math
import operator
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from tumble.core.values import Pair
from tumble.kernels import trig


def relinked(part: object, memo: dict[Any, Any]) -> Any:
    """When a snapshot is copying a live part of an entity, a copy that is still live. Otherwise None."""
    return memo["relink"](part, memo) if "relink" in memo else None


def _not_a_number(sign: str, other: object) -> TypeError:
    cure = f"For each axis by itself, write Vec(a.x {sign} b.x, a.y {sign} b.y)."
    return TypeError(f"`{sign}` takes a vector and one number, not {other!r}. {cure}")


if TYPE_CHECKING:

    class _Memory(ctypes.Structure): ...

else:
    # NumPy would read the memory without asking, though it is stale once an entity's row has moved. A memoryview has
    # at most 64 dimensions, so NumPy cannot get one of this array, and calls `__array__`.
    _Memory = reduce(operator.mul, [1] * 64, ctypes.c_double * 2)


class _Axes(ctypes.Structure):
    """Lends Vec its fields, which work on any ctypes object."""

    _fields_ = (("x", ctypes.c_double), ("y", ctypes.c_double))


class Vec(_Memory):
    """An x and a y. Arithmetic takes any pair of numbers and gives a new Vec."""

    __slots__ = ("_owner",)
    x: float = _Axes.x  # type: ignore[assignment]
    y: float = _Axes.y  # type: ignore[assignment]

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        self.x, self.y = x, y

    @staticmethod
    def polar(length: float, angle: float) -> Vec:
        """The vector of this length at `angle` degrees clockwise from pointing right."""
        turn = math.radians(angle)
        # Rounded, so that a right angle gives exactly 0.
        return Vec(length * round(trig.cos(turn), 12), length * round(trig.sin(turn), 12))

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def angle(self) -> float:
        """Degrees clockwise from pointing right."""
        return round(math.degrees(trig.atan2(self.y, self.x)), 10)

    def normalized(self) -> Vec:
        """The vector of length 1 that points the same way. Zero stays zero."""
        x, y = self.x, self.y
        length = math.sqrt(x * x + y * y) or 1.0
        return Vec(x / length, y / length)

    def copy(self) -> Vec:
        """The present value, no longer tied to an entity."""
        return Vec(self.x, self.y)

    def __reduce__(self) -> tuple[type[Vec], tuple[float, float]]:
        return getattr(self, "_plain", type(self)), (self.x, self.y)

    def __deepcopy__(self, memo: dict[Any, Any]) -> Vec:
        return relinked(self, memo) or copy.copy(self)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __setitem__(self, index: int, value: float) -> None:
        setattr(self, ("x", "y")[index], value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (tuple, Vec, list)):
            return (self.x, self.y) == tuple(other)
        return NotImplemented

    def __add__(self, other: Iterable[float]) -> Vec:
        x, y = other
        return Vec(self.x + x, self.y + y)

    __radd__ = __add__

    def __sub__(self, other: Iterable[float]) -> Vec:
        x, y = other
        return Vec(self.x - x, self.y - y)

    def __rsub__(self, other: Iterable[float]) -> Vec:
        return -self + other

    def __mul__(self, factor: float) -> Vec:
        try:
            return Vec(self.x * factor, self.y * factor)
        except TypeError:
            raise _not_a_number("*", factor) from None

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Vec:
        try:
            return Vec(self.x / divisor, self.y / divisor)
        except TypeError:
            raise _not_a_number("/", divisor) from None

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)

    def __iadd__(self, other: Iterable[float]) -> Self:
        x, y = other
        self.x, self.y = self.x + x, self.y + y
        return self

    def __isub__(self, other: Iterable[float]) -> Self:
        x, y = other
        self.x, self.y = self.x - x, self.y - y
        return self

    def __imul__(self, factor: float) -> Self:
        self.x, self.y = self * factor
        return self

    def __itruediv__(self, divisor: float) -> Self:
        self.x, self.y = self / divisor
        return self

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array((self.x, self.y), dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """Makes it a pair in arithmetic with arrays."""
        return getattr(ufunc, method)(*(tuple(v) if isinstance(v, Vec) else v for v in inputs), **options)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.x!r}, {self.y!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(lambda pair: cls(*pair), handler.generate_schema(Pair))
