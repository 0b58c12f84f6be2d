"""The events that nothing emits, since the rules look for them: input, time, and states that come true."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.events import EventType, event
from tumble.core.timing import period_in_ticks, repeats_by
from tumble.core.values import Action, Duration
from tumble.physics.edges import exits
from tumble.rules.conditions import Condition, holds
from tumble.rules.rule import Rule
from tumble.visuals.world import VisualWorld

Calls = Sequence[tuple[Rule, EventEntities]]
Occurrence = tuple[Calls, Sequence[Entity]]
"""The rules that one occurrence sets off. They stop once any of the entities is destroyed."""
Detector = Callable[[], Iterable[Occurrence]]
NO_ENTITIES = EventEntities()


@dataclass(frozen=True, eq=False)
class Detected(EventType):
    """An event that is looked for once in each tick, after physics."""

    detector: Callable[[VisualWorld, Sequence[Rule]], Detector] = field(kw_only=True, repr=False)
    """Makes the function that looks, given the level's rules on every event that has this detector."""
    when_frozen: bool = False
    from_input: bool = False
    """Whether it only happens in a tick that has some event of input."""


@dataclass(frozen=True, eq=False)
class Watched(EventType):
    """An event that happens each time something becomes true."""

    is_true: Callable[[VisualWorld, Any], bool] = field(kw_only=True, repr=False)
    counts: bool = False
    """Whether it depends on the entities, and not on the vars."""


def _by_subject(rules: Sequence[Rule]) -> list[tuple[Any, list[Rule]]]:
    groups = defaultdict(list)
    for rule in rules:
        groups[rule.when.subject].append(rule)
    return list(groups.items())


def without_entities(rules: Iterable[Rule]) -> Occurrence:
    return [(rule, NO_ENTITIES) for rule in rules], ()


def _presses(world: VisualWorld, rules: Sequence[Rule]) -> Detector:
    groups = [(action, without_entities(group)) for action, group in _by_subject(rules)]
    return lambda: [each for action, each in groups if world.pressed(action)] if world.input.pressed else ()


def _clicks(world: VisualWorld, rules: Sequence[Rule]) -> Detector:
    def detect() -> Iterator[Occurrence]:
        for click in world.clicks:
            if click and click.refuses and click.refuses(click[-1]):
                click.pop()
            hits = ((rule, click.front(rule.when.subject)) for rule in rules)
            yield [(rule, EventEntities({rule.when.subject: [hit]})) for rule, hit in hits if hit], ()

    return detect


def _exits(world: VisualWorld, rules: Sequence[Rule]) -> Detector:
    groups = _by_subject(rules)

    def detect() -> Iterator[Occurrence]:
        for who, group in groups:
            for entity, side in exits(world, who):
                if entity.alive:
                    entities = EventEntities({who: [entity]})
                    yield [(rule, entities) for rule in group if rule.when.side in (None, side)], ()

    return detect


def _timers(world: VisualWorld, rules: Sequence[Rule]) -> Detector:
    groups = [(seconds, without_entities(group)) for seconds, group in _by_subject(rules)]

    def detect() -> list[Occurrence]:
        found = []
        for seconds, occurrence in groups:
            period = period_in_ticks(seconds, world.tick_rate, world.rounds_as_format_1)
            found += [occurrence] * (repeats_by(world.age, period) - repeats_by(world.age - 1, period))
        return found

    return detect


PRESS = Detected(
    "press", "An action or key is pressed.", subject=Action, detector=_presses, when_frozen=True, from_input=True
)
CLICK = Detected(
    "click",
    "A thing is clicked. Where several of these overlap, it is the one in front.",
    detector=_clicks,
    when_frozen=True,
    from_input=True,
)
EXIT = Detected(
    "exit",
    "A thing passes wholly out of the level, or out of the bounds of its `edges`.",
    options=("side",),
    detector=_exits,
)
EVERY = Detected("every", "This much time has passed, again and again.", subject=Duration, detector=_timers)
NONE = Watched(
    "none",
    "The last of these things has gone, and the same event or its `destroyed` rules have made no other.",
    is_true=lambda world, who: not world.count(who),
    counts=True,
)
VAR = Watched(
    "var",
    "The vars come to have these values, if only for part of a tick. Written like `if`.",
    subject=Condition,
    is_true=lambda world, condition: holds(condition, world.values),
)
START = EventType("start", "The level starts or restarts. Written `when: start`.", subject=bool)
SPAWNED = event(
    "spawned", "A thing is spawned, by a spawner, a rule or a system. The level's own entities do not count."
)
DESTROYED = event("destroyed", "A thing is destroyed.")
