"""What a kernel takes and returns, read from its annotations.

    int, float, bool                         a number; an int has 64 bits
    Array[np.int64], Array2D[np.float64]     an array of numbers
    Annotated[Array[Any], TRACK]             an array of records with this dtype
    tuple[...], a NamedTuple                 any of these, nested to any depth

It returns a number or None. Every array must be contiguous and writable.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from types import NoneType
from typing import Annotated, Any, NoReturn, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

_Number = TypeVar("_Number", bound=np.generic)
Array = np.ndarray[tuple[int], np.dtype[_Number]]
Array2D = np.ndarray[tuple[int, int], np.dtype[_Number]]
_NUMBERS = {int: Integral, float: Real, bool: (Integral, np.bool_)}


@dataclass(frozen=True)
class ArrayType:
    dtype: np.dtype[Any]
    ndim: int


@dataclass(frozen=True)
class TupleType:
    items: dict[str, "Type"]
    """By field name, or by index."""
    cls: type = tuple


Type = ArrayType | TupleType | type
BY_ADDRESS: set[type] = set()


def _read(hint: Any, where: str) -> Type:
    origin, parts = get_origin(hint), get_args(hint)
    if isinstance(hint, ArrayType) or hint in (int, float, bool):
        return hint  # type: ignore[no-any-return]
    if origin is tuple and ... not in parts:
        return TupleType({str(index): _read(part, f"{where}.{index}") for index, part in enumerate(parts)})
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True)
        return TupleType({name: _read(fields[name], f"{where}.{name}") for name in hint._fields}, hint)
    array = parts[0] if origin is Annotated else hint
    if get_origin(array) is np.ndarray:
        shape, dtype = get_args(array)
        element = parts[1] if origin is Annotated else get_args(dtype)[0]
        if element is not Any:
            return ArrayType(np.dtype(element), 2 if shape == tuple[int, int] else 1)
    raise TypeError(f"{where} needs an exact type, such as int, Rows or Annotated[Records, TRACK], and not {hint}")


def layout(declared: Type | np.dtype[Any]) -> str:
    """All that machine code assumes of a type, as text that is the same on every system and in every NumPy."""
    if isinstance(declared, TupleType):
        items = ",".join(f"{name}:{layout(item)}" for name, item in declared.items.items())
        return f"&({items})" if declared.cls in BY_ADDRESS else f"({items})"
    if isinstance(declared, ArrayType):
        return f"{layout(declared.dtype)}[{declared.ndim}]"
    if isinstance(declared, np.dtype):
        fields = (f"{name}:{layout(field[0])}@{field[1]}" for name, field in (declared.fields or {}).items())
        return f"{declared.str}{declared.shape}{{{','.join(fields)}}}"
    return declared.__name__


def _arrays_in(declared: Type) -> Iterator[ArrayType]:
    if isinstance(declared, ArrayType):
        yield declared
    elif isinstance(declared, TupleType):
        for item in declared.items.values():
            yield from _arrays_in(item)


def _check(declared: Type, value: Any, where: str) -> None:
    if isinstance(declared, TupleType):
        if not isinstance(value, tuple) or len(value) != len(declared.items):
            given = len(value) if isinstance(value, tuple) else type(value).__name__
            raise TypeError(f"{where} takes a tuple of {len(declared.items)} values, not {given}")
        for (name, item), part in zip(declared.items.items(), value, strict=True):
            _check(item, part, f"{where}.{name}")
    elif isinstance(declared, ArrayType):
        if type(value) is not np.ndarray or value.dtype != declared.dtype or value.ndim != declared.ndim:
            given = f"a {value.ndim}-D array of {value.dtype}" if type(value) is np.ndarray else type(value).__name__
            raise TypeError(f"{where} must be a {declared.ndim}-D array of {declared.dtype}, not {given}")
        if not (value.flags.c_contiguous and value.flags.aligned and value.flags.writeable):
            raise TypeError(f"{where} must be contiguous, aligned and writable. Pass a copy.")
    elif not isinstance(value, _NUMBERS[declared]):  # type: ignore[arg-type]
        raise TypeError(f"{where} must be {declared.__name__}, not {type(value).__name__}")
    elif declared is int and not -(2**63) <= value < 2**63:
        raise TypeError(f"{where} does not fit in 64 bits")


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, f"{function.__module__}.{function.__name__}"
        hints, code = get_type_hints(function, include_extras=True), function.__code__
        names = code.co_varnames[: code.co_argcount]
        self.arguments = TupleType({name: _read(hints.get(name), f"{self.name}.{name}") for name in names})
        self.result: type = hints.get("return", object)
        if self.result not in (NoneType, int, float, bool):
            raise TypeError(f"{self.name} must be declared to return int, float, bool or None")

    @property
    def layout(self) -> str:
        return layout(self.arguments) + layout(self.result)

    @property
    def dtypes(self) -> list[np.dtype[Any]]:
        """Of each array, in the order that they are written."""
        return [array.dtype for array in _arrays_in(self.arguments)]

    def check(self, arguments: tuple[Any, ...]) -> None:
        _check(self.arguments, arguments, self.name)

    def refuse(self, *arguments: Any) -> NoReturn:
        """Says what is wrong with arguments that the machine code would not take."""
        self.check(arguments)
        raise TypeError(f"{self.name} cannot convert its arguments")
