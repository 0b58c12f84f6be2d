"""The part of a world that finds entities."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar, overload

import numpy as np

from tumble.core import esper_context
from tumble.core.column import ALIVE
from tumble.core.crowd import Crowd
from tumble.core.entity import Entity
from tumble.core.errors import GameError, NotFound, not_who, unknown
from tumble.core.kind import kind_of
from tumble.core.tick_world import TickWorld
from tumble.core.tile_crowd import TileCrowd

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


class QueryWorld(TickWorld):
    def __getitem__(self, name: str) -> Entity:
        """The entity with this name, or the only one with this tag."""
        if (row := self.store.named.get(name)) is not None:
            return self.store.handles[row] or self.store.entity(row)
        if not isinstance(name, str):
            raise NotFound(f"world[...] takes a name, not {name!r}. To find things by component, use world.query.")
        found = self.tagged(name)
        if len(found) > 1:
            raise NotFound(f"{name!r} is a tag of {len(found)} entities, not a name. Use world.tagged({name!r}).")
        if not found:
            tags = {tag for row in self.store.having(ALIVE).tolist() for tag in self.store.tags(row)}
            raise NotFound(unknown("entity", name, {*self.store.named, *tags}))
        return found[0]

    def __contains__(self, who: Entity | str) -> bool:
        """Whether anything has this name or tag, or this entity is alive here."""
        if isinstance(who, Entity):
            return who._store is self.store and who.alive
        return who in self.store.named or self.count(who) > 0

    def count(self, who: str) -> int:
        """How many have this name or tag."""
        rows = self.store.matching(who)
        return self.store.tiles.count(rows) if self.store.tile_layers else len(rows)

    def each(self, who: Entity | str) -> list[Entity]:
        """The entity itself, or all with this name or tag."""
        if isinstance(who, Entity):
            return [self.own(who)]
        if isinstance(who, str):
            return self.tagged(who)
        raise not_who(who)

    def own(self, entity: Entity) -> Entity:
        """The entity, if it is one of this world's."""
        if not isinstance(entity, Entity):
            raise not_who(entity)
        if entity._store is not self.store:
            raise GameError(f"{entity!r} belongs to another world. Look it up in this one, by its name or tag.")
        return entity

    def with_id(self, entity_id: object) -> Entity | None:
        """The living entity with this id."""
        row = self.store.row_of.get(entity_id)  # type: ignore[call-overload]
        return self.store.tiles.with_id(entity_id) if row is None else self.store.entity(row)

    def entities(self) -> list[Entity]:
        """Every living entity, in id order."""
        return self.store.tiles.entities(self.store.having(ALIVE))

    def tagged(self, who: str) -> list[Entity]:
        """The entities with this tag or name, in id order."""
        return self.store.tagged(who).copy()

    @overload
    def query(self, a: type[A], /) -> Iterator[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Iterator[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Iterator[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(self, *types: type) -> Iterator[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *types: type) -> Iterator[tuple[Entity, tuple[Any, ...]]]:
        """Yields `(entity, components)` for each entity that has them all, in id order."""
        esper_context.activate(self.esper)
        return (self.store.queries.get(types) or self.store.query(types)).matches()

    def columns(self, *wanted: str | type) -> Crowd:
        """The entities with all these tags and components, as arrays: `with world.columns("bullet") as crowd`."""
        store, bits, others = self.store, 0, []
        for part in wanted:
            if isinstance(part, str):
                others.append(store.matching(part))
            elif bit := kind_of(part).bit:
                bits |= bit
            else:
                others.append(np.array(sorted(r for r in store.objects.get(part, ()) if store.mask_at[r]), np.int64))
        rows = others.pop() if others and not bits else store.having(bits or ALIVE)
        for other in others:
            rows = rows[np.isin(rows, other, kind="table")] if len(other) else other
        if store.tile_layers:
            layers = [each for each in store.tile_layers.values() if all(_may_fit(each.tags, part) for part in wanted)]
            tiles = [(each, cells) for each in layers if len(cells := store.tiles.cells_having(each, bits))]
            rows = store.tiles.without_layers(rows)
            if tiles:
                return TileCrowd(store, rows, tiles)
        return Crowd(store, rows)


def _may_fit(tags: tuple[str, ...], wanted: str | type) -> bool:
    """For tiles with these tags."""
    return wanted in tags if isinstance(wanted, str) else bool(kind_of(wanted).bit)
