"""A level's `entities` to blueprints. Those that differ only in name, position and velocity are checked once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.blueprint import Blueprint
from tumble.core.store import Store
from tumble.levels.entities import NAMING_KEYS, Entities
from tumble.levels.prefabs import Prefabs
from tumble.levels.text.packing import Packed, Pair


@dataclass(frozen=True, eq=False, kw_only=True)
class _Copy(Blueprint):
    """Spawns `first`, which has the same structure, and then sets its own position and velocity."""

    first: Blueprint
    position: Pair | None
    velocity: Pair | None

    @property
    def start(self) -> object:
        return dict(zip("xy", self.position, strict=True)) if self.position else self.first.start

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        row = self.first.spawn(store, random, values)
        if self.position:
            store.set_vector(row, POSITION, *self.position)
        if self.velocity:
            store.set_vector(row, VELOCITY, *self.velocity)
        return row


def collect_names(written: list[Packed], entities: Entities) -> None:
    """Finds every name and tag, which must be known before anything is checked."""
    entities.words.update(each.name for each in written if each.name)
    for each in {id(each.structure): each for each in written}.values():
        if not NAMING_KEYS.isdisjoint(each.structure):
            entities.draft(each.unpack())


def blueprints(written: list[Packed], prefabs: Prefabs) -> Iterator[Blueprint]:
    """Only the first valid entity of each structure is unpacked and checked. The list is emptied, to free memory."""
    firsts: dict[int, Blueprint] = {}
    written.reverse()
    while written:
        each = written.pop()
        # Every structure was made before any is freed, so no two have had the same id.
        if first := firsts.get(id(each.structure)):
            yield _Copy(first.data, each.name, first.parts, first=first, position=each.position, velocity=each.velocity)
            continue
        before = prefabs.faults.count
        draft = prefabs.entities.draft(each.unpack())
        yield (made := prefabs.finish(draft))
        if prefabs.faults.count == before and not draft.faulty:
            firsts[id(each.structure)] = made
