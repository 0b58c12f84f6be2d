"""Compiles plain Python loops with Numba, and only once they are needed.

The engine's kernels allocate nothing and are always called with the same types. That lets them run without
reference counting and be called without a type check, which is most of their speed.
"""

import importlib
import os
import sys
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_announced = False


@cache
def _fingerprint() -> str:
    """Numba's cache only notices edits to a kernel's own file, so the cache's name covers the others."""
    here = Path(__file__).parent
    shared = [
        *sorted(here.glob("*.py")),
        here.parent / "core" / "basics.py",
        here.parent / "core" / "input.py",
    ]
    checks_bounds = os.environ.get("NUMBA_BOUNDSCHECK", "").encode()
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in shared) + checks_bounds):08x}"


def _numba() -> Any:
    return importlib.import_module("numba")


class Kernel:
    def __init__(self, function: Any, **options: bool) -> None:
        self.function, self.options = function, options
        self.entry: Callable[..., Any] = self._first_call

    @cached_property
    def dispatcher(self) -> Any:
        self.function.__qualname__ += f"_{_fingerprint()}"
        return _numba().njit(**_OPTIONS, **self.options)(self.function)

    @property
    def _numba_type_(self) -> Any:
        """How Numba sees this object when another kernel calls it."""
        return _numba().typeof(self.dispatcher)

    def _first_call(self, *arguments: Any) -> Any:
        numba = _numba()
        if numba.config.DISABLE_JIT:
            self.entry = self.function
        else:
            with numba.core.event.install_listener("numba:compile", _compile_notice()):
                self.entry = self.dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return self.entry(*arguments)

    def __call__(self, *arguments: Any) -> Any:
        return self.entry(*arguments)


def _compile_notice() -> Any:
    class Notice(_numba().core.event.Listener):  # type: ignore[misc]
        def on_start(self, event: object) -> None:
            global _announced
            if not _announced:
                _announced = True
                print(
                    "Tumble is compiling its engine. This happens once, and takes some seconds.",
                    file=sys.stderr,
                )

        def on_end(self, event: object) -> None:
            """Nothing more to say."""

    return Notice()


def kernel(function: F) -> F:
    """A loop that Python calls."""
    return cast(F, Kernel(function, cache=True))


def helper(function: F) -> F:
    """A function that only kernels call."""
    return cast(F, Kernel(function, no_cpython_wrapper=True))


def inlined(function: F) -> F:
    """A helper on a hot path, whose body is copied into its callers."""
    return cast(F, Kernel(function, no_cpython_wrapper=True, forceinline=True))


def compiled(function: F) -> F:
    """Compiles a game's own loop over arrays. It is Numba's `njit`, with indexes checked and the result cached."""
    on_disk = Path(function.__code__.co_filename).is_file()
    return cast(F, _numba().njit(cache=on_disk, boundscheck=True)(function))
