"""The World: a level being played."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar

from tumble.core import esper_context
from tumble.core.blueprint import refresh_bindings
from tumble.core.deeds import Deed, EventEntities
from tumble.core.digest import digest
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import holds_an_entity
from tumble.core.schedule import Stage, Step, stage_of, user_step
from tumble.core.slips import caller
from tumble.core.state import shared
from tumble.core.values import is_number
from tumble.core.vars import is_equal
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
from tumble.world.launch import LAUNCH, Launch
from tumble.world.level import Level
from tumble.world.save import Progress, Save, encoded_var, loaded_vars
from tumble.world.slips import Slips
from tumble.world.snapshot import Snapshot
from tumble.world.travel import TravelWorld


def _copied(value: Any) -> Any:
    return value if holds_an_entity(value) else copy.deepcopy(value)


class World(TravelWorld):
    """Entities, and the systems and rules that move them. `tumble.load` makes one from a level's file."""

    first_save: Save = shared()
    """What it was started from."""
    entry_vars: Mapping[str, Any] = shared({})
    """As they were when the level was entered."""
    _as_built: Snapshot | None = shared(None)
    """For a first level that is built in Python, how it stood at its first tick, before it started."""
    _building = shared(False)
    """Whether that tick is yet to come."""
    _rows: Sequence[int] = shared(())
    """Of that level's own entities."""
    _built_ids = shared(range(0))
    """Of those that the program added."""
    _first_vars: Mapping[str, Any] = shared({})
    """As they were before a program could change them."""
    program: Path | None = None
    """The Python file that was run to get it."""
    last_level_id = shared(0)
    """Of the last of the level's own entities."""
    _started = shared(0)
    """How many of the added systems it had when it last started."""
    read_deeds: ClassVar[Callable[[World, Any], tuple[tuple[Deed, ...], EventEntities]]]
    read_keys: ClassVar[Callable[[Mapping[str, Any], FrameType], Level]]
    add_marked_systems: ClassVar[Callable[[World, Mapping[str, Any]], None]]
    """These three are the loader's, which `tumble.levels` supplies."""
    launch_of: ClassVar[Callable[[FrameType], Launch | None]] = staticmethod(lambda frame: None)
    """For a program that Python itself has started. The window supplies it."""

    def __init__(self, level: Level | int | None = None, seed: int | None = 0, save: Any = None, **keys: Any) -> None:
        """Takes every key of a level: `World(size=(800, 600), vars={"score": 0})`. Raises LevelError.

        With `seed=None`, a player gets a new seed at each launch.
        """
        if isinstance(level, int) and not seed:
            level, seed = None, level
        if not isinstance(save, Save | None):
            keys["save"], save = save, None
        if not isinstance(level, Level | None) or (level and keys):
            cure = "For a level's file, write `tumble.load(path)`."
            raise GameError(f"World takes a level's keys by name: `World(size=(800, 600))`. {cure}")
        self._module: Mapping[str, Any] | None = None
        launch = LAUNCH.get()
        if level is None and (keys or launch or seed is None):
            frame = caller()
            seed = None if launch and not seed else seed
            launch = launch or World.launch_of(frame)
            level = World.read_keys(keys, frame)
            self._module = frame.f_globals if keys and frame.f_locals is frame.f_globals else None
            if launch:
                seed, save = launch.seed if seed is None else seed, save or launch.save_for(level)
        super().__init__(level := level or Level(), seed or 0)
        self.slips = Slips(self)
        self.store.on_unknown = self.slips.unknown_who
        self._touch_queries.on_new = self.slips.new_touch
        self.navigator.steered = MOVE.bit | CHASE.bit | WALKING.bit
        self.fired: History = deque(maxlen=32)
        """The latest rules to run, each with its tick and its entities."""
        self.added: list[tuple[Stage, Step]] = []
        """The systems given to `add_system`."""
        self._functions: list[object] = []
        self._own_processors: list[esper_context.Processor] = []
        """Those that came with the level, or that its start systems added."""
        self._launch(save or Save.model_construct())
        self._first_digest = self.digest() if save is None and (level.vars or level.settings) else None

    def _launch(self, save: Save) -> None:
        level, self.first_save = self.first_level, save
        self.sounds.clear()
        self._progress, self.rebound = Progress(save, self._folder), save.keys
        self._building = level.in_python
        self._enter(level, {}, Entry())
        self._first_vars = {name: copy.copy(value) for name, value in self.vars.items() if not holds_an_entity(value)}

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
            dict.update(self.vars, {name: _copied(value) for name, value in self.entry_vars.items()})
        else:
            self.vars.reset(copy.deepcopy(self.entry_vars))
        self.vars.watch(self._progress.live)
        self.settings.begin(self._progress.save.settings)
        self.values_version += 1
        for name in self.values if built else ():
            refresh_bindings(self.store, name, self.values)
        rows = self._rows if built else self._spawn_entities()
        self._rows = rows if self._building else self._rows
        self.slips.guard_vars(level.vars)
        self.view = View(level.camera, level.size, origin=level.origin)
        with self.journey.entering(entry, rows, {**carried, **saved}, self._built_ids if built else range(0)):
            self._start(self._level_steps + self.added)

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
            self.rules.take_as_given()
        else:
            self._run_start(steps)

    def _run_start(self, steps: list[tuple[Stage, Step]]) -> None:
        self.slips.level_started()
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

    def _finish_building(self) -> bool:
        """Keeps the world as the program has built it, for restarts. Returns whether that was yet to be done."""
        if not self._building:
            return False
        if self._module:
            World.add_marked_systems(self, self._module)
        # It may hold what cannot be copied, which only matters if it restarts.
        with suppress(Exception):
            self._as_built = self.snapshot()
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

    def _value_changing(self, name: str, value: Any) -> None:
        if name in self._progress.live and not (type(value) is int and abs(value) < 1e18):
            encoded_var(name, value)
        if name not in self.vars and name not in self.settings:
            self.slips.new_var(name)
        self.rules.check_vars()

    def look_for_slips(self) -> None:
        self.slips.look()

    def _value_changed(self, name: str) -> None:
        super()._value_changed(name)
        if health.Health in self.store.objects:
            health.end_lives(self.store, name)

    def add_system(self, system: Callable[[World], None] | esper_context.Processor, after: Stage | None = None) -> None:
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

    def set_up_like(self, other: World) -> None:
        """Does again what a program did to the other before its first tick, as far as that is known."""
        save = self.first_save
        self.added += other.added[len(self.added) :]
        self._functions += other._functions
        self._module = other._module
        self._plan()
        if self._building and (built := other._as_built or (other._building and other.snapshot())):
            self.restore(built)
            self.use_save(save)

    def do(self, deeds: Any) -> None:
        """Runs a deed or a list of them, written as in a rule. An entity may stand in place of a name."""
        read = self.read_deeds(deeds)
        with self.running_own_code():
            self.run_deeds(None, *read)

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
        if self._building or not (self.level.vars or self.level.settings):
            # The save has not changed how it started, and a recording needs it for the levels to come.
            self.first_save = save
        self._progress, values = Progress(save, self._progress.folder).entering(self.level, {})
        self.rebound = {**self.rebound, **save.keys}
        self._bind_keys()
        for name in save.settings.keys() & self.level.settings:
            with suppress(GameError):
                self.settings[name] = save.settings[name]
        self.vars.update(values if self.tick or self.level is not self.first_level else self._started_on(save, values))
        self.vars.watch(self._progress.live)
        self.rules.take_as_given()

    def _started_on(self, save: Save, saved: Mapping[str, Any]) -> dict[str, Any]:
        """The vars as the level starts from the save, with what a program has done to them since it was made."""
        start = saved if self._building else World(self.level, self.seed, save).vars
        start = {name: value for name, value in start.items() if not holds_an_entity(value)}
        merged = {}
        for name, value in start.items():
            was, now = (values.get(name, value) for values in (self._first_vars, self.vars))
            if name in saved and all(map(is_number, (value, was, now))):
                merged[name] = value + (now - was)
            elif name in saved or is_equal(was, now):
                merged[name] = value
        self._first_vars = {**self._first_vars, **start}
        return merged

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
        elif self._building:
            self.leaving = None
        elif level is self.first_level and level.in_python and self._as_built is None:
            raise GameError("this world cannot restart, since at its first tick it held what cannot be copied")
        else:
            self.enter(level, {**self.entry_vars, **kept}, self.journey.entry)
        self.arrived = (self.tick, fade)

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
