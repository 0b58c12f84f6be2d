"""What a failed test says about a world."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice

from tumble.core.basics import VELOCITY, Position, Velocity
from tumble.core.deeds import EventEntities
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.field_checks import is_own
from tumble.core.input import Event
from tumble.core.store import Rows, Store
from tumble.core.variable import show
from tumble.gameplay.move import MOVE
from tumble.gameplay.portal import PLAYER
from tumble.rules.conditions import Range
from tumble.rules.rule import Rule
from tumble.rules.sequences import Sequence
from tumble.world.world import World

MOST = 12
"""Lines in each part of a report."""


def report(world: World, concerned: Iterable[Entity] = ()) -> str:
    """The seed, tick and vars, recent input and rules, and the entities: `concerned`, the player, then others."""
    level = world.level.path.name if world.level.path else "no level"
    lines = [f"{level}, seed {world.seed}, tick {world.tick}" + (", frozen" if world.frozen else "")]
    for title, values in (("vars", world.vars), ("settings", world.settings)):
        if values:
            lines.append(f"{title}: {', '.join(f'{name}={value!r}' for name, value in values.items())}")
    if world.dialogue:
        lines.append(f"dialogue: {world.dialogue}. Play stands still until `world.answer()`.")
    if world.input.down:
        lines.append(f"held: {', '.join(sorted(name for _, name in world.input.down))}")
    fired = list(world.fired)[-MOST:]
    own = [entity for entity in concerned if entity._store is world.store]
    in_rules = [entity for _, _, named in reversed(fired) for group in named.values() for entity in group]
    others = [*map(world.store.entity, world.store.named.values()), *(e for e in in_rules if e.alive)]
    store = world.store
    groups = (store.matching(PLAYER), store.having(MOVE.bit), store.having(VELOCITY.bit))
    players, steered, moving = (map(store.entity, _oldest(store, rows)) for rows in groups)
    entities = list(dict.fromkeys([*own, *players, *steered, *others, *moving] or world.entities()))[:MOST]
    under_way = [_sequence(each) for each in islice(world.sequences.paused.values(), MOST)]
    parts = {
        "recent input": [f"tick {tick}: {_event(event)}" for tick, event in world.sent],
        **({"under way": under_way} if under_way else {}),
        "recent rules": [f"tick {tick}: {_rule(rule, named)}" for tick, rule, named in fired],
        f"entities ({len(world.store.row_of):,} alive)": [_entity(entity) for entity in entities],
    }
    for title, items in parts.items():
        lines += [f"{title}:", *(f"  {item[:200]}" for item in items)] if items else [f"{title}: none"]
    return "\n".join(lines)


def _oldest(store: Store, rows: Rows) -> list[int]:
    return list(map(int, store.by_id(store.tiles.without_layers(rows))[: MOST // 2]))


def _written(value: object) -> str:
    """As a level has it."""
    if isinstance(value, Range):
        value = {name: end for name, end in asdict(value).items() if end is not None}
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_written(part)}" for name, part in value.items()) + "}"
    return str(value).lower() if isinstance(value, bool) else show(value)


def _event(event: Event) -> str:
    sort, first, second = event
    if sort in ("action", "key"):
        return f"{'press' if second else 'release'} {first}"
    return " ".join(str(part) for part in event if part is not None)


def _rule(rule: Rule, entities: EventEntities) -> str:
    subject = rule.when.subject
    words = [rule.when.event.name, *(subject if isinstance(subject, tuple) else [] if subject is None else [subject])]
    ids = ", ".join(f"entity {entity.id}" for group in entities.values() for entity in group[:3])
    place = f"{rule.place.file.name}:{rule.place.line}" if rule.place else ""
    return " ".join(filter(None, [*map(_written, words), ids and f"({ids})", place]))


def _sequence(sequence: Sequence) -> str:
    origin = _rule(sequence.rule, sequence.entities) if sequence.rule else "world.do"
    return f"{origin}: at `{sequence.current.type.name}`" + ", in a cut-scene" * sequence.is_cutscene


def _entity(entity: Entity) -> str:
    words = [repr(entity)]
    try:
        for label, cls in (("at", Position), ("moving", Velocity)):
            if cls in entity and (cls is Position or any(entity[cls])):
                x, y = entity[cls]
                words.append(f"{label} ({x:g}, {y:g})")
        words += ["on the ground"] * entity.on_ground
        own = (cls for cls in entity._store.objects if is_own(cls))
        words += [repr(entity[cls]) for cls in own if cls in entity]
    except NotFound:
        pass  # It has been destroyed, as its repr says.
    return " ".join(words)
