"""Copying a store and putting the copy back."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from tumble.core.component import columns_in
from tumble.core.store import SERIAL, Records, Store

_ATOMS = frozenset((int, float, bool, str, bytes, type(None)))
_BOOKS = ("free", "row_of", "dying", "named", "name_of", "fallen")
_COUNTERS = ("size", "last_id", "now", "scope", "mourned", "greeted")


def _is_atom(value: object) -> bool:
    return type(value) in _ATOMS or isinstance(value, str) or (type(value) is tuple and all(map(_is_atom, value)))


def clone(value: Any, memo: dict[Any, Any]) -> Any:
    """A deep copy, with short cuts for the simple components that most games have."""
    if _is_atom(value) or getattr(value, "UNCHANGING", False):
        return value
    fields = getattr(value, "__dict__", None)
    new_dataclass = hasattr(value, "__dataclass_fields__") and id(value) not in memo
    if new_dataclass and fields is not None and all(map(_is_atom, fields.values())):
        twin = memo[id(value)] = object.__new__(type(value))
        twin.__dict__.update(fields)
        return twin
    return copy.deepcopy(value, memo)


def _clone_objects(objects: dict[type, dict[int, Any]], memo: dict[Any, Any]) -> dict[type, dict[int, Any]]:
    return {cls: {row: clone(c, memo) for row, c in table.items()} for cls, table in objects.items()}


def _column_bytes(store: Store) -> list[tuple[int, bytes]]:
    """In a crowd, each column stops at the last row that has it. Most belong to the first few entities alone."""
    crowded = store.size > 1000 and not store.dying
    later = np.bitwise_or.accumulate(store.mask[: store.size][::-1]) if crowded else None
    copies = []
    for column in columns_in(store.used):
        rows = store.size if later is None else int(np.count_nonzero(later & column.bit))
        copies.append((column.index, bytes(store.bytes[column.index][: rows * column.size])))
    return copies


@dataclass(frozen=True)
class StoreCopy:
    header: Records
    columns: list[tuple[int, bytes]]
    objects: dict[type, dict[int, Any]]
    attributes: dict[str, Any]
    used: int

    @staticmethod
    def of(store: Store, memo: dict[Any, Any]) -> StoreCopy:
        return StoreCopy(
            store.header[:, : store.size].copy(),
            _column_bytes(store),
            _clone_objects(store.objects, memo),
            {name: getattr(store, name) for name in _COUNTERS} | {name: getattr(store, name).copy() for name in _BOOKS},
            store.used,
        )

    def put_back(self, store: Store, memo: dict[Any, Any]) -> None:
        size, serials = self.header.shape[1], self.header[SERIAL]
        store.drop_views()
        store.leave_remains([r for r in store.handles if r >= size or serials[r] != store.serial_at[r]])
        store.reserve(size)
        store.header[:, size : store.size] = 0
        store.header[:, :size] = self.header
        for index, data in self.columns:
            store.bytes[index][: len(data)] = data
        store.objects = _clone_objects(self.objects, memo)
        for name, value in self.attributes.items():
            setattr(store, name, value.copy() if name in _BOOKS else value)
        store.fallen = [copy.deepcopy(tile, memo) for tile in store.fallen]
        store.used = self.used
        store.forget()
