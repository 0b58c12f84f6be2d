"""Finds lines that would load and then do nothing. A line that might work at run time is not reported."""

from collections.abc import Iterator
from pathlib import Path

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Fields
from tumble.core.errors import Fault, Place, unknown
from tumble.core.game_code import GameCode
from tumble.core.kind import kind_of
from tumble.core.values import listed
from tumble.core.variable import has_braces
from tumble.gameplay.portal import PLAYER
from tumble.levels.checking.deed_lints import report_deed_lints
from tumble.levels.entities import Entities
from tumble.levels.exits import PORTAL
from tumble.physics.components import Hitbox
from tumble.rules.deeds import NewEntity
from tumble.ui.dragging import Draggable
from tumble.ui.events import DROP
from tumble.visuals.sprite import SPRITE
from tumble.world.level import Level, Need
from tumble.world.needs import changed_by_rules, givers, has


def _portals(level: Level) -> Iterator[tuple[Fields, Place]]:
    """Those of the level's own entities."""
    for fields in {id(fields): fields for b in level.entities if (fields := b.data.get(PORTAL)) is not None}.values():
        yield fields, getattr(fields.get("level"), "place", Place(level.path or Path(), 1, 1))


def _idle_portals(level: Level, entities: Entities, code: GameCode) -> Iterator[Fault]:
    known = {*entities.checker.scope.known["name or tag"]}
    for fields, place in _portals(level):
        if "who" not in fields and not (PLAYER in known or entities.tags_vary or code.may_give(PLAYER)):
            cure = "Give the player `name: player`, or the portal a `who`."
            yield Fault(place, f"nothing is called {PLAYER!r}, so this portal takes no one. {cure}")
        at = fields.get("at")
        if "level" not in fields and isinstance(at, str) and not (at in known or has_braces(at) or code.may_give(at)):
            yield Fault(place, f"a portal with no `level` leads within its room: {unknown('name', at, known)}")


def _needs(level: Level) -> Iterator[tuple[str, type, Place]]:
    """A name or tag, the component it needs, and the rule's place. Included rules are skipped: they are shared."""
    yield from ((fields.get("who", PLAYER), Hitbox, place) for fields, place in _portals(level))
    for rule in level.rules:
        if rule.place and rule.place.file.resolve() == level.path:
            if needs := rule.when.event.needs:
                yield from ((who, needs, rule.place) for who in listed(rule.when.subject))
            if rule.when.event is DROP:
                yield rule.when.subject[0], Draggable, rule.place
            for deed in rule.all_deeds:
                whos = [deed.whos["who"]] if "who" in deed.whos else deed.whos.values()
                yield from ((who, deed.type.needs, rule.place) for who, _ in whos if deed.type.needs)


def _made(level: Level, entities: Entities) -> list[Blueprint]:
    """What its rules and spawners make."""
    deeds = (deed.fields for rule in level.rules for deed in rule.all_deeds)
    made = [each for deed in deeds if isinstance(deed, NewEntity) for each in deed.options.values()]
    return made + [level.prefabs[name] for name in entities.spawned]


def open_needs(level: Level, entities: Entities) -> Iterator[Need]:
    """Those that nothing in the level's own keys can meet."""
    changed, made = changed_by_rules(level), _made(level, entities)
    for who, cls, place in () if entities.tags_vary or TAG in changed else _needs(level):
        wanted = kind_of(cls)
        everything = (b for group in (level.prefabs.values(), made, reversed(level.entities)) for b in group)
        if not (givers(wanted, changed) or any(b.is_called(who) and has(b, wanted) for b in everything)):
            yield Need(str(who), cls, place)


def doubts(level: Level, entities: Entities) -> list[Fault]:
    """The other lines that do nothing, unless the game's Python may add what is missing."""
    if not (entities.spriteless or any(_portals(level))):
        return []
    code, cure = GameCode(level.files), "an animation changes a sprite's frame, and there is no `sprite`. Add one."
    spriteless = () if SPRITE in changed_by_rules(level) or code.may_add([SPRITE.key]) else entities.spriteless
    return [*(Fault(node.place, cure) for node in spriteless), *_idle_portals(level, entities, code)]


def report_lints(level: Level, entities: Entities) -> None:
    """For a level with no other fault, and no Python to add components."""
    for fault in doubts(level, entities):
        entities.faults.add(fault.place, fault.message)
    made = _made(level, entities)
    report_deed_lints(level, entities, made)
    for need in open_needs(level, entities):
        # A prefab that is not used here may be for other levels to finish.
        if any(b.is_called(need.who) for b in (*made, *level.entities)):
            entities.faults.add(need.place, need.message)
