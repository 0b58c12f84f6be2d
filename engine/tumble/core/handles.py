"""The objects that stand for an entity's column components."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache
from operator import attrgetter
from typing import Any

from tumble.core.basics import VELOCITY
from tumble.core.column import Column
from tumble.core.column_field import ColumnField, fields_in
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.field_checks import no_field
from tumble.core.field_writes import write_fields
from tumble.core.kind import Kind, kind_of
from tumble.core.pools import Pools
from tumble.core.quick_checks import Limits, limits
from tumble.core.table import Table
from tumble.core.vector import Vec, relinked


def component_at(store: Table, row: int, kind: Kind) -> Any:
    """The live component of a row that is known to have one."""
    if not isinstance(kind, Column):
        return store.objects[kind.type][row]
    if kind.index <= VELOCITY.index:
        views = store.views[kind.index]
        if row not in views:
            views[row] = store.vectors[kind.index][row]
        return views[row]
    part = store.parts.get((row, kind))
    return store.cache(row, store.parts, (row, kind), handle_onto(store.entity(row), kind)) if part is None else part


def handle_onto(owner: Entity, column: Kind) -> Any:
    """A component that looks its entity up at each use."""
    cls: Any = _handle_class(column)
    handle = cls.__new__(cls)
    if isinstance(handle, Vec):
        handle._owner = owner
    else:
        handle.__dict__["_owner"] = owner
    return handle


def cut_loose(view: Vec, owner: Entity) -> None:
    """Turns a direct view of a column's memory into a handle that looks its entity up each time."""
    view._owner = owner
    view.__class__ = _handle_class(kind_of(type(view)))


def is_live(part: object) -> bool:
    """Whether a vector or a built-in component is an entity's, and not a copy."""
    return hasattr(part, "_owner") or getattr(part, "_b_base_", None) is not None


def holds_an_entity(value: object) -> bool:
    """Or a live part of one."""
    live: list[bool] = []
    memo: dict[Any, Any] = {"store": None, "relink": lambda part, memo: live.append(is_live(part))}
    with suppress(Exception):  # A game may hold what cannot be copied.
        deepcopy(value, memo)
    return any(live) or any(isinstance(copied, Entity) for copied in memo.values())


def relink(part: Any, memo: dict[Any, Any]) -> Any:
    """For a live vector or built-in component, one that follows the same entity in the memo's store."""
    store, owner, kind = memo["store"], getattr(part, "_owner", None), kind_of(type(part))
    if owner is None and any(getattr(part, "_b_base_", None) is column for column in store.vectors):
        owner = store.entity((ctypes.addressof(part) - ctypes.addressof(part._b_base_)) // ctypes.sizeof(part))
    return None if owner is None else handle_onto(deepcopy(owner, memo), kind)


class _Record:
    """A handle's record, to read. Once found it is kept in the handle's `__dict__`, for as long as the store allows."""

    def __init__(self, column: Column) -> None:
        self._column = column

    def __get__(self, handle: Any, cls: object = None) -> Any:
        if handle is None:
            return self
        owner = handle._owner
        store, row = owner.source
        _require(owner, store, row, self._column)
        record = store.record(row, self._column)
        # A tile that is still in its grid is read from a template in another store.
        return store.cache(row, handle.__dict__, "_record", record) if store is owner._store else record


class _Place(_Record):
    """The store, the row and the record, to write to."""

    def __get__(self, handle: Any, cls: object = None) -> Any:
        if handle is None:
            return self
        store, row = handle._owner._store, handle._owner.row
        return store.cache(row, handle.__dict__, "_place", (store, row, handle._record))


def _require(owner: Entity, store: Table, row: int, column: Column) -> None:
    if not store.has(row, column):
        raise NotFound(f"{owner!r} no longer has a {column.type.__name__}")


def _field(column: Column, name: str) -> property:
    codec, in_effect = column.codecs[name], getattr(column.type, "ACTUAL", {}).get(name)
    if codec.is_verbatim and not in_effect:
        return property(attrgetter(*(f"_record.{slot}" for slot, _ in codec.slots)))
    (layout, offset), pool = column.layouts[name], codec.pool

    def read(self: Any) -> Any:
        parts = layout.unpack_from(self._record, offset)
        value = self._owner.source[0].pools[pool].values[parts[0]] if pool else codec.decode(parts)
        return in_effect(*self._owner.source) if value is None and in_effect else value

    return property(read)


def _setter(field: ColumnField) -> Callable[[Any, Any], None]:
    """Checks a value, and writes it through a handle."""
    column, name, quick, write, is_plain = field.column, field.name, field.quick, field.write, field.is_plain
    check, is_joint = column.checks[name], field.is_joint
    # The first of the rivals is overridden by the others, so it would have no effect beside them.
    displaced = field.displaces if column.rivals and name == column.rivals[0][0] else ()
    blanks = [(old, column.codecs[old].scalars(None, Pools())[0]) for old in displaced]

    def set_field(handle: Any, value: Any) -> None:
        store, row, record = handle._place
        if (checked := quick(value)) is None:
            checked = check(value, store.scope)
        if is_joint:
            return write_fields(store, row, column, {name: checked})
        write(record, checked, store.pools)
        if not is_plain:
            for old, blank in blanks if checked is not None else ():
                setattr(record, old, blank)
            store.written(row, column)

    return set_field


@cache
def _handle_class(column: Column) -> type[Any]:
    cls, fields = column.type, {} if issubclass(column.type, Vec) else fields_in(column)
    # For a plain field, the values that need no more than storing.
    writes = {n: (*(limits(column.hints[n]) if f.is_plain else Limits()), _setter(f)) for n, f in fields.items()}

    def write(self: Any, name: str, value: Any) -> None:
        try:
            types, low, high, set_field = writes[name]
        except KeyError:  # State is not among the fields, since kernels trust it.
            raise no_field(cls, column.key, name, column.fields) from None
        if type(value) in types and low <= value <= high:
            setattr(self._place[2], name, value)
        else:
            set_field(self, value)

    def missing(self: Any, name: str) -> Any:
        raise no_field(cls, column.key, name, column.fields)

    def axis(index: int) -> property:
        def write(self: Any, value: float) -> None:
            self._owner._set_vector(column, *((value, self.y), (self.x, value))[index])

        return property(lambda self: self._owner._get_vector(column)[index], write)

    def plain(self: Any) -> Any:
        twin: Any = object.__new__(column.type)
        store, row = self._owner.source
        _require(self._owner, store, row, column)
        vars(twin).update({name: column.read(store, row, name) for name in column.fields})
        return twin

    members: dict[str, Any] = {"__kind__": column, "__slots__": (), "_plain": column.type}
    if issubclass(column.type, Vec):
        members |= {"x": axis(0), "y": axis(1)}
    else:
        members |= {name: _field(column, name) for name in column.codecs}
        members |= {
            "_record": _Record(column),
            "_place": _Place(column),
            "__copy__": plain,
            "__deepcopy__": lambda self, memo: relinked(self, memo) or plain(self),
            "__eq__": lambda self, other: isinstance(other, column.type) and plain(self) == copy(other),
            "__setattr__": write,
            "__getattr__": missing,
        }
    return type(column.type)(column.type.__name__, (column.type,), members)  # type: ignore[misc,no-any-return]
