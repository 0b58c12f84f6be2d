"""A level's written entities, each held as the few bytes in which it differs from others of its sort."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from tumble.core.basics import POSITION, TAG
from tumble.core.blueprint import Blueprint
from tumble.core.column import Column
from tumble.core.store import Store


class Sort(NamedTuple):
    """What entities have in common that differ only in their names, and in the values of some columns."""

    first: Blueprint
    stamped: Blueprint
    """The components that are not `varying`. Sorts that differ only in those that are, or in tags, share one."""
    tags: tuple[str, ...] | None
    """To take the place of those of `stamped`."""
    columns: tuple[Column, ...]
    """Those of which each entity has a record of its own."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant(Blueprint):
    """Its `data` is that of the first of its sort, whose values for `sort.columns` are not this one's."""

    sort: Sort
    records: bytes
    """One for each of those columns, end to end. Any pooled value in them is a default, so they suit every world."""

    @property
    def start(self) -> object:
        columns = self.sort.columns
        if POSITION not in columns:
            return super().start
        offset = sum(column.size for column in columns[: columns.index(POSITION)])
        return self.records[offset : offset + POSITION.size]

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        first, stamped, tags, columns = self.sort
        row, start = stamped.spawn(store, random, values), 0
        if tags is not None:
            TAG.write(store, row, "names", tags)
        for column in columns:
            size = column.size
            store.bytes[column.index][row * size : row * size + size] = self.records[start : start + size]
            start += size
        for column in columns:
            if column.on_write:
                store.written(row, column)
        if first.varying:
            first._finish(store, row, first.varying, random, values)
        return row
