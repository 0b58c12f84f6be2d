"""What a level says about an entity or a prefab, and making entities from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np

from tumble.core.basics import POSITION, TAG, VELOCITY
from tumble.core.column import ALIVE, Column
from tumble.core.field_writes import change_fields, checked_apart, plain_fields
from tumble.core.kind import WHOLE, Kind
from tumble.core.store import Rows, Store
from tumble.core.table import Stamp
from tumble.core.values import Scope, is_number, listed
from tumble.core.variable import bound_names, draw, fill, has_braces, is_binding, is_fixed
from tumble.core.vector import Vec

Fields = dict[str, Any]
Changes = Mapping[Kind, Fields | None]
"""Fields to set, by component. None takes the component away."""


class Binding(NamedTuple):
    kind: Kind
    name: str
    written: Any
    """What the level wrote for the field or, where that is a WHOLE, for all of them."""
    names: set[str]
    """The vars and settings in that."""
    shift: float = 0.0
    """Added to the value, where a position is measured from some other point."""


@dataclass(frozen=True)
class Bindings:
    """The fields of an entity that follow vars or settings."""

    UNCHANGING = True

    fields: tuple[Binding, ...] = field(repr=False)

    @property
    def var_names(self) -> set[str]:
        return {name for binding in self.fields for name in binding.names}


_UNBOUND = Bindings(())


def filled(kind: Kind, fields: Fields, values: Mapping[str, Any]) -> Fields | None:
    return kind.spread({n: fill(value, values, as_text=kind.hints.get(n) is str) for n, value in fields.items()})


def _bindings(kind: Kind, fields: Fields) -> Iterator[Binding]:
    covered = []
    if WHOLE in fields:
        keys = list(fields)
        for name in kind.short or (WHOLE,):
            if name not in keys[keys.index(WHOLE) + 1 :]:
                covered.append(name)
                yield Binding(kind, name, fields, {fields[WHOLE][1:-1]})
    for name, value in fields.items():
        if name != WHOLE and name not in covered and (names := bound_names(value)):
            yield Binding(kind, name, value, names)


def _write(store: Store, row: int, kind: Kind, fields: Fields | None) -> None:
    if fields is None:
        store.remove(row, kind)
    else:
        change_fields(store, row, kind, fields | kind.displaced(fields) if kind.rivals else fields)


def apply(store: Store, row: int, changes: Changes, random: Random, values: Mapping[str, Any]) -> None:
    """Changes an entity's fields. Setting a field ends any binding that it had."""
    for kind, fields in changes.items():
        if not store.mask_at[row]:
            return  # Its health has been set to 0.
        old, bound = store.objects.get(Bindings, {}).get(row, _UNBOUND).fields, []
        varies = fields is not None and (WHOLE in fields or not is_fixed(fields))
        if varies and fields is not None:
            fields = draw(fields, random, values, kind.continuous)
            if WHOLE in fields and not is_binding(fields[WHOLE]):
                fields = kind.spread(fields)
        if old:
            ended = {*(fields or ()), *kind.displaced(fields or {}), *(kind.short if WHOLE in (fields or ()) else ())}
            bound = [b for b in old if b.kind is not kind or not (fields is None or b.name in ended)]
        if varies and fields and has_braces(fields):
            bound += _bindings(kind, fields)
            for binding in bound:
                store.vars.watch(binding.names)
            fields = filled(kind, fields, values)
        _write(store, row, kind, fields)
        if (bound or old) and store.mask_at[row]:
            store.put(row, Bindings(tuple(bound)))


def shift_bindings(store: Store, row: int, x: float, y: float) -> None:
    """Makes a position that follows a var be measured from this point."""
    if old := store.objects.get(Bindings, {}).get(row):
        shifted = (b._replace(shift=x if b.name == "x" else y) if b.kind is POSITION else b for b in old.fields)
        store.put(row, Bindings(tuple(shifted)))


def refresh_bindings(store: Store, changed: str, values: Mapping[str, Any]) -> None:
    texts: dict[str, str] = {}
    for row in store.depending_on(changed, Bindings):
        for kind, name, written, names, shift in store.objects[Bindings][row].fields:
            if changed not in names or not store.mask_at[row]:
                continue
            whole, has = isinstance(written, dict) and WHOLE in written, store.has(row, kind)
            if whole and not issubclass(kind.type, Vec) and (has or not is_number(values[changed])):
                # A number is no switch. A component that is switched back on needs its other fields again.
                _write(store, row, kind, filled(kind, {WHOLE: written[WHOLE]} if has else written, values))
            elif has and kind.hints[name] is str and getattr(kind.type, "ANY_TEXT", False):
                if written not in texts:
                    texts[written] = fill(written, values, as_text=True)
                vars(store.objects[kind.type][row])[name] = texts[written]
            elif has:
                value = (filled(kind, written if whole else {name: written}, values) or {})[name]
                change_fields(store, row, kind, {name: value + shift if shift and is_number(value) else value})


@dataclass(frozen=True, eq=False)
class Blueprint:
    data: Mapping[Kind, Fields] = field(default_factory=dict)
    """Each component's fields as written, `between`, `one_of` and `{name}` included."""
    name: str | None = None
    parts: tuple[object, ...] = ()
    """Finished, unchanging components, such as a tile layer."""
    tiles_after: int = field(default=0, kw_only=True)
    """In a level's list of entities, how many tiles come between this and the next."""
    stamp: ClassVar[tuple[object, Any]] = (None, None)
    """Each instance keeps its latest Stamp, after the pools' numbering that it uses."""

    def changed(self, changes: Changes, name: str | None = None) -> Blueprint:
        """This one overridden field by field. Tags accumulate."""
        data = dict(self.data)
        for kind, fields in changes.items():
            if fields is None:
                data.pop(kind, None)
            elif kind is TAG and kind in data and "names" in fields:
                data[kind] = fields | {"names": [*listed(data[kind].get("names", ())), *listed(fields["names"])]}
            else:
                data[kind] = kind.merged(data[kind], fields) if kind in data else fields
        return Blueprint(data, name, self.parts)

    def overridden(self, changes: Changes, scope: Scope) -> tuple[Blueprint, list[tuple[Column, Fields]]]:
        """As `changed`. If it can, it leaves checked fields to write after spawning, which saves a new stamp."""
        blueprint, later = self, []
        for kind, fields in changes.items():
            may_wait = fields and kind not in self.varying and plain_fields(kind).issuperset(fields)
            if not (may_wait and fields and isinstance(kind, Column) and is_fixed(fields)):
                return self.changed(changes), []
            if kind not in blueprint.data:
                if kind not in blueprint._with_defaults:
                    blueprint._with_defaults[kind] = blueprint.changed({kind: {}})
                blueprint = blueprint._with_defaults[kind]
            later.append((kind, checked_apart(kind, fields, scope)))
        return blueprint, later

    @cached_property
    def _with_defaults(self) -> dict[Kind, Blueprint]:
        """This one with one more component."""
        return {}

    def at(self, x: float, y: float, name: str | None = None, tiles_after: int = 0) -> Blueprint:
        """This one moved by x and y. It is cheap to make and to spawn, as it shares this one's checked records."""
        source = self.positioned
        return Placed(source.data, name, source.parts, source, (x, y), tiles_after=tiles_after)

    @cached_property
    def positioned(self) -> Blueprint:
        return self if POSITION in self.data else self.changed({POSITION: {"x": 0.0, "y": 0.0}})

    @cached_property
    def moving(self) -> Blueprint:
        return self if VELOCITY in self.data else self.changed({VELOCITY: {"x": 0.0, "y": 0.0}})

    @property
    def tags(self) -> list[str]:
        """Those that are not drawn at random."""
        return [tag for tag in listed(self.data.get(TAG, {}).get("names", ())) if isinstance(tag, str)]

    def is_called(self, who: str) -> bool:
        return self.name == who or who in self.tags

    @property
    def start(self) -> object:
        """Where the level puts it, as written. It is only good for comparing."""
        return self.data.get(POSITION)

    @cached_property
    def varying(self) -> Changes:
        """The components that have to be made afresh for each entity."""
        return {k: f for k, f in self.data.items() if not (k.bit and is_fixed(f))}

    def _stamp(self, store: Store) -> Stamp:
        scratch, scope = store.scratch, store.scope
        scratch.scope, scratch.mask_at[0] = scope, ALIVE
        for kind, fields in self.data.items():
            if kind not in self.varying:
                scratch.put(0, kind.build(fields, scope), kind)
        stamp = scratch.stamp_of(0)
        vars(self)["stamp"] = store.pools.numbering, stamp
        return stamp

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        numbering, stamp = self.stamp
        row = store.create(stamp if numbering is store.pools.numbering else self._stamp(store))
        if self.varying or self.parts:
            self._finish(store, row, random, values)
        return row

    def spawn_many(self, number: int, store: Store, random: Random, values: Mapping[str, Any]) -> Rows:
        if number < 8:  # NumPy's cost for each call outweighs that of a few entities.
            return np.array([self.spawn(store, random, values) for _ in range(number)], np.int64)
        numbering, stamp = self.stamp
        rows = store.create_many(number, stamp if numbering is store.pools.numbering else self._stamp(store))
        for row in rows.tolist() if self.varying or self.parts else ():
            self._finish(store, row, random, values)
        return rows

    def _finish(self, store: Store, row: int, random: Random, values: Mapping[str, Any]) -> None:
        try:
            for part in self.parts:
                store.put(row, part)
            apply(store, row, self.varying, random, values)
        except Exception:
            store.destroy(row)
            raise


@dataclass(frozen=True, eq=False)
class Placed(Blueprint):
    """What `Blueprint.at` makes. The position in its `data` is the source's, before the shift."""

    source: Blueprint = field(default_factory=Blueprint)
    shift: tuple[float, float] = (0.0, 0.0)

    @property
    def start(self) -> object:
        return (self.source.start, self.shift)

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        row = self.source.spawn(store, random, values)
        positions = store.numbers[0]
        positions[2 * row] += self.shift[0]
        positions[2 * row + 1] += self.shift[1]
        if POSITION in self.source.varying:
            shift_bindings(store, row, *self.shift)
        return row
