"""Entities, and the handles that reach their columns."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tumble.core.basics import POSITION, VELOCITY, Footing, Position, Velocity
from tumble.core.component import COLUMNS, Column, Kind, kind_of
from tumble.core.errors import GameError, NotFound
from tumble.core.vector import Vec, relinked

if TYPE_CHECKING:
    from tumble.core.store import Store

C = TypeVar("C")


class Entity:
    """One thing in a world. It stays safe to hold after the thing has gone: see `alive`."""

    __slots__ = ("_row", "_serial", "_store", "id")

    def __init__(self, store: Store, row: int) -> None:
        self._store, self._row = store, row
        self._serial: int = store.serial_at[row]
        self.id: int = store.id_at[row]

    @property
    def row(self) -> int:
        """Its index in the store's columns."""
        if self._store.serial_at[self._row] != self._serial:
            raise NotFound(f"entity {self.id} has been destroyed. Check `entity.alive` before using it.")
        return self._row

    @property
    def alive(self) -> bool:
        store = self._store
        return store.serial_at[self._row] == self._serial and store.mask_at[self._row] != 0

    @property
    def name(self) -> str | None:
        return self._store.name_of.get(self.row)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(self._store.tags(self.row))

    def matches(self, who: str) -> bool:
        """Whether this is its name or one of its tags."""
        return who == self.name or who in self._store.tags(self.row)

    @property
    def position(self) -> Vec:
        return self[Position]

    @position.setter
    def position(self, value: Iterable[float]) -> None:
        self._store.set_vector(self.row, POSITION, *value)

    @property
    def velocity(self) -> Vec:
        return self[Velocity] if Velocity in self or not self.alive else self.add(Velocity())

    @velocity.setter
    def velocity(self, value: Iterable[float]) -> None:
        self._store.set_vector(self.row, VELOCITY, *value)

    @property
    def on_ground(self) -> bool:
        """Whether it is a body that stood on something when the last tick ended."""
        return Footing in self and bool(self._store[Footing]["on_ground"][self._row])

    def __contains__(self, cls: type) -> bool:
        return self._store.has(self.row, kind_of(cls))

    def __getitem__(self, cls: type[C]) -> C:
        store, row, kind = self._store, self.row, kind_of(cls)
        if not store.has(row, kind):
            raise NotFound(f"{self!r} has no {cls.__name__}")
        return component_at(store, row, kind)  # type: ignore[no-any-return]

    def get(self, cls: type[C]) -> C | None:
        return self[cls] if self._store.has(self.row, kind_of(cls)) else None

    def components(self) -> list[Any]:
        """Every component that it has."""
        types = [*(column.type for column in COLUMNS), *self._store.objects]
        return [self[cls] for cls in types if cls in self]

    def add(self, component: C) -> C:
        """Gives it a component, in place of any of the same type, and returns the one that it now has."""
        kind = kind_of(type(component))
        if not self.alive:
            return component
        self._store.put(self._row, checked(component, self._store), kind)
        return self[kind.type]  # type: ignore[no-any-return]

    def remove(self, cls: type) -> None:
        """Takes a component away, if it has one."""
        if self.alive:
            self._store.remove(self._row, kind_of(cls))

    def destroy(self) -> None:
        if self._store.serial_at[self._row] == self._serial:
            self._store.destroy(self._row)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entity):
            return NotImplemented
        return (self._serial, self.id) == (other._serial, other.id) and self._store is other._store

    def __hash__(self) -> int:
        return self.id

    def __deepcopy__(self, memo: dict[Any, Any]) -> Entity:
        # A component that refers to an entity still does in a snapshot, and in the world that restores it.
        store = memo.get("store", self._store)
        if store is self._store:
            return self
        twin = self.__copy__()
        twin._store = store
        return twin

    def __copy__(self) -> Entity:
        twin = object.__new__(type(self))
        for slot in {*Entity.__slots__, *self.__slots__}:
            setattr(twin, slot, getattr(self, slot))
        return twin

    def __repr__(self) -> str:
        if self._store.serial_at[self._row] != self._serial:
            return f"<entity {self.id}, destroyed>"
        label = repr(self.name) if self.name else ", ".join(sorted(self.tags))
        return f"<entity {self.id} {label}>" if label else f"<entity {self.id}>"


def checked(component: Any, store: Store) -> Any:
    """A component made in Python, fit to store. Built-in ones are checked and copied, as if from a level."""
    if isinstance(component, type):
        raise GameError(f"{component.__name__} is a class. Make a component of it: {component.__name__}(...)")
    kind = kind_of(type(component))
    if isinstance(component, Vec) or not (kind.bit or hasattr(kind.type, "NEEDS")):
        return component
    return kind.build({name: getattr(component, name) for name in kind.fields}, store.scope)


def component_at(store: Store, row: int, kind: Kind) -> Any:
    """The live component of a row that is known to have one."""
    if not isinstance(kind, Column):
        return store.objects[kind.type][row]
    if kind.index <= VELOCITY.index:
        views = store.views[kind.index]
        if row not in views:
            views[row] = store.vectors[kind.index][row]
        return views[row]
    handle: Any = object.__new__(_handle_class(kind))
    handle._owner = store.entity(row)
    return handle


def cut_loose(view: Vec, owner: Entity) -> None:
    """Turns a direct view of a column's memory into a handle that looks its entity up each time."""
    view._owner = owner
    view.__class__ = _handle_class(kind_of(type(view)))


def relink(part: Any, memo: dict[Any, Any]) -> Any:
    """For a live vector or built-in component, one that follows the same entity in the memo's store."""
    store, owner, kind = memo["store"], getattr(part, "_owner", None), kind_of(type(part))
    if owner is None and any(getattr(part, "_b_base_", None) is column for column in store.vectors):
        owner = store.entity((ctypes.addressof(part) - ctypes.addressof(part._b_base_)) // ctypes.sizeof(part))
    if owner is None:
        return None
    cls = _handle_class(kind)
    twin = cls.__new__(cls)
    twin._owner = deepcopy(owner, memo)
    return twin


def change_fields(store: Store, row: int, kind: Kind, fields: dict[str, Any]) -> None:
    """Checks and sets some fields of a component, and leaves the rest and its state as they are."""
    if not store.has(row, kind):
        store.put(row, kind.build(fields, store.scope), kind)
        return
    if isinstance(kind, Column):
        record = store.arrays[kind.index][row]
        new = kind.build({name: kind.read(record, name) for name in kind.fields} | fields, store.scope)
        for name in kind.fields:
            kind.write(record, name, getattr(new, name))
    else:
        old = store.objects[kind.type][row]
        new = kind.build({name: getattr(old, name) for name in kind.fields} | fields, store.scope)
        if kind.type.__dataclass_params__.frozen:
            store.put(row, new, kind)
        else:
            for name in fields:
                setattr(old, name, getattr(new, name))
    store.written(row, kind)


@cache
def _handle_class(column: Column) -> type[Any]:
    def record(owner: Entity) -> Any:
        if column.type not in owner:
            raise NotFound(f"{owner!r} no longer has a {column.type.__name__}")
        return owner._store.arrays[column.index][owner.row]

    def field(name: str) -> property:
        def write(self: Any, value: Any) -> None:
            owner = self._owner
            if name in column.fields and not isinstance(self, Vec):
                record(owner)
                change_fields(owner._store, owner.row, column, {name: value})
            else:
                column.write(record(owner), name, value)

        return property(lambda self: column.read(record(self._owner), name), write)

    def plain(self: Any) -> Any:
        copy: Any = object.__new__(column.type)
        vars(copy).update({name: getattr(self, name) for name in column.fields})
        return copy

    def refuse_typos(self: Any, name: str, value: Any) -> None:
        if name != "_owner" and name not in column.codecs:
            raise AttributeError(f"{column.type.__name__} has no field {name!r}")
        object.__setattr__(self, name, value)

    members: dict[str, Any] = {name: field(name) for name in column.codecs}
    members |= {"__kind__": column, "__slots__": (), "_plain": column.type}
    if not issubclass(column.type, Vec):
        members |= {
            "__copy__": plain,
            "__deepcopy__": lambda self, memo: relinked(self, memo) or plain(self),
            "__eq__": lambda self, other: isinstance(other, column.type) and plain(self) == plain(other),
            "__setattr__": refuse_typos,
        }
    return type(column.type)(column.type.__name__, (column.type,), members)  # type: ignore[misc,no-any-return]
