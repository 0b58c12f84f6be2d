"""Runs a level's rules on the events of each tick."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from tumble.core.column import ALIVE
from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.events import EventType
from tumble.core.schedule import Step
from tumble.core.state import copied, shared
from tumble.gameplay.walk import pauses_walking
from tumble.rules.conditions import holds, names_in
from tumble.rules.deeds import may_spawn
from tumble.rules.events import DESTROYED, SPAWNED, START, Calls, Detected, Watched, without_entities
from tumble.rules.near import with_near
from tumble.rules.rule import NEAR, Rule, subjects
from tumble.rules.world import SequenceWorld

MAX_CHAIN = 1000
"""How many times in one tick what one rule does may set off another."""
MAX_EVENTS = 100_000
"""How many may wait at once, late in such a chain, besides one for each entity. A circle can double them each time."""
History = deque[tuple[int, Rule, EventEntities]]


class RuleRunner:
    truths: list[bool] = copied()
    """Which of the watched rules were true when last looked at."""
    _due: list[list[Rule]] = copied()
    """Those that have become true in this tick and are yet to run, a list for each moment."""
    near: tuple[int, ...] = shared(())
    """Which of the rules on `near` alone had a pair in the latest tick."""
    _last_id = shared(0)
    """Of the newest entity whose spawn has been handled."""
    _deaths = shared(0)
    """How many deaths have been handled."""

    def __init__(self, world: SequenceWorld, rules: Sequence[Rule], events: Iterable[EventType], log: History) -> None:
        """Events are looked for in the order given. Each rule that runs is added to the log."""
        self._world, self._store, self._log, self._due = world, world.store, log, []
        self._rules_on: dict[EventType, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._rules_on[rule.when.event].append(rule)
        detected = {e.detector: e.when_frozen for e in events if isinstance(e, Detected) and self._rules_on[e]}
        self._detectors = [
            (make(world, [r for r in rules if getattr(r.when.event, "detector", None) is make]), when_frozen)
            for make, when_frozen in detected.items()
        ]
        self._watched = [(rule, event) for rule in rules if isinstance(event := rule.when.event, Watched)]
        self.truths = []
        self._counting: list[int] = []
        self._watching: dict[str, list[int]] = defaultdict(list)
        """The indexes of the watched rules that depend on the entities, and of those that depend on each var."""
        for index, (rule, event) in enumerate(self._watched):
            if event.counts:
                self._counting.append(index)
            for name in () if event.counts else names_in(rule.when.subject):
                self._watching[name].append(index)
        self._changed: set[str] = set()
        self._changes = 0
        """The vars that have changed since the last look, and how many changes that was."""
        self._near_rules = self._rules_on[NEAR]
        self._spawn_subjects, self._destroy_subjects = set(subjects(rules, SPAWNED)), set(subjects(rules, DESTROYED))
        self.counts = any(event.counts for _, event in self._watched)
        """Whether a rule waits on the number of entities."""
        self.starting = False
        self._looked_at = self._vars_seen = -1
        self._spawning = {rule for rule in rules if self.counts and any(map(may_spawn, rule.all_deeds))}

    def start(self, systems: Sequence[Step]) -> None:
        world = self._world
        self.take_as_given()
        self.starting, self._last_id, self._deaths = True, self._store.last_id, self._store.earlier_deaths
        try:
            self._run(without_entities(self._rules_on[START]))
            world.run_once(systems)
        finally:
            self.starting = False

    def take_as_given(self) -> None:
        """Keeps what is true now from setting a rule off."""
        self.truths = [event.is_true(self._world, rule.when.subject) for rule, event in self._watched]

    def run(self) -> None:
        """Handles this tick's input, touches and timers, and all that follows from them."""
        world = self._world
        if world.sequences.paused and not world.was_halted:
            self._resume_sequences()
        if self._near_rules and not world.still:
            self._run_near_rules()
        for detect, when_frozen in () if world.was_halted else self._detectors:
            if when_frozen or not world.still:
                for calls, pair in detect():
                    if self._spawning and any(rule in self._spawning for rule, _ in calls):
                        self.check_counts()
                    self._run(calls, pair)
        self.follow_up()

    def _resume_sequences(self) -> None:
        world, sequences = self._world, self._world.sequences
        ended = sequences.advance(world.age)
        if sequences.walks:
            ended += sequences.walks - pauses_walking(self._store)
        for number in sorted(ended):
            if self.counts:
                self.check_counts()
            world.resume(number)

    def take_near_as_given(self) -> None:
        pairs = (with_near(self._world, rule.when, EventEntities()) for rule in self._near_rules)
        self.near = tuple(number for number, pair in enumerate(pairs) if pair)

    def _run_near_rules(self) -> None:
        before, rules = self.near, self._near_rules
        self.take_near_as_given()
        self._run(without_entities(rules[n] for n in self.near if n not in before))

    def follow_up(self) -> None:
        """Handles what the rest of the tick brought about, then what those rules did, until no event is left."""
        world, store, rounds = self._world, self._store, 0
        while True:
            spawned = self._spawn_subjects and self._last_id < store.last_id
            if spawned or world.events or (store.deaths and store.earlier_deaths + len(store.deaths) > self._deaths):
                self._run_queue()
            # Both only ever rise, so their sum changes whenever either does.
            elif self._watched and self._looked_at != (now := self.counts * store.version + world.values_version):
                self._looked_at = now
                self._look(count=True)
                due, self._due = self._due, []
                for rules in due:
                    self._run(without_entities(rules))
            else:
                return
            rounds += 1
            if rounds > MAX_CHAIN or (rounds > 8 and len(world.events) > MAX_EVENTS + len(store.row_of)):
                raise GameError("some rules keep setting each other off. Break the circle with an `if`.")

    def note_change(self, name: str) -> None:
        self._changes += 1
        if name in self._watching:
            self._changed.add(name)

    def check_vars(self) -> None:
        """Called before a var may be overwritten, so that no value is missed. One rule's deeds are one change."""
        world = self._world
        if self.truths and world.stepping and not world.in_deeds and self._vars_seen != world.values_version:
            self._look(count=False)

    def check_counts(self) -> None:
        """Called before something may spawn. A death is not final until its `destroyed` rules have run."""
        if self._store.deaths and not self._newly_dead():
            self._look(count=True)

    def _look(self, count: bool) -> None:
        world, watched, truths = self._world, self._watched, self.truths
        # A restart or a restore raises the version, and names no var.
        names = self._changed if self._vars_seen + self._changes == world.values_version else self._watching
        indexes = {index for name in names for index in self._watching[name]}.union(self._counting if count else ())
        self._vars_seen, self._changes, self._changed = world.values_version, 0, set()
        due = []
        for index in sorted(indexes):
            rule, event = watched[index]
            was, truths[index] = truths[index], event.is_true(world, rule.when.subject)
            if truths[index] and not was:
                due.append(rule)
        if due:
            self._due.append(due)

    def _run(self, calls: Calls, pair: Sequence[Entity] = ()) -> None:
        """Runs the rules of one event, until either of a touching pair is dead."""
        world, allowed = self._world, []
        # Every `if` is tested before any rule runs, so that two rules can swap a var without undoing each other.
        for rule, entities in calls:
            try:
                if rule.condition and not holds(rule.condition, world.values):
                    continue
            except (GameError, KeyError) as error:
                world.blame(error, rule)
                raise
            if (found := with_near(world, rule.when, entities) if rule.when.near else entities) is not None:
                allowed.append((rule, found))
        for rule, entities in allowed:
            if pair and not (pair[0].alive and pair[1].alive):
                return
            if not (world.sequences.exclusive and world.sequences.blocks(rule, entities)):
                self._log.append((self._store.now, rule, entities))
                world.run_deeds(rule, rule.deeds, entities)

    def _run_queue(self) -> None:
        world, store = self._world, self._store
        spawned, dead = ((SPAWNED, e) for e in self._newly_spawned()), ((DESTROYED, e) for e in self._newly_dead())
        queue = [*spawned, *world.events, *dead]
        world.events, self._last_id, self._deaths = [], store.last_id, store.earlier_deaths + len(store.deaths)
        for event, entity in queue:
            calls = []
            for rule in self._rules_on.get(event, ()):
                if (who := rule.when.subject) is None:
                    calls.append((rule, EventEntities()))
                elif entity and entity.matches(who):
                    calls.append((rule, EventEntities({who: [entity]})))
            if calls:
                self._run(calls)

    def _newly_spawned(self) -> list[Entity]:
        store, new = self._store, set()
        for who in self._spawn_subjects if self._last_id < store.last_id else ():
            rows = store.having(ALIVE) if who is None else store.matching(who)
            new.update(rows[store.ids[rows] > self._last_id].tolist())
        return [store.entity(row) for row in sorted(new, key=store.id_at.__getitem__)]

    def _newly_dead(self) -> list[Entity]:
        """Only the deaths that some rule names, so that the rest cost little."""
        store, whos = self._store, self._destroy_subjects
        if not whos or not (deaths := store.deaths[max(0, self._deaths - store.earlier_deaths) :]):
            return []
        rows = [row for row in deaths if isinstance(row, int)]
        wanted = set(rows) if None in whos else store.with_any_tag(rows, whos) | (store.name_of.keys() & rows)
        return [store.entity(d) if isinstance(d, int) else d for d in deaths if not isinstance(d, int) or d in wanted]
