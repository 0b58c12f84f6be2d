"""The search: go back to a promising state, play at random from it, and keep whatever is new."""

import math
from collections.abc import Hashable, Iterable
from itertools import islice
from random import Random

from tumble.core.input import Event
from tumble.core.values import is_number
from tumble.gameplay.portal import HAS_PORTAL
from tumble.rules.events import EVERY
from tumble.testing.goals import Goal
from tumble.testing.player import Script
from tumble.testing.solver.archive import Archive, Cell, Stage, State
from tumble.testing.solver.moves import answer, moves
from tumble.testing.solver.survey import Survey, vars_tested
from tumble.world.exits import Reachable
from tumble.world.level import Level
from tumble.world.world import World

MOVES = 5
"""In one try."""
OBSERVE_EVERY = 4
"""Ticks."""
TIME_SLICE = 0.25
"""Seconds. Where the player cannot roam, as in a runner, each such slice survived counts as a new place."""
LONGEST_SCENE = 60
"""Seconds of a dialogue or a cut-scene that are played at one go."""


def _is_over(world: World) -> bool:
    return world.frozen == math.inf and not world.sequences.paused


def _progress(world: World) -> Hashable:
    """How far the oldest sequence has got, so that sitting out a long `wait` counts as getting somewhere."""
    for number, each in world.sequences.paused.items():
        if not (each.rule and each.rule.when.event is EVERY):
            return each.cursor, int(world.sequences.ticks_left(world.age).get(number, 0) * world.dt / TIME_SLICE)
    return None


class Search:
    def __init__(self, world: World, goal: Goal, actions: Iterable[str] | None, seed: int) -> None:
        self.world, self.goal = world, goal
        self.random = Random(seed)
        self.archive = Archive(world, self.random)
        self.surveys: dict[object, Survey] = {}
        """By the room of each level met, in order."""
        self.ticks = 0
        """Played so far, over all tries."""
        self.finds: list[int] = []
        """For each cell, how many ticks had been played when it was found."""
        self.script = Script((), world.tick) if goal(world) else None
        """The input that reaches the goal, once there is some."""
        self._actions = None if actions is None else list(actions)
        rooms = Reachable.of(world.level).levels.values() if world.store.used & HAS_PORTAL.bit else ()
        self._read_elsewhere = sorted({name for room in rooms for name in vars_tested(room)})
        """A key is progress in each room on the way to its lock."""
        self._spread: dict[Survey, tuple[set[int], set[int]]] = {}
        self._latest: Cell | None = None
        self._record(self.archive.root, None, [])

    def try_once(self) -> None:
        world = self.world
        stage, cell = self.archive.choose()
        cell.visits += 1
        stage.failed_tries += 1
        state = cell.soonest if self.random.random() < 0.5 else cell.other
        self.ticks += self.archive.go_to(state)
        level, events = world.level, []
        self._latest = cell
        for begin, length in islice(moves(world, stage.survey, self.random), MOVES):
            for event in begin:
                world.send(event)
                events.append((world.tick, event))
            for left in reversed(range(length)):
                age, distance = world.age, stage.score[0]
                world.step()
                self.ticks += 1
                again = world.leaving.restart if world.leaving else world.age < age and world.level is level
                lost = again and self._nearness() <= distance
                if not lost:
                    self._sit_through(events)
                # Nothing can be done during a fade.
                while world.leaving and not (lost or self.goal(world)):
                    world.step()
                    self.ticks += 1
                if self.goal(world):
                    self.script = State(state, tuple(events), world.tick).script()[1]
                    return
                if lost:
                    cell.visits += 1
                    return
                if left % OBSERVE_EVERY == 0 or world.level is not level:
                    state, stage = self._record(state, stage, events)
                    if world.level is not level or (_is_over(world) and not left):
                        return

    def _sit_through(self, events: list[tuple[int, Event]]) -> None:
        """Plays any dialogue or cut-scene to its end, choosing at random."""
        world = self.world
        for _ in range(LONGEST_SCENE * world.tick_rate):
            if not (world.dialogue or world.sequences.in_cutscene) or self.goal(world):
                return
            for event in answer(world, self.random):
                world.send(event)
                events.append((world.tick, event))
            world.step()
            self.ticks += 1

    def _nearness(self) -> float:
        """Minus how far the vars are from the numbers that the goal names."""
        values = self.world.vars
        tests = [test for test in self.goal.comparisons if not test(self.world)]
        pairs = [(values.get(test.name), test.value) for test in tests]
        return -sum(abs(now - then) // 1 if is_number(now) and is_number(then) else 1 for now, then in pairs)

    def _survey(self, level: Level) -> Survey:
        if level.room not in self.surveys:
            names = [*(test.name for test in self.goal.comparisons), *self._read_elsewhere]
            survey = self.surveys[level.room] = Survey(self.world, names, self._actions)
            self._spread[survey] = (set(), set())
        return self.surveys[level.room]

    def _record(self, state: State, last: Stage | None, events: list[tuple[int, Event]]) -> tuple[State, Stage]:
        """Adds the present state to the archive if it is worth keeping. If so, it empties `events` and is returned."""
        world, archive = self.world, self.archive
        survey = self._survey(world.level)
        facts, place = survey.observe()
        nearness = self._nearness()
        stage = archive.stages.get(key := (survey, facts, nearness))
        if stage is None:
            score = (nearness, list(self.surveys.values()).index(survey), last.score[2] + 1 if last else 0)
            stage = archive.add_stage(key, Stage(survey, dict(world.vars), score))
        since = state.since if stage is last else world.tick
        columns, rows = self._spread[survey]
        columns.update(place[:1])
        rows.update(place[1:2])
        roams = min(len(columns), len(rows)) > 2
        time_slice = 0 if roams else int((world.tick - since) * world.dt / TIME_SLICE)
        spot = None if _is_over(world) else (place, time_slice, _progress(world))

        cell = stage.cells.get(spot)
        if cell and cell is self._latest:
            return state, stage
        health = survey.health()
        sooner = cell is None or (-health, world.tick) < (-cell.soonest.health, cell.soonest.tick)
        if sooner or self.random.random() < 0.2:
            state = State(state, tuple(events), world.tick, since, health)
            events.clear()
            archive.keep(state)
            if cell is None:
                cell = stage.cells[spot] = Cell(place, state, state)
                stage.order.append(cell)
                if not any(place[2::3]) and place not in stage.places:
                    stage.grounded.append(cell)
                stage.places.add(place)
                self.finds.append(self.ticks)
                stage.failed_tries = 0
                if last:
                    last.failed_tries //= 2
            else:
                replaced = cell.soonest if sooner else cell.other
                cell.soonest, cell.other = (state, cell.other) if sooner else (cell.soonest, state)
                if replaced is not cell.soonest and replaced is not cell.other:
                    archive.drop(replaced)
        assert cell
        cell.visits += 0.5
        self._latest = cell
        return state, stage
