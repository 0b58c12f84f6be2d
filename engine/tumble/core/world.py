"""A world that knows no mechanics. This part spawns and changes entities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tumble.core import esper_context
from tumble.core.basics import POSITION, VELOCITY
from tumble.core.blueprint import Blueprint, Write
from tumble.core.changes import Bindings, Changes, Fields, apply
from tumble.core.component import undeclared
from tumble.core.crowd import Crowd
from tumble.core.entity import Entity
from tumble.core.errors import GameError, NotFound, unknown
from tumble.core.events import EventType
from tumble.core.given import checked
from tumble.core.kind import Kind
from tumble.core.query_world import QueryWorld
from tumble.core.slips import caller
from tumble.core.strict import check_numbers
from tumble.core.vector import Vec

_NUMBERS = {float, int, np.float64}
_NO_PART = object()


class BaseWorld(QueryWorld):
    def changes(self, written: Mapping[str, Any]) -> Changes:
        """Components by key, as a level writes them, in their long form."""
        if not written.keys() <= self.kinds.keys():
            raise NotFound(_not_a_component(min(written.keys() - self.kinds.keys()), written, self.kinds))
        changes: dict[Kind, Fields | None] = {}
        for key, value in self.vars.plain_text.kept(written).items():
            kind = self.kinds[key]
            if fields := changes.setdefault(kind, kind.expand(value)):
                check_numbers(kind, fields)
        return changes

    def prefab(self, name: str) -> Blueprint:
        if name not in self.prefabs:
            raise NotFound(unknown("prefab", name, self.prefabs))
        return self.prefabs[name]

    def spawn(
        self,
        first: object = _NO_PART,
        /,
        *parts: object,
        name: str | None = None,
        position: Any = None,
        velocity: Any = None,
        **overrides: Any,
    ) -> Entity:
        """Makes an entity from a prefab's name, components, keys as in YAML, or any mix of them."""
        esper_context.activate(self.esper)
        store = self.store
        if name is not None and name in store.named:
            raise GameError(f"there is already an entity named {name!r}. Names are unique: use a tag.")
        if isinstance(first, str):
            blueprint = self.prefabs.get(first) or self.prefab(first)
        else:
            blueprint, parts = _NOTHING, parts if first is _NO_PART else (first, *parts)
        # A plain position or velocity is written over the prefab's own, which saves merging the two.
        if position is not None:
            if (ready := blueprint.to_place) and _is_plain(position):
                blueprint = ready
            else:
                overrides["position"], position = position, None
        if velocity is not None:
            if (ready := blueprint.to_launch) and _is_plain(velocity):
                blueprint = ready
            else:
                overrides["velocity"], velocity = velocity, None
        writes: Sequence[Write] = ()
        if overrides:
            found = blueprint.with_writes(overrides, self.kinds)
            blueprint, writes = found or (blueprint.overridden(self.changes(overrides), store), ())
        if parts:
            parts = tuple(map(checked, parts, repeat(store.scope)))
        row = blueprint.spawn(store, self.random, self.values)
        if position is not None:
            numbers = store.numbers[0]
            numbers[2 * row], numbers[2 * row + 1] = position
        if velocity is not None:
            numbers = store.numbers[1]
            numbers[2 * row], numbers[2 * row + 1] = velocity
        if writes:
            for column, field, value in writes:
                field.write(store.bytes[column.index], row * column.size, value, store.pools)
        if parts:
            for part in parts:
                store.put(row, part)
        if name is not None:
            store.name(row, name)
        return store.entity(row)

    def spawn_many(
        self, prefab: str, position: ArrayLike, velocity: ArrayLike | None = None, **overrides: Any
    ) -> Crowd:
        """Makes one entity for each row of `position` and `velocity`: N x 2 arrays, or one pair for all."""
        given = [np.atleast_2d(np.asarray(v, float)) for v in (position, velocity) if v is not None]
        arrays = np.broadcast_arrays(*given)
        if arrays[0].ndim != 2 or arrays[0].shape[1] != 2:
            raise GameError(f"spawn_many takes N x 2 arrays, not one of shape {arrays[0].shape}")
        store, blueprint = self.store, self.prefab(prefab)
        if overrides:
            blueprint = blueprint.changed(self.changes(overrides))
        rows = blueprint.spawn_many(len(arrays[0]), store, self.random, self.values)
        for column, array in zip((POSITION, VELOCITY), arrays, strict=False):
            store.set_vectors(rows, column, array)
        return Crowd(store, rows, in_order=False)

    def change(self, who: Entity | str, /, **fields: Any) -> None:
        """Sets fields of an entity as a level would: `world.change(ball, shape={"fill": "red"})`."""
        if type(who) is Entity and len(fields) == 1:
            # A simple value for one plain field, of an entity with no binding to end, is no more than a write.
            (key,), own, store = fields, who.__dict__, self.store
            kind, written, bound = self.kinds.get(key), fields[key], store.objects.get(Bindings, ())
            if kind and type(written) is dict and len(written) == 1 and own["_store"] is store and "alive" in own:
                (name,) = written
                if name in kind.plain and kind.bit and own["_row"] not in bound:
                    part, value = getattr(who, key, None), written[name]
                    if part is not None and (type(value) in _NUMBERS or kind.quick_checks[name](value) is not None):
                        return setattr(part, name, value)
        self._change(who, fields)

    def _change(self, who: Entity | str, fields: Mapping[str, Any]) -> None:
        changes = self.changes(fields)
        for entity in self.each(who):
            self.apply(entity, changes)

    def apply(self, entity: Entity, changes: Changes) -> None:
        if entity.alive:
            apply(self.store, entity.row, changes, self.random, self.values)

    def emit(self, event: EventType | str, what: Entity | str | None = None) -> None:
        """Tells the rules that an event has happened, to each of `what` or to none. They run before the tick ends."""
        if isinstance(event, str) and event not in self.event_types:
            raise NotFound(unknown("event", event, self.event_types))
        event = self.event_types[event] if isinstance(event, str) else event
        if not isinstance(event, EventType):
            raise GameError(f'emit takes an event, not {event!r}. Declare one with `opened = event("opened")`.')
        if type(event) is not EventType or event.subject is bool:
            raise GameError(f"the engine finds `{event.name}` events itself, so one cannot be emitted")
        self.events += [(event, None)] if what is None else [(event, entity) for entity in self.each(what)]


_NOTHING = Blueprint()
_OTHER_WORDS = {
    **dict.fromkeys(("x", "y", "pos"), "`position=(x, y)`"),
    **dict.fromkeys(("color", "colour"), '`shape={"fill": "red"}`'),
    **dict.fromkeys(("size", "width", "height"), '`shape={"size": (width, height)}`, or `hitbox=(width, height)`'),
    "image": '`sprite="alien.png"`',
}


def _not_a_component(key: str, written: Mapping[str, Any], kinds: Mapping[str, Kind]) -> str:
    """After a class of that name, a field of a component that is given beside it is the likeliest meaning."""
    if message := undeclared(key, {**(frame := caller()).f_globals, **frame.f_locals}):
        return message
    owners = [name for name, kind in kinds.items() if key in kind.fields]
    owner = next(
        (name for name in owners if name in written), None if key in _OTHER_WORDS else next(iter(owners), None)
    )
    cure = f'`{owner}={{"{key}": ...}}`' if owner else _OTHER_WORDS.get(key)
    return f"unknown component {key!r}. Write {cure}." if cure else unknown("component", key, kinds)


def _is_plain(pair: Any) -> bool:
    if (type(pair) is not tuple and not isinstance(pair, (Vec, list, np.ndarray))) or len(pair) != 2:
        return False
    x, y = pair
    return type(x) in _NUMBERS and type(y) in _NUMBERS and isfinite(x + y)
