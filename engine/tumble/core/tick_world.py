"""The part of a world that runs ticks and takes input."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import inf
from operator import length_hint
from random import Random
from typing import Any, cast

from tumble.core import esper_context
from tumble.core.blueprint import Blueprint
from tumble.core.entity import Entity
from tumble.core.error_hints import add_hint
from tumble.core.errors import GameError
from tumble.core.events import EventType
from tumble.core.fields import ACTIONS
from tumble.core.input import ActionFlags, Event, Input, Source
from tumble.core.kind import Kind
from tumble.core.schedule import Plan, Step
from tumble.core.settings import Settings, Values
from tumble.core.state import SeededRandom, cloned, nested, set_defaults, shared
from tumble.core.store import Store
from tumble.core.values import to_seconds, to_ticks
from tumble.core.vars import Vars
from tumble.core.vector import Vec


class TickWorld:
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
        set_defaults(self)
        self.store = Store()
        self.esper = esper_context.Context(cast(esper_context.Owner, self))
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
        self.kinds: Mapping[str, Kind] = {}
        self.event_types: Mapping[str, EventType] = {}
        self.prefabs: Mapping[str, Blueprint] = {}
        self.schedule: list[Step] = []
        self.planned_processors: list[esper_context.Processor] = []
        """Those of esper's that are in the schedule."""
        self._latest_plan = Plan([], 0, still=False, timed=False)
        self.stepping = False
        self.in_deeds = self._in_start_system = False
        self.on_input: list[Callable[[Event], None]] = []
        """Told of each event that comes from outside a tick."""
        self.on_tick: list[Callable[[], None]] = []
        """Told when each tick has ended."""
        self.timings: dict[str, float] | None = None
        """Set this to a dict to have each step's seconds added up in it."""
        self.look_at: int | None = None
        """The tick after which `look_for_slips` is next due, if it is."""
        self._at_end: list[Callable[[], None]] = []

    def _value_changing(self, name: str, value: Any) -> None:
        """A var or setting is about to be overwritten."""

    def _var_made(self, name: str) -> None:
        """A write is about to make a new one."""

    def _value_changed(self, name: str) -> None:
        """A var or setting has been overwritten."""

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
                    if keys.typed:
                        self.vars.plain_text.note(keys.line)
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
            if self.look_at is not None and self.tick >= self.look_at:
                self.look_for_slips()
            for listener in self.on_tick:
                listener()

    def look_for_slips(self) -> None:
        self.look_at = None

    def prepare(self) -> None:
        """Runs before a level's first tick, and before any tick for which esper has other processors."""
        self.prepared = True

    def freeze(self, duration: float | str | None = None) -> None:
        """Stops motion, timers and systems for a time, or until a restart. 0 thaws."""
        self.frozen = inf if duration is None else self.ticks(duration)

    def _run_schedule(self) -> None:
        halted = self.was_halted = self.halted
        still = self.still = halted or self.frozen > 0
        if not still:
            self.age += 1
        elif not halted:
            self.frozen -= 1
        store, plan = self.store, self._latest_plan
        used = store.used
        if plan.made_for != (wanted := (self.schedule, used, still, self.timings is not None)):
            plan = self._latest_plan = Plan(*wanted)
        calls = iter(plan.calls)
        try:
            for call in calls:
                call(self)
                # A new sort of component may need one of the steps still to run. `is` is the quicker test.
                if store.used is not used and store.used != used:
                    plan.replan(used := store.used, left=length_hint(calls))
        except Exception as error:
            step = plan.step_before(left=length_hint(calls))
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
