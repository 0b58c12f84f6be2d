"""Searches for input that reaches a goal, by playing the real simulation from snapshots."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL.Image import Image

from tumble.core.errors import GameError, TumbleError
from tumble.levels import load
from tumble.levels.report import listing
from tumble.testing.goals import Condition, Goal
from tumble.testing.player import Script, write_replay
from tumble.testing.recorder import check_target
from tumble.testing.solver.chart import chart
from tumble.testing.solver.search import Search
from tumble.world.world import World

SECONDS = 30.0


class Unsolved(TumbleError, AssertionError):
    """The search found no way within its limits, which is no proof that there is none."""

    picture: Image
    """The furthest level that it got to, with the places that it reached."""


def solve(
    world: World | str | Path,
    until: Condition | Iterable[Condition],
    *,
    seconds: float | None = None,
    ticks: int | None = None,
    output: str | Path | None = None,
    actions: Iterable[str] | None = None,
    seed: int = 0,
    progress: Callable[[Search], None] | None = None,
) -> World:
    """Plays a world, or a level, until the conditions hold, and returns it. Raises Unsolved, and leaves it as it was.

    It gives up after `seconds`, or after trying `ticks` ticks, which comes out the same on any machine. With neither,
    it has 30 seconds. `output` is a replay to write, `actions` limits what it may press, and `seed` varies its choices.
    """
    __tracebackhide__ = True
    world, goal = world if isinstance(world, World) else load(world), Goal(until)
    if output is not None:
        check_target(Path(output))
        path = world.program or world.level.path
        if path is None or world.digest() != load(path, world.seed, world.first_save).digest():
            raise GameError("a replay starts where a level does, so `output` needs a world that has just been loaded")
    if (unknown_vars := goal.unknown_vars(world.vars)) and not _may_gain_vars(world):
        raise GameError(unknown_vars[0])
    seconds = SECONDS if seconds is None and ticks is None else seconds
    began = time.monotonic()
    with _isolated(world):
        search = Search(world, goal, actions, seed)
        while search.script is None:
            spent = time.monotonic() - began
            if (ticks is not None and search.ticks >= ticks) or (seconds is not None and spent >= seconds):
                raise _unsolved(search, spent)
            search.try_once()
            if progress:
                progress(search)
    _verify(world, search.script, goal, output)
    return world


def _may_gain_vars(world: World) -> bool:
    level = world.level
    return bool(level.in_python or level.systems or level.exits)


@contextmanager
def _isolated(world: World) -> Iterator[None]:
    """Lets the search use the world, with its listeners removed, and then puts it back."""
    start, listeners = world.snapshot(), (world.on_input, world.on_tick)
    world.on_input, world.on_tick = [], []
    try:
        yield
    finally:
        world.restore(start)
        world.on_input, world.on_tick = listeners


def _verify(world: World, script: Script, goal: Goal, output: str | Path | None) -> None:
    """Plays the answer straight through, with no snapshots."""
    if output is None:
        script.play(world)
    else:
        write_replay(world, script, Path(output), tuple(map(str, goal.comparisons)))
    if not goal(world):
        raise GameError(
            f"the input that reached {goal} in the search did not when it was played again. A system keeps state "
            "that snapshots cannot see: move it into a component or a var."
        )


def furthest(search: Search) -> str:
    """The level and the vars of the most promising state so far."""
    stage = search.archive.ranked[0]
    values, level = listing(stage.vars), stage.survey.level
    name = "the world" if not level.room else level.room.label() if level.borrows_map else level.room.file.name
    return " with ".join(filter(None, [name, values]))


def _unsolved(search: Search, seconds: float) -> Unsolved:
    stages = search.archive.ranked
    best, survey = stages[0], stages[0].survey
    earlier = {place for stage in stages if stage.survey is survey for place in stage.places}
    lines = [
        f"Found no way to {search.goal} in {seconds:.0f} s ({search.ticks:,} ticks tried). There may still be one.",
        f"It got as far as {furthest(search)}.",
        *search.goal.unknown_vars({name for stage in stages for name in stage.vars}),
    ]
    if steered := [place for place in earlier if place]:
        x, y = ([place[axis] for place in steered] for axis in (0, 1))
        spans = (f"{min(cells) * survey.cell:g} to {(max(cells) + 1) * survey.cell:g}" for cells in (x, y))
        lines.append("There the player reached x from {} and y from {}.".format(*spans))
    if not (survey.actions or survey.clicks or survey.points or survey.drops or survey.widgets):
        lines.append("It found no controls to try. Name them under `controls` in the level.")
    elif (late := sum(tick >= search.ticks / 2 for tick in search.finds)) < len(search.finds) / 20:
        lines.append(f"It had nearly run dry: {late} of its {len(search.finds):,} states came in the second half.")
    else:
        lines.append("It was still finding new states, so a longer search may help.")
    error = Unsolved("\n".join(lines))
    error.picture = chart(survey, earlier, best.places)
    return error
