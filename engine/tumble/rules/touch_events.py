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
    filters = [(first, second, group) for (first, second, _, _), group in groups.items()]
    query = TouchQuery(world.space, list(groups))

    def detect() -> Iterable[Occurrence]:
        found = query.run()
        return occurrences(_by_pair(found)) if found else ()

    def occurrences(pairs: list[tuple[Touch, ...]]) -> Iterator[Occurrence]:
        """Each is made when it is asked for. Thousands at once would keep the garbage collector busy."""
        entity = world.space.entity
        ones = [entity(touches[0][3], touches[0][5]) for touches in pairs]
        others = [entity(touches[0][4], touches[0][6]) for touches in pairs]
        for touches, pair in zip(pairs, zip(ones, others, strict=True), strict=True):
            calls = []
            for touch in touches:
                a, b = pair if touch[1] == touches[0][1] else pair[::-1]
                first, second, group = filters[touch[9]]
                entities = EventEntities()
                entities[first] = [a]
                entities[second] = [b] if first != second else [a, b]
                for rule in group:
                    if not rule.when.side or rule.when.side == Contact(a, b, touch[7:9], touch[0]).side:
                        calls.append((rule, entities))
            if len(touches) > 1:
                calls.sort(key=lambda call: order[call[0]])
            yield calls, pair

    return detect


def _by_pair(found: list[Touch]) -> list[tuple[Touch, ...]]:
    """One pair is one event, however many rules name it and whichever way round. In order of impact and then id."""
    pairs: dict[tuple[int, int], tuple[Touch, ...]] = {}
    for touch in found:
        ids = (touch[1], touch[2]) if touch[1] < touch[2] else (touch[2], touch[1])
        pairs[ids] = (*pairs[ids], touch) if ids in pairs else (touch,)
    return sorted(map(pairs.__getitem__, sorted(pairs)), key=lambda touches: touches[0][0])


_touch_event = partial(Detected, subject=tuple[Who, Who], options=("side", "as_one"), needs=Hitbox, detector=_touches)
TOUCH = _touch_event("touch", "Two things begin to touch.")
TOUCHING = _touch_event("touching", "Two things touch: each tick that they do.")
UNTOUCH = _touch_event("untouch", "Two things stop touching.")
