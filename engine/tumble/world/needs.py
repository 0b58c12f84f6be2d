"""Whether a level has the components that its rules need."""

from collections.abc import Iterable

from tumble.core.blueprint import Blueprint
from tumble.core.kind import Kind
from tumble.rules.deeds import EntityChanges
from tumble.world.level import Level


def givers(wanted: Kind, kinds: Iterable[Kind]) -> set[Kind]:
    """Those that are the wanted one, or imply it."""
    return {kind for kind in kinds if kind is wanted or kind.needs & wanted.bit}


def has(blueprint: Blueprint, wanted: Kind) -> bool:
    return bool(blueprint.parts or givers(wanted, blueprint.data))


def changed_by_rules(level: Level) -> set[Kind]:
    deeds = (deed.fields for rule in level.rules for deed in rule.all_deeds)
    changes = (each for deed in deeds if isinstance(deed, EntityChanges) for each in deed.changes.values())
    return {kind for each in changes for kind, fields in each.items() if fields is not None}
