"""The objects that stand for an entity's column components."""

from __future__ import annotations

import ctypes
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache
from operator import attrgetter
from typing import Any

from tumble.core.basics import VELOCITY
from tumble.core.column import Column
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.field_checks import limits, no_field
from tumble.core.field_writes import change_fields, plain_fields, separate_fields
from tumble.core.kind import Kind, kind_of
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
    """A handle's record. Once found it is kept in the handle's `__dict__`, for as long as the store allows."""

    def __init__(self, column: Column, name: str, writes: bool) -> None:
        self._column, self._name, self._writes = column, name, writes

    def __get__(self, handle: Any, cls: object = None) -> Any:
        if handle is None:
            return self
        owner = handle._owner
        store, row = (owner._store, owner.row) if self._writes else owner.source
        _require(owner, store, row, self._column)
        record = store.record(row, self._column)
        # A tile that is still in its grid is read from a template in another store.
        return store.cache(row, handle.__dict__, self._name, record) if store is owner._store else record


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


_ANY_WRITE: tuple[tuple[type, ...], float, float] = ((), 0, 0)


@cache
def _handle_class(column: Column) -> type[Any]:
    cls, plain_names, separate = column.type, plain_fields(column), separate_fields(column)
    # The first of the rivals is overridden by the others, so it would have no effect beside them.
    weakest = column.rivals[0][0] if column.rivals else None
    taken = {name: limits(column.hints[name]) for name in separate if name != weakest}

    def write(self: Any, name: str, value: Any) -> None:
        types, low, high = taken.get(name, _ANY_WRITE)
        if type(value) in types and low <= value <= high:
            setattr(self._own_record, name, value)
        elif name in taken:
            record, store = self._own_record, self._owner._store
            layout, offset = column.layouts[name]
            scalars = column.codecs[name].scalars(column.checks[name](value, store.scope), store.pools)
            layout.pack_into(record, offset, *scalars)
        elif name in column.fields:
            owner, fields = self._owner, {name: value}
            _require(owner, owner._store, owner.row, column)
            displaced = column.displaced(fields) if name == weakest else {}
            return change_fields(owner._store, owner.row, column, fields | displaced)
        else:  # State is not among the fields, since kernels trust it.
            raise no_field(cls, column.key, name, column.fields)
        if name not in plain_names:
            self._owner._store.written(self._owner.row, column)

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
            "_record": _Record(column, "_record", writes=False),
            "_own_record": _Record(column, "_own_record", writes=True),
            "__copy__": plain,
            "__deepcopy__": lambda self, memo: relinked(self, memo) or plain(self),
            "__eq__": lambda self, other: isinstance(other, column.type) and plain(self) == copy(other),
            "__setattr__": write,
            "__getattr__": missing,
        }
    return type(column.type)(column.type.__name__, (column.type,), members)  # type: ignore[misc,no-any-return]
