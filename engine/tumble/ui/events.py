"""The events of hovering and of dropping."""

from collections.abc import Iterator, Sequence
from typing import cast

from tumble.core.deeds import EventEntities
from tumble.core.values import Who
from tumble.rules.conditions import holds
from tumble.rules.events import Detected, Detector, Occurrence
from tumble.rules.rule import Rule
from tumble.ui.world import InterfaceWorld
from tumble.visuals.world import VisualWorld


def _hovers(visual: VisualWorld, rules: Sequence[Rule]) -> Detector:
    world, whos = cast(InterfaceWorld, visual), list(dict.fromkeys(rule.when.subject for rule in rules))

    def detect() -> Iterator[Occurrence]:
        before = world.interface.hovered
        now = tuple((who, entity.id) for who in whos if (entity := world.hovered(who)))
        if now == before:
            return
        world.note(hovered=now)
        # Leaving comes first, so that going from one thing to the next ends with the next one's tooltip.
        for event, these, others in ((UNHOVER, before, now), (HOVER, now, before)):
            for who, entity_id in (pair for pair in these if pair not in others):
                entities = EventEntities({who: [entity] if (entity := world.with_id(entity_id)) else []})
                yield [(r, entities) for r in rules if r.when.event is event and r.when.subject == who], ()

    return detect


def _drops(visual: VisualWorld, rules: Sequence[Rule]) -> Detector:
    world = cast(InterfaceWorld, visual)

    def detect() -> Iterator[Occurrence]:
        for drop in world.drops:
            calls = []
            for rule in rules:
                what, onto = rule.when.subject
                if drop.entity.alive and drop.entity.matches(what) and (target := drop.targets.front(onto)):
                    named = {what: [drop.entity], onto: [target]} if what != onto else {what: [drop.entity, target]}
                    calls.append((rule, EventEntities(named)))
                    drop.taken |= holds(rule.condition or {}, world.values)
            yield calls, ()

    return detect


HOVER = Detected("hover", "The pointer comes onto a thing.", detector=_hovers, when_frozen=True)
UNHOVER = Detected("unhover", "The pointer leaves a thing, or the thing goes.", detector=_hovers, when_frozen=True)
DROP = Detected(
    "drop",
    "A `draggable` thing is let go of, with the pointer on another.",
    subject=tuple[Who, Who],
    detector=_drops,
    when_frozen=True,
)
