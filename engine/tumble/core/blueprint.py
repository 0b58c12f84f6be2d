"""What a level says about an entity or a prefab, and making entities from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, ClassVar

import numpy as np

from tumble.core.basics import POSITION, TAG, VELOCITY
from tumble.core.changes import Changes, Fields, apply, shift_bindings
from tumble.core.column import Column
from tumble.core.column_field import ColumnField
from tumble.core.field_draws import draw_fields
from tumble.core.kind import Kind
from tumble.core.spawn_plan import Plan, make_plan
from tumble.core.store import Rows, Store
from tumble.core.values import listed
from tumble.core.variable import has_draws, is_fixed

Write = tuple[Any, ColumnField, Any]
"""A column, a field of it, and a checked value."""


@dataclass(frozen=True, eq=False)
class Blueprint:
    data: Mapping[Kind, Fields] = field(default_factory=dict)
    """Each component's fields as written, `between`, `one_of` and `{name}` included."""
    name: str | None = None
    parts: tuple[object, ...] = ()
    """Finished, unchanging components, such as a tile layer."""
    tiles_after: int = field(default=0, kw_only=True)
    """In a level's list of entities, how many tiles come between this and the next."""
    _plan: ClassVar[Any] = (None, None, None, None)
    """Each instance keeps its latest Plan."""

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

    def overridden(self, changes: Changes, store: Store) -> Blueprint:
        """As `changed`, for one entity. Components that are not columns leave this one's plan as it is."""
        blueprint = self.changed(changes)
        if not any(kind.bit or has_draws(fields) for kind, fields in changes.items()):
            numbering, stamp, draws, rest = self._plan_for(store)
            rest = {kind: fields for kind, fields in blueprint.data.items() if not kind.bit or kind in (rest or ())}
            vars(blueprint)["_plan"] = numbering, stamp, draws, rest
        return blueprint

    def with_writes(
        self, written: Mapping[str, Any], kinds: Mapping[str, Kind]
    ) -> tuple[Blueprint, list[Write]] | None:
        """If these keys only give simple values to fields that stand alone: what to spawn, and what to write to it.

        That saves making a stamp for one entity.
        """
        blueprint, writes = self, []
        for key, fields in written.items():
            if (kind := kinds.get(key)) is None:
                return None
            blueprint, known = blueprint._writable.get(kind) or blueprint._make_writable(kind)
            if type(fields) is not dict:
                fields = {kind.short[0]: fields} if len(kind.short) == 1 else {}
            if not fields:
                return None
            for name, value in fields.items():
                if (field := known.get(name)) is None or (checked := field.quick(value)) is None:
                    return None
                writes.append((kind, field, checked))
        return blueprint, writes

    @cached_property
    def _writable(self) -> dict[Kind, tuple[Blueprint, dict[str, ColumnField]]]:
        """By component: this blueprint with one, and the fields of it that may be written after spawning."""
        return {}

    def _make_writable(self, kind: Kind) -> tuple[Blueprint, dict[str, ColumnField]]:
        if not isinstance(kind, Column) or kind in self.varying:
            return self, {}
        known = {name: field for name, field in kind.by_name.items() if field.stands_alone}
        self._writable[kind] = self if kind in self.data else self.changed({kind: {}}), known
        return self._writable[kind]

    def at(self, x: float, y: float, name: str | None = None, tiles_after: int = 0) -> Blueprint:
        """This one moved by x and y. It is cheap to make and to spawn, as it shares this one's checked records."""
        source = self._positioned
        return Placed(source.data, name, source.parts, source, (x, y), tiles_after=tiles_after)

    @cached_property
    def _positioned(self) -> Blueprint:
        return self if POSITION in self.data else self.changed({POSITION: {"x": 0.0, "y": 0.0}})

    @cached_property
    def to_place(self) -> Blueprint | None:
        """This one with a position that can be written over. None if it is drawn or bound."""
        return None if POSITION in self.varying else self._positioned

    @cached_property
    def to_launch(self) -> Blueprint | None:
        """The same for a velocity."""
        if VELOCITY in self.varying:
            return None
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

    def _plan_for(self, store: Store) -> Plan:
        if self._plan[0] is not store.pools.numbering:
            vars(self)["_plan"] = make_plan(store, self.data, self.varying, bool(self.parts))
        return self._plan  # type: ignore[no-any-return]

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        numbering, stamp, draws, rest = self._plan
        if numbering is not store.pools.numbering:
            _, stamp, draws, rest = self._plan_for(store)
        row: int = store.create(stamp)
        if draws:
            draw_fields(store.bytes, row, draws, random)
        if rest is not None:
            self._finish(store, row, rest, random, values)
        return row

    def spawn_many(self, number: int, store: Store, random: Random, values: Mapping[str, Any]) -> Rows:
        if number < 8:  # NumPy's cost for each call outweighs that of a few entities.
            return np.array([self.spawn(store, random, values) for _ in range(number)], np.int64)
        _, stamp, draws, rest = self._plan_for(store)
        rows = store.create_many(number, stamp)
        unfinished = iter(rows.tolist() if draws or rest is not None else ())
        try:
            for row in unfinished:
                draw_fields(store.bytes, row, draws, random)
                if rest is not None:
                    self._finish(store, row, rest, random, values)
        except Exception:
            for row in unfinished:
                store.destroy(row)
            raise
        return rows

    def _finish(self, store: Store, row: int, rest: Changes, random: Random, values: Mapping[str, Any]) -> None:
        try:
            for part in self.parts:
                store.put(row, part)
            apply(store, row, rest, random, values)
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
