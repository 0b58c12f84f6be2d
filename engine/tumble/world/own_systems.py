"""The part of a world that holds the game's own systems, and puts them in the tick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from tumble.core import esper_context
from tumble.core.schedule import Stage, Step, stage_of, user_step
from tumble.core.state import shared
from tumble.world import tick
from tumble.world.level import Level
from tumble.world.travel import TravelWorld


class SystemsWorld(TravelWorld):
    _started = shared(0)
    """How many of the added systems it had when it last started."""

    def __init__(self, level: Level, seed: int) -> None:
        super().__init__(level, seed)
        self.added: list[tuple[Stage, Step]] = []
        """The systems given to `add_system`."""
        self._functions: list[object] = []
        """The same, as they were given."""
        self._level_steps: list[tuple[Stage, Step]] = []
        self._own_processors: list[esper_context.Processor] = []
        """Those that came with the level, or that its start systems added."""

    def _adopt_systems(self, level: Level) -> None:
        self._level_steps = [(stage_of(function), user_step(function)) for function in level.systems]
        self.esper.replace(self._own_processors, level.processors)
        self._own_processors = list(level.processors)
        self._plan()

    def _plan(self) -> None:
        self.planned_processors = self.esper.processors[:]
        steps = [*self._level_steps, *self.added, *(("input", user_step(p)) for p in self.planned_processors)]
        before, after = ([step for at, step in steps if at == stage] for stage in ("input", "physics"))
        self.schedule = tick.schedule(before, after, self.rules.counts)

    @contextmanager
    def _owning_new_processors(self) -> Iterator[None]:
        """For running start systems, which will add their processors again at a restart."""
        before = self.esper.processors[:]
        yield
        self._own_processors += [processor for processor in self.esper.processors if processor not in before]

    def add_system(self, system: Callable[[Self], None] | esper_context.Processor, after: Stage | None = None) -> None:
        """Runs a function of the world, or an esper Processor, from now on. `after` is as for `@system`."""
        self.added.append((stage_of(system, after), user_step(system)))
        self._functions.append(system)
        self._plan()

    def add_systems_first(self, systems: Iterable[Any]) -> None:
        """Those that it does not have yet go before any that were added since it started."""
        new = [each for each in systems if each not in (*self._functions, *self.level.systems)]
        self.added[self._started : self._started] = [(stage_of(each), user_step(each)) for each in new]
        self._functions += new
        self._plan()
