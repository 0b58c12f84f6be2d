"""Many entities at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tumble.core.basics import VELOCITY, Position, Velocity
from tumble.core.column import ALIVE, Column
from tumble.core.entity import Entity
from tumble.core.errors import GameError, unknown
from tumble.core.kind import kind_of
from tumble.core.store import Rows, Store

Taken = tuple[NDArray[Any], Callable[[Any], None]]
"""An array, and what writes the chosen rows of it back."""


def chosen_indexes(where: ArrayLike, length: int) -> Rows:
    """What NumPy would pick from an array of this length. A slice will do, and so will what `np.where` gives."""
    picker: Any = where
    if isinstance(where, bool | np.bool_):
        return np.arange(length if where else 0)
    try:
        if where is None:
            raise IndexError("not None")  # NumPy would take it for a new axis, and pick them all.
        indexes = np.arange(length)[picker]
        return indexes if getattr(where, "dtype", None) == bool else np.unique(indexes)  # noqa: E721
    except IndexError as error:
        raise GameError(f"this takes a true or false for each of the {length} entities, or indexes: {error}") from None


@cache
def _numeric_slots(column: Column) -> list[str]:
    """A choice of words is stored as an index, which kernels trust, so it is not one."""
    codecs = [column.codecs[field] for field in column.fields]
    numeric = (codec for codec in codecs if not codec.pool and (codec.is_verbatim or codec.slots[0][1] == "f8"))
    return [slot for codec in numeric for slot, _ in codec.slots]


class Crowd:
    """The entities of `world.columns(...)`. Use it in a `with` block: writes take effect by the end of it.

    Row `i` of every array is the same entity. The order is repeatable, but is not that of the ids.
    """

    def __init__(self, store: Store, rows: Rows, in_order: bool = True) -> None:
        self._store, self._rows = store, rows
        # The store gives out the same array of rows for as long as they hold the same entities.
        if store.latest_crowd[0] is not rows:
            side_by_side = in_order and len(rows) > 0 and rows[-1] - rows[0] == len(rows) - 1
            span = slice(int(rows[0]), int(rows[-1]) + 1) if side_by_side else None
            store.latest_crowd = rows, span, store.serials[span].copy() if span else store.serials[rows]
        _, self._span, self._serials = store.latest_crowd
        self._version = store.version
        self._taken: dict[tuple[type, str], Taken] = {}
        self._open = False

    def __enter__(self) -> Self:
        self._open = True
        return self

    def __exit__(self, *error: object) -> None:
        still_here = slice(None) if self._version == self._store.version else self._alive()
        for array, write_back in self._taken.values():
            write_back(still_here)
            array.setflags(write=False)
        self._taken.clear()
        self._open = False

    def __len__(self) -> int:
        return len(self._rows)

    def _alive(self) -> NDArray[np.bool_]:
        store = self._store
        return (store.serials[self._rows] == self._serials) & (store.mask[self._rows] != 0)  # type: ignore[no-any-return]

    @property
    def ids(self) -> NDArray[np.int64]:
        return self._store.ids[self._rows]

    @property
    def position(self) -> NDArray[np.float64]:
        """An N x 2 array."""
        return self.field(Position)

    @position.setter
    def position(self, value: ArrayLike) -> None:
        self._assign(self.position, value)

    @property
    def velocity(self) -> NDArray[np.float64]:
        """An N x 2 array."""
        return self.field(Velocity)

    @velocity.setter
    def velocity(self, value: ArrayLike) -> None:
        self._assign(self.velocity, value)

    @staticmethod
    def _assign(array: NDArray[np.float64], value: ArrayLike) -> None:
        if value is not array:
            array[:] = value

    def field(self, cls: type, name: str = "") -> NDArray[Any]:
        """One numeric field of a component that they all have, such as `field(Look, "angle")`."""
        if not self._open:
            raise GameError("take arrays inside the block: `with world.columns(...) as crowd:`")
        if (taken := self._taken.get((cls, name))) is None:
            kind = kind_of(cls)
            take = self._take_column if kind.bit else self._take_attribute
            taken = self._taken[cls, name] = take(kind, name)
        return taken[0]

    def _take_column(self, column: Any, name: str) -> Taken:
        store, rows = self._store, self._rows
        whole = not name and column.type in (Position, Velocity)
        if not whole and name not in (numeric := _numeric_slots(column)):
            raise GameError(unknown(f"numeric field of {column.type.__name__}", name, numeric))
        if (
            len(store.having(column.bit)) < len(store.having(ALIVE))
            and (store.mask[rows] & (column.bit | ALIVE) == ALIVE).any()
        ):
            raise GameError(f"not all of these entities have a {column.type.__name__}")

        return self._take_vectors(column) if whole else self._take_slot(column, name)

    def _take_vectors(self, column: Column) -> Taken:
        store, rows, capacity = self._store, self._rows, self._store.capacity
        vectors = store.velocities if column is VELOCITY else store.positions
        # Rows that lie side by side need no copy, unless the store grows meanwhile.
        taken = vectors[self._span] if self._span else vectors.take(rows, axis=0)

        def write_back(which: Any) -> None:
            if not self._span or store.capacity != capacity:
                # As complex numbers, an x and a y are copied in one go.
                store[column.type].view(np.complex128)[rows[which]] = taken.view(np.complex128)[which, 0]

        return taken, write_back

    def _take_slot(self, column: Column, name: str) -> Taken:
        store, rows = self._store, self._rows
        taken = store[column.type][name][rows]

        def write_back(which: Any) -> None:
            store[column.type][name][rows[which]] = taken[which]
            store.revise(rows[which])

        return taken, write_back

    def _take_attribute(self, kind: Any, name: str) -> Taken:
        if name not in kind.fields:
            raise GameError(unknown(f"field of {kind.type.__name__}", name, kind.fields))
        components = [entity[kind.type] for entity in self.entities()]
        dtype = float if kind.hints[name] is float else None
        taken = np.array([getattr(component, name) for component in components], dtype)
        before = taken.copy()

        def write_back(which: Any) -> None:
            for index in np.unique((taken != before).nonzero()[0]).tolist():
                setattr(components[index], name, taken[index].tolist())

        return taken, write_back

    @staticmethod
    def _require(alive: bool) -> None:
        if not alive:
            raise GameError("some of these entities have been destroyed. Call `world.columns` again.")

    def entities(self) -> list[Entity]:
        self._require(bool(self._alive().all()))
        return [self._store.entity(row) for row in self._rows.tolist()]

    def destroy(self, where: ArrayLike = True) -> None:
        """Destroys those for which `where` is true, or those at these indexes."""
        for row in self._store.by_id(self._present(chosen_indexes(where, len(self)))).tolist():
            self._store.destroy(row)

    def _present(self, indexes: Rows) -> Rows:
        """The rows at these indexes that still hold the same entities."""
        rows = self._rows[indexes]
        return rows[self._store.serials[rows] == self._serials[indexes]]  # type: ignore[no-any-return]
