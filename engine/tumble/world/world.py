"""The World: a level being played."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar

from tumble.core.changes import Bindings, Changes, refresh_bindings
from tumble.core.deeds import Deed, EventEntities
from tumble.core.digest import digest
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import holds_an_entity
from tumble.core.slips import caller
from tumble.core.state import shared
from tumble.core.values import is_number
from tumble.core.vars import is_equal
from tumble.gameplay import health
from tumble.gameplay.attach import chain_heads
from tumble.gameplay.chase import CHASE
from tumble.gameplay.move import MOVE
from tumble.gameplay.spawner import SPAWNER, is_spent, start_anew
from tumble.gameplay.walk import WALKING
from tumble.ui.world import UNUSED
from tumble.visuals.light import darkness_now
from tumble.visuals.order import YSort
from tumble.world.entering import EnteringWorld
from tumble.world.journey import Entry
from tumble.world.launch import LAUNCH, Launch
from tumble.world.level import Level
from tumble.world.save import Progress, Save, encoded_var
from tumble.world.snapshot import Snapshot


class World(EnteringWorld):
    """Entities, and the systems and rules that move them. `tumble.load` makes one from a level's file."""

    first_save: Save = shared()
    """What it was started from."""
    _first_vars: Mapping[str, Any] = shared({})
    """As they were before a program could change them."""
    program: Path | None = None
    """The Python file that was run to get it."""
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
        """The names of the file at whose top level it was made."""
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
        self.navigator.steered = MOVE.bit | CHASE.bit | WALKING.bit
        self._launch(save or Save.model_construct())
        self._first_digest = self.digest() if save is None and (level.vars or level.settings) else None

    def _launch(self, save: Save) -> None:
        level, self.first_save = self.first_level, save
        self.sounds.clear()
        self._progress, self.rebound = Progress(save, self._folder), save.keys
        self._building = level.in_python
        self._enter(level, {}, Entry())
        self._first_vars = {name: copy.copy(value) for name, value in self.vars.items() if not holds_an_entity(value)}

    @property
    def _font(self) -> str | None:
        return self.level.font

    @property
    def y_sort(self) -> YSort | None:
        return YSort(float(self.level.size[1]), chain_heads) if self.level.y_sort else None

    def _value_changing(self, name: str, value: Any) -> None:
        if name in self._progress.live and not (type(value) is int and abs(value) < 1e18):
            encoded_var(name, value)
        if self.changed_vars:
            self.rules.check_vars()

    def _var_made(self, name: str) -> None:
        self.slips.new_var(name)

    def _value_changed(self, name: str) -> None:
        store = self.store
        if name in self.rules.watcher.var_names:
            self.changed_vars.add(name)
        if Bindings in store.objects:
            refresh_bindings(store, name, self.values)
        if health.Health in store.objects:
            health.end_lives(store, name)

    def _add_programs_systems(self) -> None:
        if self._module:
            World.add_marked_systems(self, self._module)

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
        self.run_deeds(None, *self.read_deeds(deeds))

    def apply(self, entity: Entity, changes: Changes) -> None:
        was_spent = "limit" in (changes.get(SPAWNER) or ()) and entity.alive and is_spent(self.store, entity.row)
        super().apply(entity, changes)
        # In replays of format 1, it stayed spent.
        if was_spent and not self.rounds_as_format_1 and entity.alive and is_spent(self.store, entity.row):
            start_anew(self.store, entity.row)

    def hurt(self, who: Entity | str, by: float = 1) -> bool:
        """Takes from the Health of those that are not invulnerable. Returns whether it hurt any."""
        return sum([health.hurt(self, entity, by) for entity in self.each(who)]) > 0

    def use_save(self, save: Save) -> None:
        """For a world that was made without it. One that nothing has changed since then starts over from it."""
        if self.digest() == self._first_digest:
            held = [entity for entity in filter(None, self.store.handles) if entity.id <= self.last_level_id]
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
        self.rules.watcher.take_as_given()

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
        self.rules.watcher.forget_values()
        self.draw.clear()
        self.clicks = []
        while self.fired and self.fired[-1][0] > self.tick:
            self.fired.pop()

    def digest(self) -> str:
        """A hash of the state, which is equal for the same level, seed, save and input."""
        keys, leaving = self.input, self.leaving and (self.leaving.due, self.leaving.keep)
        rest = [self.tick, self.age, self.frozen, self.random, self.vars, self.settings, self.rules.watcher.truths]
        last_id = self.store.last_id + self.store.id_gaps.latest
        if self.sequences.paused or self.rules.near:
            rest += [self.sequences.digested(self.age), self.digested_dialogues(), self.rules.near]
        rest += [self.interface] * (self.interface != UNUSED)
        rest += [*self.journey.for_digest(), *([self.saved_game.digest] if self.saved_game else ())]
        return digest(self.store, [*rest, keys.down, keys.pointer, leaving, last_id, *keys.waiting])
