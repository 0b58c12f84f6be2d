"""The events of two things touching. All of a level's are found by one search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tumble.core.deeds import EventEntities
from tumble.core.values import Who
from tumble.physics.components import Hitbox
from tumble.physics.contact import Contact
from tumble.physics.touch_query import Touch, TouchFilter, TouchQuery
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
        found = query.run()
        return occurrences(found) if found else ()

    def occurrences(found: list[Touch]) -> Iterator[Occurrence]:
        """Each is made when it is asked for. Thousands at once would keep the garbage collector busy."""
        found.sort(key=lambda t: (t[0], t[1], t[2]) if t[1] < t[2] else (t[0], t[2], t[1]))
        entity = world.space.entity
        firsts, seconds = [entity(t[3], t[5]) for t in found], [entity(t[4], t[6]) for t in found]
        # One pair is one event, however many rules name it and whichever way round.
        pairs: dict[tuple[int, int], tuple[int, ...]] = {}
        for index, touch in enumerate(found):
            ids = touch[1:3] if touch[1] < touch[2] else (touch[2], touch[1])
            pairs[ids] = (*pairs.get(ids, ()), index)
        for indexes in pairs.values():
            calls = []
            for index in indexes:
                touch, a, b = found[index], firsts[index], seconds[index]
                (first, second, _, _), group = filters[touch[-1]]
                entities = EventEntities({first: [a], second: [b]} if first != second else {first: [a, b]})
                for rule in group:
                    if not rule.when.side or rule.when.side == Contact(a, b, touch[7:9], touch[0]).side:
                        calls.append((rule, entities))
            if len(calls) > 1:
                calls.sort(key=lambda call: order[call[0]])
            yield calls, (firsts[indexes[0]], seconds[indexes[0]])

    return detect


_touch_event = partial(Detected, subject=tuple[Who, Who], options=("side", "as_one"), needs=Hitbox, detector=_touches)
TOUCH = _touch_event("touch", "Two things begin to touch.")
TOUCHING = _touch_event("touching", "Two things touch: each tick that they do.")
UNTOUCH = _touch_event("untouch", "Two things stop touching.")
