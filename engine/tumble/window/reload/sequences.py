"""Carries the sequences that are under way over to an edited level."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tumble.core.deeds import Deed, EventEntities
from tumble.core.entity import Entity
from tumble.rules.rule import Rule
from tumble.rules.sequences import Cursor, Sequence
from tumble.rules.timed_deeds import timer
from tumble.world.world import World

_SETS_THE_SCENE = ("spawn", "change", "destroy", "walk", "camera")


def _by_event(rules: Iterable[Rule]) -> dict[tuple[str, int], Rule]:
    """Each rule by its `when`, and which of those with that `when` it is."""
    seen: Counter[str] = Counter()
    found = {}
    for rule in rules:
        seen[when := repr(rule.when)] += 1
        found[when, seen[when]] = rule
    return found


def _moved(cursor: Cursor, old: tuple[Deed, ...], new: tuple[Deed, ...]) -> Cursor | None:
    """The same deed in the edited list: the one that is written alike, or else the same in order among its sort."""
    index, *inner = cursor
    was = old[index]
    before, after = ([n for n, deed in enumerate(deeds) if deed.type.name == was.type.name] for deeds in (old, new))
    alike = [n for n in after if new[n].fields == was.fields] if len(before) != len(after) else []
    if not (places := sorted(alike, key=lambda n: abs(n - index)) or after[before.index(index) :]):
        return None
    if not inner:
        return (places[0],)
    branch, *rest = inner
    if branch >= len(branches := new[places[0]].branches):
        return None
    deeper = _moved(tuple(rest), was.branches[branch].deeds, branches[branch].deeds)
    return deeper and (places[0], branch, *deeper)


class CarriedSequences:
    """Made before the swap."""

    def __init__(self, world: World) -> None:
        self._paused, self._left = dict(world.sequences.paused), world.sequences.ticks_left(world.age)
        self._dialogues, self._pan = world.dialogues, world.view.pan
        self._rules, self._near = _by_event(world.level.rules), world.rules.near
        named = (entity for each in self._paused.values() for group in each.entities.values() for entity in group)
        self._names = {entity.id: entity.name for entity in named if entity.alive}
        # One with no name is known by its place among the level's own entities.
        self._last_id, self._count = world.last_level_id, len(world.level.entities)

    def _twin(self, world: World, entity: Entity) -> Entity | None:
        if name := self._names.get(entity.id):
            return world[name] if name in world.store.named else None
        if entity.id not in self._names or entity.id > self._last_id or self._count != len(world.level.entities):
            return None
        twin = world.with_id(entity.id - self._last_id + world.last_level_id)
        return twin if twin and twin.tags == entity.tags else None

    def resume(self, world: World) -> None:
        """After the swap. Each takes up the deed that it was at, as that is now written."""
        new_rules = _by_event(world.level.rules)
        twins: dict[Rule | None, Rule] = {old: new_rules[key] for key, old in self._rules.items() if key in new_rules}
        self._drop_repeats(world, twins)
        if self._near:
            world.rules.take_near_as_given()
        open_first = [dialogue.pause for dialogue in self._dialogues]
        for number in dict.fromkeys([*open_first, *self._paused]):
            old = self._paused[number]
            rule = twins.get(old.rule)
            deeds = rule.deeds if rule else () if old.rule else old.deeds
            if cursor := _moved(old.cursor, old.deeds, deeds):
                found = {who: [self._twin(world, each) for each in group] for who, group in old.entities.items()}
                entities = EventEntities({who: list(filter(None, group)) for who, group in found.items()})
                entities.remains = old.entities.remains
                self._take_up(world, number, replace(old, rule=rule, deeds=deeds, entities=entities, cursor=cursor))

    def _drop_repeats(self, world: World, twins: dict[Rule | None, Rule]) -> None:
        """The level has started afresh, but a finished sequence plays again only if the new scene needs it."""
        known = {None, *twins.values()}
        carried = {twins.get(each.rule) for each in self._paused.values() if each.rule in twins or not each.rule}
        for number, each in list(world.sequences.paused.items()):
            builds = any(deed.is_built_in(*_SETS_THE_SCENE) or not deed.type.built_in for deed in each.remaining)
            if each.rule in carried or (each.rule in known and (each.is_exclusive or not builds)):
                world.cancel(number)

    def _take_up(self, world: World, number: int, sequence: Sequence) -> None:
        pan, last = self._pan, len(world.dialogues)
        if pan and pan.number == sequence.camera and not isinstance(pan.to, int):
            # No new pause has a negative number.
            sequence = replace(sequence, camera=-number)
            world.view = replace(world.view, pan=replace(pan, number=-number))
        if sequence.current.is_built_in("wait"):
            world.sequences.add(timer(world, self._left[number]), sequence)
            return
        world.run_deeds(sequence.rule, sequence.deeds, sequence.entities, sequence.cursor, sequence)
        was = next((dialogue for dialogue in self._dialogues if dialogue.pause == number), None)
        if was and len(world.dialogues) > last:
            *others, now = world.dialogues
            now = replace(now, page=min(was.page, len(now.pages) - 1))
            world.set_dialogues(*others, replace(now, typed=0 if was.is_typing else now.letters))
