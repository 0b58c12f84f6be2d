"""Live components that lie right over an entity's records, so that a plain field is read at C speed."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any

from tumble.core.column import Column
from tumble.core.column_field import ColumnField
from tumble.core.field_checks import no_field
from tumble.core.field_writes import write_fields
from tumble.core.pools import Pools
from tumble.core.quick_checks import Limits, limits
from tumble.core.vector import Vec, relinked


class View(ctypes.Structure):
    """It is only good until its row is freed or moves, or loses the component. `handles.cut_loose` sees to that."""

    __slots__ = ("_owner", "_place")
    _place: tuple[Any, int]
    """Its store and row."""


def _reader(column: Column, name: str) -> Any:
    codec, in_effect = column.codecs[name], getattr(column.type, "ACTUAL", {}).get(name)
    (layout, offset), pool, decode = column.layouts[name], codec.pool, codec.decode
    unpack = struct.Struct(f"{offset}x{layout.format}").unpack_from
    if codec.is_verbatim and not in_effect:
        return property(unpack) if len(codec.slots) > 1 else getattr(column.structure, name)

    def read(view: View) -> Any:
        value = view._place[0].pools[pool].values[unpack(view)[0]] if pool else decode(unpack(view))
        return in_effect(*view._place) if value is None and in_effect else value

    return property(read)


def _displaced(column: Column, field: ColumnField) -> list[str]:
    """The first of the rivals is overridden by the others, so it would have no effect beside them."""
    return field.displaces if field.displaces and field.name == column.rivals[0][0] else []


def _setter(column: Column, field: ColumnField) -> Callable[[View, Any], None]:
    name, quick, write, is_plain = field.name, field.quick, field.write, field.is_plain
    check, is_joint = column.checks[name], field.is_joint
    blanks = [
        (_slot_setter(column, old), *column.codecs[old].scalars(None, Pools())) for old in _displaced(column, field)
    ]
    may_store = getattr(column.type, "MAY_STORE", {}).get(name)

    def set_field(view: View, value: Any) -> None:
        store, row = view._place
        if may_store and may_store(view, value):
            return write(view, 0, value, store.pools)
        if (checked := quick(value)) is None:
            checked = check(value, store.scope)
        if is_joint:
            return write_fields(store, row, column, {name: checked})
        write(view, 0, checked, store.pools)
        if not is_plain:
            for set_slot, blank in blanks if checked is not None else ():
                set_slot(view, blank)
            store.written(row, column)

    return set_field


def _slot_setter(column: Column, name: str) -> Callable[[View, Any], None]:
    return getattr(column.structure, column.codecs[name].slots[0][0]).__set__  # type: ignore[no-any-return]


def _guard(column: Column) -> Callable[[View, str, Any], None]:
    """The `__setattr__` of a view."""
    writes = {}
    for name, field in column.by_name.items():
        as_is = Limits() if field.is_joint or _displaced(column, field) else limits(column.hints[name])
        writes[name] = (*as_is, _slot_setter(column, name), field.is_plain, _setter(column, field))

    def write(view: View, name: str, value: Any) -> None:
        try:
            types, low, high, set_slot, is_plain, set_field = writes[name]
        except KeyError:  # State is not among the fields, since kernels trust it.
            raise no_field(column.type, column.key, name, column.fields) from None
        if type(value) in types and low <= value <= high:
            set_slot(view, value)
            if not is_plain:
                store, row = view._place
                store.written(row, column)
        else:
            set_field(view, value)

    return write


@cache
def view_class(column: Column) -> type[Any]:
    cls = column.type
    if issubclass(cls, Vec):
        return cls

    def missing(view: View, name: str) -> Any:
        raise no_field(cls, column.key, name, column.fields)

    def plain(view: View) -> Any:
        (store, row), twin = view._place, object.__new__(cls)
        vars(twin).update({name: column.read(store, row, name) for name in column.fields})
        return twin

    members = {name: _reader(column, name) for name in column.codecs} | {
        "_fields_": [("_record", column.structure)],
        "__kind__": column,
        "__slots__": (),
        # `dataclasses.replace` calls the class, and should get a component that is no entity's.
        "__new__": lambda _, *values, **fields: cls(*values, **fields),
        "__copy__": plain,
        "__deepcopy__": lambda view, memo: relinked(view, memo) or plain(view),
        "__reduce__": lambda view: (copy, (plain(view),)),
        "__eq__": lambda view, other: isinstance(other, cls) and plain(view) == copy(other),
        "__setattr__": _guard(column),
        "__getattr__": missing,
    }
    return type(View)(cls.__name__, (cls, View), members)  # type: ignore[misc,no-any-return]
