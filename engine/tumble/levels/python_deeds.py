"""Reads what `world.do` is given, with the same code that reads a rule's `do`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tumble.core.deeds import Deed, EventEntities, Remains
from tumble.core.entity import Entity
from tumble.core.errors import GameError, NotFound, Place
from tumble.core.vector import Vec
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.faults import TooManyFaults
from tumble.levels.deeds import DeedReader
from tumble.levels.entities import Entities
from tumble.levels.prefabs import Prefabs
from tumble.levels.systems import Code
from tumble.levels.text.nodes import nodes_from
from tumble.world.builtin_deeds import DEEDS
from tumble.world.level import Level
from tumble.world.world import World

_REMEMBERED = 256


def _plain(value: Any, entities: EventEntities) -> Any:
    """Each entity becomes a word that stands for it, as an event's own entities have."""
    if isinstance(value, Entity):
        word = next((word for word, group in entities.items() if group == [value]), f"entity_{len(entities)}_")
        entities[word] = [value]
        return word
    if isinstance(value, Mapping):
        return {_plain(key, entities): _plain(part, entities) for key, part in value.items()}
    if isinstance(value, list | tuple | Vec | np.ndarray):
        return [_plain(part, entities) for part in value]
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, str | Path | int | float | None):
        raise GameError(f"world.do takes what a rule's `do` could say, and that cannot hold {value!r}")
    return str(value) if isinstance(value, Path) else value


@lru_cache(maxsize=2)
def _cache_of(level: Level) -> dict[str, tuple[Deed, ...]]:
    return {}


def read_deeds(world: World, written: Any) -> tuple[tuple[Deed, ...], EventEntities]:
    """Raises GameError."""
    entities, cache = EventEntities(), _cache_of(world.level)
    written = world.vars.plain_text.kept(_plain(written, entities))
    for word, (entity,) in list(entities.items()):
        try:
            world.own(entity).source  # noqa: B018
        except NotFound:
            # It went in an earlier tick, so deeds on it do nothing.
            at = entity.position.copy()
            entities[word], entities.remains = [], {**entities.remains, word: (Remains(at, at, False),)}
    if (key := repr(written)) not in cache:
        if len(cache) >= _REMEMBERED:
            cache.clear()
        cache[key] = _read(world, written)
    return cache[key], entities


def _read(world: World, written: Any) -> tuple[Deed, ...]:
    level, checker = world.level, Checker()
    checker.values, checker.settings = dict(world.values), dict(level.settings)
    # Python may give out any name or tag, so those go unchecked.
    checker.scope = replace(level.scope, known={**level.scope.known, "var": checker.values})
    prefabs = Prefabs(Entities(checker, level.kinds), {})
    prefabs.take_finished(level.prefabs)
    reader = DeedReader(prefabs, Code(dict(level.kinds), dict(level.events), {**DEEDS, **level.deeds}))
    with suppress(TooManyFaults):
        node = nodes_from(written, Place(level.path or Path("world").absolute()))
        deeds = reader.draft(node)()
    if checker.faults.count:
        raise GameError("\n".join(f"world.do: {fault.message}" for fault in checker.faults.error().faults))
    return deeds
