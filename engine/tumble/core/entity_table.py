"""Hands out a table's rows as entities, live components and queries, and lets go of those when the rows go."""

import weakref
from collections.abc import Iterable, Sequence
from typing import Any

from tumble.core import by_key
from tumble.core.basics import POSITION, TAG, TAG_SETS, VELOCITY
from tumble.core.entity import Entity
from tumble.core.handles import component_at, cut_loose, handle_onto
from tumble.core.kind import Kind
from tumble.core.query import Query
from tumble.core.row_finder import MOST_MATCHINGS
from tumble.core.table import Table
from tumble.core.tile_layers import TileLayers

# Not `object.__new__`: CPython numbers a class at its first lookup, and if Entity's number is close to a view's, each
# can evict the other from the attribute cache.
_new = Entity.__new__
_HAS_POSITION, _HAS_VELOCITY, _HAS_TAGS = POSITION.bit, VELOCITY.bit, TAG.bit


class EntityTable(Table):
    handles: list[Entity | None]
    tiles: TileLayers
    component = component_at
    read_key, write_key = staticmethod(by_key.read), staticmethod(by_key.write)

    def __init__(self) -> None:
        self.queries: dict[tuple[type, ...], Query] = {}
        self._tagged: dict[str, list[Entity]] = {}
        self._tagged_at = -1
        super().__init__()
        self.tiles = TileLayers(self)

    def entity(self, row: int) -> Entity:
        entity = self.handles[row]
        if entity is None:
            entity = self.handles[row] = _new(Entity)
            own = entity.__dict__
            own["_store"], own["_row"] = self, row
            own["_serial"], own["id"] = self.serial_at[row], self.id_at[row]
            if row not in self.dying:
                own["alive"] = True
        return entity

    def tagged(self, who: str) -> list[Entity]:
        """In id order. The list is shared: do not change it."""
        rows = self.matching(who)
        if self._tagged_at != self.version or len(self._tagged) > MOST_MATCHINGS:
            self._tagged_at, self._tagged = self.version, {}
        if who not in self._tagged:
            self._tagged[who] = self.tiles.entities(rows)
        return self._tagged[who]

    def query(self, types: tuple[type, ...]) -> Query:
        if types not in self.queries:
            self.queries[types] = Query(self, types)
        return self.queries[types]

    def handle(self, owner: Entity, kind: Kind) -> Any:
        return handle_onto(owner, kind)

    def drop_views(self) -> None:
        """Makes the components that users hold go through their entity, before the memory under them changes."""
        for column, views in self.views.items():
            for row, view in views.items():
                cut_loose(view, self.entity(row), column)
        self.views.clear()
        for row in list(self.cached):
            self.uncache(row)
        for query in self.queries.values():
            query.stale = True

    def _let_go_of_all(self, serials: Sequence[int]) -> None:
        """Before the rows are replaced by ones with these serials."""
        self.drop_views()
        gone = []
        for entity in filter(None, self.handles):
            own = entity.__dict__
            own.pop("alive", None)
            if (row := own["_row"]) >= len(serials) or serials[row] != self.serial_at[row]:
                gone.append(row)
        self._leave_remains(gone)

    def _let_go_of_dying(self) -> None:
        dying = self.dying
        for row in self.cached.keys() & dying.keys() if self.cached else ():
            self.uncache(row)
        for column, views in self.views.items():
            for row in views.keys() & dying.keys() if views else ():
                cut_loose(views.pop(row), self.entity(row), column)
        self._leave_remains(dying)

    def _leave_remains(self, rows: Iterable[int]) -> None:
        """Lets go of the handles of rows that are about to be freed, leaving each what it can still tell."""
        handles: list[Any] = self.handles
        (positions, velocities), tags = self.numbers, self.tag_at
        sets, name_of = self.pools[TAG_SETS].values, self.name_of
        dying, watch = self.dying, weakref.ref
        for row in rows:
            if handles[row] is None:
                continue
            # One that nothing else refers to goes now, and needs none.
            reference, handles[row] = watch(handles[row]), None
            if (entity := reference()) is None:
                continue
            mask, at = dying[row] if row in dying else self.mask_at[row], 2 * row
            x, y = (positions[at], positions[at + 1]) if mask & _HAS_POSITION else (0.0, 0.0)
            vx, vy = (velocities[at], velocities[at + 1]) if mask & _HAS_VELOCITY else (0.0, 0.0)
            tagged = sets[tags[row]] if mask & _HAS_TAGS else ()
            entity.__dict__["_remains"] = (name_of.get(row), tagged, x, y, vx, vy)

    def revive(self, entities: Iterable[Entity]) -> None:
        """Makes entities that have gone stand for those that now have their ids."""
        for entity in entities:
            if (row := self.row_of.get(entity.id)) is not None:
                entity._row, entity._serial = row, self.serial_at[row]
                self.handles[row] = self.handles[row] or entity
