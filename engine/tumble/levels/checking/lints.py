"""Finds lines that would load and then do nothing. A line that might work at run time is not reported."""

from collections.abc import Iterator
from pathlib import Path

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint, Fields
from tumble.core.component import Kind, kind_of
from tumble.core.errors import Place, unknown
from tumble.core.values import listed
from tumble.core.variable import has_braces
from tumble.gameplay.health import Health
from tumble.gameplay.portal import PLAYER
from tumble.levels.entities import Entities
from tumble.levels.exits import PORTAL
from tumble.physics.components import Hitbox
from tumble.rules.deeds import EntityChanges, NewEntity
from tumble.ui.dragging import Draggable
from tumble.ui.events import DROP
from tumble.visuals.sprite import SPRITE
from tumble.world.level import Level

_LACKS = {
    Hitbox: "a hitbox, so it never touches. Add `hitbox: true` for one the size of its picture.",
    Health: "health, so `hurt` does nothing. Give it `health: 3`, or use `destroy`.",
}


def _gives(kind: Kind, wanted: Kind) -> bool:
    return kind is wanted or bool(kind.needs & wanted.bit)


def _has(blueprint: Blueprint, wanted: Kind) -> bool:
    return bool(blueprint.parts) or any(_gives(kind, wanted) for kind in blueprint.data)


def _portals(level: Level) -> Iterator[tuple[Fields, Place]]:
    """Those of the level's own entities."""
    for fields in {id(fields): fields for b in level.entities if (fields := b.data.get(PORTAL)) is not None}.values():
        yield fields, getattr(fields.get("level"), "place", Place(level.path or Path(), 1, 1))


def _report_portals(level: Level, entities: Entities) -> None:
    known = entities.checker.scope.known["name or tag"]
    for fields, place in _portals(level):
        if "who" not in fields and PLAYER not in known and not entities.tags_vary:
            cure = "Give the player `name: player`, or the portal a `who`."
            entities.faults.add(place, f"nothing is called {PLAYER!r}, so this portal takes no one. {cure}")
        if "level" not in fields and isinstance(at := fields.get("at"), str) and not (at in known or has_braces(at)):
            entities.faults.add(place, f"a portal with no `level` leads within its room: {unknown('name', at, known)}")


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


def report_lints(level: Level, entities: Entities) -> None:
    """For a level with no other fault, and no systems file to add components."""
    deeds = [deed.fields for rule in level.rules for deed in rule.all_deeds]
    changes = [each for deed in deeds if isinstance(deed, EntityChanges) for each in deed.changes.values()]
    changed = {kind for each in changes for kind, fields in each.items() if fields is not None}
    for node in entities.spriteless if SPRITE not in changed else ():
        entities.faults.add(node, "an animation changes a sprite's frame, and there is no `sprite`. Add one.")

    _report_portals(level, entities)
    made = [deed.blueprint for deed in deeds if isinstance(deed, NewEntity)]
    made += [level.prefabs[name] for name in entities.spawned]
    for who, cls, place in _needs(level):
        wanted = kind_of(cls)
        if entities.tags_vary or any(kind is TAG or _gives(kind, wanted) for kind in changed):
            continue
        everything = (b for group in (level.prefabs.values(), made, reversed(level.entities)) for b in group)
        if any(b.is_called(who) and _has(b, wanted) for b in everything):
            continue
        # A prefab that is not used here may be for other levels to finish.
        if any(b.is_called(who) for b in (*made, *level.entities)):
            lack = _LACKS.get(cls, f"`{wanted.key}`, so this rule does nothing. Give it one.")
            entities.faults.add(place, f"nothing called {who!r} has {lack}")
