"""Lists where a level's portals and gotos lead."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tumble.core.blueprint import Blueprint
from tumble.core.changes import Fields
from tumble.core.errors import Place
from tumble.core.kind import kind_of
from tumble.core.values import LevelName
from tumble.gameplay.portal import Portal
from tumble.rules.deeds import EntityChanges, NewEntity
from tumble.rules.rule import Rule
from tumble.world.exits import scalars
from tumble.world.room import Exit

PORTAL = kind_of(Portal)


def _exits(fields: Mapping[str, Any], fallback: Place) -> Iterator[Exit]:
    """One for each option of a draw."""
    for level in filter(None, scalars(fields.get("level"))):
        for at in scalars(fields.get("at")):
            yield Exit(level, at, getattr(level, "place", fallback))


def exits_of(blueprints: Sequence[Blueprint], rules: Sequence[Rule], start: Place) -> tuple[Exit, ...]:
    portals: list[Fields | None] = [each.data[PORTAL] for each in blueprints if PORTAL in each.data]
    found: list[Exit] = []
    for rule in rules:
        for deed in rule.all_deeds:
            if isinstance(deed.fields, NewEntity):
                portals += [each.data.get(PORTAL) for each in deed.fields.options.values()]
            elif isinstance(deed.fields, EntityChanges):
                portals += [changes.get(PORTAL) for changes in deed.fields.changes.values()]
            for level in deed.values_of(LevelName):
                found += _exits({"level": level, "at": getattr(deed.fields, "at", None)}, rule.place or start)
    found += (way for fields in portals if fields for way in _exits(fields, start))
    return tuple(dict.fromkeys(found))
