"""The events of two things touching. All of a level's are found by one search."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.values import Who
from tumble.physics.components import Hitbox
from tumble.physics.touch_query import TouchFilter, TouchQuery, contact_of
from tumble.rules.events import Detected, Detector, Occurrence
from tumble.rules.rule import Rule
from tumble.visuals.world import VisualWorld


def _touches(world: VisualWorld, rules: Sequence[Rule]) -> Detector:
    order, groups = {rule: index for index, rule in enumerate(rules)}, defaultdict(list)
    for rule in rules:
        first, second = rule.when.subject
        groups[TouchFilter(first, second, rule.when.event.name, rule.when.as_one)].append(rule)
    filters = list(groups.items())
    query = TouchQuery(world.space, list(groups))

    def detect() -> Iterable[Occurrence]:
        if not (found := query.run()):
            return ()
        # One pair is one event, however many rules name it and whichever way round.
        pairs: dict[tuple[int, int], tuple[list[tuple[Rule, EventEntities]], tuple[Entity, Entity]]] = {}
        for touch in sorted(found, key=lambda t: (t[0], t[1], t[2]) if t[1] < t[2] else (t[0], t[2], t[1])):
            contact, (wanted, group) = contact_of(world.space, touch), filters[touch[-1]]
            a, b, first, second = contact.a, contact.b, wanted.first, wanted.second
            calls, _ = pairs.setdefault((a.id, b.id) if a.id < b.id else (b.id, a.id), ([], (a, b)))
            entities = EventEntities({first: [a], second: [b]} if first != second else {first: [a, b]})
            calls += [(rule, entities) for rule in group if not rule.when.side or rule.when.side == contact.side]
        for calls, _ in pairs.values():
            if len(calls) > 1:
                calls.sort(key=lambda call: order[call[0]])
        return pairs.values()

    return detect


_touch_event = partial(Detected, subject=tuple[Who, Who], options=("side", "as_one"), needs=Hitbox, detector=_touches)
TOUCH = _touch_event("touch", "Two things begin to touch.")
TOUCHING = _touch_event("touching", "Two things touch: each tick that they do.")
UNTOUCH = _touch_event("untouch", "Two things stop touching.")
