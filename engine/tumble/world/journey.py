"""What passes from one room to the next: the rooms left behind, and who comes through the door."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tumble.core.basics import Position
from tumble.core.entity import Entity
from tumble.core.state import shared
from tumble.gameplay.portal import Portal, occupied_portals, portals, stand_on, touched_portals
from tumble.gameplay.remember import REMEMBER
from tumble.world.entity_changes import NOTHING, Comparer, prefab_of, restore
from tumble.world.level_world import LevelWorld
from tumble.world.room_memory import EMPTY, LevelEntities, drop_repeats, put_back, remembered, respawn
from tumble.world.saved_game import Arrival, RoomMemory, room_key


class Entry(NamedTuple):
    """How a room is entered, vars aside. A restart enters it in the same way again."""

    rooms: Mapping[str, RoomMemory] = {}
    arrival: Arrival | None = None
    loaded: bool = False
    """Whether it is the start of a saved game or of a new one."""


class Journey:
    entry: Entry = shared(Entry())
    _folder: Path = shared()
    _own: LevelEntities = shared()
    _memory: RoomMemory = shared(EMPTY)
    """Of this room, when it had started."""
    _waiting: frozenset[tuple[str | None, str | None]] = shared(frozenset())
    """Where the portals lead that the player arrived on. A wide door may be several."""

    def __init__(self, world: LevelWorld, folder: Path) -> None:
        self._world, self._folder = world, folder

    @property
    def _key(self) -> str:
        room = self._world.level.room
        return room_key(room, self._folder) if room else ""

    def for_digest(self) -> list[object]:
        """Empty for a game that has no use for rooms."""
        rooms, arrival = {key: room.digest for key, room in self.entry.rooms.items()}, self.entry.arrival
        parts = [rooms, arrival and arrival.digest, self._waiting]
        return [parts] if any(parts) else []

    def rooms_now(self) -> Mapping[str, RoomMemory]:
        world = self._world
        if not world.store.used & REMEMBER.bit:
            return self.entry.rooms
        return {**self.entry.rooms, self._key: remembered(world, self._own, self._memory, self._folder)}

    def arrival_now(self, door: Arrival) -> Arrival:
        """With the travellers as they are, or if all have died, as they came in."""
        world, travellers = self._world, []
        comparer = Comparer(world, self._folder)
        for entity in world.tagged(door.who):
            prefab = world.prefabs.get(prefab_of(world, sorted(entity.tags)) or "", NOTHING)
            travellers.append(comparer.carried(entity, self._own.blueprint(entity.id) or prefab))
        if not travellers and (came := self.entry.arrival) and came.who == door.who:
            travellers = list(came.travellers)
        return Arrival(who=door.who, at=door.at, travellers=tuple(travellers))

    def entry_now(self) -> Entry:
        """For coming into this room again with nothing undone."""
        arrival = self.entry.arrival and self.arrival_now(self.entry.arrival)
        return Entry(self.rooms_now(), arrival, self.entry.loaded)

    @contextmanager
    def entering(self, entry: Entry, rows: Sequence[int], carried: Mapping[str, Any], built: range) -> Iterator[None]:
        """Goes round the start of a level, whose entities have been spawned in these rows.

        `built` has the ids of those that a program added to it.
        """
        world, store = self._world, self._world.store
        self.entry, self._own = entry, LevelEntities.of(store, world.level.entities, rows)
        memory = entry.rooms.get(self._key) if entry.rooms else None
        self._memory, self._waiting = memory or EMPTY, frozenset()
        unnamed = put_back(world, self._own, memory, self._folder, carried) if memory else []
        if entry.arrival:
            self._arrive(entry.arrival, carried)
        last_id = store.last_id
        yield
        if store.used & REMEMBER.bit:
            self._memory = drop_repeats(world, last_id, built, self._memory)
            for entity, name in unnamed:
                if entity.alive and name not in store.named:
                    store.name(entity.row, name)
            if not store.deaths:
                store.free_dead()
        if entry.arrival or entry.rooms:
            self.hold_portals()

    def _arrive(self, arrival: Arrival, carried: Mapping[str, Any]) -> None:
        world, room = self._world, self._world.level.room
        present, marks = world.tagged(arrival.who), world.tagged(arrival.at) if arrival.at else []
        if not present and (arrival.at or (room and room.map)):
            # Only the first of a game's maps needs to have the player in it.
            for saved in arrival.travellers:
                if saved.prefab and (entity := respawn(world, saved)):
                    present.append(entity)
                    if saved.name and saved.name not in world.store.named:
                        world.store.name(entity.row, saved.name)
            marks = marks or [door for door, _ in portals(world)]
        by_name = {entity.name: entity for entity in present}
        for saved, entity in zip(arrival.travellers, present, strict=False):
            restore(world, by_name.get(saved.name, entity) if saved.name else entity, saved, self._folder, carried)
        self.stand(present, marks)

    def stand(self, travellers: Sequence[Entity], marks: Sequence[Entity]) -> None:
        level = self._world.level
        for mark in [mark for mark in marks if Position in mark][:1]:
            for traveller in (each for each in travellers if each.alive):
                stand_on(traveller, mark, (*level.origin, *level.size))

    def hold_portals(self) -> None:
        """Makes those that the player is on wait until the player has left them."""
        self._waiting = frozenset((portal.level, portal.at) for portal in occupied_portals(self._world))

    def portal_taken(self) -> Portal | None:
        touched = list(touched_portals(self._world))
        if self._waiting:
            # Boxes count too, as a round hitbox may stand in a doorway and not touch it.
            self._waiting &= {(portal.level, portal.at) for portal in (*touched, *occupied_portals(self._world))}
        return next((p for p in touched if (p.level or p.at) and (p.level, p.at) not in self._waiting), None)
