"""The part of a world that knows no mechanics: entities, input, vars and the tick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf, isfinite
from random import Random
from time import perf_counter
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from tumble.core import esper_context
from tumble.core.basics import POSITION, VELOCITY
from tumble.core.blueprint import Blueprint, Changes, Fields, apply, refresh_bindings
from tumble.core.component import ALIVE, Kind, kind_of
from tumble.core.crowd import Crowd
from tumble.core.entity import Entity, checked
from tumble.core.error_hints import add_hint
from tumble.core.errors import GameError, NotFound, not_who, unknown
from tumble.core.events import EventType
from tumble.core.fields import ACTIONS
from tumble.core.input import ActionFlags, Event, Input, Source
from tumble.core.plain_text import keep_plain
from tumble.core.schedule import Step
from tumble.core.settings import Settings, Values
from tumble.core.state import SeededRandom, cloned, nested, shared
from tumble.core.store import Store
from tumble.core.strict import check_numbers
from tumble.core.tile_crowd import TileCrowd
from tumble.core.values import to_seconds, to_ticks
from tumble.core.vars import Vars
from tumble.core.vector import Vec

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
_NUMBERS = {float, int, np.float64}


class BaseWorld:
    seed = shared(0)
    tick = shared(0)
    """Ticks done."""
    age = shared(0)
    """Ticks played since the level started, not counting frozen ones."""
    frozen: float = shared(0)
    """For how many more ticks play stands still. Infinite until something thaws it."""
    still = shared(False)
    """Whether the latest tick was a frozen one."""
    halted = shared(False)
    """Whether play stands still for a dialogue. A freeze waits too."""
    was_halted = shared(False)
    """Whether it did so when the latest tick began."""
    rounds_as_format_1 = shared(False)
    """Makes periods whole ticks and sums binary, as they were when replays of format 1 were recorded."""
    rebound: Mapping[str, tuple[str, ...]] = shared({})
    """Keys that the player chose in place of the level's, by action."""
    sent: tuple[tuple[int, Event], ...] = shared(())
    """The latest input from outside, each event with the ticks done before it."""
    prepared = shared(False)
    """Whether `prepare` has run since the level started."""
    events: list[tuple[EventType, Entity | None]] = cloned()
    """What has been emitted, until the rules have handled it."""
    store: Store = nested()
    random: Random = nested()
    input: Input = nested()
    vars: Vars = nested()
    settings: Settings = nested()

    def __init__(self, seed: int) -> None:
        self.store = Store()
        self.esper = esper_context.Context(self)
        esper_context.activate(self.esper)
        self.seed = seed
        self.random = SeededRandom(seed)
        self.tick_rate = 60
        self.dt = 1 / 60
        """Seconds a tick."""
        self.input, self.events = Input(), []
        self.vars = self.store.vars = Vars(self._value_changing, self._value_changed, self._var_made)
        self.settings = Settings(self._value_changing, self._value_changed)
        self.values: Mapping[str, Any] = Values(self.vars, self.settings)
        """What `{name}` can refer to."""
        self.values_version = 0
        """Rises whenever a var or setting changes."""
        self.kinds: Mapping[str, Kind] = {}
        self.event_types: Mapping[str, EventType] = {}
        self.prefabs: Mapping[str, Blueprint] = {}
        self.schedule: list[Step] = []
        self.planned_processors: list[esper_context.Processor] = []
        """Those of esper's that are in the schedule."""
        self._needed: list[tuple[int, Step]] = []
        self._needed_for: tuple[list[Step], int, bool] = ([], -1, False)
        """The schedule, the columns in use and whether play was frozen, when `_needed` was worked out."""
        self.stepping = False
        self.in_deeds = self._in_start_system = False
        self.on_input: list[Callable[[Event], None]] = []
        """Told of each event that comes from outside a tick."""
        self.on_tick: list[Callable[[], None]] = []
        """Told when each tick has ended."""
        self.timings: dict[str, float] | None = None
        """Set this to a dict to have each step's seconds added up in it."""
        self.look_at = inf
        """The tick after which `look_for_slips` is next due."""
        self._at_end: list[Callable[[], None]] = []

    def _value_changing(self, name: str, value: Any) -> None:
        """A var or setting is about to be overwritten."""

    def _var_made(self, name: str) -> None:
        """A write is about to make a new one."""

    def _value_changed(self, name: str) -> None:
        self.values_version += 1
        refresh_bindings(self.store, name, self.values)

    def ticks(self, duration: float | str) -> int:
        """A duration in whole ticks."""
        return to_ticks(to_seconds(duration, self.tick_rate), self.tick_rate)

    def step(self, ticks: int = 1) -> None:
        """Runs this many ticks."""
        if self.stepping or self.in_deeds or self._in_start_system:
            cure = "Each system is called once a tick. To wait, count ticks, or use `world.do` with a `wait`."
            raise GameError(f"a system or a deed cannot call world.step(): a tick is already under way. {cure}")
        store, keys, context = self.store, self.input, self.esper
        esper_context.activate(context)
        for _ in range(ticks):
            if not self.prepared or self.planned_processors != context.processors:
                self.prepare()
            self.stepping = True
            store.now = self.tick + 1
            try:
                if keys.waiting or keys.events:
                    keys.advance()
                self._run_schedule()
            finally:
                self.stepping = False
            self.tick += 1
            while self._at_end:
                self._at_end.pop(0)()
            if store.deaths:
                store.free_dead()
            if store.pools.overfull:
                store.compact_pools()
            if self.tick >= self.look_at:
                self.look_for_slips()
            for listener in self.on_tick:
                listener()

    def look_for_slips(self) -> None:
        self.look_at = inf

    def prepare(self) -> None:
        """Runs before a level's first tick, and before any tick for which esper has other processors."""
        self.prepared = True

    def freeze(self, duration: float | str | None = None) -> None:
        """Stops motion, timers and systems for a time, or until a restart. 0 thaws."""
        self.frozen = inf if duration is None else self.ticks(duration)

    def _steps_needed(self, after: int = -1) -> list[tuple[int, Step]]:
        """The steps that have something to do, each with its place in the schedule."""
        used, later = self.store.used, list(enumerate(self.schedule))[after + 1 :]
        return [(i, s) for i, s in later if (not s.needs or used & s.needs) and (s.when_frozen or not self.still)]

    def _run_schedule(self) -> None:
        store, timings, used = self.store, self.timings, self.store.used
        self.was_halted = self.halted
        frozen = self.still = self.frozen > 0 or self.halted
        if not frozen:
            self.age += 1
        elif not self.halted:
            self.frozen -= 1
        if self._needed_for != (self.schedule, used, frozen):
            self._needed_for, self._needed = (self.schedule, used, frozen), self._steps_needed()
        steps = self._needed
        try:
            for place, step in steps:
                if step.by_user:
                    # The one before may have used another world.
                    esper_context.activate(self.esper)
                if timings is None:
                    step.run(self)
                else:
                    start = perf_counter()
                    step.run(self)
                    timings[step.name] = timings.get(step.name, 0.0) + perf_counter() - start
                if store.used != used and self._needed_for[0] is self.schedule:
                    # A new sort of component has come, which may need one of the steps still to run.
                    steps[steps.index((place, step)) + 1 :] = self._steps_needed(after=place)
                    used, self._needed_for = store.used, (self.schedule, -1, frozen)
        except Exception as error:
            add_hint(error)
            error.add_note(f"in {'system' if step.by_user else 'step'} {step.name!r}, on tick {store.now}")
            raise

    def run_once(self, systems: Iterable[Step]) -> None:
        for system in systems:
            esper_context.activate(self.esper)
            within, self._in_start_system = self._in_start_system, True
            try:
                system.run(self)
            except Exception as error:
                add_hint(error)
                raise
            finally:
                self._in_start_system = within

    def between_ticks(self, action: Callable[[], None]) -> None:
        """Does it now, or when the tick under way has ended."""
        if self.stepping:
            self._at_end.append(action)
        else:
            action()

    def send(self, event: Event) -> None:
        """The one way in for input, so that a recorder sees all of it."""
        sort, first, second = event
        if sort == "setting":
            self.settings[first] = second
        elif sort == "var":
            self.vars[first] = second
        elif sort == "restart":
            self.restart()
        elif sort == "continue":
            self.load_game()
        elif sort == "bind":
            self.rebound = {**self.rebound, first: tuple(second)}
            self.input.bind(self.input.controls | {first: tuple(second)})
        else:
            self.input.waiting.append(event)
        if not self.stepping:
            self.sent = (*self.sent[-11:], (self.tick, event))
            for listener in self.on_input:
                listener(event)

    def restart(self) -> None:
        """Starts the level again. Only a World has one."""
        raise NotImplementedError

    def load_game(self) -> None:
        raise NotImplementedError

    def press(self, name: str) -> None:
        """Holds an action or key down, from the next tick until it is released."""
        self.send((*self.input.source(name), True))

    def release(self, name: str) -> None:
        """Lets go of a key, or of an action and all its keys."""
        self.send((*self.input.source(name), False))

    def tap(self, name: str) -> None:
        """Holds an action or key down for the next tick only."""
        self.press(name)
        self.release(name)

    def held(self, name: str) -> bool:
        """Whether the action or key is down in this tick."""
        return self._is_among(name, self.input.held)

    def pressed(self, name: str) -> bool:
        """Whether the action or key went down in this tick."""
        return self._is_among(name, self.input.pressed)

    def released(self, name: str) -> bool:
        """Whether the action or key went up in this tick."""
        return self._is_among(name, self.input.released) and not self._is_among(name, self.input.down)

    @property
    def typed(self) -> str:
        """The text that was typed for this tick."""
        if self.stepping:
            self.input.text_asked = self.age
        return self.input.typed

    def _is_among(self, name: str, down: frozenset[Source]) -> bool:
        keys = self.input
        sources = keys.sources(name)
        if self.stepping:
            keys.asked[name] = self.age
        return not down.isdisjoint(sources)

    def action_flags(self) -> ActionFlags:
        """The input, for kernels."""
        return self.input.flags(self.store.pools[ACTIONS])

    @property
    def pointer(self) -> Vec:
        """Where the pointer is in the level: far outside it, until it first moves."""
        return Vec(*self.input.pointer)

    def __getitem__(self, name: str) -> Entity:
        """The entity with this name, or the only one with this tag."""
        if (row := self.store.named.get(name)) is not None:
            return self.store.handles.get(row) or self.store.entity(row)
        if not isinstance(name, str):
            raise NotFound(f"world[...] takes a name, not {name!r}. To find things by component, use world.query.")
        found = self.tagged(name)
        if len(found) > 1:
            raise NotFound(f"{name!r} is a tag of {len(found)} entities, not a name. Use world.tagged({name!r}).")
        if not found:
            tags = {tag for row in self.store.having(ALIVE).tolist() for tag in self.store.tags(row)}
            raise NotFound(unknown("entity", name, {*self.store.named, *tags}))
        return found[0]

    def __contains__(self, who: Entity | str) -> bool:
        """Whether anything has this name or tag, or this entity is alive here."""
        if isinstance(who, Entity):
            return who._store is self.store and who.alive
        return who in self.store.named or self.count(who) > 0

    def count(self, who: str) -> int:
        """How many have this name or tag."""
        rows = self.store.matching(who)
        return self.store.tiles.count(rows) if self.store.tile_layers else len(rows)

    def each(self, who: Entity | str) -> list[Entity]:
        """The entity itself, or all with this name or tag."""
        if isinstance(who, Entity):
            return [self.own(who)]
        if isinstance(who, str):
            return self.tagged(who)
        raise not_who(who)

    def own(self, entity: Entity) -> Entity:
        """The entity, if it is one of this world's."""
        if not isinstance(entity, Entity):
            raise not_who(entity)
        if entity._store is not self.store:
            raise GameError(f"{entity!r} belongs to another world. Look it up in this one, by its name or tag.")
        return entity

    def with_id(self, entity_id: object) -> Entity | None:
        """The living entity with this id."""
        row = self.store.row_of.get(entity_id)  # type: ignore[call-overload]
        return self.store.tiles.with_id(entity_id) if row is None else self.store.entity(row)

    def entities(self) -> list[Entity]:
        """Every living entity, in id order."""
        return self.store.tiles.entities(self.store.having(ALIVE))

    def tagged(self, who: str) -> list[Entity]:
        """The entities with this tag or name, in id order."""
        return self.store.tiles.entities(self.store.matching(who))

    @overload
    def query(self, a: type[A], /) -> Iterator[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Iterator[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Iterator[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(self, *types: type) -> Iterator[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *types: type) -> Iterator[tuple[Entity, tuple[Any, ...]]]:
        """Yields `(entity, components)` for each entity that has them all, in id order."""
        esper_context.activate(self.esper)
        return (self.store.queries.get(types) or self.store.query(types)).matches()

    def columns(self, *wanted: str | type) -> Crowd:
        """The entities with all these tags and components, as arrays: `with world.columns("bullet") as crowd`."""
        store, bits, others = self.store, 0, []
        for part in wanted:
            if isinstance(part, str):
                others.append(store.matching(part))
            elif kind_of(part).bit:
                bits |= kind_of(part).bit
            else:
                others.append(np.array(sorted(r for r in store.objects.get(part, ()) if store.mask_at[r]), np.int64))
        rows = others.pop() if others and not bits else store.having(bits or ALIVE)
        for other in others:
            rows = rows[np.isin(rows, other, kind="table")] if len(other) else other
        if store.tile_layers:
            layers = [each for each in store.tile_layers.values() if all(_may_fit(each.tags, part) for part in wanted)]
            tiles = [(each, cells) for each in layers if len(cells := store.tiles.cells_having(each, bits))]
            rows = store.tiles.without_layers(rows)
            if tiles:
                return TileCrowd(store, rows, tiles)
        return Crowd(store, rows)

    def changes(self, written: Mapping[str, Any]) -> Changes:
        """Components by key, as a level writes them, in their long form."""
        if not written.keys() <= self.kinds.keys():
            key = min(written.keys() - self.kinds.keys())
            cure = _OTHER_WORDS.get(key)
            raise NotFound(
                f"unknown component {key!r}. Write {cure}." if cure else unknown("component", key, self.kinds)
            )
        changes: dict[Kind, Fields | None] = {}
        for key, value in keep_plain(written, self.vars).items():
            kind = self.kinds[key]
            if fields := changes.setdefault(kind, kind.expand(value)):
                check_numbers(kind, fields)
        return changes

    def prefab(self, name: str) -> Blueprint:
        if name not in self.prefabs:
            raise NotFound(unknown("prefab", name, self.prefabs))
        return self.prefabs[name]

    def spawn(
        self, *parts: object, name: str | None = None, position: Any = None, velocity: Any = None, **overrides: Any
    ) -> Entity:
        """Makes an entity from a prefab's name, components, keys as in YAML, or any mix of them."""
        esper_context.activate(self.esper)
        store, blueprint = self.store, _NOTHING
        if name is not None and name in store.named:
            raise GameError(f"there is already an entity named {name!r}. Names are unique: use a tag.")
        if parts and isinstance(parts[0], str):
            blueprint, parts = self.prefabs.get(parts[0]) or self.prefab(parts[0]), parts[1:]
        # A plain position or velocity is written over the prefab's own, which saves merging the two.
        varying = blueprint.varying
        if position is not None and (POSITION in varying or not _is_plain(position)):
            overrides["position"], position = position, None
        if velocity is not None and (VELOCITY in varying or not _is_plain(velocity)):
            overrides["velocity"], velocity = velocity, None
        blueprint, later = blueprint.overridden(self.changes(overrides), store.scope) if overrides else (blueprint, ())
        if parts:
            parts = tuple([checked(part, store) for part in parts])
        row = blueprint.spawn(store, self.random, self.values)
        for column, fields in later:
            for field, value in fields.items():
                column.write(store, row, field, value)
        if position is not None:
            store.set_vector(row, POSITION, position[0], position[1])
        if velocity is not None:
            store.set_vector(row, VELOCITY, velocity[0], velocity[1])
        for part in parts:
            store.put(row, part)
        if name is not None:
            store.name(row, name)
        entity = store.handles[row] = Entity(store, row)
        return entity

    def spawn_many(
        self, prefab: str, position: ArrayLike, velocity: ArrayLike | None = None, **overrides: Any
    ) -> Crowd:
        """Makes one entity for each row of `position` and `velocity`: N x 2 arrays, or one pair for all."""
        given = [np.atleast_2d(np.asarray(v, float)) for v in (position, velocity) if v is not None]
        arrays = np.broadcast_arrays(*given)
        if arrays[0].ndim != 2 or arrays[0].shape[1] != 2:
            raise GameError(f"spawn_many takes N x 2 arrays, not one of shape {arrays[0].shape}")
        store, blueprint = self.store, self.prefab(prefab)
        if overrides:
            blueprint = blueprint.changed(self.changes(overrides))
        rows = blueprint.spawn_many(len(arrays[0]), store, self.random, self.values)
        for column, array in zip((POSITION, VELOCITY), arrays, strict=False):
            store.set_vectors(rows, column, array)
        return Crowd(store, rows, in_order=False)

    def change(self, who: Entity | str, /, **fields: Any) -> None:
        """Sets fields of an entity as a level would: `world.change(ball, shape={"fill": "red"})`."""
        changes = self.changes(fields)
        for entity in self.each(who):
            self.apply(entity, changes)

    def apply(self, entity: Entity, changes: Changes) -> None:
        if entity.alive:
            apply(self.store, entity.row, changes, self.random, self.values)

    def emit(self, event: EventType | str, what: Entity | str | None = None) -> None:
        """Tells the rules that an event has happened, to each of `what` or to none. They run before the tick ends."""
        if isinstance(event, str) and event not in self.event_types:
            raise NotFound(unknown("event", event, self.event_types))
        event = self.event_types[event] if isinstance(event, str) else event
        if not isinstance(event, EventType):
            raise GameError(f'emit takes an event, not {event!r}. Declare one with `opened = event("opened")`.')
        if type(event) is not EventType or event.subject is bool:
            raise GameError(f"the engine finds `{event.name}` events itself, so one cannot be emitted")
        self.events += [(event, None)] if what is None else [(event, entity) for entity in self.each(what)]


_NOTHING = Blueprint()
_OTHER_WORDS = {
    **dict.fromkeys(("x", "y", "pos"), "`position=(x, y)`"),
    **dict.fromkeys(("color", "colour"), '`shape={"fill": "red"}`'),
    **dict.fromkeys(("size", "width", "height"), '`shape={"size": (width, height)}`, or `hitbox=(width, height)`'),
    "image": '`sprite="alien.png"`',
}


def _may_fit(tags: tuple[str, ...], wanted: str | type) -> bool:
    """For tiles with these tags."""
    return wanted in tags if isinstance(wanted, str) else bool(kind_of(wanted).bit)


def _is_plain(pair: Any) -> bool:
    if type(pair) is not tuple and not isinstance(pair, list | Vec | np.ndarray):
        return False
    return len(pair) == 2 and type(x := pair[0]) in _NUMBERS and type(y := pair[1]) in _NUMBERS and isfinite(x + y)
