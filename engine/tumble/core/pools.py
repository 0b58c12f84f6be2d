"""Pools number the distinct values of a field, so that a column can hold text and tuples. Each world has its own."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

_LEAST_LIMIT = 256


class PoolKey:
    """Stands for one pool of every world."""

    def __init__(self) -> None:
        self.seeds: list[Hashable] = [None]
        """None and the fields' defaults, which have the same numbers in every world."""


class Derived(Protocol):
    """A table that is worked out from a pool's values, one at a time."""

    def add(self, value: Any) -> None: ...


D = TypeVar("D", bound=Derived)


class Pool:
    """It only grows. When it has doubled, the store replaces it with one of the values still in use."""

    def __init__(self, values: Iterable[Hashable], overfull: set[Pool]) -> None:
        self.values: list[Any] = list(values)
        self._numbers = {value: number for number, value in enumerate(self.values)}
        self._overfull, self._limit = overfull, max(_LEAST_LIMIT, 2 * len(self.values))
        self._derived: dict[tuple[Any, ...], tuple[Any, int]] = {}

    def number(self, value: Hashable) -> int:
        number = self._numbers.get(value)
        if number is None:
            number = self._numbers[value] = len(self.values)
            self.values.append(value)
            if number >= self._limit:
                self._overfull.add(self)
        return number

    def derived(self, make: Callable[..., D], *arguments: Hashable) -> D:
        """The table `make(*arguments)`, which is kept, and has been given every value in order."""
        key = (make, arguments)
        table, done = self._derived.get(key) or (make(*arguments), 0)
        if done < len(self.values):
            for value in self.values[done:]:
                table.add(value)
            self._derived[key] = (table, len(self.values))
        return table


SavedPools = dict[PoolKey, tuple[list[Any], int]]


class Pools(dict[PoolKey, Pool]):
    def __init__(self) -> None:
        self.overfull: set[Pool] = set()
        self.numbering = object()
        """Replaced whenever a number comes to mean something else."""

    def __missing__(self, key: PoolKey) -> Pool:
        pool = self[key] = Pool(key.seeds, self.overfull)
        return pool

    def replace(self, key: PoolKey, values: Iterable[Hashable]) -> None:
        self.overfull.discard(self[key])
        self[key], self.numbering = Pool(values, self.overfull), object()

    def compact(self, key: PoolKey, fields: Sequence[NDArray[np.int32]]) -> None:
        """Keeps only the values that these arrays have the numbers of, and renumbers the arrays."""
        values = self[key].values
        kept = np.zeros(len(values), bool)
        kept[: len(key.seeds)] = True
        for numbers in fields:
            kept[numbers] = True
        renumbered = kept.cumsum() - 1
        for numbers in fields:
            numbers[:] = renumbered[numbers]
        self.replace(key, [values[number] for number in kept.nonzero()[0].tolist()])

    def save(self) -> SavedPools:
        return {key: (pool.values, len(pool.values)) for key, pool in self.items()}

    def restore(self, saved: SavedPools) -> list[PoolKey]:
        """Makes the saved numbers mean what they did. Returns the pools that had to be replaced for that."""
        replaced = []
        for key, (values, length) in saved.items():
            if self[key].values is not values and self[key].values[:length] != values[:length]:
                self.replace(key, values[:length])
                replaced.append(key)
        return replaced


class GrowingArray:
    """An array that is cheap to add to."""

    def __init__(self, dtype: DTypeLike, first: Sequence[Any] = ()) -> None:
        self._buffer = self.array = np.zeros(0, dtype)
        self.extend(first)

    def extend(self, items: Sequence[Any]) -> None:
        start, end = len(self.array), len(self.array) + len(items)
        if end > len(self._buffer):
            self._buffer = np.concatenate([self.array, np.zeros((end, *self.array.shape[1:]), self.array.dtype)])
        if items:
            self._buffer[start:end] = items
        self.array = self._buffer[:end]


class Runs:
    """A run of items for each of a pool's values: those of number n are `items[starts[n]:starts[n + 1]]`."""

    def __init__(self, items_of: Callable[[Any], Sequence[Any]], dtype: DTypeLike) -> None:
        self._items_of, self._starts, self._items = items_of, GrowingArray(np.int64, [0]), GrowingArray(dtype)

    def add(self, value: Any) -> None:
        self._items.extend(self._items_of(value))
        self._starts.extend([len(self._items.array)])

    @property
    def arrays(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The starts and the items."""
        return self._starts.array, self._items.array


class TagIndex:
    """Which of a pool's sets of tags hold each tag."""

    _MOST_TABLES = 256

    def __init__(self) -> None:
        self.numbers: dict[str, list[int]] = {}
        self._tables: dict[str, NDArray[np.bool_]] = {}
        self.length = 0

    def add(self, value: tuple[str, ...] | None) -> None:
        for tag in value or ():
            self.numbers.setdefault(tag, []).append(self.length)
        self.length += 1
        self._tables.clear()

    def table(self, tag: str) -> NDArray[np.bool_]:
        """For each set, whether it holds this tag."""
        table = self._tables.get(tag)
        if table is None:
            if len(self._tables) == self._MOST_TABLES:
                self._tables.clear()
            table = self._tables[tag] = np.zeros(self.length, bool)
            table[self.numbers.get(tag, [])] = True
        return table
