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
_STALE = (ValueError, TypeError, KeyError, GameError)
"""What a value raises that the author's edits have made wrong. The level's own value then stays."""


def prefab_of(world: BaseWorld, tags: Iterable[str]) -> str | None:
    """The most particular. An entity is tagged with its prefab, and with those that the prefab uses."""
    names = (tag for tag in tags if tag in world.prefabs)
    return max(names, key=lambda name: len(world.prefabs[name].tags), default=None)


def _bindings(store: Store, row: int) -> tuple[Binding, ...]:
    found = store.objects.get(Bindings, {}).get(row)
    return found.fields if found else ()


class Comparer:
    """Compares entities with fresh ones, which it makes out of the world's sight."""

    def __init__(self, world: BaseWorld, folder: Path) -> None:
        self._world, self._folder, self._fresh = world, folder, Store()
        self._fresh.pools, self._fresh.scope, self._fresh.vars = world.store.pools, world.store.scope, Vars()
        self._fresh.vars.reset(world.vars)
        self._rows: dict[int, tuple[int, set[Kind]]] = {}
        self._kinds: dict[int, list[Kind]] = {}

    def _fresh_row(self, blueprint: Blueprint) -> tuple[int, set[Kind]]:
        """With the components that are drawn at random, and so would not come out the same again."""
        has_own_values = isinstance(blueprint, Variant)
        key = id(blueprint if has_own_values else blueprint.data)
        if key not in self._rows:
            source = blueprint if has_own_values else Blueprint(blueprint.data)
            row = source.spawn(self._fresh, Random(0), self._world.values)
            self._rows[key] = row, {kind for kind, part in blueprint.data.items() if has_draws(part)}
        return self._rows[key]

    def _kinds_in(self, mask: int) -> list[Kind]:
        if mask not in self._kinds:
            objects = self._world.store.objects.keys() | self._fresh.objects.keys()
            self._kinds[mask] = [k for k in self._world.kinds.values() if k.bit & mask or k.type in objects]
        return self._kinds[mask]

    def _is_same(self, kind: Kind, row: int, fresh_row: int) -> bool:
        if not isinstance(kind, Column):
            return False
        now, then, size = self._world.store.bytes[kind.index], self._fresh.bytes[kind.index], kind.size
        return now[row * size : row * size + size] == then[fresh_row * size : fresh_row * size + size]

    def _parts(self, row: int, fresh_row: int, drawn: set[Kind], start: object) -> dict[Kind, Fields | None]:
        """The components that may have changed."""
        store, fresh = self._world.store, self._fresh
        parts: dict[Kind, Fields | None] = {}
        follows = store.has(row, ATTACH) or any(binding.kind is POSITION for binding in _bindings(store, row))
        for kind in self._kinds_in(store.mask_at[row] | fresh.mask_at[fresh_row]):
            has, had = store.has(row, kind), fresh.has(fresh_row, kind)
            if kind is POSITION and has:
                if not follows and store.vector(row, POSITION) != start:
                    parts[kind] = fields_of(store, row, kind)
            elif has != had or (has and (kind in drawn or not self._is_same(kind, row, fresh_row))):
                parts[kind] = fields_of(store, row, kind) if has else None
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
