"""Playing a world from a test."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from itertools import groupby
from typing import overload

from tumble.core.errors import NotFound, unknown
from tumble.core.esper_context import Processor
from tumble.core.input import Source
from tumble.core.schedule import user_step
from tumble.testing.goals import Condition, Goal
from tumble.world.world import World


@overload
def hold(world: World, *actions: str) -> AbstractContextManager[object]: ...
@overload
def hold(world: World, *actions: str, ticks: int) -> None: ...
def hold(world: World, *actions: str, ticks: int | None = None) -> AbstractContextManager[object] | None:
    """Holds actions or keys down for this many ticks, or with no `ticks`, for a `with` block.

    One that was already down stays down afterwards, so holds can be nested.
    """
    with ExitStack() as releases:
        for source in [world.input.source(action) for action in actions]:
            if not _is_down(world, source):
                world.send((*source, True))
                releases.callback(world.send, (*source, False))
        if ticks is None:
            return releases.pop_all()
        world.step(ticks)
    return None


def _is_down(world: World, source: Source) -> bool:
    changes = [event[2] for event in world.input.waiting if event[:2] == source]
    return bool(changes[-1]) if changes else source in world.input.down


def step_until(world: World, condition: Condition | Iterable[Condition], limit: int = 3600) -> int:
    """Steps until the condition holds, and returns how many ticks that took. Fails after `limit` ticks.

    The condition is a function, of nothing or of the world, or text such as "score>=10".
    """
    __tracebackhide__ = True
    goal, ticks = Goal(condition), 0
    while not goal(world):
        if ticks >= limit:
            lines = [f"{goal} did not come true in {limit:,} ticks", *goal.unknown_vars(world.vars)]
            lines += [f"A dialogue is waiting for `world.answer()`: {world.dialogue}"] if world.dialogue else []
            raise AssertionError("\n".join(lines))
        world.step()
        ticks += 1
    return ticks


def run_system(world: World, system: Callable[[World], None] | Processor | str, ticks: int = 1) -> None:
    """Runs ticks in which input is read and then only this system runs. A built-in one is named: "patrol"."""
    # Steps in a row that share a name, as gravity and collision do, only work together.
    steps = {name: list(group) for name, group in groupby(world.schedule, lambda step: step.name)}
    if isinstance(system, str) and system not in steps:
        raise NotFound(unknown("system", system, steps))
    alone = steps["input"] + (steps[system] if isinstance(system, str) else [user_step(system)])
    usual, world.schedule = world.schedule, alone
    try:
        world.step(ticks)
    finally:
        if world.schedule is alone:
            world.schedule = usual
