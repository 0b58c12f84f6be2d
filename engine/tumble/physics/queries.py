"""What lies at a point, in a box or along a ray: the touches of an imagined entity."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tumble.core.basics import POSITION, Position
from tumble.core.column import ColumnOf
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import Header, Rows
from tumble.core.vector import Vec
from tumble.kernels import kernel
from tumble.physics.components import HITBOX
from tumble.physics.contact import Hit
from tumble.physics.geometry import SKIN
from tumble.physics.grid import QUERIES
from tumble.physics.hud import ON_HUD
from tumble.physics.records import LIMIT, TOUCH_FILTER, TOUCHABLE, TRACK, Shapes, TrackArray
from tumble.physics.space import Space
from tumble.physics.touch_query import listed_rows, search_touches
from tumble.physics.tracks import shape_track

ToWindow = Callable[[float, float], tuple[float, float]]
_POINT = (-2 * SKIN, -2 * SKIN, 4 * SKIN, 4 * SKIN)
"""The offset and size of a point, which make one on an edge inside."""
_FILTERS = [np.array([(0, 1, False, False, QUERIES, indexed)], TOUCH_FILTER) for indexed in (False, True)]


@kernel
def _make_still_tracks(
    rows: Rows, header: Header, positions: ColumnOf[Position], shapes: Shapes, tracks: TrackArray
) -> int:
    for row in rows:
        track, x, y = tracks[row], positions[row].x, positions[row].y
        track.x0, track.y0, track.x1, track.y1, track.status = x, y, x, y, TOUCHABLE
        if not (shape_track(track, int(row), header, shapes) and abs(x) + abs(y) < LIMIT):
            return int(row)
    return -1


class Queries:
    """Answers from where things are now. It indexes them again only when something has changed."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._tracks = np.zeros(0, TRACK)
        self._indexed: object = None
        self._positions = b""

    def _find(self, track: tuple[float, ...], who: str | None, hud: bool) -> list[tuple[Entity, Any]]:
        """`track` is x0, y0, x1, y1, an offset and a size, in the level or on the HUD."""
        if not sum(map(abs, track)) < LIMIT:
            raise GameError(f"a query needs finite numbers, not {track[:4]}")
        space, store = self.space, self.space.store
        space.fit()
        rows, spare = store.having(POSITION.bit), store.capacity
        positions = store.bytes[POSITION.index][: store.size * POSITION.dtype.itemsize]
        state = (store.version, store.revision, spare)
        # A position can be written without the store's knowing, so they are compared, which `startswith` does in place.
        indexed = state == self._indexed and self._positions.startswith(positions)
        if not indexed:
            self._positions = bytes(positions)
            if len(self._tracks) <= spare:
                self._tracks = np.zeros(spare + 1, TRACK)
            if (bad := _make_still_tracks(rows, store.header, store[Position], space.shapes, self._tracks)) >= 0:
                raise space.not_finite(bad)
            self._indexed, self._still = state, (np.append(store.ids, -1), self._tracks)
            self._lists = listed_rows(np.array([spare], np.int64), rows)
        self._tracks[spare] = (*track, -1, 0, 0, 0, 0, TOUCHABLE)
        found = search_touches(space, _FILTERS[indexed], self._lists[0], self._lists[1], self._still)
        wanted = HITBOX | ON_HUD if hud else HITBOX
        hits = [(space.entity(t[4], t[6]), t) for t in found if store.mask_at[t[4]] & (HITBOX | ON_HUD) == wanted]
        matching = [hit for hit in hits if who is None or hit[0].matches(who)]
        if who and hits and not (matching or who in store.named or who in store.tag_index.numbers):
            store.on_unknown(who)
        return matching

    def at_point(self, x: float, y: float, who: str | None, to_window: ToWindow | None = None) -> list[Entity]:
        """With `to_window`, it finds what is over the point on the HUD too."""
        found, store = self._find((x, y, x, y, *_POINT), who, False), self.space.store
        if to_window and store.used & ON_HUD and len(store.having(HITBOX | ON_HUD)):
            x, y = to_window(x, y)
            found = sorted(found + self._find((x, y, x, y, *_POINT), who, True), key=lambda hit: hit[1])
        return [hit[0] for hit in found]

    def in_box(self, x: float, y: float, width: float, height: float, who: str | None) -> list[Entity]:
        track = (x, y, x, y, min(0.0, width), min(0.0, height), abs(width), abs(height))
        return [hit[0] for hit in self._find(track, who, False)]

    def along(self, start: Vec, end: Vec, who: str | None, hud: bool) -> list[Hit]:
        found = self._find((*start, *end, *_POINT), who, hud)
        ray, hits = end - start, []
        for entity, (time, *_, nx, ny, _) in found:
            # Rounding takes off the size of the point.
            x, y = start + ray * time
            hits.append(Hit(entity, Vec(round(x, 6), round(y, 6)), Vec(nx, ny), round(ray.length * time, 6)))
        return hits
