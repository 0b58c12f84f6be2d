"""Entities that differ only in where they are and how they move, which is most of a large level."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.blueprint import Blueprint
from tumble.core.component import Column
from tumble.core.store import Store
from tumble.core.values import is_number
from tumble.levels.entities import Draft
from tumble.levels.prefabs import Prefabs


@dataclass(frozen=True, eq=False)
class _Copy(Blueprint):
    """Spawns the first of its sort, whose records are ready, and writes its own vectors over them."""

    first: Blueprint = field(default_factory=Blueprint)
    vectors: tuple[Column, ...] = ()

    def spawn(self, store: Store, random: Random, values: Mapping[str, Any]) -> int:
        row = self.first.spawn(store, random, values)
        for column in self.vectors:
            store.set_vector(row, column, self.data[column]["x"], self.data[column]["y"])
        return row


def blueprints(drafts: Iterable[Draft], prefabs: Prefabs) -> Iterator[Blueprint]:
    """Only the first entity of each sort is checked in full."""
    firsts: dict[object, Blueprint] = {}
    for draft in drafts:
        changes = draft.changes
        vectors = tuple(column for column in (POSITION, VELOCITY) if _is_fixed(changes.get(column)))
        # Components that are written alike were read once, and so are one object.
        sort = (draft.use, *[(kind, kind in vectors or id(fields)) for kind, fields in changes.items()])
        if first := firsts.get(sort):
            own: Any = {column: changes[column] for column in vectors}
            yield _Copy({**first.data, **own}, draft.name, first.parts, first, vectors)
            continue
        before = prefabs.faults.count
        yield (made := prefabs.finish(draft))
        if prefabs.faults.count == before and not draft.faulty:
            firsts[sort] = made


def _is_fixed(fields: Mapping[str, Any] | None) -> bool:
    return fields is not None and is_number(fields.get("x")) and is_number(fields.get("y"))
