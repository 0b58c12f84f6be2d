"""The entities that have some components, kept up to date without starting over."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import Any

from tumble.core.column import ALIVE
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.handles import component_at
from tumble.core.kind import kind_of
from tumble.core.table import Table

Match = tuple[Entity, tuple[Any, ...]]


class Found(filter):  # type: ignore[type-arg]
    """An iterator that is true if it has anything left to give. Being a `filter`, it runs at C speed."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return next(_fork(self), None) is not None


def _fork(iterator: Any) -> Any:
    """A copy that can be used up without moving the original on."""
    if not isinstance(iterator, filter | map):
        return copy.copy(iterator)
    recipe: Any = iterator.__reduce__()
    make, (function, source) = recipe[:2]
    return make(function, _fork(source))


class Query:
    def __init__(self, store: Table, types: tuple[type, ...]) -> None:
        for wanted in (wanted for wanted in types if not isinstance(wanted, type)):
            cure = f"For a name or tag, write `world.tagged({wanted!r})`." if isinstance(wanted, str) else ""
            example = "a query takes classes of components, as in `world.query(Position, Velocity)`"
            raise GameError(f"{example}, not {wanted!r}. {cure}".strip())
        self.store, self.types = store, types
        self.kinds = [kind_of(cls) for cls in types]
        self.bits = 0
        for kind in self.kinds:
            self.bits |= kind.bit
        self.items: dict[int, Match] = {}
        """By id. Always this one dict, so that a loop under way sees an entity leave it."""
        self.stale = True
        self._seen = 0
        self._unsorted = False

    def matches(self) -> Iterator[Match]:
        if self.stale or self._unsorted or self._seen != self.store.last_id:
            self._catch_up()
        return Found(None, map(self.items.get, list(self.items)))

    def revise(self, row: int) -> None:
        """Takes note that the entity gained, lost or replaced a component."""
        entity_id = self.store.id_at[row]
        if entity_id > self._seen or row in self.store.tile_layers:
            return
        if match := self._match(row):
            self._unsorted |= entity_id not in self.items
            self.items[entity_id] = match
        else:
            self.items.pop(entity_id, None)

    def _match(self, row: int) -> Match | None:
        store, bits = self.store, self.bits | ALIVE
        if store.mask_at[row] & bits != bits or row in store.tile_layers:
            return None
        for kind in self.kinds:
            if not kind.bit and row not in store.objects.get(kind.type, ()):
                return None
        return store.entity(row), tuple([component_at(store, row, kind) for kind in self.kinds])

    def _catch_up(self) -> None:
        store, items = self.store, self.items
        tables = [store.objects.get(kind.type, {}) for kind in self.kinds if not kind.bit]
        if self.stale or store.last_id - self._seen > max(len(items), min(map(len, (store.row_of, *tables)))):
            items.clear()
            for tile in () if tables else store.tiles.having(self.bits):
                items[tile.id] = tile, tuple([store.handle(tile, kind) for kind in self.kinds])
            self._unsorted = bool(items)
            fewest = min(tables, key=len) if tables else store.having(self.bits | ALIVE).tolist()
            rows = sorted(fewest, key=store.id_at.__getitem__)
        else:
            newcomers = range(self._seen + 1, store.last_id + 1)
            rows = [store.row_of[entity_id] for entity_id in newcomers if entity_id in store.row_of]
        for match in filter(None, map(self._match, rows)):
            items[match[0].id] = match
        if self._unsorted:
            ordered = [(entity_id, items[entity_id]) for entity_id in sorted(items)]
            items.clear()
            items.update(ordered)
        self._seen, self.stale, self._unsorted = store.last_id, False, False
