"""Notes how a room's remembered things were left, and puts them back so.

One of the level's own is known by its name, or else by its prefab and where the level puts it. Neither changes when
the author adds, removes or reorders others.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import POSITION
from tumble.core.blueprint import Blueprint
from tumble.core.collector import collector_paused
from tumble.core.entity import Entity
from tumble.core.store import Rows, Store
from tumble.core.tile import TileLayer
from tumble.core.world import BaseWorld
from tumble.gameplay.knock import KNOCKED, stop_knocks
from tumble.gameplay.portal import PLAYER
from tumble.gameplay.remember import REMEMBER
from tumble.world.entity_changes import NOTHING, UNCHANGED, Comparer, prefab_of, restore
from tumble.world.saved_game import RoomMemory, SavedEntity

EMPTY = RoomMemory.model_construct()


class Origin(NamedTuple):
    """Of one of the level's own entities."""

    identity: str
    blueprint: Blueprint
    start: tuple[float, ...] | None


def _sort(world: BaseWorld, tags: Sequence[str]) -> str:
    return prefab_of(world, tags) or "+".join(tags)


def _placed(sort: str, start: Sequence[float] | None) -> str:
    return f"{sort}@{start[0] + 0.0:.10g},{start[1] + 0.0:.10g}" if start else f"{sort}@"


class LevelEntities(NamedTuple):
    """The level's own, as they were spawned. Their identities are only worked out for a level that needs them."""

    blueprints: Sequence[Blueprint]
    ids: Rows
    starts: NDArray[np.float64]

    @staticmethod
    def of(store: Store, blueprints: Sequence[Blueprint], rows: Sequence[int]) -> "LevelEntities":
        indexes = np.array(rows, np.int64)
        return LevelEntities(blueprints, store.ids[indexes], store.positions[indexes])

    def blueprint(self, entity_id: int) -> Blueprint | None:
        return next((self.blueprints[index] for index in np.flatnonzero(self.ids == entity_id).tolist()), None)

    def origins(self, world: BaseWorld) -> dict[int, Origin]:
        """By id."""
        found, sorts = {}, {}
        seen: dict[str, int] = {}
        for blueprint, entity_id, place in zip(self.blueprints, self.ids.tolist(), self.starts.tolist(), strict=True):
            if blueprint.parts:
                continue
            if (key := id(blueprint.data)) not in sorts:
                sorts[key] = _sort(world, sorted(set(blueprint.tags))), POSITION in blueprint.varying
            sort, varies = sorts[key]
            start = None if varies else tuple(place)
            identity = blueprint.name or _placed(sort, start)
            count = seen[identity] = seen.get(identity, 0) + 1
            numbered = identity if count == 1 else f"{identity}#{count}"
            found[entity_id] = Origin(numbered, blueprint, start)
        return found


def _layers(store: Store) -> list[TileLayer]:
    return [layer for row, layer in store.tile_layers.items() if store.mask_at[row] & REMEMBER.bit]


def _tile_starts(store: Store, layer: TileLayer, cells: Any) -> Iterator[tuple[float, float]]:
    grid, (width, height) = layer.entities, layer.cell_size
    for cell in cells.tolist():
        _, recipe, (x, y) = store.tiles.template_of(layer, grid.cells.item(cell))
        down, across = divmod(cell, grid.cells.shape[1])
        left, top = (grid.corner[0] + across) * width, (grid.corner[1] + down) * height
        yield x + (recipe.shift[0] + left), y + (recipe.shift[1] + top)


def _left_their_grids(world: BaseWorld) -> Iterator[tuple[int, Origin]]:
    """The tiles that have been destroyed or written to."""
    store = world.store
    for layer in _layers(store):
        cells, sort = np.flatnonzero(layer.entities.cells != store.tiles.cells(layer)), _sort(world, layer.tags)
        starts = _tile_starts(store, layer, cells)
        for tile_id, cell, start in zip(layer.ids(cells).tolist(), cells.tolist(), starts, strict=True):
            blueprint = store.tiles.template_of(layer, layer.entities.cells.item(cell))[1].blueprint
            yield tile_id, Origin(_placed(sort, start), blueprint, start)


def _tiles_among(world: BaseWorld, identities: Mapping[str, object]) -> Iterator[tuple[str, Entity]]:
    """Works back from each identity to its cell, as a map may have millions."""
    store = world.store
    for layer in _layers(store):
        grid, prefix = layer.entities, _placed(_sort(world, layer.tags), None)
        (rows, columns), (width, height) = grid.cells.shape, layer.cell_size
        templates = (store.tiles.template_of(layer, number) for number in np.unique(grid.cells).tolist() if number)
        corners = {(x + recipe.shift[0], y + recipe.shift[1]) for _, recipe, (x, y) in templates}
        for identity in (identity for identity in identities if identity.startswith(prefix)):
            try:
                x, y = map(float, identity.removeprefix(prefix).split(","))
                places = {(round((x - left) / width), round((y - top) / height)) for left, top in corners}
            except (ValueError, OverflowError):
                continue
            for across, down in ((a - grid.corner[0], d - grid.corner[1]) for a, d in places):
                if 0 <= across < columns and 0 <= down < rows and store.tiles.holds(layer, down * columns + across):
                    tile = store.tiles.at(layer.row, down * columns + across)
                    if _placed(prefix[:-1], tuple(tile.position)) == identity:
                        yield identity, tile


@collector_paused()
def remembered(world: BaseWorld, entities: LevelEntities, before: RoomMemory, folder: Path) -> RoomMemory:
    """The room as it is now. What `before` says of things that the level no longer has is kept."""
    store, comparer, own = world.store, Comparer(world, folder), dict(before.own)
    # A knock may have lent a body, which must not be kept.
    stop_knocks(store, store.having(REMEMBER.bit | KNOCKED.bit))
    everything = entities.origins(world) | dict(_left_their_grids(world))
    for entity_id, (identity, blueprint, start) in everything.items():
        row = store.row_of.get(entity_id)
        if row is None:
            # A room with no player could never be played again.
            if REMEMBER in blueprint.data and not blueprint.is_called(PLAYER):
                own[identity] = None
            continue
        own.pop(identity, None)
        if store.mask_at[row] & REMEMBER.bit:
            saved = comparer.changes(store.entity(row), blueprint, start)
            if saved is not UNCHANGED:
                own[identity] = saved
    spawned = []
    for row in store.by_id(store.tiles.without_layers(store.having(REMEMBER.bit))).tolist():
        if store.id_at[row] not in everything:
            entity, prefab = store.entity(row), prefab_of(world, store.tags(row))
            saved = comparer.changes(entity, world.prefabs[prefab] if prefab else NOTHING)
            spawned.append(saved.model_copy(update={"prefab": prefab, "name": entity.name}))
    return RoomMemory.model_construct(own=own, spawned=tuple(spawned), started=before.started)


def discard(entity: Entity, store: Store) -> None:
    """Destroys it with no death for the rules to hear of."""
    before = len(store.deaths)
    entity.destroy()
    del store.deaths[before:]


def respawn(world: BaseWorld, saved: SavedEntity) -> Entity | None:
    """None if the author has since removed its prefab."""
    if saved.prefab and saved.prefab not in world.prefabs:
        return None
    return world.spawn(saved.prefab) if saved.prefab else world.spawn()


@collector_paused()
def put_back(
    world: BaseWorld, entities: LevelEntities, memory: RoomMemory, folder: Path, carried: Mapping[str, Any]
) -> list[tuple[Entity, str]]:
    """Returns the spawned things that have names, which they must not take until the level has started."""
    store, origins, waiting = world.store, entities.origins(world) if memory.own else {}, []
    own = [(o.identity, world.with_id(entity_id)) for entity_id, o in origins.items() if o.identity in memory.own]
    changes = []
    for identity, entity in (*own, *_tiles_among(world, memory.own)):
        saved = memory.own[identity]
        if entity and (REMEMBER.type in entity or (saved and REMEMBER.key in saved.added)):
            changes += [(entity, saved)] if saved else []
            if not saved:
                discard(entity, store)
    for saved in memory.spawned:
        if entity := respawn(world, saved):
            changes.append((entity, saved))
            if saved.name in memory.started:
                waiting.append((entity, saved.name))
            elif saved.name and saved.name not in store.named:
                store.name(entity.row, saved.name)
    for entity, saved in changes:
        if entity.alive:
            restore(world, entity, saved, folder, carried)
    return waiting


def drop_repeats(world: BaseWorld, last_id: int, built: range, memory: RoomMemory) -> RoomMemory:
    """A level starts on every visit, but what its start spawns to be remembered is made only once."""
    store = world.store
    made: Counter[str] = Counter()
    for row in store.by_id(store.tiles.without_layers(store.having(REMEMBER.bit))).tolist():
        if store.id_at[row] > last_id or store.id_at[row] in built:
            sort = store.name_of.get(row) or _sort(world, store.tags(row))
            made[sort] += 1
            if made[sort] <= memory.started.get(sort, 0):
                discard(store.entity(row), store)
    started = dict(Counter(memory.started) | made)
    return memory if started == memory.started else RoomMemory(own=memory.own, spawned=memory.spawned, started=started)
