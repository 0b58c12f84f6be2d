"""Components that are stored in NumPy arrays of records, for kernels to read."""

from __future__ import annotations

import ctypes
import dataclasses
import struct
from collections.abc import Mapping
from functools import cache, cached_property
from types import GenericAlias
from typing import (
    Any,
    Generic,
    Protocol,
    TypeVar,
    TypeVarTuple,
)

import numpy as np

from tumble.core.column_field import ColumnField, Writer, writer
from tumble.core.fields import Codec, codec_for
from tumble.core.kind import Kind, kind_of
from tumble.core.pools import Pool, Pools
from tumble.kernels.signature import ArrayType

C = TypeVar("C")
Components = TypeVarTuple("Components")
ALIVE = 1
"""The bit of an entity's mask that is set while it lives. Each column has one of the others."""
COLUMNS: list[Column] = []


class Memory(Protocol):
    """Where a column's records are."""

    bytes: list[memoryview]
    pools: Pools


class Column(Kind):
    """A type of component that is stored in a NumPy array of records, one for each entity."""

    def __init__(self, cls: type[Any], bit: int, state: Mapping[str, Any]) -> None:
        super().__init__(cls)
        if not 0 < bit < 63 or any(other.bit == 1 << bit for other in COLUMNS):
            raise ValueError(
                f"{cls.__name__} cannot have bit {bit}. It needs one from 1 to 62 that no other column has."
            )
        self.bit = 1 << bit
        self.index = len(COLUMNS)
        hints = {name: self.hints[name] for name in self.fields} | dict(state)
        self.codecs: dict[str, Codec] = {name: codec_for(name, hint) for name, hint in hints.items()}
        slots = [slot for codec in self.codecs.values() for slot in codec.slots] or [("unused", "u1")]
        # np.record lets a kernel say `column[row].x` when it runs uncompiled too.
        self.dtype = np.dtype((np.record, np.dtype(slots, align=True)))
        self.size = self.dtype.itemsize
        self.start = sum(column.size for column in COLUMNS)
        """Where its array begins in a store's memory, in bytes for each row that there is room for."""
        self._blank_state = (0,) * (len(slots) - sum(len(self.codecs[name].slots) for name in self.fields))
        offsets: Any = self.dtype.fields
        self.fields_size: int = offsets[slots[-len(self._blank_state)][0]][1] if self._blank_state else self.size
        """How many bytes come before its state."""
        for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
            key = self.codecs[field.name].pool
            if key and field.default not in (dataclasses.MISSING, *key.seeds):
                key.seeds.append(field.default)
        COLUMNS.append(self)

    def encode(self, component: Any, pools: Pools) -> tuple[Any, ...]:
        """The record for a checked component, with its state at zero."""
        record: tuple[Any, ...] = ()
        for name in self.fields:
            record += self.codecs[name].scalars(getattr(component, name), pools)
        return record + self._blank_state

    def packed(self, component: Any, pools: Pools) -> bytes:
        return self._layout.pack(*self.encode(component, pools))

    @cached_property
    def _layout(self) -> struct.Struct:
        slots = "".join(self.dtype[name].char for name in self.dtype.names or ())
        return struct.Struct(f"{slots}{self.size - struct.calcsize(slots)}x")

    @cached_property
    def default(self) -> bytes:
        return self.packed(self.type(), Pools())

    @cached_property
    def structure(self) -> type[ctypes.Structure]:
        """Its record, for ctypes, which aligns the slots as NumPy does."""
        slots = [(name, np.ctypeslib.as_ctypes_type(self.dtype[name])) for name in self.dtype.names or ()]
        return type(self.type.__name__, (ctypes.Structure,), {"_fields_": slots, "__slots__": ()})

    @cached_property
    def layouts(self) -> dict[str, tuple[struct.Struct, int]]:
        """Each field's bytes within a record. Unpacking them is several times as fast as going through NumPy."""
        offsets: Any = self.dtype.fields
        return {
            name: (struct.Struct("".join(np.dtype(d).char for _, d in codec.slots)), offsets[codec.slots[0][0]][1])
            for name, codec in self.codecs.items()
        }

    @cached_property
    def by_name(self) -> dict[str, ColumnField]:
        return {name: ColumnField(self, name, self._writers[name]) for name in self.fields}

    def read(self, store: Memory, row: int, name: str) -> Any:
        layout, offset = self.layouts[name]
        codec, parts = self.codecs[name], layout.unpack_from(store.bytes[self.index], row * self.size + offset)
        return store.pools[codec.pool].values[parts[0]] if codec.pool else codec.decode(parts)

    def write(self, store: Memory, row: int, name: str, value: Any) -> None:
        """For a field or for state."""
        self._writers[name](store.bytes[self.index], row * self.size, value, store.pools)

    @cached_property
    def _writers(self) -> dict[str, Writer]:
        return {name: writer(codec, *self.layouts[name]) for name, codec in self.codecs.items()}

    def pool(self, store: Memory, name: str) -> Pool:
        """What the numbers in a pooled field stand for."""
        return store.pools[self.codecs[name].pool]  # type: ignore[index]


@cache
def columns_in(mask: int) -> tuple[Column, ...]:
    return tuple(column for column in COLUMNS if mask & column.bit)


def column_of(cls: type[Any]) -> Column:
    kind = kind_of(cls)
    assert isinstance(kind, Column)
    return kind


class ColumnOf(np.ndarray[Any, np.dtype[Any]], Generic[C]):
    """In a kernel's signature, `ColumnOf[Jump]` is the array `store[Jump]`."""

    def __class_getitem__(cls, component: Any) -> Any:
        return ArrayType(column_of(component).dtype, 1)


class Columns(tuple[Any, ...], Generic[*Components]):
    """In a kernel's signature, `Columns[Jump, Body]` is the tuple `store.columns(Jump, Body)`."""

    def __class_getitem__(cls, components: Any) -> Any:
        return GenericAlias(tuple, tuple(map(ColumnOf.__class_getitem__, components)))
