"""Systems, and running them in order."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args, overload

from tumble.core.errors import GameError
from tumble.core.esper_context import Processor

F = TypeVar("F", bound=Callable[..., Any])
Stage = Literal["start", "input", "physics"]


@dataclass(frozen=True, slots=True)
class Step:
    """One entry of a world's schedule."""

    name: str
    run: Callable[[Any], None]
    needs: int = 0
    """Column bits. If any are given, the step is skipped until some entity has had one of them."""
    when_frozen: bool = False
    by_user: bool = False


@overload
def system(function: F, /) -> F: ...
@overload
def system(*, after: Stage = "input", while_frozen: bool = False) -> Callable[[F], F]: ...
def system(function: Any = None, /, *, after: Stage = "input", while_frozen: bool = False) -> Any:
    """Marks a function of the world, or an esper Processor class, to be run each tick by its level.

    It runs before motion; with `after="physics"`, after motion and the rules; with `after="start"`, only once, when
    the level starts or restarts. With `while_frozen`, it runs during a freeze or a dialogue too.
    It is still a plain function.
    """
    _check_stage(after)

    def mark(function: F) -> F:
        _refuse_pauses(function)
        function.__stage__ = after  # type: ignore[attr-defined]
        function.__while_frozen__ = while_frozen  # type: ignore[attr-defined]
        return function

    return mark if function is None else mark(function)


def _refuse_pauses(function: Any) -> None:
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise GameError(
            f"system {getattr(function, '__name__', function)!r} has `yield` or `async`, so its body would never run. "
            "A system runs from top to bottom in every tick: to wait, keep a count in a component or a var."
        )


def is_system(value: object) -> bool:
    return callable(value) and "__stage__" in getattr(value, "__dict__", ())


def stage_of(function: object, given: Stage | None = None) -> Stage:
    return _check_stage(given or getattr(function, "__stage__", "input"))


def _check_stage(after: Any) -> Stage:
    if after not in get_args(Stage):
        raise GameError(f'a system runs after "input" (the default), "physics" or "start", not {after!r}')
    return after  # type: ignore[no-any-return]


def user_step(function: Any) -> Step:
    if isinstance(function, type) and issubclass(function, Processor):
        function = function()
    always = getattr(function, "__while_frozen__", False)
    if isinstance(function, Processor):
        return Step(type(function).__name__, lambda world: function.process(world.dt), when_frozen=always, by_user=True)
    if not callable(function):
        cure = "Give a function of the world, with no brackets: `world.add_system(update)`. Or an esper.Processor."
        raise GameError(f"{function!r} is not a system. {cure}")
    _refuse_pauses(function)
    if inspect.isfunction(function):
        try:
            inspect.signature(function, follow_wrapped=False).bind(None)
        except TypeError:
            raise GameError(f"a system is passed only the world. Write `def {function.__name__}(world):`.") from None
    return Step(getattr(function, "__name__", type(function).__name__), function, when_frozen=always, by_user=True)
