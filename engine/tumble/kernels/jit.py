"""`@compiled`, for a game's own loops. It is the one thing that needs Numba at run time."""

from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, cast

from tumble.kernels.decorators import F
from tumble.kernels.fingerprint import fingerprint


@cache
def _numba() -> Any:
    try:
        import numba.extending
    except ModuleNotFoundError:
        raise ModuleNotFoundError(
            "@compiled needs Numba, which is not installed. Run `pip install numba`, or install Tumble with its extra, "
            "tumble[compile]."
        ) from None
    # So that one compiled loop can call another.
    numba.extending.typeof_impl.register(_Loop)(lambda loop, _: numba.typeof(loop.dispatcher))
    return numba


class _Loop:
    """Stands for Numba's dispatcher, which is made at the first call, when every constant that it reads is set."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.py_func = function

    @cached_property
    def dispatcher(self) -> Any:
        old = self.py_func
        new = FunctionType(old.__code__, old.__globals__, old.__name__, old.__defaults__, old.__closure__)
        # Numba files its cache under this name, and itself notices only edits to the function's own file.
        # What it caches names the module, and a systems file may be imported under more than one name.
        new.__qualname__ = f"{old.__qualname__}_{fingerprint(old)}_in_{old.__module__}"
        return _numba().njit(cache=Path(old.__code__.co_filename).is_file(), boundscheck=True)(new)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.dispatcher(*arguments, **named)


def compiled(function: F) -> F:
    """Compiles a game's own loop over arrays. It is Numba's `njit`, with indexes checked and the result cached."""
    _numba()
    return cast(F, _Loop(function))
