"""The memory of a world's rows: a header, and an array of records for each column."""

from __future__ import annotations

import mmap
from abc import ABC, abstractmethod
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import Position, Tag, Velocity
from tumble.core.column import COLUMNS, C, Column, ColumnOf, Columns, columns_in
from tumble.core.state import shared
from tumble.kernels import Array, Array2D, kernel

Rows = Array[np.int64]
Records = np.ndarray[Any, np.dtype[Any]]
Bytes = Array[np.uint8]
Header = Array2D[np.int64]
MASK, ID, SERIAL, BORN, REVISION = range(5)
"""The lines of `Store.header`, which takes them all to a kernel as one argument."""
Identity = tuple[int, int, int, int]
"""A row's mask, id, serial and tick of birth."""
Spans = Array2D[np.int64]
"""The `start` and the `size` of some columns."""


def as_rows(indexes: NDArray[np.intp]) -> Rows:
    """NumPy's own indexes have only 32 bits in a browser."""
    return indexes.astype(np.int64, copy=False)


@cache
def spans_of(mask: int) -> Spans:
    return np.array([(column.start, column.size) for column in columns_in(mask)], np.int64).reshape(-1, 2)


@kernel
def fill_row(
    header: Header,
    memory: Bytes,
    capacity: int,
    row: int,
    identity: tuple[int, int, int, int],
    spans: Spans,
    data: Bytes,
) -> None:
    """Writes a new entity's header, and copies `data` to its records."""
    header[MASK, row], header[ID, row], header[SERIAL, row], header[BORN, row] = identity
    header[REVISION, row] = header[SERIAL, row]
    done = 0
    for span in range(len(spans)):
        size = spans[span, 1]
        start = spans[span, 0] * capacity + row * size
        for index in range(size):
            memory[start + index] = data[done + index]
        done += size


class Storage(ABC):
    size = shared(0)
    """Rows at and past this have never been used."""
    used = shared(0)
    """The bits of every column that any entity of this level has had."""

    def __init__(self) -> None:
        self.capacity = 0
        self.box = np.zeros(4)
        """Room for a kernel to put one in."""
        self.header = np.zeros((5, 0), np.int64)
        self.arrays: list[Records] = []
        self.reserve(64)

    def __getitem__(self, cls: type[C]) -> ColumnOf[C]:
        """The array of a column component, by row. It is replaced when the store grows."""
        return self.arrays[cls.__kind__.index]  # type: ignore[attr-defined, return-value]

    def columns(self, *types: type) -> Columns[*tuple[Any, ...]]:
        arrays = self._columns.get(types)
        if arrays is None:
            arrays = self._columns[types] = tuple(self[cls] for cls in types)
        return arrays  # type: ignore[return-value]

    def record(self, row: int, column: Column) -> Any:
        """A ctypes view of the row's record, whose slots Python reads and writes at C speed."""
        try:
            return self._records[column][row]
        except KeyError:
            self._records[column] = self.overlay(column, column.structure)
            return self._records[column][row]

    def overlay(self, column: Column, element: Any) -> Any:
        """The column as a ctypes array of this type."""
        if element not in self._overlays:
            self._overlays[element] = (element * self.capacity).from_buffer(self.bytes[column.index])
        return self._overlays[element]

    def reserve(self, rows: int) -> None:
        if rows <= self.capacity:
            return
        self.drop_views()
        capacity = self.capacity = 1 << (rows - 1).bit_length()
        header, arrays = self.header, self.arrays
        self.header = np.zeros((5, capacity), np.int64)
        self.header[:, : self.size] = header[:, : self.size]
        self.mask, self.ids, self.serials, self.born, self.revisions = self.header
        # A memoryview reads one number five times as fast as an array does.
        self.mask_at, self.id_at, self.serial_at, self.born_at, self.revision_at = (row.data for row in self.header)
        # NumPy would ask for huge pages, and then the columns that no entity has would take up memory too.
        block = mmap.mmap(-1, capacity * sum(column.size for column in COLUMNS), access=mmap.ACCESS_COPY)
        self.memory = np.frombuffer(block, np.uint8)
        """Every column, one after another, so that a kernel can reach any."""
        self.arrays = [np.frombuffer(block, c.dtype, capacity, c.start * capacity) for c in COLUMNS]
        self.bytes = [array.view(np.uint8).data for array in self.arrays]
        for column, old in zip(COLUMNS, arrays, strict=False):
            if self.used & column.bit:
                self.arrays[column.index][: self.size] = old[: self.size]
        self.positions, self.velocities = (self[c].view("f8").reshape(-1, 2) for c in (Position, Velocity))
        self.numbers: tuple[Any, Any] = (self.positions.ravel().data, self.velocities.ravel().data)
        self.tag_at = self[Tag].view(np.int32).data
        """The number of each row's set of tags."""
        self.picked = np.zeros(capacity, np.int64)
        """Room for a kernel to list rows in."""
        self._columns: dict[tuple[type, ...], tuple[Records, ...]] = {}
        self._records: dict[Column, Any] = {}
        self._overlays: dict[type, Any] = {}

    @abstractmethod
    def drop_views(self) -> None: ...
