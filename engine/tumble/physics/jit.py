"""Compiles plain Python loops with Numba, and only once they are needed.

The engine's kernels allocate nothing and are always called with the same types. That lets them run without
reference counting and be called without a type check, which is most of their speed.
"""

import importlib
import os
import zlib
from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
while_compiling: list[Callable[[], None]] = []
"""Called as each of the engine's functions starts to compile. They must call no kernel."""


@cache
def _fingerprint() -> str:
    """Numba's cache only notices edits to a kernel's own file, so the cache's name covers the others."""
    here = Path(__file__).parent
    shared = [*sorted(here.glob("*.py")), *(here.parent / "core" / f"{n}.py" for n in ("basics", "input", "store"))]
    checks_bounds = os.environ.get("NUMBA_BOUNDSCHECK", "").encode()
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in shared) + checks_bounds):08x}"


def _compiler() -> Any:
    return importlib.import_module("tumble.physics.compiler")


class Kernel(partial[Any]):
    """A `partial` with no arguments of its own, because that passes a call on without running any Python."""

    def __init__(self, function: Any, make: str) -> None:
        self.function, self._make = function, make
        self._become(self._first_call)

    def _become(self, target: Callable[..., Any]) -> None:
        self.__setstate__((target, (), {}, vars(self)))  # type: ignore[attr-defined]

    @cached_property
    def dispatcher(self) -> Any:
        self.function.__qualname__ += f"_{_fingerprint()}"
        return getattr(_compiler(), self._make)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """How Numba sees this object when another kernel calls it."""
        return self.dispatcher._numba_type_

    def _first_call(self, *arguments: Any) -> Any:
        self._become(_compiler().entry_point(self.dispatcher, arguments))
        return self(*arguments)


def kernel(function: F) -> F:
    """A loop that Python calls."""
    return cast(F, Kernel(function, "kernel"))


def helper(function: F) -> F:
    """A function that only kernels call."""
    return cast(F, Kernel(function, "helper"))


def inlined(function: F) -> F:
    """A helper on a hot path, whose body is copied into its callers."""
    return cast(F, Kernel(function, "inlined"))


def compiled(function: F) -> F:
    """Compiles a game's own loop over arrays. It is Numba's `njit`, with indexes checked and the result cached."""
    return cast(F, _compiler().users_loop(function))
