"""What a level says about an entity or a prefab, and making entities from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from typing import Any

import numpy as np

from tumble.core.basics import POSITION, TAG
from tumble.core.component import ALIVE, Kind, columns_in
from tumble.core.handles import change_fields
from tumble.core.store import Rows, Store
from tumble.core.values import Scope, listed
from tumble.core.variable import bound_names, draw, fill, has_braces, has_draws

Fields = dict[str, Any]
Changes = Mapping[Kind, Fields | None]
"""Fields to set, by component. None takes the component away."""


@dataclass(frozen=True)
class Bindings:
    """The fields of an entity that follow vars or settings."""

    UNCHANGING = True

    fields: tuple[tuple[Kind, str, Any, set[str]], ...] = field(repr=False)
    """The component, the field, what the level wrote, and the names in that."""


def filled(kind: Kind, fields: Fields, values: Mapping[str, Any]) -> Fields:
    return {name: fill(value, values, as_text=kind.hints.get(name) is str) for name, value in fields.items()}


def apply(store: Store, row: int, changes: Changes, random: Random, values: Mapping[str, Any]) -> None:
    """Changes an entity's fields. Setting a field ends any binding that it had."""
    for kind, fields in changes.items():
        old = store.objects.get(Bindings, {}).get(row, Bindings(())).fields
        bound = [b for b in old if b[0] is not kind or (fields is not None and b[1] not in fields)]
        if fields is None:
            store.remove(row, kind)
        else:
            fields = draw(fields, random)
            if has_braces(fields):
                bound += [(kind, n, value, names) for n, value in fields.items() if (names := bound_names(value))]
                fields = filled(kind, fields, values)
            change_fields(store, row, kind, fields)
        if bound or old:
            store.put(row, Bindings(tuple(bound)))


def refresh_bindings(store: Store, changed: str, values: Mapping[str, Any]) -> None:
    for row, bindings in store.objects.get(Bindings, {}).items():
        for kind, name, written, names in bindings.fields:
            if changed in names and store.mask_at[row] and store.has(row, kind):
                change_fields(store, row, kind, filled(kind, {name: written}, values))


@dataclass(frozen=True, eq=False)
class Blueprint:
    data: Mapping[Kind, Fields] = field(default_factory=dict)
    """Each component's fields as written, `between`, `one_of` and `{name}` included."""
    name: str | None = None
    parts: tuple[object, ...] = ()
    """Finished, unchanging components, such as a tile layer."""

    def changed(self, changes: Changes, name: str | None = None) -> Blueprint:
        """This one overridden field by field. Tags accumulate."""
        data = dict(self.data)
        for kind, fields in changes.items():
            if fields is None:
                data.pop(kind, None)
            elif kind is TAG and kind in data and "names" in fields:
                data[kind] = fields | {"names": [*listed(data[kind].get("names", ())), *listed(fields["names"])]}
            else:
                data[kind] = data.get(kind, {}) | fields
        return Blueprint(data, name, self.parts)

    def at(self, x: float, y: float) -> Blueprint:
        """This one moved by x and y. It is cheap to make and to spawn, as it shares this one's checked records."""
        source = self._positioned
        return Placed(source.data, None, source.parts, source, (x, y))

    @cached_property
    def _positioned(self) -> Blueprint:
        return self if POSITION in self.data else self.changed({POSITION: {"x": 0.0, "y": 0.0}})

    @cached_property
    def varying(self) -> Changes:
        """The components that have to be made afresh for each entity."""
        return {k: f for k, f in self.data.items() if not k.bit or has_draws(f) or has_braces(f)}

    def _stamp(self, scope: Scope) -> tuple[int, list[tuple[int, int, bytes]]]:
        """The mask and the bytes of the records that are the same for each entity, worked out once."""
        scratch = _scratch()
        scratch.scope, row = scope, 0
        scratch.mask_at[row] = ALIVE
        for kind, fields in self.data.items():
            if kind not in self.varying:
                scratch.put(row, kind.build(fields, scope), kind)
        mask = scratch.mask_at[row]
        sizes = [(column.index, column.dtype.itemsize) for column in columns_in(mask)]
        stamp = vars(self)["stamp"] = mask, [(i, size, bytes(scratch.bytes[i][:size])) for i, size in sizes]
        return stamp

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        mask, records = self.__dict__.get("stamp") or self._stamp(store.scope)
        row = store.create(mask)
        columns = store.bytes
        for index, size, record in records:
            columns[index][row * size : row * size + size] = record
        if self.varying or self.parts:
            self._finish(store, row, random, values)
        return row

    def spawn_many(self, number: int, store: Store, random: Random, values: Mapping[str, Any]) -> Rows:
        mask, records = self.__dict__.get("stamp") or self._stamp(store.scope)
        rows = store.create_many(number, mask)
        for index, size, record in records:
            store.arrays[index].view(f"V{size}")[rows] = np.void(record)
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

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        row = self.source.spawn(store, random, values)
        positions = store.numbers[0]
        positions[2 * row] += self.shift[0]
        positions[2 * row + 1] += self.shift[1]
        return row


_scratch = cache(Store)
