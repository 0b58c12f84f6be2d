"""The states that a search has reached, and the choice of which to go on from."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Container, Hashable
from dataclasses import dataclass, field
from random import Random

from tumble.core.input import Event
from tumble.testing.player import Script
from tumble.testing.solver.survey import Place, Survey
from tumble.world.snapshot import Snapshot
from tumble.world.world import World

MEMORY = 400_000_000
"""Bytes of snapshots. A state whose snapshot was dropped is reached by playing on from an earlier one."""
TOURNAMENT_SIZES = (1, 4, 8)
"""The least visited of this many cells is chosen. 1 lets a much visited one win, such as the edge of a hard jump."""
GROUNDED_SHARE = 0.85


@dataclass(frozen=True, slots=True, eq=False)
class State:
    """A state, as the input that leads to it from an earlier one."""

    parent: State | None
    events: tuple[tuple[int, Event], ...]
    tick: int
    since: int = 0
    """The tick on which its stage began."""
    health: float = 0

    def script(self, stop: Container[State] = ()) -> tuple[State, Script]:
        """Its nearest ancestor that is in `stop`, or else the root, and the input from there."""
        state, parts = self, []
        while state.parent and state not in stop:
            parts.append(state.events)
            state = state.parent
        return state, Script(tuple(event for part in reversed(parts) for event in part), self.tick)


@dataclass(slots=True, eq=False)
class Cell:
    """States that look alike. One may be doomed, or out of step with a lift, so two are kept."""

    place: Place
    soonest: State
    other: State
    visits: float = 0
    """Grows as it is tried and passed through."""


@dataclass(eq=False)
class Stage:
    """The cells that share a level and its facts, such as holding a key."""

    survey: Survey
    vars: dict[str, object]
    score: tuple[float, ...]
    cells: dict[Hashable, Cell] = field(default_factory=dict)
    order: list[Cell] = field(default_factory=list)
    grounded: list[Cell] = field(default_factory=list)
    """The first cell at each place where no player is in the air."""
    places: set[Place] = field(default_factory=set)
    failed_tries: int = 0
    """Tries since one found a new cell."""


class Archive:
    def __init__(self, world: World, random: Random) -> None:
        self.world, self.random = world, random
        self.root, self._start = State(None, (), world.tick, world.tick), world.snapshot()
        self.stages: dict[Hashable, Stage] = {}
        self.ranked: list[Stage] = []
        """The most promising first."""
        self._ranks: list[int] = []
        self._snapshots: OrderedDict[State, Snapshot] = OrderedDict()
        self._bytes = 0

    def add_stage(self, key: Hashable, stage: Stage) -> Stage:
        self.stages[key] = stage
        self.ranked.insert(0, stage)
        self.ranked.sort(key=lambda stage: stage.score, reverse=True)
        ranks = {score: rank for rank, score in enumerate(dict.fromkeys(stage.score for stage in self.ranked))}
        self._ranks = [ranks[stage.score] for stage in self.ranked[:200]]
        return stage

    def keep(self, state: State) -> None:
        """Takes a snapshot of the world, which is in this state."""
        snapshot = self._snapshots[state] = self.world.snapshot()
        self._bytes += snapshot.nbytes
        while self._bytes > MEMORY and len(self._snapshots) > 1:
            self._bytes -= self._snapshots.popitem(last=False)[1].nbytes

    def drop(self, state: State) -> None:
        if snapshot := self._snapshots.pop(state, None):
            self._bytes -= snapshot.nbytes

    def go_to(self, state: State) -> int:
        """Puts the world in this state. Returns how many ticks it had to play."""
        base, script = state.script(self._snapshots)
        if base in self._snapshots:
            self._snapshots.move_to_end(base)
        self.world.restore(self._snapshots.get(base, self._start))
        if base is not state:
            script.play(self.world)
            self.keep(state)
        return state.tick - base.tick

    def choose(self) -> tuple[Stage, Cell]:
        """Favours the best stages while they give new cells, and in a stage, cells that are new and little visited."""
        random = self.random
        weights = [
            (1 + rank) ** -2 / (1 + stage.failed_tries / (2 + len(stage.order))) ** 2
            for rank, stage in zip(self._ranks, self.ranked, strict=False)
        ]
        (stage,) = random.choices(self.ranked[: len(weights)], weights)
        # In the air, most of what happens next has been decided already. Where most cells differ only by
        # their time, lasting longer gets as much effort as going further.
        share = GROUNDED_SHARE if len(stage.order) < 2 * len(stage.places) else 0.5
        cells = stage.grounded if stage.grounded and random.random() < share else stage.order
        # As likely to be among the last ten as among the ninety before them, and so on.
        candidates = (cells[-int((len(cells) + 1) ** random.random())] for _ in range(random.choice(TOURNAMENT_SIZES)))
        return stage, min(candidates, key=lambda cell: cell.visits)
