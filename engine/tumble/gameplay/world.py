"""The World: a level being played."""

from __future__ import annotations

import copy
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import Position
from tumble.core.blueprint import Blueprint, Changes
from tumble.core.component import kind_of
from tumble.core.entity import Entity
from tumble.core.errors import GameError, not_who
from tumble.core.esper_context import Processor
from tumble.core.schedule import Stage, Step, stage_of, user_step
from tumble.core.values import to_color
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld
from tumble.gameplay import builtin, health, state, touches
from tumble.gameplay.jump import JUMP
from tumble.gameplay.level import Level
from tumble.gameplay.referee import Referee
from tumble.gameplay.rule import Cast, Rule
from tumble.physics.boxes import boxes
from tumble.physics.contact import Contact, Hit
from tumble.physics.head_start import head_start
from tumble.physics.queries import Queries
from tumble.physics.space import Space
from tumble.physics.tiles import Tile, Tiles, with_tiles
from tumble.visuals.camera import Shake, View
from tumble.visuals.look import HUD, LOOK, Look, look_of
from tumble.visuals.particles import Particles, Sparks
from tumble.visuals.sound import Sound

Spot = Iterable[float] | Entity | str
"""A point, or the middle of an entity."""


class Departure(NamedTuple):
    """A restart or a goto that is waiting for the end of a tick, or for the picture to fade."""

    level: Level
    keep: tuple[str, ...]
    restart: bool
    due: int
    fade: int


class World(BaseWorld):
    """Entities, and the systems and rules that move them. `tumble.load` makes one from a level's file."""

    def __init__(self, level: Level | None = None, seed: int = 0) -> None:
        super().__init__(seed)
        self.space = Space(self.store)
        self._queries = Queries(self.space)
        self.sparks = Sparks()
        self.sounds: deque[Sound] = deque(maxlen=64)
        """The latest sounds asked for. The window takes them from here."""
        self.fired: deque[tuple[int, Rule, Cast]] = deque(maxlen=32)
        """The latest rules to run, each with its tick and its entities."""
        self.clicks: list[list[Entity]] = []
        """What lay under each click of this tick."""
        self.shaking: tuple[Shake, int] | None = None
        """The latest shake, and the tick that it began on."""
        self.leaving: Departure | None = None
        self.arrived = (0, 0)
        """The tick that the level began on, and how many it takes to fade in."""
        self.entry_vars: Mapping[str, Any] = {}
        self._added: list[tuple[Stage, Step]] = []
        self._read: dict[Path, Level] = {}
        self.enter(level or Level())

    def adopt(self, level: Level) -> None:
        """Takes on a level's definitions, and leaves the state of play alone."""
        self.level, self.kinds, self.prefabs = level, level.kinds, level.prefabs
        self.tick_rate, self.dt = level.tick_rate, 1 / level.tick_rate
        self.store.scope, self.settings.declared = level.scope, level.settings
        self.space.resize(level.size, self.dt, level.origin)
        self.input.bind({action: self.rebound.get(action, keys) for action, keys in level.controls.items()})
        self.referee = Referee(level.rules, self.space)
        self._level_steps = [(stage_of(function), user_step(function)) for function in level.systems]
        self._plan()

    def enter(self, level: Level, vars: Mapping[str, Any] | None = None) -> None:
        """Clears the world and starts a level at once, with `vars` in place of its own. Settings are kept."""
        store = self.store
        store.clear()
        self.adopt(level)
        self.age, self.frozen, self.leaving, self.reports, self.sparks.made = 0, 0, None, [], 0
        self.entry_vars = {**level.vars, **(vars or {})}
        self.vars.reset(copy.deepcopy(dict(self.entry_vars)))
        for name, setting in level.settings.items():
            try:
                self.settings[name] = self.settings.get(name, setting.default)
            except GameError:
                self.settings[name] = setting.default
        store.reserve(len(level.entities))
        for blueprint in level.entities:
            row = blueprint.spawn(store, self.random, self.values)
            if blueprint.name is not None:
                store.name(row, blueprint.name)
        self.view = View(level.camera, level.size, origin=level.origin)
        self.referee.start(self, [step for stage, step in self._level_steps + self._added if stage == "start"])
        self.view = self.view.followed(store, None)

    def _plan(self) -> None:
        steps = self._level_steps + self._added
        before, after = ([step for at, step in steps if at == stage] for stage in ("input", "physics"))
        self.schedule = builtin.schedule(before, after, self.referee.counts)

    def _value_changing(self) -> None:
        self.referee.notice_vars(self)

    def _value_changed(self, name: str) -> None:
        super()._value_changed(name)
        if health.Health in self.store.objects:
            health.end_lives(self.store, name)

    def add_system(self, system: Callable[[World], None] | Processor, after: Stage | None = None) -> None:
        """Runs a function of the world, or an esper Processor, from now on. `after` is as for `@system`."""
        self._added.append((after or stage_of(system), user_step(system)))
        self._plan()

    def begin_tick(self) -> None:
        if self.input.clicks or self.clicks:
            self.clicks = [self._under(x, y) for x, y in self.input.clicks]
        if self.age == 1 and self.store.used & JUMP.bit and not self.still:
            self.space.find_footing(self)

    def end_tick(self) -> None:
        self.referee.follow_up(self)
        if self.view.camera.follow:
            self.view = self.view.followed(self.store, self.dt)
        if self.leaving and self.leaving.due <= self.store.now:
            self.between_ticks(self._depart)

    def _under(self, x: float, y: float) -> list[Entity]:
        def hud(entity: Entity) -> bool:
            return self.store.has(entity.row, HUD)

        found = [e for e in self._queries.at_point(x, y, None, any_box=True) if not hud(e)]
        if self.store.used & HUD.bit:
            found += filter(hud, self._queries.at_point(*self.view.to_window(x, y), None, any_box=True))
        return [entity for entity in found if Look not in entity or entity[Look].visible]

    def clicked(self, who: str) -> list[Entity]:
        """Those with this name or tag that were under a click in this tick, once for each click."""
        return [entity for under in self.clicks for entity in under if entity.alive and entity.matches(who)]

    def tagged(self, who: str) -> list[Entity]:
        return with_tiles(self.store, super().tagged(who))

    def count(self, who: str) -> int:
        """How many have this name or tag."""
        rows, layers = self.store.matching(who), self.store.objects.get(Tiles, {})
        return len(rows) + sum(int(np.count_nonzero(t.cells)) - 1 for row, t in layers.items() if row in rows)

    def destroy(self, entity: Entity | str) -> None:
        """Destroys an entity, or all with this name or tag. Doing so again does nothing."""
        if isinstance(entity, Entity):
            entity.destroy()
        elif isinstance(entity, str):
            self._destroy_all(entity)
        else:
            raise not_who(entity)

    def _destroy_all(self, who: str) -> None:
        store = self.store
        rows, layers = store.by_id(store.matching(who)).tolist(), store.objects.get(Tiles, {})
        for row in rows:
            if row not in layers:
                store.destroy(row)
                continue
            if self.referee.missed:
                store.fallen += with_tiles(store, [store.entity(row)])
            store.put(row, replace(layers[row], cells=np.zeros_like(layers[row].cells)))

    def apply(self, entity: Entity, changes: Changes) -> None:
        if isinstance(entity, Tile):
            raise entity.unchangeable()
        super().apply(entity, changes)

    def touches(
        self, first: Entity | str, second: Entity | str, began: bool = False
    ) -> Iterator[tuple[Entity, Entity]]:
        """The pairs that touched in the latest physics step, in order of impact, while both live."""
        return touches.pairs(self.space, first, second, began)

    def contacts(self, first: Entity | str, second: Entity | str, began: bool = False) -> Iterator[Contact]:
        """The same touches, each with its side, normal and time."""
        return touches.contacts(self.space, first, second, began)

    def at_point(self, x: float, y: float, who: str | None = None) -> list[Entity]:
        """The entities whose hitboxes hold the point, edge included, in id order."""
        return self._queries.at_point(x, y, who)

    def in_box(self, x: float, y: float, width: float, height: float, who: str | None = None) -> list[Entity]:
        """The entities whose hitboxes overlap the box, in id order."""
        return self._queries.in_box(x, y, width, height, who)

    def raycast(self, start: Spot, end: Spot, who: Entity | str | None = None) -> list[Hit]:
        """What the line from `start` to `end` meets, nearest first. An entity that it starts from is left out."""
        source = self[start] if isinstance(start, str) else start
        hits = self._queries.along(self._point(source), self._point(end), who if isinstance(who, str) else None)
        if isinstance(source, Entity):
            hits = [hit for hit in hits if hit.entity != source]
        if who is None or isinstance(who, str):
            return hits
        wanted = self.each(who)
        return [hit for hit in hits if hit.entity in wanted]

    def _point(self, spot: Spot) -> Vec:
        if isinstance(spot, (Entity, str)):
            return self.center(spot)
        try:
            x, y = spot
            return Vec(x, y)
        except (TypeError, ValueError):
            raise GameError(f"this takes a point (x, y), an entity, or a name, not {spot!r}") from None

    def center(self, entity: Entity | str) -> Vec:
        """The middle of an entity's box."""
        if isinstance(entity, str):
            entity = self[entity]
        elif not isinstance(entity, Entity):
            raise not_who(entity)
        if isinstance(entity, Tile):
            return entity.position + Vec(*entity[Tiles].size) / 2
        entity[Position]  # Raises if it has none.
        ((x, y, width, height),) = boxes(self.store, np.array([entity.row])).tolist()
        return Vec(x + width / 2, y + height / 2)

    def hurt(self, who: Entity | str, by: float = 1) -> bool:
        """Takes from the Health of those that are not invulnerable. Returns whether it hurt any."""
        if isinstance(who, Entity):
            return health.hurt(self, who, by)
        return sum(health.hurt(self, entity, by) for entity in self.each(who)) > 0

    def _build(self, cls: type, fields: Mapping[str, Any]) -> Any:
        return kind_of(cls).build(fields, self.store.scope)

    def play(self, file: str | None = None, **fields: Any) -> None:
        """Plays a WAV file, or a beep: `world.play(beep=440)`."""
        self.sounds.append(self._build(Sound, {"file": file, **fields}))

    def shake(self, **fields: Any) -> None:
        self.shaking = (self._build(Shake, fields), self.store.now)

    def burst(self, at: Spot, **fields: Any) -> None:
        """Throws out particles from a point, an entity, or all with a name or tag."""
        spray = self._build(Particles, fields)
        for spot in self.tagged(at) if isinstance(at, str) else [at]:
            self.sparks.burst(self, spray, *self._point(spot))

    def flash(self, who: Entity | str, color: Any = "white", duration: float | str = 0.1) -> None:
        for entity in self.each(who):
            if entity.alive and not isinstance(entity, Tile):
                look = look_of(self.store, entity)
                LOOK.write(self.store, entity.row, "flash", to_color(color))
                look.flash_until = self.store.now + self.ticks(duration)

    def freeze(self, duration: float | str | None = None) -> None:
        """Stops motion, timers and systems for a time, or until a restart. 0 thaws."""
        self.frozen = math.inf if duration is None else self.ticks(duration)

    def restart(self, keep: Iterable[str] = (), fade: float | str = 0) -> None:
        """Starts the level again, at once or when the tick under way ends. It keeps settings and does not reseed."""
        self._leave(self.level, keep, fade, restart=True)

    def goto(self, level: str | Path, keep: Iterable[str] = (), fade: float | str = 0) -> None:
        """Loads another level, named from this one's folder, at once or when the tick under way ends."""
        if self.level.read is None:
            raise GameError("goto needs a world that was loaded from a level's file")
        path = self.store.scope.folder / level
        if path not in self._read:
            self._read[path] = self.level.read(path)
        self._leave(self._read[path], keep, fade, restart=False)

    def forget_levels(self) -> None:
        """Makes `goto` read its files again."""
        self._read.clear()

    def _leave(self, level: Level, keep: Iterable[str], fade: float | str, restart: bool) -> None:
        if self.leaving is None:
            ticks, names = self.ticks(fade), (keep,) if isinstance(keep, str) else tuple(keep)
            self.leaving = Departure(level, names, restart, self.store.now + ticks, ticks)
            self.frozen = max(self.frozen, ticks)
            if not (ticks or self.stepping or self.referee.starting):
                self._depart()

    def _depart(self) -> None:
        if self.leaving is None or self.leaving.due > self.store.now:
            return  # A system has restored a snapshot from before it was due.
        level, keep, restart, _, fade = self.leaving
        kept = {name: self.vars[name] for name in (*keep, *self.level.saved) if name in self.vars}
        self.enter(level, {**self.entry_vars, **kept} if restart else kept)
        self.arrived = (self.tick, fade)

    def darkness(self, tick: float) -> float:
        """How far the picture has faded, 0 to 1, at a moment that may lie between ticks."""
        if self.leaving and self.leaving.fade:
            return max(0.0, min(1.0, 1 - (self.leaving.due - tick) / self.leaving.fade))
        start, fade = self.arrived
        return max(0.0, min(1.0, 1 - (tick - start) / fade)) if fade else 0.0

    def snapshot(self) -> state.Snapshot:
        """The whole state of the simulation."""
        return state.take(self)

    def restore(self, snapshot: state.Snapshot) -> None:
        """Goes back to a snapshot: at once, or from a system, when the tick has ended."""
        self.between_ticks(lambda: state.put_back(self, snapshot))

    def digest(self) -> str:
        """A hash of the state, which is equal for the same level, seed and input."""
        return state.digest_of(self)

    def warm_up(self, first: Callable[[], None] = lambda: None) -> None:
        """Loads every kernel now, so that none is compiled during play. `first` may load some of its own."""
        spare = World(Level(prefabs={"shot": Blueprint()}))
        thing = spare.spawn(name="thing", edges="wrap", spawner={"prefab": "shot", "every": 0})
        with head_start():
            first()
            spare.step()
            for step in (*builtin.CONTROLS, builtin.ATTACHING, *builtin.TIMERS):
                step.run(spare)
            spare.space.exits("thing")
            spare.touches("thing", "thing")
            spare.space.travel(spare.store.matching("thing"))
            spare.at_point(*spare.center(thing))
        spare.space.load_mover()
