"""Notices a level's events each tick, and hands each to its rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tumble.core.basics import TAG, Tag
from tumble.core.entity import Entity
from tumble.core.errors import Fault, GameError, LevelError, NotFound
from tumble.core.store import Store
from tumble.gameplay.rule import Cast, Rule, holds
from tumble.physics.contact import Contact

if TYPE_CHECKING:
    from tumble.gameplay.world import World

Calls = Sequence[tuple[Rule, Cast]]
MAX_CHAIN = 1000
"""How many times in one tick a death may lead to another."""


class Referee:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.order = {rule: index for index, rule in enumerate(rules)}
        self.by_word: dict[str, list[Rule]] = defaultdict(list)
        grouped: dict[str, dict[Any, list[Rule]]] = defaultdict(lambda: defaultdict(list))
        for rule in rules:
            when = rule.when
            self.by_word[when.word].append(rule)
            if when.word in ("press", "exit", "every"):
                grouped[when.word][when.subject].append(rule)
            elif "touch" in when.word:
                grouped["touch"][(*when.subject, when.word, when.as_one)].append(rule)
        self.presses, self.exits, self.timers, self.touches = (
            list(grouped[word].items()) for word in ("press", "exit", "every", "touch")
        )
        self.watching = [rule for rule in rules if rule.when.word in ("none", "var")]
        self.awaited, self.missed = ({r.when.subject for r in self.by_word[w]} for w in ("spawned", "destroyed"))
        self.true: tuple[bool, ...] = ()
        """Which of the rules being watched were true when last looked at."""
        self.starting = False
        self._looked_at = (-1, -1)

    def _fire(self, world: World, calls: Calls, pair: Iterable[Entity] = ()) -> None:
        """Runs the rules of one event, until either of a touching pair is dead."""
        rule = None
        try:
            # Judged before any rule runs, so that two rules can swap a var without undoing each other.
            allowed = []
            for rule, cast in calls:
                if not rule.condition or holds(rule.condition, world.values):
                    allowed.append((rule, cast))
            for rule, cast in allowed:
                if not all(entity.alive for entity in pair):
                    return
                world.fired.append((world.store.now, rule, cast))
                for deed in rule.deeds:
                    deed.run(world, cast)
        except (GameError, NotFound) as error:
            if rule is None or rule.place is None:
                raise
            raise LevelError(Fault(rule.place, f"this rule failed on tick {world.store.now}: {error}")) from None

    def _fire_for(self, world: World, rules: Sequence[Rule], entity: Entity) -> None:
        calls = [(rule, {rule.when.subject: [entity]}) for rule in rules if entity.matches(rule.when.subject)]
        if calls:
            self._fire(world, calls)

    def start(self, world: World) -> None:
        self.true = tuple(self._is_true(world, rule) for rule in self.watching)
        self.starting, world.store.greeted = True, world.store.last_id
        self._fire(world, [(rule, {}) for rule in self.by_word["start"]])
        self.starting = False

    def judge(self, world: World) -> None:
        if world.input.pressed:
            for action, rules in self.presses:
                if world.pressed(action):
                    self._fire(world, [(rule, {}) for rule in rules])
        for under_click in world.clicks:
            self._click(world, under_click)
        if not world.still:
            if self.touches:
                self._touches(world)
            for who, rules in self.exits:
                for entity, side in world.space.exits(who):
                    if entity.alive:
                        self._fire(world, [(r, {who: [entity]}) for r in rules if r.when.side in (None, side)])
            for seconds, rules in self.timers:
                if world.age % max(1, world.ticks(seconds)) == 0:
                    self._fire(world, [(rule, {}) for rule in rules])
        self.follow_up(world)

    def follow_up(self, world: World) -> None:
        """Handles what the rest of the tick, or other rules, brought about."""
        store = world.store
        if world.reports or store.fallen or len(store.dying) > store.mourned or self.awaited:
            self._consequences(world)
        if self.watching and self._looked_at != (store.version, world.values_version):
            self._looked_at = (store.version, world.values_version)
            before, self.true = self.true, tuple([self._is_true(world, rule) for rule in self.watching])
            if before != self.true:
                changes = zip(self.watching, before, self.true, strict=True)
                self._fire(world, [(rule, {}) for rule, was, now in changes if now and not was])
                self._consequences(world)

    def _is_true(self, world: World, rule: Rule) -> bool:
        return holds(rule.when.var, world.values) if rule.when.var else not world.count(rule.when.subject)

    def _newcomers(self, store: Store) -> list[tuple[str, Entity]]:
        greeted, store.greeted = store.greeted, store.last_id
        new: set[int] = set()
        for rows in map(store.matching, self.awaited if greeted < store.last_id else ()):
            new.update(rows[store.ids[rows] > greeted].tolist())
        return [("spawned", store.entity(row)) for row in sorted(new, key=store.id_at.__getitem__)]

    def _dead(self, store: Store) -> list[tuple[str, Entity]]:
        if not self.missed:
            return []
        # Sifted here, so that a crowd's deaths cost little when the rules only ask about the hero's.
        rows = list(store.dying)[store.mourned :]
        numbers = store[Tag]["names"][rows].tolist()
        wanted = {number for number in set(numbers) if self.missed.intersection(TAG.pool("names")[number] or ())}
        kept = [row for row, number in zip(rows, numbers, strict=True) if number in wanted or row in store.name_of]
        return [("destroyed", entity) for entity in (*map(store.entity, kept), *store.fallen)]

    def _consequences(self, world: World) -> None:
        store = world.store
        for _ in range(MAX_CHAIN):
            events = [*self._newcomers(store), *world.reports, *self._dead(store)]
            world.reports, store.fallen, store.mourned = [], [], len(store.dying)
            if not events:
                return
            for word, entity in events:
                self._fire_for(world, self.by_word[word], entity)
        raise GameError(
            "`spawned`, `destroyed` and `hurt` rules keep setting each other off. Break the circle with an `if`."
        )

    def _click(self, world: World, under_click: list[Entity]) -> None:
        calls = []
        for rule in self.by_word["click"]:
            hits = [entity for entity in under_click if entity.alive and entity.matches(rule.when.subject)]
            calls += [(rule, {rule.when.subject: [hit]}) for hit in hits[-1:]]
        self._fire(world, calls)

    def _touches(self, world: World) -> None:
        found: list[tuple[Contact, list[Rule]]] = []
        for (first, second, word, as_one), rules in self.touches:
            for contact in world.space.contacts(first, second, word, as_one):
                found.append((contact, rules))
        if not found:
            return
        # One pair is one event, however many rules name it and whichever way round.
        events: dict[frozenset[Entity], list[tuple[Rule, Cast]]] = {}
        for contact, rules in sorted(found, key=lambda item: item[0].order):
            calls = events.setdefault(frozenset((contact.a, contact.b)), [])
            for rule in rules:
                first, second = rule.when.subject
                if rule.when.side in (None, contact.side):
                    cast = {first: [contact.a]}
                    cast.setdefault(second, []).append(contact.b)
                    calls.append((rule, cast))
        for pair, calls in events.items():
            self._fire(world, sorted(calls, key=lambda call: self.order[call[0]]), pair)
