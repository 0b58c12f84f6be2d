"""Systems, and running them in order."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, Literal, NamedTuple, TypeVar, get_args, overload

from tumble.core.errors import GameError
from tumble.core.esper_context import Processor, in_own_context

F = TypeVar("F", bound=Callable[..., Any])
Stage = Literal["start", "input", "physics"]


class Step(NamedTuple):
    """One entry of a world's schedule."""

    name: str
    run: Callable[[Any], None]
    needs: int = 0
    """Column bits. If any are given, the step is skipped until some entity has had one of them."""
    when_frozen: bool = False
    by_user: bool = False


class Plan:
    """The functions to call in a tick: those of the steps that have something to do."""

    def __init__(self, schedule: list[Step], used: int, still: bool, timed: bool) -> None:
        """`used` has the bits of the columns that some entity has had. `still` is whether play is frozen."""
        self.made_for: tuple[object, ...] = (schedule, used, still, timed)
        self._schedule, self._still, self._timed = schedule, still, timed
        self._places: list[int] = []
        self.calls: list[Callable[[Any], None]] = []
        self._add(used, start=0)

    def _add(self, used: int, start: int) -> None:
        for place, step in enumerate(self._schedule[start:], start):
            if (not step.needs or used & step.needs) and (step.when_frozen or not self._still):
                run = in_own_context(step.run) if step.by_user else step.run
                self._places.append(place)
                self.calls.append(partial(_timed, step.name, run) if self._timed else run)

    def replan(self, used: int, left: int) -> None:
        """Works out again the calls that are left in the tick under way. The next tick needs a new plan."""
        done, self.made_for = len(self.calls) - left, ()
        del self._places[done:], self.calls[done:]
        self._add(used, start=self._places[-1] + 1)

    def step_before(self, left: int) -> Step:
        """The one that is running when this many calls are left."""
        return self._schedule[self._places[-1 - left]]


def _timed(name: str, run: Callable[[Any], None], world: Any) -> None:
    start = perf_counter()
    run(world)
    if world.timings is not None:
        world.timings[name] = world.timings.get(name, 0.0) + perf_counter() - start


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


def _takes_a_world(function: Callable[..., Any]) -> bool:
    """Whether it can be called with one argument. `inspect.signature` would take most of a restart's time."""
    code = function.__code__
    least, most = code.co_argcount - len(function.__defaults__ or ()), code.co_argcount
    keywords = code.co_kwonlyargcount - len(function.__kwdefaults__ or ())
    return least <= 1 and bool(most or code.co_flags & inspect.CO_VARARGS) and not keywords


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
    if inspect.isfunction(function) and not _takes_a_world(function):
        raise GameError(f"a system is passed only the world. Write `def {function.__name__}(world):`.")
    return Step(getattr(function, "__name__", type(function).__name__), function, when_frozen=always, by_user=True)
