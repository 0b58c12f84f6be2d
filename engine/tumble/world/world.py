"""The World: a level being played."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, ClassVar

from tumble.core import esper_context
from tumble.core.deeds import Deed, EventEntities
from tumble.core.digest import digest
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import holds_an_entity
from tumble.core.schedule import Stage, Step, stage_of, user_step
from tumble.core.state import shared
from tumble.gameplay import health
from tumble.gameplay.attach import chain_heads
from tumble.gameplay.chase import CHASE
from tumble.gameplay.move import MOVE
from tumble.gameplay.walk import WALKING
from tumble.rules.runner import History, RuleRunner
from tumble.ui.world import UNUSED
from tumble.visuals.camera import View
from tumble.visuals.light import darkness_now
from tumble.visuals.order import YSort
from tumble.visuals.sound import MusicCue
from tumble.world import tick
from tumble.world.journey import Entry
from tumble.world.level import Level
from tumble.world.save import Progress, Save, encoded_var, loaded_vars
from tumble.world.snapshot import Snapshot
from tumble.world.travel import TravelWorld


class World(TravelWorld):
    """Entities, and the systems and rules that move them. `tumble.load` makes one from a level's file."""

    first_save: Save = shared()
    """What it was started from."""
    entry_vars: Mapping[str, Any] = shared({})
    """As they were when the level was entered."""
    _as_built: Snapshot | None = shared(None)
    """For a world with no level file, how it stood at its first tick."""
    last_level_id = shared(0)
    """Of the last of the level's own entities."""
    _started = shared(0)
    """How many of the added systems it had when it last started."""
    read_deeds: ClassVar[Callable[[World, Any], tuple[tuple[Deed, ...], EventEntities]]]
    """The loader's, which `tumble.levels` supplies."""

    def __init__(self, level: Level | None = None, seed: int = 0, save: Save | None = None) -> None:
        super().__init__(level := level or Level(), seed)
        self.navigator.steered = MOVE.bit | CHASE.bit | WALKING.bit
        self.fired: History = deque(maxlen=32)
        """The latest rules to run, each with its tick and its entities."""
        self.added: list[tuple[Stage, Step]] = []
        """The systems given to `add_system`."""
        self._own_processors: list[esper_context.Processor] = []
        """Those that came with the level, or that its start systems added."""
        self._launch(save or Save.model_construct())
        self._first_digest = self.digest() if save is None and (level.vars or level.settings) else None

    def _launch(self, save: Save) -> None:
        level, self.first_save = self.first_level, save
        self.sounds.clear()
        self._progress, self.rebound = Progress(save, self._folder), save.keys
        self._enter(level, {}, Entry())

    def _adopt(self, level: Level) -> None:
        """Takes on a level's definitions, and leaves the state of play alone."""
        self.level, self.kinds, self.prefabs, self.event_types = level, level.kinds, level.prefabs, level.events
        self.tick_rate, self.dt = level.tick_rate, 1 / level.tick_rate
        self.store.scope, self.settings.declared = level.scope, level.settings
        self.space.resize(level.size, self.dt, level.origin, View(level.camera, level.size).window_size)
        self._bind_keys()
        self.dialogue_style = level.dialogue
        self.rules = RuleRunner(self, level.rules, level.events.values(), self.fired)
        self._level_steps = [(stage_of(function), user_step(function)) for function in level.systems]
        self.esper.replace(self._own_processors, level.processors)
        self._own_processors = list(level.processors)
        self._plan()

    @property
    def _font(self) -> str | None:
        return self.level.font

    @property
    def y_sort(self) -> YSort | None:
        return YSort(float(self.level.size[1]), chain_heads) if self.level.y_sort else None

    def _bind_keys(self) -> None:
        self.input.bind({action: self.rebound.get(action, keys) for action, keys in self.level.controls.items()})

    def enter(self, level: Level, vars: Mapping[str, Any] | None = None, entry: Entry | None = None) -> None:
        """Clears the world and starts a level at once, with `vars` in place of its own. Settings and saves are kept."""
        self._progress = replace(self._progress, save=self.save())
        self._enter(level, vars or {}, entry or Entry(self.journey.rooms_now()))

    def _enter(self, level: Level, carried: Mapping[str, Any], entry: Entry) -> None:
        store, rows = self.store, []
        store.clear()
        self.draw.clear()
        self._adopt(level)
        self._progress, saved = self._progress.entering(level, carried)
        self.entry_vars = {**level.vars, **carried, **saved}
        self.vars.reset(copy.deepcopy(self.entry_vars))
        self.vars.watch(self._progress.live)
        self.settings.begin(self._progress.save.settings)
        self.values_version += 1
        store.reserve(len(level.entities))
        for blueprint in level.entities:
            rows.append(row := blueprint.spawn(store, self.random, self.values))
            if blueprint.name is not None:
                store.name(row, blueprint.name)
            if blueprint.tiles_after:
                store.reserve_ids(blueprint.tiles_after)
        self.last_level_id = store.last_id
        self.view = View(level.camera, level.size, origin=level.origin)
        with self.journey.entering(entry, rows, {**carried, **saved}):
            self._start(self._level_steps + self.added)

    def _start(self, steps: list[tuple[Stage, Step]]) -> None:
        self.age, self.frozen, self.leaving, self.events, self.particles.made = 0, 0, None, [], 0
        self._started, self.prepared = len(self.added), False
        self.end_sequences()
        self.view = self.view.followed(self.store, None)
        self.music = MusicCue(self.level.music)
        self.interface = UNUSED
        with self._owning_new_processors():
            self.rules.start([step for stage, step in steps if stage == "start"])
        health.destroy_spent(self.store)
        self.view = self.view.followed(self.store, None)

    @contextmanager
    def _owning_new_processors(self) -> Iterator[None]:
        """For running start systems, which will add their processors again at a restart."""
        before = self.esper.processors[:]
        yield
        self._own_processors += [processor for processor in self.esper.processors if processor not in before]

    def _plan(self) -> None:
        self.planned_processors = self.esper.processors[:]
        steps = [*self._level_steps, *self.added, *(("input", user_step(p)) for p in self.planned_processors)]
        before, after = ([step for at, step in steps if at == stage] for stage in ("input", "physics"))
        self.schedule = tick.schedule(before, after, self.rules.counts)

    def prepare(self) -> None:
        if not self.prepared:
            if self.level.path is None and self._as_built is None:
                # It may hold what cannot be copied, which only matters if it restarts.
                with suppress(Exception):
                    self._as_built = self.snapshot()
            late, self._started, self.prepared = self.added[self._started :], len(self.added), True
            with self._owning_new_processors():
                self.run_once(step for stage, step in late if stage == "start")
        if self.planned_processors != self.esper.processors:
            self._plan()

    def _value_changing(self, name: str, value: Any) -> None:
        if name in self._progress.live and not (type(value) is int and abs(value) < 1e18):
            encoded_var(name, value)
        self.rules.check_vars()

    def _value_changed(self, name: str) -> None:
        super()._value_changed(name)
        if health.Health in self.store.objects:
            health.end_lives(self.store, name)

    def add_system(self, system: Callable[[World], None] | esper_context.Processor, after: Stage | None = None) -> None:
        """Runs a function of the world, or an esper Processor, from now on. `after` is as for `@system`."""
        self.added.append((stage_of(system, after), user_step(system)))
        self._plan()

    def set_up_like(self, other: World) -> None:
        """Does again what a program did to the other before its first tick, as far as that is known."""
        self.added += other.added
        self._plan()
        if built := other._as_built or (other.level.path is None and other.snapshot()):
            self.restore(built)

    def do(self, deeds: Any) -> None:
        """Runs a deed or a list of them, written as in a rule. An entity may stand in place of a name."""
        self.run_deeds(None, *self.read_deeds(deeds))

    def hurt(self, who: Entity | str, by: float = 1) -> bool:
        """Takes from the Health of those that are not invulnerable. Returns whether it hurt any."""
        return sum([health.hurt(self, entity, by) for entity in self.each(who)]) > 0

    def save(self, otherwise: Save | None = None) -> Save:
        """What the next launch would start from."""
        return self._progress.saved(self, self.level, otherwise)

    def use_save(self, save: Save) -> None:
        """For a world that was made without it. One that nothing has changed since then starts over from it."""
        if self.digest() == self._first_digest:
            held = [entity for entity in self.store.handles.values() if entity.id <= self.last_level_id]
            self.store.restart_ids()
            self.random.seed(self.seed)
            self.settings.reset({})
            self._launch(save)
            self.store.revive(held)
            return
        if not (self.level.vars or self.level.settings):
            # The save could not have changed how it started, and a recording needs it for the levels to come.
            self.first_save = save
        self._progress, values = Progress(save, self._progress.folder).entering(self.level, {})
        self.rebound = {**self.rebound, **save.keys}
        self._bind_keys()
        for name in save.settings.keys() & self.level.settings:
            with suppress(GameError):
                self.settings[name] = save.settings[name]
        self.vars.update(values)
        self.vars.watch(self._progress.live)
        self.rules.take_as_given()

    def depart(self) -> None:
        """Carries out the restart or the goto, if it is due."""
        if self.leaving is None or self.leaving.due > self.store.now:
            return
        level, keep, restart, _, fade, door, game = self.leaving
        kept = {name: self.vars[name] for name in (*keep, *self.level.saved) if name in self.vars}
        if game:
            self._save_due = None
            self.enter(level, loaded_vars(game, level), Entry(game.rooms, game.arrival, loaded=True))
        elif not restart:
            kept = {name: value for name, value in kept.items() if not (door and holds_an_entity(value))}
            self.enter(level, kept, Entry(self.journey.rooms_now(), door and self.journey.arrival_now(door)))
        elif level.path:
            self.enter(level, {**self.entry_vars, **kept}, self.journey.entry)
        else:
            self._rebuild(kept)
        self.arrived = (self.tick, fade)

    def _rebuild(self, kept: Mapping[str, Any]) -> None:
        if self._as_built is None and self.prepared:
            raise GameError("this world cannot restart, since at its first tick it held what cannot be copied")
        if self._as_built:
            self._as_built.restore_entities(self)
            self.vars.update(kept)
            self._adopt(self.level)
            self._start(self.added)
        self.leaving = None

    @property
    def darkness(self) -> float:
        """The level's, from 0 to 1. To change it, have the level's `darkness` follow a var."""
        return darkness_now(self.level.darkness, self.values)

    def snapshot(self) -> Snapshot:
        """The whole state of the simulation."""
        return Snapshot.of(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot: at once, or from a system, when the tick has ended."""
        self.between_ticks(lambda: self._restore(snapshot))

    def _restore(self, snapshot: Snapshot) -> None:
        level, rebound = snapshot.state["level"], snapshot.state["rebound"]
        if self.level is not level or self.rebound is not rebound:
            self.rebound = rebound
            self._adopt(level)
        snapshot.restore(self)
        self.draw.clear()
        self.clicks = []
        while self.fired and self.fired[-1][0] > self.tick:
            self.fired.pop()

    def digest(self) -> str:
        """A hash of the state, which is equal for the same level, seed, save and input."""
        keys, leaving = self.input, self.leaving and (self.leaving.due, self.leaving.keep)
        rest = [self.tick, self.age, self.frozen, self.random, self.vars, self.settings, self.rules.truths]
        last_id = self.store.last_id + self.store.id_gaps.latest
        if self.sequences.paused or self.rules.near:
            rest += [self.sequences.digested(self.age), self.digested_dialogues(), self.rules.near]
        rest += [self.interface] * (self.interface != UNUSED)
        rest += [*self.journey.for_digest(), *([self.saved_game.digest] if self.saved_game else ())]
        return digest(self.store, [*rest, keys.down, keys.pointer, leaving, last_id, *keys.waiting])
