"""An entity's live components: views of its records, and handles that look their entity up at each use."""

from __future__ import annotations

import ctypes
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any

from tumble.core.column import Column
from tumble.core.entity import Entity
from tumble.core.errors import NotFound
from tumble.core.kind import Kind, kind_of
from tumble.core.table import Table
from tumble.core.vector import Vec
from tumble.core.views import View, view_class

_set_place = vars(View)["_place"].__set__
_set = object.__setattr__


def component_at(store: Table, row: int, kind: Kind) -> Any:
    """The live component of a row that is known to have one."""
    if not isinstance(kind, Column):
        return store.objects[kind.type][row]
    views = store.views[kind]
    view = views.get(row)
    if view is None:
        view = views[row] = store.overlay(kind, view_class(kind))[row]
        if isinstance(view, View):
            _set_place(view, (store, row))
    return view


def handle_onto(owner: Entity, column: Kind) -> Any:
    cls: Any = _handle_class(column)
    handle = Vec.__new__(cls) if issubclass(cls, Vec) else View.__new__(cls)
    _set(handle, "_owner", owner)
    return handle


def cut_loose(view: object, owner: Entity, column: Kind) -> None:
    """Turns a view into a handle."""
    _set(view, "_owner", owner)
    _set(view, "__class__", _handle_class(column))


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
    if owner is None and isinstance(part, View):
        owner = part._place[0].entity(part._place[1])
    elif owner is None and isinstance(kind, Column) and part._b_base_ is store.overlay(kind, kind.type):
        owner = store.entity((ctypes.addressof(part) - ctypes.addressof(part._b_base_)) // ctypes.sizeof(part))
    return None if owner is None else handle_onto(deepcopy(owner, memo), kind)


def _vector_members(column: Column) -> dict[str, Any]:
    def axis(index: int) -> property:
        def write(handle: Any, value: float) -> None:
            handle._owner._set_vector(column, *((value, handle.y), (handle.x, value))[index])

        return property(lambda handle: handle._owner._get_vector(column)[index], write)

    return {"x": axis(0), "y": axis(1)}


def _component_members(column: Column) -> dict[str, Any]:
    def place(handle: Any) -> tuple[Table, int]:
        """A tile that is still in its grid is read from a template in another store."""
        store, row = handle._owner.source
        if not store.has(row, column):
            raise NotFound(f"{handle._owner!r} no longer has a {column.type.__name__}")
        return store, row

    def field(name: str) -> property:
        return property(lambda handle: getattr(component_at(*place(handle), column), name))

    def write(handle: Any, name: str, value: Any) -> None:
        if name in column.fields:
            _ = handle._owner.row  # A tile leaves its grid.
        setattr(component_at(*place(handle), column), name, value)

    return {**{name: field(name) for name in column.codecs}, "_place": property(place), "__setattr__": write}


@cache
def _handle_class(column: Column) -> type[Any]:
    cls = view_class(column)
    members = _vector_members(column) if issubclass(cls, Vec) else _component_members(column)
    members |= {"__kind__": column, "__slots__": (), "_plain": column.type}
    return type(cls)(cls.__name__, (cls,), members)  # type: ignore[misc,no-any-return]
