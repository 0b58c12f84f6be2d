"""The part of a world that enters a level and starts it, from its keys or as a program has built it."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tumble.core.changes import refresh_bindings
from tumble.core.collector import collector_paused
from tumble.core.errors import GameError
from tumble.core.handles import holds_an_entity
from tumble.core.schedule import Stage, Step
from tumble.core.state import shared
from tumble.gameplay import health
from tumble.rules.runner import History, RuleRunner
from tumble.ui.world import UNUSED
from tumble.visuals.camera import View
from tumble.visuals.sound import MusicCue
from tumble.world.journey import Entry
from tumble.world.level import Level
from tumble.world.own_systems import SystemsWorld
from tumble.world.save import Save, loaded_vars
from tumble.world.slips import Slips
from tumble.world.snapshot import Snapshot


def _copied(value: Any) -> Any:
    return value if holds_an_entity(value) else copy.deepcopy(value)


class EnteringWorld(SystemsWorld):
    entry_vars: Mapping[str, Any] = shared({})
    """As they were when the level was entered."""
    last_level_id = shared(0)
    """Of the last of the level's own entities."""
    _as_built: Snapshot | None = shared(None)
    """For a first level that is built in Python, how it stood at its first tick, before it started."""
    _building = shared(False)
    """Whether that tick is yet to come."""
    _rows: Sequence[int] = shared(())
    """Of that level's own entities."""
    _built_ids = shared(range(0))
    """Of those that the program added."""

    def __init__(self, level: Level, seed: int) -> None:
        super().__init__(level, seed)
        self.fired: History = deque(maxlen=32)
        """The latest rules to run, each with its tick and its entities."""
        self.slips = Slips(self)
        self.store.on_unknown = self.slips.unknown_who
        self._touch_queries.on_new = self.slips.new_touch

    def _add_programs_systems(self) -> None:
        """The program has built the world."""

    def _adopt(self, level: Level) -> None:
        """Takes on a level's definitions, and leaves the state of play alone."""
        self.level, self.kinds, self.prefabs, self.event_types = level, level.kinds, level.prefabs, level.events
        self.tick_rate, self.dt = level.tick_rate, 1 / level.tick_rate
        self.store.scope, self.settings.declared = level.scope, level.settings
        self.space.resize(level.size, self.dt, level.origin, View(level.camera, level.size).window_size)
        self._bind_keys()
        self.dialogue_style = level.dialogue
        self.rules = RuleRunner(self, level.rules, level.events.values(), self.fired)
        self._adopt_systems(level)

    def _bind_keys(self) -> None:
        self.input.bind({action: self.rebound.get(action, keys) for action, keys in self.level.controls.items()})

    def enter(self, level: Level, vars: Mapping[str, Any] | None = None, entry: Entry | None = None) -> None:
        """Clears the world and starts a level at once, with `vars` in place of its own. Settings and saves are kept."""
        self._finish_building()
        self._progress = replace(self._progress, save=self.save())
        self._enter(level, vars or {}, entry or Entry(self.journey.rooms_now()))

    def _enter(self, level: Level, carried: Mapping[str, Any], entry: Entry) -> None:
        self.draw.clear()
        if built := self._as_built if level is self.first_level else None:
            built.restore_entities(self)
        else:
            self.store.clear()
        self._adopt(level)
        self._progress, saved = self._progress.entering(level, carried)
        self.entry_vars = {**({} if built else level.vars), **carried, **saved}
        if built:
            self.vars.overwrite({name: _copied(value) for name, value in self.entry_vars.items()})
        else:
            self.vars.reset(copy.deepcopy(self.entry_vars))
        self.vars.watch(self._progress.live)
        self.settings.begin(self._progress.save.settings)
        for name in self.values if built else ():
            refresh_bindings(self.store, name, self.values)
        rows = self._rows if built else self._spawn_entities()
        self._rows = rows if self._building else self._rows
        self.slips.guard_vars([*level.vars, *level.settings])
        self.view = View(level.camera, level.size, origin=level.origin)
        with self.journey.entering(entry, rows, {**carried, **saved}, self._built_ids if built else range(0)):
            self._start(self._level_steps + self.added)

    @collector_paused()
    def _spawn_entities(self) -> list[int]:
        store, rows = self.store, []
        store.reserve(len(self.level.entities))
        for blueprint in self.level.entities:
            rows.append(row := blueprint.spawn(store, self.random, self.values))
            if blueprint.name is not None:
                store.name(row, blueprint.name)
            if blueprint.tiles_after:
                store.reserve_ids(blueprint.tiles_after)
        self.last_level_id = store.last_id
        return rows

    def _start(self, steps: list[tuple[Stage, Step]]) -> None:
        self.age, self.frozen, self.leaving, self.events, self.particles.made = 0, 0, None, [], 0
        self._started, self.prepared = len(self.added), False
        self.end_sequences()
        self.view = self.view.followed(self.store, None)
        self.music = MusicCue(self.level.music)
        self.interface = UNUSED
        if self._building:
            self.rules.watcher.take_as_given()
        else:
            self._run_start(steps)

    def _run_start(self, steps: list[tuple[Stage, Step]]) -> None:
        self.slips.level_started()
        with self._owning_new_processors():
            self.rules.start([step for stage, step in steps if stage == "start"])
        health.destroy_spent(self.store)
        self.view = self.view.followed(self.store, None)

    def _finish_building(self) -> bool:
        """Keeps the world as the program has built it, for restarts. Returns whether that was yet to be done."""
        if not self._building:
            return False
        self._add_programs_systems()
        # It may hold what cannot be copied, which only matters if it restarts.
        with suppress(Exception):
            self._as_built = Snapshot.of(self)
        self._building, self._built_ids = False, range(self.last_level_id + 1, self.store.last_id + 1)
        self.entry_vars = {name: self.entry_vars[name] for name in self._progress.live}
        return True

    def prepare(self) -> None:
        if not self.prepared:
            if self._finish_building() and self.level.path:
                self._started = len(self.added)
                with self.journey.entering(Entry(), self._rows, {}, self._built_ids):
                    self._run_start(self._level_steps + self.added)
            late, self._started, self.prepared = self.added[self._started :], len(self.added), True
            with self._owning_new_processors():
                self.run_once(step for stage, step in late if stage == "start")
        if self.planned_processors != self.esper.processors:
            self._plan()

    def look_for_slips(self) -> None:
        self.slips.look()

    def depart(self) -> None:
        """Carries out the restart or the goto, if it is due."""
        if self.leaving is None or self.leaving.due > self.store.now:
            return
        level, keep, restart, _, fade, door, game = self.leaving
        kept = {name: self.vars[name] for name in (*keep, *self.level.saved) if name in self.vars}
        if game:
            self.save_due = None
            self.enter(level, loaded_vars(game, level), Entry(game.rooms, game.arrival, loaded=True))
        elif not restart:
            kept = {name: value for name, value in kept.items() if not (door and holds_an_entity(value))}
            self.enter(level, kept, Entry(self.journey.rooms_now(), door and self.journey.arrival_now(door)))
        elif self._building:
            self.leaving = None
        elif level is self.first_level and level.in_python and self._as_built is None:
            raise GameError("this world cannot restart, since at its first tick it held what cannot be copied")
        else:
            self.enter(level, {**self.entry_vars, **kept}, self.journey.entry)
        self.arrived = (self.tick, fade)
        self.save_if_due()

    def save(self, otherwise: Save | None = None) -> Save:
        """What the next launch would start from."""
        return self._progress.saved(self, self.level, otherwise)
