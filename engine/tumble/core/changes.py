"""Changing an entity's fields as a level would, and keeping those that follow vars up to date."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from tumble.core.basics import POSITION
from tumble.core.field_writes import change_fields
from tumble.core.kind import WHOLE, Kind
from tumble.core.store import Store
from tumble.core.values import is_number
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
    names: tuple[str, ...]
    """The vars and settings in that."""
    shift: float = 0.0
    """Added to the value, where a position is measured from some other point."""


@dataclass(frozen=True)
class Bindings:
    """The fields of an entity that follow vars or settings."""

    UNCHANGING = True

    fields: tuple[Binding, ...] = field(repr=False)

    @property
    def var_names(self) -> list[str]:
        return [name for binding in self.fields for name in binding.names]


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
                yield Binding(kind, name, fields, (fields[WHOLE][1:-1],))
    for name, value in fields.items():
        if name != WHOLE and name not in covered and (names := bound_names(value)):
            yield Binding(kind, name, value, tuple(sorted(names)))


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
