"""Makes esper's functions read and write the world that is current in the calling thread.

esper has no hooks, so keeping a second copy of the entities in step would mean comparing all of them after every call.
Its tables are replaced by views of the world instead. They are module globals, so all worlds share one esper context,
whose views look up the thread's own world. This is the only module that uses esper's private names, which is why the
version is pinned.
"""

from __future__ import annotations

import copy
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import esper

from tumble.core import field_checks
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.given import checked
from tumble.core.kind import kind_of
from tumble.core.store import Store
from tumble.core.values import Scope

Processor = esper.Processor
_NAME = "tumble"


class Owner(Protocol):
    """What esper's tables need of a world."""

    store: Store

    def entities(self) -> list[Entity]: ...
    def with_id(self, entity_id: object) -> Entity | None: ...
    def query(self, *types: type) -> Iterator[tuple[Entity, tuple[Any, ...]]]: ...


class Context:
    """One world's share of esper."""

    def __init__(self, world: Owner | None = None) -> None:
        self.world = weakref.ref(world) if world is not None else lambda: None
        self.processors: list[Processor] = []
        self.processor_of: dict[type, Processor] = {}
        self.process_times: dict[str, int] = {}
        self.handlers: dict[str, Any] = {}
        self.ref = weakref.ref(self)

    def replace(self, old: Sequence[Processor], new: Sequence[Processor]) -> None:
        """Swaps some processors for others, and keeps them in order of priority as esper does."""
        kept = [processor for processor in self.processors if processor not in old]
        self.processors[:] = sorted([*new, *kept], key=lambda processor: -processor.priority)
        self.processor_of = {type(processor): processor for processor in self.processors}


class _Thread(threading.local):
    # Weak, since a processor may hold its world, which would then outlive its last use.
    context = Context().ref

    def __init__(self) -> None:
        self.spare = Context()


_thread = _Thread()
_latest: object = None
"""The context that any thread last activated. It is quicker to read than the thread's own."""
_switching = threading.Lock()


def _context() -> Context:
    return _thread.context() or _thread.spare


def _world() -> Owner:
    if (world := _context().world()) is None:
        raise GameError("esper has no world to work on here. Call it from a system, or after making a World.")
    return world


def _scope() -> Scope:
    world = _context().world()
    return Scope() if world is None else world.store.scope


field_checks.current_scope = _scope


class _Current:
    """Passes everything on to one of the current context's lists or dicts."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, method: str) -> Any:
        return getattr(getattr(_context(), self._name), method)


for _method in ("__iter__", "__len__", "__contains__", "__getitem__", "__setitem__", "__delitem__", "__repr__"):
    setattr(_Current, _method, lambda self, *given, method=_method: self.__getattr__(method)(*given))


class _Components(MutableMapping[type, Any]):
    """One entity's components, by type."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity

    def __getitem__(self, cls: type) -> Any:
        return self.entity[cls]

    def __setitem__(self, cls: type, component: Any) -> None:
        if self.entity.alive:
            self.entity.put(checked(component, self.entity._store.scope), kind_of(cls))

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

    def _entity(self, entity_id: int) -> Entity:
        if (entity := _world().with_id(entity_id)) is None:
            store = _world().store
            dead = (store.entity(dead) if isinstance(dead, int) else dead for dead in store.deaths)
            return {entity.id: entity for entity in dead}[entity_id]
        return entity

    def __getitem__(self, entity_id: int) -> _Components:
        return _Components(self._entity(entity_id))

    def __setitem__(self, entity_id: int, components: dict[type, Any]) -> None:
        self[entity_id].update(components)

    def __delitem__(self, entity_id: int) -> None:
        if entity_id in self:
            self._entity(entity_id).destroy()

    def __contains__(self, entity_id: object) -> bool:
        return _world().with_id(entity_id) is not None

    def __iter__(self) -> Iterator[int]:
        return iter([entity.id for entity in _world().entities()])

    def __len__(self) -> int:
        return len(_world().entities())

    def __next__(self) -> int:
        store = _world().store
        row = store.create()
        return int(store.id_at[row])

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

    def get(self, types: Any, default: Any = None) -> list[tuple[int, Any]]:
        if isinstance(types, tuple):
            return [(entity.id, parts) for entity, parts in _world().query(*types)]
        return [(entity.id, parts[0]) for entity, parts in _world().query(types)]


def _tables() -> Any:
    entities, answers = _Entities(), _Answers()
    processors, by_type, times, events = map(_Current, ("processors", "processor_of", "process_times", "handlers"))
    return entities, _Index(), entities, _Doomed(entities), answers, answers, processors, by_type, False, times, events


def activate(context: Context) -> None:
    global _latest
    _thread.context = _latest = context.ref
    if esper.current_world != _NAME:
        with _switching:
            esper._context_map[_NAME] = _tables()
            esper.switch_world(_NAME)


def in_own_context(system: Callable[[Any], None]) -> Callable[[Any], None]:
    """For a step of a tick. That began with `activate`, but the step before may have used another world."""

    def run(world: Any) -> None:
        if _latest is not world.esper.ref or esper.current_world != _NAME:
            activate(world.esper)
        system(world)

    return run


@contextmanager
def collecting_processors() -> Iterator[list[Processor]]:
    """For running a game's file, which has no world yet: gives the processors that it adds."""
    before, context = _thread.context, Context()
    activate(context)
    try:
        yield context.processors
    finally:
        _thread.context = before
