"""Gives each world an esper context whose tables are the world's own store.

esper has no hooks, so keeping a second copy of the entities in step would mean comparing all of them after
every call. With one store there is nothing to keep in step. This is the only module that uses esper's private
names, which is why the version is pinned.
"""

from __future__ import annotations

import copy
import weakref
from collections.abc import Iterator, Mapping, MutableMapping
from itertools import count
from typing import Any

import esper

from tumble.core.component import kind_of
from tumble.core.entity import Entity, checked
from tumble.core.store import Store

Processor = esper.Processor
_numbers = count(1)
_stores: weakref.WeakValueDictionary[str, Store] = weakref.WeakValueDictionary()


class _Components(MutableMapping[type, Any]):
    """One entity's components, by type."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity

    def __getitem__(self, cls: type) -> Any:
        return self.entity[cls]

    def __setitem__(self, cls: type, component: Any) -> None:
        if self.entity.alive:
            store = self.entity._store
            store.put(self.entity.row, checked(component, store), kind_of(cls))

    def __delitem__(self, cls: type) -> None:
        self.entity.remove(cls)

    def pop(self, cls: type, *default: Any) -> Any:
        if default and cls not in self.entity:
            return default[0]
        component = self[cls]
        kept = copy.copy(component) if kind_of(cls).bit else component
        del self[cls]
        return kept

    def __iter__(self) -> Iterator[type]:
        return (kind_of(type(component)).type for component in self.entity.components())

    def __len__(self) -> int:
        return len(self.entity.components())


class _Entities(Mapping[int, _Components]):
    """esper's table of entities, its id counter, and its set of entities to delete."""

    def __init__(self, store: Store) -> None:
        self.store: Store = weakref.proxy(store)

    def _entity(self, entity_id: int) -> Entity:
        row = self.store.row_of.get(entity_id)
        if row is None:
            row = {self.store.id_at[row]: row for row in self.store.dying}[entity_id]
        return self.store.entity(row)

    def __getitem__(self, entity_id: int) -> _Components:
        return _Components(self._entity(entity_id))

    def __setitem__(self, entity_id: int, components: dict[type, Any]) -> None:
        self[entity_id].update(components)

    def __delitem__(self, entity_id: int) -> None:
        if entity_id in self:
            self._entity(entity_id).destroy()

    def __contains__(self, entity_id: object) -> bool:
        return entity_id in self.store.row_of

    def __iter__(self) -> Iterator[int]:
        return iter(list(self.store.row_of))

    def __len__(self) -> int:
        return len(self.store.row_of)

    def __next__(self) -> int:
        row = self.store.create()
        return int(self.store.id_at[row])

    def clear(self) -> None:
        for entity_id in self:
            del self[entity_id]
        esper._entity_count = self  # type: ignore[assignment]


class _Doomed(set[int]):
    """Stays empty: an entity that esper marks for deletion is destroyed at once."""

    def __init__(self, entities: _Entities) -> None:
        self.entities = entities

    def add(self, entity_id: int) -> None:
        del self.entities[entity_id]


class _Index(dict[type, set[int]]):
    """esper's index by type, which only its own queries read. What it writes here is thrown away."""

    def __missing__(self, cls: type) -> set[int]:
        return set()

    def get(self, cls: type, default: Any = None) -> set[int]:
        return {0}

    def __setitem__(self, cls: type, ids: set[int]) -> None:
        """Ignored."""

    def __delitem__(self, cls: type) -> None:
        """Ignored."""


class _Answers(dict[Any, Any]):
    """esper's query cache, which never misses: it answers from the store, in id order."""

    def __init__(self, store: Store) -> None:
        self.store = weakref.ref(store)

    def get(self, types: Any, default: Any = None) -> list[tuple[int, Any]]:
        store = self.store()
        assert store is not None
        several = isinstance(types, tuple)
        key = types if several else (types,)
        return [(entity.id, parts if several else parts[0]) for entity, parts in store.query(key).matches()]


def open_context(store: Store) -> str:
    """Makes an esper context onto the store, which lasts as long as the store does, and returns its name."""
    name = f"tumble-{next(_numbers)}"
    entities, answers = _Entities(store), _Answers(store)
    tables: Any = (entities, _Index(), entities, _Doomed(entities), answers, answers, [], {}, False, {}, {})
    esper._context_map[name] = tables
    _stores[name] = store
    weakref.finalize(store, _close, name)
    return name


def activate(name: str) -> None:
    if esper.current_world != name:
        # Held so that the collector cannot close the old context halfway through the switch.
        leaving = _stores.get(esper.current_world)
        esper.switch_world(name)
        del leaving


def _close(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world("default")
    esper._context_map.pop(name, None)
