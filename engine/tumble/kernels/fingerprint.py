"""A hash of all that goes into a compiled function: its code, and the constants and functions that it reads.

It leaves out files, lines, comments and docstrings, so moving a function or editing round it changes nothing.
"""

import enum
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from tumble.kernels.signature import layout

_LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy"}


def short_hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


def fingerprint(function: Callable[..., Any]) -> str:
    return short_hash(*_describe(function, (), {}))


def _describe(value: Any, names: tuple[str, ...], seen: dict[Any, int]) -> Iterator[str]:
    """`names` are those that the code reading this value uses, which may be attributes of a module."""
    if isinstance(value, ModuleType):
        yield value.__name__
        if value.__name__.partition(".")[0] not in _LIBRARIES and (value, names) not in seen:
            seen[value, names] = len(seen)
            yield from _describe_globals(vars(value), names, seen)
    elif isinstance(value, np.ndarray | np.generic):
        yield from (layout(value.dtype), str(value.shape), hashlib.sha256(value.tobytes()).hexdigest())
    elif isinstance(value, np.dtype):
        yield layout(value)
    elif isinstance(value, int | float | complex | str | bytes | enum.Enum | None):
        yield repr(value)
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, tuple):
        yield f"{len(value)}{getattr(value, '_fields', '')}"
        for item in value:
            yield from _describe(item, names, seen)
    elif isinstance(value, CodeType):
        yield from (value.co_code.hex(), str(value.co_argcount), *value.co_names)
        yield from _describe(value.co_consts, names, seen)
    elif isinstance(value, enum.EnumType):
        yield repr(list(value))
    elif isinstance(value, type) and hasattr(value, "_fields"):
        yield repr((value._fields, getattr(value, "_field_defaults", None)))
    elif callable(value) and isinstance(function := inspect.unwrap(value), FunctionType):
        yield from _describe_function(function, seen)
    else:
        # Built into Numba, or else something that compiled code cannot read.
        yield getattr(value, "__name__", type(value).__name__)


def _describe_function(function: FunctionType, seen: dict[Any, int]) -> Iterator[str]:
    if function in seen:
        yield f"function {seen[function]}"
    elif (function.__module__ or "").partition(".")[0] in _LIBRARIES:
        yield function.__name__
    else:
        seen[function] = len(seen)
        code, names = function.__code__, _names_in(function.__code__)
        if function.__doc__ is not None and code.co_consts[:1] == (function.__doc__,):
            code = code.replace(co_consts=(None, *code.co_consts[1:]))
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        yield from _describe((code, function.__defaults__, cells), names, seen)
        yield from _describe_globals(function.__globals__, names, seen)


def _describe_globals(space: dict[str, Any], names: tuple[str, ...], seen: dict[Any, int]) -> Iterator[str]:
    for name in names:
        if name in space:
            yield name
            yield from _describe(space[name], names, seen)


def _names_in(code: CodeType) -> tuple[str, ...]:
    inner = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names_in(constant))
    return (*code.co_names, *inner)
