"""The objects that stand for an entity's column components."""

from __future__ import annotations

import ctypes
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache
from typing import Any

from tumble.core.basics import VELOCITY
from tumble.core.component import Column, Kind, kind_of
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.field_checks import no_field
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
    return handle_onto(store.entity(row), kind)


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


def change_fields(store: Table, row: int, kind: Kind, fields: dict[str, Any]) -> None:
    """Checks and sets some fields of a component, and leaves the rest and its state as they are."""
    if not store.has(row, kind):
        store.put(row, kind.build(fields, store.scope), kind)
        return
    if isinstance(kind, Column):
        new = kind.build({name: kind.read(store, row, name) for name in kind.fields} | fields, store.scope)
        for name in kind.fields:
            kind.write(store, row, name, getattr(new, name))
    else:
        old = store.objects[kind.type][row]
        # Defaults are left out, as one may be of another type: `target: Entity = None`.
        kept = {n: getattr(old, n) for n in kind.fields if getattr(old, n) is not getattr(kind.type, n, ...)}
        new = kind.build(kept | fields, store.scope)
        if kind.type.__dataclass_params__.frozen:
            store.put(row, new, kind)
        else:
            for name in fields:
                object.__setattr__(old, name, getattr(new, name))
    store.written(row, kind)


@cache
def _handle_class(column: Column) -> type[Any]:
    def found(owner: Entity, store: Table, row: int) -> tuple[Table, int]:
        if not store.has(row, column):
            raise NotFound(f"{owner!r} no longer has a {column.type.__name__}")
        return store, row

    cls, actual = column.type, getattr(column.type, "ACTUAL", {})
    # These check their fields together, so a write to one has to build the whole.
    is_whole = hasattr(cls, "__post_init__") or hasattr(cls, "_checked")
    plain_fields = getattr(cls, "PLAIN_FIELDS", ())

    def field(name: str) -> property:
        in_effect = actual.get(name)

        def read(self: Any) -> Any:
            store, row = found(self._owner, *self._owner.source)
            value = column.read(store, row, name)
            return in_effect(store, row) if value is None and in_effect else value

        return property(read)

    def write(self: Any, name: str, value: Any) -> None:
        # State is not among the fields, since kernels trust it.
        if name not in column.fields:
            raise no_field(cls, column.key, name, column.fields)
        store, row = found(self._owner, self._owner._store, self._owner.row)
        # The first of the rivals is overridden by the others, so it would have no effect beside them.
        if column.rivals and name == column.rivals[0][0]:
            change_fields(store, row, column, {name: value} | column.displaced({name: value}))
        elif is_whole and name not in plain_fields:
            change_fields(store, row, column, {name: value})
        else:
            column.write(store, row, name, column.checks[name](value, store.scope))
            if name not in plain_fields:
                store.written(row, column)

    def missing(self: Any, name: str) -> Any:
        raise no_field(cls, column.key, name, column.fields)

    def axis(index: int) -> property:
        def write(self: Any, value: float) -> None:
            self._owner._set_vector(column, *((value, self.y), (self.x, value))[index])

        return property(lambda self: self._owner._get_vector(column)[index], write)

    def plain(self: Any) -> Any:
        twin: Any = object.__new__(column.type)
        store, row = found(self._owner, *self._owner.source)
        vars(twin).update({name: column.read(store, row, name) for name in column.fields})
        return twin

    members: dict[str, Any] = {"__kind__": column, "__slots__": (), "_plain": column.type}
    if issubclass(column.type, Vec):
        members |= {"x": axis(0), "y": axis(1)}
    else:
        members |= {name: field(name) for name in column.codecs}
        members |= {
            "__copy__": plain,
            "__deepcopy__": lambda self, memo: relinked(self, memo) or plain(self),
            "__eq__": lambda self, other: isinstance(other, column.type) and plain(self) == copy(other),
            "__setattr__": write,
            "__getattr__": missing,
        }
    return type(column.type)(column.type.__name__, (column.type,), members)  # type: ignore[misc,no-any-return]
