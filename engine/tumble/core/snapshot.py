"""Copying a table and putting the copy back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from tumble.core.collector import collector_paused
from tumble.core.column import columns_in
from tumble.core.pools import SavedPools
from tumble.core.state import Memo, clone, copy_declared, restore_declared
from tumble.core.table import Records, Table


@collector_paused()
def _clone_objects(objects: dict[type, dict[int, Any]], memo: Memo) -> dict[type, dict[int, Any]]:
    return {cls: {row: clone(c, memo) for row, c in table.items()} for cls, table in objects.items()}


def _column_bytes(store: Table) -> list[tuple[int, bytes]]:
    """In a crowd, each column stops at the last row that has it. Most belong to the first few entities alone."""
    crowded = store.size > 1000 and not store.dying
    later = np.bitwise_or.accumulate(store.mask[: store.size][::-1]) if crowded else None
    copies = []
    for column in columns_in(store.used):
        rows = store.size if later is None else int(np.count_nonzero(later & column.bit))
        copies.append((column.index, bytes(store.bytes[column.index][: rows * column.size])))
    return copies


@dataclass(frozen=True)
class TableCopy:
    header: Records
    columns: list[tuple[int, bytes]]
    objects: dict[type, dict[int, Any]]
    pools: SavedPools
    attributes: dict[str, Any]

    @property
    def nbytes(self) -> int:
        """Roughly."""
        objects = sum(map(len, self.objects.values()))
        return 300 * objects + sum(len(data) for _, data in self.columns) + 3 * self.header.nbytes

    @staticmethod
    def of(store: Table, memo: Memo) -> TableCopy:
        return TableCopy(
            store.header[:, : store.size].copy(),
            _column_bytes(store),
            _clone_objects(store.objects, memo),
            store.pools.save(),
            copy_declared(store, memo),
        )

    def put_back(self, store: Table, memo: Memo) -> None:
        size = self.header.shape[1]
        store.reserve(size)
        store.header[:, size : store.size] = 0
        store.header[:, :size] = self.header
        for key in store.pools.restore(self.pools):
            # Kernels look up even the numbers of rows that lack the column.
            for _, numbers in store.pooled(key):
                numbers[:] = 0
        for index, data in self.columns:
            store.bytes[index][: len(data)] = data
        store.objects = _clone_objects(self.objects, memo)
        restore_declared(store, self.attributes, memo)
