"""How the engine drives Numba. Importing this imports Numba, so `jit` puts that off for as long as it can."""

# Numba's base classes and decorators are untyped.
# mypy: allow-subclassing-any, allow-untyped-decorators

import gc
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, codegen, compiler, event, types

from tumble.physics.jit import while_compiling
from tumble.physics.span import with_spans

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Unfinished(codegen.JITCodeLibrary):
    """A helper's code, left for the kernel that calls it to optimise and turn into machine code.

    Numba would do both again at each level of calls, which doubles the time of a first launch.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(compiler.Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, arguments: Any, result: Any, flags: Any, *rest: Any):
        flags.no_compile = True
        super().__init__(typing, target, _Unfinished(target.codegen(), "helper"), arguments, result, flags, *rest)

    def compile_extra(self, function: Any) -> Any:
        # There is no machine code to enter, but Numba files each result under a distinct built-in function.
        result = super().compile_extra(function)._replace(entry_point=[].clear)
        result.target_context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


def _plain(numba_type: Any) -> Any:
    plain = types.unliteral(numba_type)
    return types.int64 if isinstance(plain, types.Integer) else plain


class _Cache(caching.FunctionCache):
    """Numba's own first imports all that it could compile, a third of a second's work that loading does not need."""

    def load_overload(self: Any, signature: Any, target: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target)


def kernel(function: Any) -> Any:
    dispatcher = numba.njit(**_OPTIONS)(function)
    if dispatcher is not function:
        dispatcher._cache = _Cache(function)
    return dispatcher


def helper(function: Any, **options: bool) -> Any:
    dispatcher = numba.njit(no_cpython_wrapper=True, pipeline_class=_HelperCompiler, **_OPTIONS, **options)(function)
    if dispatcher is not function:
        # Otherwise it is compiled afresh for each width of integer, and for each constant, that it is given.
        resolve = dispatcher.get_call_template
        dispatcher.get_call_template = lambda given, named: resolve(tuple(map(_plain, given)), named)
    return dispatcher


def inlined(function: Any) -> Any:
    return helper(function, forceinline=True)


def users_loop(function: Any) -> Any:
    # The cache names the function's module, and a systems file may be imported under more than one name.
    function.__qualname__ += f"_in_{function.__module__}"
    # Or the loop's first call does it, in the middle of play.
    numba.core.registry.cpu_target.target_context.refresh()
    return numba.njit(cache=Path(function.__code__.co_filename).is_file(), boundscheck=True)(function)


@cache
def _announce() -> None:
    print("Tumble is compiling parts of its engine on their first use. This takes some seconds.", file=sys.stderr)


class _Notice(event.Listener):
    def on_start(self, event: object) -> None:
        _announce()
        for watcher in while_compiling:
            watcher()

    def on_end(self, event: object) -> None:
        pass


def entry_point(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    """The compiled function for these types of argument, which does not check them again."""
    if numba.config.DISABLE_JIT:
        return dispatcher
    collecting = gc.isenabled()
    gc.disable()
    try:
        with event.install_listener("numba:compile", _Notice()):
            return dispatcher.compile(tuple(with_spans(numba.typeof(argument)) for argument in arguments))
    finally:
        if collecting:
            gc.enable()
