"""Entities: what a game holds to reach one row of the store."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from tumble.core.basics import FOOTING, POSITION, VELOCITY
from tumble.core.box import Box, Center, Rect
from tumble.core.column import Column, columns_in
from tumble.core.component_keys import ComponentKeys
from tumble.core.entity_attributes import AliveAttribute, VectorAttribute
from tumble.core.errors import GameError, NotFound
from tumble.core.given import checked
from tumble.core.kind import Kind, kind_of
from tumble.core.table import Table
from tumble.core.vector import Vec

C = TypeVar("C")
_set, _new_tuple = object.__setattr__, tuple.__new__


class Entity(ComponentKeys):
    """One thing in a world. After it has gone, it still tells its last name, tags, position and velocity."""

    # Its components are put in its `__dict__` when they are first read, so that reading them again runs no Python. So
    # is `alive`, for one of the store's `handles`. The store takes them out when they are no longer true.
    _IDENTITY: tuple[str, ...] = ("_store", "_row", "_serial", "_remains", "id")
    _store: Table
    _row: int
    _serial: int
    _remains: tuple[Any, ...] = (None, (), 0.0, 0.0, 0.0, 0.0)
    """Its name, its tags and its two vectors, as they were when it went."""
    id: int
    alive = AliveAttribute()
    position: VectorAttribute = VectorAttribute(POSITION)
    velocity: VectorAttribute = VectorAttribute(VELOCITY)

    def __init__(self, *parts: object, **keys: object) -> None:
        raise GameError('a world makes entities. Write `world.spawn(shape="red", position=(1, 2))`.')

    def __getattr__(self, key: str) -> Any:
        """A component, by its key."""
        if key[0] == "_":
            raise AttributeError(key)
        return self._store.read_key(self, key)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("position", "velocity"):
            try:
                vector = getattr(self, name)
                vector.x, vector.y = value
            except (TypeError, ValueError):
                raise _not_a_pair(name, value) from None
        elif name[0] == "_" or name == "center":
            _set(self, name, value)
        else:
            self._store.write_key(self, name, value)

    @property
    def _gone(self) -> bool:
        return self._store.serial_at[self._row] != self._serial

    @property
    def row(self) -> int:
        """Its index in the store's columns."""
        if self._store.serial_at[self._row] != self._serial:
            raise self._destroyed()
        return self._row

    @property
    def source(self) -> tuple[Table, int]:
        """The store and the row to read its components from. Unlike `row`, it never changes how a tile is stored."""
        if self._store.serial_at[self._row] != self._serial:
            raise self._destroyed()
        return self._store, self._row

    @property
    def holder(self) -> int:
        """The row that holds it: its own, or for a tile, perhaps its layer's."""
        return self.row

    def _destroyed(self) -> NotFound:
        return NotFound(f"entity {self.id} has been destroyed. Check `entity.alive` before using it.")

    @property
    def digest_id(self) -> int:
        return self._store.id_gaps.for_digest(self.id)

    @property
    def name(self) -> str | None:
        return self._remains[0] if self._gone else self._store.name_of.get(self._row)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(self._remains[1] if self._gone else self._store.tags(self._row))

    def matches(self, who: str) -> bool:
        """Whether this is its name or one of its tags."""
        store, row = self._store, self._row
        if store.serial_at[row] == self._serial:
            return who in store.tags(row) or who == store.name_of.get(row)
        return who == self.name or who in self.tags

    def _get_vector(self, column: Column) -> tuple[float, ...]:
        if self._gone:
            return self._remains[2 + 2 * column.index : 4 + 2 * column.index]
        return self._store.vector(self._row, column)

    def _set_vector(self, column: Column, x: float, y: float) -> None:
        store, row = self._store, self._row
        if store.serial_at[row] == self._serial:
            store.set_vector(row, column, x, y)

    def _box(self) -> Rect:
        store, row = self.source
        if not (store.mask_at[row] or store.dying[row]) & POSITION.bit:
            raise NotFound(f"{self!r} has no Position")
        return self._store.box_at(store, row)

    @property
    def box(self) -> Box:
        """That of its hitbox, or else of its sprite or shape."""
        return _new_tuple(Box, self._box())

    @property
    def center(self) -> Vec:
        """The middle of its box. Setting it moves the entity."""
        left, top, width, height = self._box()
        return Center(left + width / 2, top + height / 2, self)

    @center.setter
    def center(self, value: Iterable[float]) -> None:
        try:
            x, y = value
        except (TypeError, ValueError):
            raise _not_a_pair("center", value) from None
        if not self.alive:
            return
        store, row = self.source
        if store.has(row, POSITION):
            (left, top, width, height), (old_x, old_y) = self._store.box_at(store, row), store.vector(row, POSITION)
            x, y = x - (left + width / 2 - old_x), y - (top + height / 2 - old_y)
        self.position = x, y

    @property
    def on_ground(self) -> bool:
        """Whether it is a body that stood on something when the last tick ended."""
        if not self.alive:
            return False
        store, row = self.source
        return bool(store.mask_at[row] & FOOTING.bit) and store.record(row, FOOTING).on_ground

    def __contains__(self, cls: type) -> bool:
        store, row = self.source
        return store.has(row, kind_of(cls))

    def __getitem__(self, cls: type[C]) -> C:
        store, row = self._store, self.row
        if type(cls) is type and cls in store.objects and row in store.objects[cls]:
            return store.objects[cls][row]  # type: ignore[no-any-return]
        if not store.has(row, kind := kind_of(cls)):
            raise NotFound(f"{self!r} has no {cls.__name__}")
        return store.component(row, kind)  # type: ignore[no-any-return]

    def get(self, cls: type[C]) -> C | None:
        store, row = self.source
        if not store.has(row, kind := kind_of(cls)):
            return None
        return store.component(row, kind) if store is self._store else self[cls]

    def components(self) -> list[Any]:
        """Every component that it has."""
        store, row = self.source
        columns = columns_in(store.mask_at[row] or store.dying[row])
        own = [table[row] for table in store.objects.values() if row in table]
        return [self[column.type] for column in columns] + own

    def add(self, component: C) -> C:
        """Gives it a component, in place of any of the same type, and returns the one that it now has."""
        if not self.alive:
            return component
        component = checked(component, self._store.scope)
        kind = kind_of(type(component))
        self.put(component, kind)
        return self[kind.type]  # type: ignore[no-any-return]

    def put(self, component: object, kind: Kind) -> None:
        """As `add`, for a living entity and a checked component."""
        self._store.put(self._row, component, kind)

    def remove(self, cls: type) -> None:
        """Takes a component away, if it has one."""
        if self.alive:
            self._store.remove(self._row, kind_of(cls))

    def destroy(self) -> None:
        own = self.__dict__
        if "alive" in own or self.alive:
            own["_store"].destroy(own["_row"])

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
        vars(twin).update({name: getattr(self, name) for name in self._IDENTITY})
        return twin

    def __repr__(self) -> str:
        label = repr(self.name) if self.name else ", ".join(sorted(self.tags))
        title = f"entity {self.id} {label}" if label else f"entity {self.id}"
        return f"<{title}, destroyed>" if self._gone else f"<{title}>"


def _not_a_pair(name: str, value: object) -> GameError:
    return GameError(f"a {name} is a pair of numbers, not {value!r}. Write `{name} = (x, y)` or `{name}.x = x`.")
