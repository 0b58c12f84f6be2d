"""The entities that have some components, kept up to date without starting over."""

from __future__ import annotations

import copy
import weakref
from collections.abc import Callable, Collection, Iterator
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

    __slots__ = ("loop",)
    loop: object

    def __bool__(self) -> bool:
        return next(_fork(self), None) is not None


_NONE_FOUND = Found(None, ())


def _fork(iterator: Any) -> Any:
    """A copy that can be used up without moving the original on."""
    if not isinstance(iterator, filter | map):
        return copy.copy(iterator)
    recipe: Any = iterator.__reduce__()
    make, (function, source) = recipe[:2]
    return make(function, _fork(source))


class _Matches(dict[int, Match | None]):
    """By id, in order. Loops run over its values, so its keys cannot change meanwhile: one that leaves becomes None."""


class _Loop:
    """Lives for as long as any loop over a query is under way."""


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
        self.items = _Matches()
        self._older: list[weakref.ref[_Matches]] = []
        """Those that came before it. Each lasts as long as a loop over it, which must see entities leave."""
        self._loop: Callable[[], _Loop | None] = lambda: None
        self.stale = True
        self._seen = self._gaps = 0
        self._joined: set[int] = set()
        """The ids of entities that have come to match since they were seen."""

    def matches(self) -> Iterator[Match]:
        if self.stale or self._joined or self._seen != self.store.last_id or 4 * self._gaps > len(self.items):
            self._catch_up()
        if not self.items:
            return _NONE_FOUND
        found = Found(None, self.items.values())
        found.loop = loop = self._loop() or _Loop()
        self._loop = weakref.ref(loop)
        return found

    def revise(self, row: int) -> None:
        """Takes note that the entity gained, lost or replaced a component."""
        entity_id = self.store.id_at[row]
        if entity_id > self._seen or row in self.store.tile_layers:
            return
        if entity_id in self.items:
            self.replace(entity_id, self._match(row))
        else:
            self._joined.add(entity_id)

    def replace(self, entity_id: int, match: Match | None) -> None:
        self._gaps += match is None
        if entity_id in self.items:
            self.items[entity_id] = match
        for older in self._older:
            if (items := older()) and entity_id in items:
                items[entity_id] = match

    def clear(self) -> None:
        for items in filter(None, (self.items, *(older() for older in self._older))):
            items.update(dict.fromkeys(items))
        self.stale = True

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
        rows: Collection[int]
        found: dict[int, Match | None] = {}
        if self.stale or store.last_id - self._seen > max(len(items), min(map(len, (store.row_of, *tables)))):
            items = _Matches()
            for tile in () if tables else store.tiles.having(self.bits):
                found[tile.id] = tile, tuple([store.handle(tile, kind) for kind in self.kinds])
            rows = min(tables, key=len) if tables else store.having(self.bits | ALIVE).tolist()
        else:
            ids = (*self._joined, *range(self._seen + 1, store.last_id + 1))
            rows = [store.row_of[entity_id] for entity_id in ids if entity_id in store.row_of]
        found.update((match[0].id, match) for match in map(self._match, rows) if match)
        is_out_of_order = bool(found and items) and min(found) < next(reversed(items))
        if is_out_of_order or 4 * self._gaps > len(items):
            found |= {entity_id: match for entity_id, match in items.items() if match}
            items, self._gaps = _Matches(), 0
        if found:
            items = _Matches(items) if self._loop() else items
            items.update((entity_id, found[entity_id]) for entity_id in sorted(found))
        if items is not self.items:
            self._older.append(weakref.ref(self.items))
            self.items = items
        self._older = [older for older in self._older if older() is not None]
        self._seen, self.stale, self._joined = store.last_id, False, set()
