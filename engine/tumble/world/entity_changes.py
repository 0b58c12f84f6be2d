"""Finds how an entity differs from its blueprint, and makes a new one differ in the same way."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from pydantic import TypeAdapter

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Binding, Bindings, apply
from tumble.core.column import Column
from tumble.core.component import CONFIG
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.field_writes import change_fields
from tumble.core.kind import WHOLE, Kind, kind_of
from tumble.core.store import Store
from tumble.core.values import is_number
from tumble.core.variable import has_draws
from tumble.core.variant import Variant
from tumble.core.vars import Vars
from tumble.core.world import BaseWorld
from tumble.gameplay.attach import ATTACH
from tumble.gameplay.health import Health
from tumble.gameplay.remember import REMEMBER
from tumble.world.builtin import KINDS
from tumble.world.saved_fields import Fields, fields_of, from_json, settle, to_json
from tumble.world.saved_game import SavedEntity

HEALTH = kind_of(Health)
NOTHING = Blueprint()
UNCHANGED = SavedEntity.model_construct()
_STALE = (ValueError, TypeError, KeyError, GameError)
"""What a value raises that the author's edits have made wrong. The level's own value then stays."""


def prefab_of(world: BaseWorld, tags: Iterable[str]) -> str | None:
    """The most particular. An entity is tagged with its prefab, and with those that the prefab uses."""
    names = (tag for tag in tags if tag in world.prefabs)
    return max(names, key=lambda name: len(world.prefabs[name].tags), default=None)


def _bindings(store: Store, row: int) -> tuple[Binding, ...]:
    found = store.objects.get(Bindings, {}).get(row)
    return found.fields if found else ()


def _follows(store: Store, row: int) -> bool:
    """Whether its position comes from another entity's, or from a var."""
    return store.has(row, ATTACH) or any(binding.kind is POSITION for binding in _bindings(store, row))


class Comparer:
    """Compares entities with fresh ones, which it makes out of the world's sight."""

    def __init__(self, world: BaseWorld, folder: Path) -> None:
        self._world, self._folder, self._fresh = world, folder, Store()
        self._fresh.pools, self._fresh.scope, self._fresh.vars = world.store.pools, world.store.scope, Vars()
        self._fresh.vars.reset(world.vars)
        self._rows: dict[int, int] = {}
        self._drawn: dict[int, set[Kind]] = {}
        self._kinds: dict[int, list[Kind]] = {}
        self._random = Random(0)

    def _fresh_row(self, blueprint: Blueprint) -> tuple[int, set[Kind]]:
        """With the components that are drawn at random, and so would not come out the same again."""
        if (sort := id(blueprint.data)) not in self._drawn:
            self._drawn[sort] = {kind for kind, part in blueprint.data.items() if has_draws(part)}
        has_own_values = isinstance(blueprint, Variant)
        if (key := id(blueprint) if has_own_values else sort) not in self._rows:
            if self._drawn[sort]:
                self._random.seed(0)
            source = blueprint if has_own_values else Blueprint(blueprint.data)
            self._rows[key] = source.spawn(self._fresh, self._random, self._world.values)
        return self._rows[key], self._drawn[sort]

    def _kinds_in(self, mask: int) -> list[Kind]:
        if mask not in self._kinds:
            objects = self._world.store.objects.keys() | self._fresh.objects.keys()
            self._kinds[mask] = [k for k in self._world.kinds.values() if k.bit & mask or k.type in objects]
        return self._kinds[mask]

    def _parts(self, row: int, fresh_row: int, drawn: set[Kind], start: object) -> dict[Kind, Fields | None]:
        """The components that may have changed."""
        store, fresh = self._world.store, self._fresh
        mask, fresh_mask = store.mask_at[row], fresh.mask_at[fresh_row]
        parts: dict[Kind, Fields | None] = {}
        for kind in self._kinds_in(mask | fresh_mask):
            if kind is POSITION and store.has(row, kind):
                if store.vector(row, POSITION) != start and not _follows(store, row):
                    parts[kind] = fields_of(store, row, kind)
                continue
            if kind.bit & mask & fresh_mask and isinstance(kind, Column) and kind not in drawn:
                now, then, size = store.bytes[kind.index], fresh.bytes[kind.index], kind.size
                if now[row * size : row * size + size] == then[fresh_row * size : fresh_row * size + size]:
                    continue
            if store.has(row, kind):
                parts[kind] = fields_of(store, row, kind)
            elif fresh.has(fresh_row, kind):
                parts[kind] = None
        settle(store, row, parts)
        return parts

    def _json(self, entity: Entity, kind: Kind, fields: Fields) -> Fields:
        made = {}
        for name, value in fields.items():
            try:
                made[name] = to_json(value, self._folder)
            except GameError as error:
                if kind.key not in KINDS and REMEMBER.type in entity:
                    raise GameError(f"{entity!r} cannot remember its {kind.key}.{name}: {error}.") from None
        return made

    def changes(self, entity: Entity, blueprint: Blueprint, start: object = None) -> SavedEntity:
        """`start` is where the level put it."""
        store, fresh, row = self._world.store, self._fresh, entity.row
        fresh_row, drawn = self._fresh_row(blueprint)
        changed: dict[str, Fields | None] = {}
        added: dict[str, Fields] = {}
        bound: dict[str, Fields] = {}
        for kind, fields in self._parts(row, fresh_row, drawn, start).items():
            if fields is None:
                changed[kind.key] = None
                continue
            now = self._json(entity, kind, fields)
            if not fresh.has(fresh_row, kind):
                added[kind.key] = now
                continue
            if kind not in drawn and kind is not POSITION:
                then = self._json(entity, kind, fields_of(fresh, fresh_row, kind))
                # Spawning may set the var that holds the points, so they are always noted.
                always = "points" if kind is HEALTH and fields["var"] else None
                now = {name: value for name, value in now.items() if name == always or value != then.get(name)}
            if now:
                changed[kind.key] = now
        for kind, name, written, *_ in _bindings(store, row):
            if kind is not POSITION and (kind, name, written) not in (b[:3] for b in _bindings(fresh, fresh_row)):
                fields = written if isinstance(written, dict) and WHOLE in written else {name: written}
                bound.setdefault(kind.key, {}).update(self._json(entity, kind, fields))
        if not (changed or added or bound):
            return UNCHANGED
        return SavedEntity.model_construct(prefab=None, name=None, changed=changed, added=added, bound=bound)

    def carried(self, entity: Entity, blueprint: Blueprint) -> SavedEntity:
        """What goes through a door: health and the game's own components, or with `remember`, all but its motion."""
        saved, everything = self.changes(entity, blueprint), REMEMBER.type in entity

        def kept(parts: Mapping[str, Any]) -> dict[str, Any]:
            keys = (key for key in parts if everything or key == HEALTH.key or key not in KINDS)
            return {key: parts[key] for key in keys if key not in (POSITION.key, VELOCITY.key)}

        prefab = prefab_of(self._world, self._world.store.tags(entity.row))
        parts = {part: kept(getattr(saved, part)) for part in ("changed", "added", "bound")}
        return SavedEntity(prefab=prefab, name=entity.name, **parts)


@lru_cache(maxsize=256)
def _adapter(kind: Kind, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[kind.hints[name]], config=CONFIG)  # type: ignore[name-defined]


def _set_own(store: Store, row: int, kind: Kind, fields: Fields) -> None:
    """Field by field, since Python may have put a fraction in a field for whole numbers."""
    component = store.objects[kind.type][row]
    for name, value in fields.items():
        with suppress(*_STALE):
            if not (is_number(value) and is_number(getattr(component, name))):
                (value,) = _adapter(kind, name).validate_python((value,), context=store.scope)
            object.__setattr__(component, name, value)


def _set(store: Store, row: int, kind: Kind, fields: Fields) -> None:
    if bindings := _bindings(store, row):
        store.put(row, Bindings(tuple(b for b in bindings if b.kind is not kind or b.name not in fields)))
    if kind.key not in KINDS and store.has(row, kind):
        return _set_own(store, row, kind, fields)
    try:
        change_fields(store, row, kind, fields)
    except _STALE:
        for name, value in fields.items():
            with suppress(*_STALE):
                change_fields(store, row, kind, {name: value})


def restore(world: BaseWorld, entity: Entity, saved: SavedEntity, folder: Path, carried: Mapping[str, Any]) -> None:
    """Leaves out whatever no longer fits the level. `carried` has the vars that came from the last room."""
    store, row = world.store, entity.row

    def decoded(fields: Fields, known: Iterable[str]) -> Fields:
        return {name: from_json(fields[name], folder, world) for name in fields if name in known}

    # In the order of the kinds, so that a sprite comes before its animation.
    for key in filter((saved.changed.keys() | saved.added.keys()).__contains__, world.kinds):
        kind, fields = world.kinds[key], saved.added.get(key, saved.changed.get(key))
        with suppress(*_STALE):
            if fields is None:
                apply(store, row, {kind: None}, world.random, world.values)
            elif entity.alive and (key in saved.added or store.has(row, kind)):
                values = decoded(fields, kind.fields)
                if kind is HEALTH and (health := entity.get(Health)) and health.var and health.var in carried:
                    values["points"] = carried[health.var]
                _set(store, row, kind, values)
    for key in filter(world.kinds.__contains__, saved.bound):
        with suppress(*_STALE):
            kind = world.kinds[key]
            apply(store, row, {kind: decoded(saved.bound[key], (*kind.fields, WHOLE))}, world.random, world.values)
