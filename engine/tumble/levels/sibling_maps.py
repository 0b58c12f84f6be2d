"""One level's file may be played with many maps. A word that it uses need only be in one of them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tumble.core.errors import LevelError
from tumble.world.exits import Reachable
from tumble.world.level import Level
from tumble.world.room import Room

Skim = Callable[[Room], tuple[Level, set[str], set[str]]]
"""Reads a room with no check of its words, and gives its names and tags, and its map's labels. Raises LevelError."""


class LazyWords(Collection[str]):
    """Some words, and more that are only fetched for one that is not among those."""

    def __init__(self, near: Collection[str], far: Callable[[], set[str]]) -> None:
        self._near, self._far = near, far

    def __contains__(self, word: object) -> bool:
        return word in self._near or word in self._far()

    def __iter__(self) -> Iterator[str]:
        return iter({*self._near, *self._far()})

    def __len__(self) -> int:
        return sum(1 for _ in self)


class SiblingMaps:
    def __init__(self, file: Path, skim: Skim) -> None:
        self.file, self._skim = file, skim

    @cached_property
    def _words(self) -> tuple[set[str], set[str]]:
        names: set[str] = set()
        labels: set[str] = set()

        def read(room: Room) -> Level:
            if room.file != self.file:
                raise LevelError()
            level, more_names, more_labels = self._skim(room)
            names.update(more_names)
            labels.update(more_labels)
            return replace(level, read=read)

        try:
            Reachable.of(read(Room(self.file)))
        except LevelError:
            return set(), set()
        return names, labels

    def names(self) -> set[str]:
        return self._words[0]

    def labels(self) -> set[str]:
        return self._words[1]
