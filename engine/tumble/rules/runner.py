"""Runs a level's rules on the events of each tick."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.events import EventType
from tumble.core.schedule import Step
from tumble.core.state import nested, shared
from tumble.gameplay.walk import pauses_walking
from tumble.rules.conditions import holds
from tumble.rules.deeds import may_spawn
from tumble.rules.events import DESTROYED, SPAWNED, START, Calls, Detected, Occurrence, without_entities
from tumble.rules.near import with_near
from tumble.rules.rule import NEAR, Rule, subjects
from tumble.rules.watching import Watcher
from tumble.rules.world import SequenceWorld

MAX_CHAIN = 1000
"""How many times in one tick what one rule does may set off another."""
MAX_EVENTS = 100_000
"""How many may wait at once, late in such a chain, besides one for each entity. A circle can double them each time."""
History = deque[tuple[int, Rule, EventEntities]]


class RuleRunner:
    watcher: Watcher = nested()
    near: tuple[int, ...] = shared(())
    """Which of the rules on `near` alone had a pair in the latest tick."""
    _last_id = shared(0)
    """Of the newest entity whose spawn has been handled."""
    _deaths = shared(0)
    """How many deaths have been handled."""

    def __init__(self, world: SequenceWorld, rules: Sequence[Rule], events: Iterable[EventType], log: History) -> None:
        """Events are looked for in the order given. Each rule that runs is added to the log."""
        self._world, self._store, self._log = world, world.store, log
        self._rules_on: dict[EventType, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._rules_on[rule.when.event].append(rule)
        # Several events may share a detector, which is made once for them all.
        detected = {e.detector: e for e in events if isinstance(e, Detected) and e in self._rules_on}
        made = {
            event: make(world, [r for r in rules if getattr(r.when.event, "detector", None) is make])
            for make, event in detected.items()
        }
        self._detectors = {
            (still, quiet): [made[e] for e in made if (e.when_frozen or not still) and not (e.from_input and quiet)]
            for still in (False, True)
            for quiet in (False, True)
        }
        """By whether play is frozen, and whether the tick has no input."""
        self.watcher = Watcher(world, rules)
        self._guarded = any(rule.condition or rule.when.near for rule in rules)
        self._near_rules = self._rules_on[NEAR]
        self._spawn_subjects, self._destroy_subjects = set(subjects(rules, SPAWNED)), set(subjects(rules, DESTROYED))
        self.counts = bool(self.watcher.counting)
        """Whether a rule waits on the number of entities."""
        self.starting = False
        self.settled_at = -1
        """The store's version when `follow_up` last ended. Until it changes, only an event or a var needs another."""
        self._spawning = {rule for rule in rules if self.counts and any(map(may_spawn, rule.all_deeds))}

    def start(self, systems: Sequence[Step]) -> None:
        world = self._world
        self.watcher.take_as_given()
        self.starting, self._last_id, self._deaths = True, self._store.last_id, self._store.earlier_deaths
        try:
            self._run([without_entities(self._rules_on[START])])
            world.run_once(systems)
        finally:
            self.starting = False

    def run(self) -> None:
        """Handles this tick's input, touches and timers, and all that follows from them."""
        world = self._world
        if not world.was_halted:
            if world.sequences.paused:
                self._resume_sequences()
            if self._near_rules and not world.still:
                self._run_near_rules()
            for detect in self._detectors[world.still, not world.input.events]:
                if occurrences := detect():
                    self._run(self._counted(occurrences) if self._spawning else occurrences)
        if world.events or world.changed_vars or self.settled_at != self._store.version:
            self.follow_up()

    def _counted(self, occurrences: Iterable[Occurrence]) -> Iterator[Occurrence]:
        """Counts the entities before each that may spawn, or it could hide that the last of some sort had gone."""
        for occurrence in occurrences:
            if any(rule in self._spawning for rule, _ in occurrence[0]):
                self.check_counts()
            yield occurrence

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
        self._run([without_entities(rules[n] for n in self.near if n not in before)])

    def follow_up(self) -> None:
        """Handles what the rest of the tick brought about, then what those rules did, until no event is left."""
        world, store, watcher, rounds = self._world, self._store, self.watcher, 0
        while True:
            spawned = self._spawn_subjects and self._last_id < store.last_id
            if spawned or world.events or (store.deaths and store.earlier_deaths + len(store.deaths) > self._deaths):
                if occurrences := self._queued():
                    self._run(occurrences)
            elif watcher.changed or watcher.due or (self.counts and watcher.counted_at != store.version):
                watcher.look(count=True)
                if due := watcher.due:
                    watcher.due = []
                    self._run(map(without_entities, due))
            else:
                self.settled_at = store.version
                return
            rounds += 1
            if rounds > MAX_CHAIN or (rounds > 8 and len(world.events) > MAX_EVENTS + len(store.row_of)):
                raise GameError("some rules keep setting each other off. Break the circle with an `if`.")

    def check_vars(self) -> None:
        """Called before a var may be overwritten, so that no value is missed. One rule's deeds are one change."""
        world = self._world
        if world.stepping and not world.in_deeds and self.watcher.truths:
            self.watcher.look(count=False)
            self.settled_at = -1

    def check_counts(self) -> None:
        """Called before something may spawn. A death is not final until its `destroyed` rules have run."""
        if self._store.deaths and not self._newly_dead():
            self.watcher.look(count=True)
            self.settled_at = -1

    def _run(self, occurrences: Iterable[Occurrence]) -> None:
        """Runs the rules of each, until either of a touching pair is dead."""
        world, store, sequences, log = self._world, self._store, self._world.sequences, self._log
        guarded, run_deeds = self._guarded, world.run_deeds
        for calls, pair in occurrences:
            for rule, entities in self._allowed(calls) if guarded else calls:
                if pair and not (pair[0].alive and pair[1].alive):
                    break
                if not (sequences.exclusive and sequences.blocks(rule, entities)):
                    log.append((store.now, rule, entities))
                    run_deeds(rule, rule.deeds, entities)

    def _allowed(self, calls: Calls) -> Calls:
        """Every `if` is tested before any rule runs, so that two rules can swap a var without undoing each other."""
        world, allowed = self._world, []
        for rule, entities in calls:
            try:
                if rule.condition and not holds(rule.condition, world.values):
                    continue
            except (GameError, KeyError) as error:
                world.blame(error, rule)
                raise
            if (found := with_near(world, rule.when, entities) if rule.when.near else entities) is not None:
                allowed.append((rule, found))
        return allowed

    def _queued(self) -> Iterable[Occurrence]:
        """Takes the spawns, emitted events and deaths that are waiting."""
        world, store = self._world, self._store
        queue: list[tuple[EventType, Entity | None]] = list(zip(repeat(SPAWNED), self._newly_spawned()))
        queue += world.events
        queue += zip(repeat(DESTROYED), self._newly_dead())
        world.events, self._last_id, self._deaths = [], store.last_id, store.earlier_deaths + len(store.deaths)
        return self._occurrences(queue) if queue else ()

    def _occurrences(self, queue: list[tuple[EventType, Entity | None]]) -> Iterator[Occurrence]:
        for event, entity in queue:
            calls = []
            for rule in self._rules_on.get(event, ()):
                if (who := rule.when.subject) is None:
                    calls.append((rule, EventEntities()))
                elif entity and entity.matches(who):
                    calls.append((rule, EventEntities({who: [entity]})))
            if calls:
                yield calls, ()

    def _newly_spawned(self) -> list[Entity]:
        store, whos = self._store, self._spawn_subjects
        if not whos or self._last_id >= store.last_id:
            return []
        rows = [row for row in map(store.row_of.get, range(self._last_id + 1, store.last_id + 1)) if row is not None]
        return list(map(store.entity, rows if None in whos else store.called(rows, whos)))

    def _newly_dead(self) -> list[Entity]:
        """Only the deaths that some rule names, so that the rest cost little."""
        store, whos = self._store, self._destroy_subjects
        if not whos or not (deaths := store.deaths[max(0, self._deaths - store.earlier_deaths) :]):
            return []
        rows = [row for row in deaths if isinstance(row, int)]
        wanted = set(rows if None in whos else store.called(rows, whos))
        return [store.entity(d) if isinstance(d, int) else d for d in deaths if not isinstance(d, int) or d in wanted]
