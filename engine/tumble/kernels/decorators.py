"""Marks the functions that are compiled when the package is built."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from tumble.kernels import loader
from tumble.kernels.signature import BY_ADDRESS, Signature

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)
AS_PYTHON = os.environ.get("NUMBA_DISABLE_JIT", "") not in ("", "0")
"""Numba's own switch, so that one setting lets a debugger into both the kernels and a game's `@compiled` loops."""
KERNELS: list["Kernel"] = []
HELPERS: dict[Callable[..., Any], bool] = {}
"""Whether each is inlined."""


class Kernel(partial[Any]):
    """A `partial` with no arguments of its own, because that passes a call on without running any Python."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__wrapped__ = function
        self._forward_to(self._first_call)

    def _forward_to(self, target: Callable[..., Any]) -> None:
        self.__setstate__((target, (), {}, vars(self)))  # type: ignore[attr-defined]

    def _first_call(self, *arguments: Any) -> Any:
        signature = Signature(self.__wrapped__)
        self._forward_to(partial(_interpret, signature) if AS_PYTHON else loader.load(signature))
        return self(*arguments)


def _interpret(signature: Signature, *arguments: Any) -> Any:
    signature.check(arguments)
    return signature.function(*arguments)


def kernel(function: F) -> F:
    """A function that Python calls, by position. Its annotations are its signature, which every call is held to."""
    marked = Kernel(function)
    KERNELS.append(marked)
    return cast(F, marked)


def helper(function: F) -> F:
    """A function that kernels call. It takes whatever types they give it."""
    HELPERS[function] = False
    return function


def inlined(function: F) -> F:
    """A helper on a hot path, whose body is copied into its callers."""
    HELPERS[function] = True
    return function


def by_address(cls: C) -> C:
    """A NamedTuple of many arrays, which is not copied for each helper. Kernels can only read its fields by name."""
    BY_ADDRESS.add(cls)
    return cls
