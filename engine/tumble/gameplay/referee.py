"""Notices a level's events each tick, and hands each to its rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tumble.core.basics import TAG, Tag
from tumble.core.entity import Entity
from tumble.core.errors import Fault, GameError, LevelError, NotFound
from tumble.core.schedule import Step
from tumble.core.store import Store
from tumble.core.timing import period_in_ticks, repeats_by
from tumble.gameplay.deeds import Spawn
from tumble.gameplay.rule import Cast, Rule, holds
from tumble.physics.inquiry import Inquiry, Question, Touch
from tumble.physics.space import Space

if TYPE_CHECKING:
    from tumble.gameplay.world import World

Calls = Sequence[tuple[Rule, Cast]]
MAX_CHAIN = 1000
"""How many times in one tick what one rule does may set off another."""


class Referee:
    def __init__(self, rules: Sequence[Rule], space: Space) -> None:
        self.order = {rule: index for index, rule in enumerate(rules)}
        self.by_word: dict[str, list[Rule]] = defaultdict(list)
        grouped: dict[str, dict[Any, list[Rule]]] = defaultdict(lambda: defaultdict(list))
        for rule in rules:
            when = rule.when
            self.by_word[when.word].append(rule)
            if when.word in ("press", "exit", "every"):
                grouped[when.word][when.subject].append(rule)
            elif "touch" in when.word:
                grouped["touch"][Question(when.subject[0], when.subject[1], when.word, when.as_one)].append(rule)
        self.presses, self.exits, self.timers, self.touches = (
            list(grouped[word].items()) for word in ("press", "exit", "every", "touch")
        )
        self.inquiry = Inquiry(space, [question for question, _ in self.touches])
        self.watching = [rule for rule in rules if rule.when.word in ("none", "var")]
        self.awaited, self.missed = ({r.when.subject for r in self.by_word[w]} for w in ("spawned", "destroyed"))
        self.true: tuple[bool, ...] = ()
        """Which of the rules being watched were true when last looked at."""
        self.risen: list[list[Rule]] = []
        """Those that have become true in this tick and are yet to run, a list for each moment."""
        self.starting = self._in_rule = False
        self.counts = bool(self.by_word["none"])
        self._looked_at = self._vars_seen = -1
        self._spawning = {rule for rule in rules if self.counts and any(isinstance(d, Spawn) for d in rule.deeds)}

    def notice_vars(self, world: World) -> None:
        """Called before a var may be overwritten, so that no value is missed. One rule's deeds are one change."""
        if self.true and world.stepping and not self._in_rule and self._vars_seen != world.values_version:
            self._look(world, count=False)

    def notice_none(self, world: World) -> None:
        """Called before something may spawn. A death is not final until its `destroyed` rules have run."""
        store = world.store
        if (store.dying or store.fallen) and not self._dead(store):
            self._look(world, count=True)

    def _event(self, world: World, calls: Calls, pair: Sequence[Entity] = ()) -> None:
        if self._spawning and any(rule in self._spawning for rule, _ in calls):
            self.notice_none(world)
        self._fire(world, calls, pair)

    def _fire(self, world: World, calls: Calls, pair: Sequence[Entity] = ()) -> None:
        """Runs the rules of one event, until either of a touching pair is dead."""
        rule = None
        try:
            # Judged before any rule runs, so that two rules can swap a var without undoing each other.
            allowed = []
            for rule, cast in calls:
                if not rule.condition or holds(rule.condition, world.values):
                    allowed.append((rule, cast))
            for rule, cast in allowed:
                if pair and not (pair[0].alive and pair[1].alive):
                    return
                world.fired.append((world.store.now, rule, cast))
                if self.true:
                    self.notice_vars(world)
                self._in_rule = True
                for deed in rule.deeds:
                    deed.run(world, cast)
                self._in_rule = False
        except (GameError, NotFound) as error:
            if rule is None or rule.place is None:
                raise
            raise LevelError(Fault(rule.place, f"this rule failed on tick {world.store.now}: {error}")) from None
        finally:
            self._in_rule = False

    def _fire_for(self, world: World, rules: Sequence[Rule], entity: Entity) -> None:
        calls = [(rule, {rule.when.subject: [entity]}) for rule in rules if entity.matches(rule.when.subject)]
        if calls:
            self._fire(world, calls)

    def start(self, world: World, systems: Sequence[Step]) -> None:
        self.true = tuple(self._is_true(world, rule) for rule in self.watching)
        self.starting, world.store.greeted = True, world.store.last_id
        self._fire(world, [(rule, {}) for rule in self.by_word["start"]])
        world.run_once(systems)
        self.starting = False

    def judge(self, world: World) -> None:
        if world.input.pressed:
            for action, rules in self.presses:
                if world.pressed(action):
                    self._event(world, [(rule, {}) for rule in rules])
        for under_click in world.clicks:
            self._click(world, under_click)
        if not world.still:
            if self.touches and (found := self.inquiry.ask()):
                self._touches(world, found)
            for who, rules in self.exits:
                for entity, side in world.space.exits(who):
                    if entity.alive:
                        self._event(world, [(r, {who: [entity]}) for r in rules if r.when.side in (None, side)])
            for seconds, rules in self.timers:
                period = period_in_ticks(seconds, world.tick_rate, world.rounds_as_format_1)
                for _ in range(repeats_by(world.age, period) - repeats_by(world.age - 1, period)):
                    self._event(world, [(rule, {}) for rule in rules])
        self.follow_up(world)

    def follow_up(self, world: World) -> None:
        """Handles what the rest of the tick brought about, then what those rules did, until all is quiet."""
        store, rounds = world.store, 0
        while True:
            born = self.awaited and store.greeted < store.last_id
            if born or world.reports or store.fallen or len(store.dying) > store.mourned:
                self._consequences(world)
            # Both only ever rise, so their sum changes whenever either does.
            elif self.watching and self._looked_at != (now := self.counts * store.version + world.values_version):
                self._looked_at = now
                self._watch(world)
            else:
                return
            rounds += 1
            if rounds > MAX_CHAIN:
                raise GameError("some rules keep setting each other off. Break the circle with an `if`.")

    def _watch(self, world: World) -> None:
        self._look(world, count=True)
        risen, self.risen = self.risen, []
        for rules in risen:
            self._fire(world, [(rule, {}) for rule in rules])

    def _look(self, world: World, count: bool) -> None:
        before, self._vars_seen = self.true, world.values_version
        states = zip(self.watching, before, strict=True)
        self.true = tuple([self._is_true(world, rule) if count or rule.when.var else was for rule, was in states])
        if before != self.true:
            changes = zip(self.watching, before, self.true, strict=True)
            self.risen.append([rule for rule, was, now in changes if now and not was])

    def _is_true(self, world: World, rule: Rule) -> bool:
        return holds(rule.when.var, world.values) if rule.when.var else not world.count(rule.when.subject)

    def _newcomers(self, store: Store) -> list[tuple[str, Entity]]:
        greeted, store.greeted = store.greeted, store.last_id
        new: set[int] = set()
        for rows in map(store.matching, self.awaited if greeted < store.last_id else ()):
            new.update(rows[store.ids[rows] > greeted].tolist())
        return [("spawned", store.entity(row)) for row in sorted(new, key=store.id_at.__getitem__)]

    def _dead(self, store: Store) -> list[tuple[str, Entity]]:
        if not self.missed or (len(store.dying) == store.mourned and not store.fallen):
            return []
        # Sifted here, so that a crowd's deaths cost little when the rules only ask about the hero's.
        rows = list(store.dying)[store.mourned :]
        numbers = store[Tag]["names"][rows].tolist()
        wanted = {number for number in set(numbers) if self.missed.intersection(TAG.pool("names")[number] or ())}
        kept = [row for row, number in zip(rows, numbers, strict=True) if number in wanted or row in store.name_of]
        return [("destroyed", entity) for entity in (*map(store.entity, kept), *store.fallen)]

    def _consequences(self, world: World) -> None:
        store = world.store
        events = [*self._newcomers(store), *world.reports, *self._dead(store)]
        world.reports, store.fallen, store.mourned = [], [], len(store.dying)
        for word, entity in events:
            self._fire_for(world, self.by_word[word], entity)

    def _click(self, world: World, under_click: list[Entity]) -> None:
        calls = []
        for rule in self.by_word["click"]:
            hits = [entity for entity in under_click if entity.alive and entity.matches(rule.when.subject)]
            calls += [(rule, {rule.when.subject: [hit]}) for hit in hits[-1:]]
        self._event(world, calls)

    def _touches(self, world: World, found: list[Touch]) -> None:
        # One pair is one event, however many rules name it and whichever way round.
        events: dict[tuple[int, ...], tuple[tuple[Entity, Entity], list[tuple[Rule, Cast]]]] = {}
        for touch in sorted(found, key=lambda t: (t[0], t[1], t[2]) if t[1] < t[2] else (t[0], t[2], t[1])):
            contact, (question, rules) = world.space.contact(touch), self.touches[touch[-1]]
            a, b = contact.a, contact.b
            _, calls = events.setdefault((a.id, b.id) if a.id < b.id else (b.id, a.id), ((a, b), []))
            first, second = question.first, question.second
            cast = {first: [a], second: [b]} if first != second else {first: [a, b]}
            calls += [(rule, cast) for rule in rules if not rule.when.side or rule.when.side == contact.side]
        for pair, calls in events.values():
            if len(calls) > 1:
                calls.sort(key=lambda call: self.order[call[0]])
            self._event(world, calls, pair)
