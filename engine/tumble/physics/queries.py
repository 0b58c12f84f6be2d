"""What lies at a point, in a box or along a ray: the touches of an imagined entity."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import POSITION, Position
from tumble.core.column import ColumnOf
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.store import MASK, Header, Rows
from tumble.core.vector import Vec
from tumble.kernels import kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import HITBOX
from tumble.physics.contact import Hit
from tumble.physics.geometry import SKIN
from tumble.physics.grid import QUERIES
from tumble.physics.hud import ON_HUD
from tumble.physics.records import LIMIT, TOUCH_FILTER, TOUCHABLE, TRACK, RowLists, Shapes, TrackArray
from tumble.physics.repeats import FEW, Repeats
from tumble.physics.space import Space
from tumble.physics.touch_query import search_touches
from tumble.physics.tracks import shape_track

Region = tuple[float, float, float, float]
ToWindow = Callable[[float, float], tuple[float, float]]
_POINT = (-2 * SKIN, -2 * SKIN, 4 * SKIN, 4 * SKIN)
"""The offset and size of a point, which make one on an edge inside."""
_FILTERS = [np.array([(0, 1, False, False, QUERIES, indexed)], TOUCH_FILTER) for indexed in (False, True)]
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)


class Still(NamedTuple):
    """What a search for touches takes. The imagined entity has the last row, and is alone in the first list."""

    ids: Rows
    tracks: TrackArray
    lists: RowLists
    counts: Rows


@kernel
def _list_still(
    rows: Rows, header: Header, positions: ColumnOf[Position], shapes: Shapes, region: Region, out: Still
) -> int:
    """Lists the hitboxes that meet the region, each with a track that goes nowhere. Returns a bad row, or -1."""
    count = 0
    for row in rows:
        x, y, mask = positions[row].x, positions[row].y, header[MASK, row]
        left, top, width, height, _ = local_box(mask, shapes[0][row], shapes[1][row], shapes[2][row])
        if not (abs(left) + abs(top) + width + height < LIMIT and abs(x) + abs(y) < LIMIT):
            return int(row)
        left, top = left + x, top + y
        meets = (left <= region[2]) & (top <= region[3]) & (left + width >= region[0]) & (top + height >= region[1])
        if meets and mask & HITBOX:
            track = out.tracks[row]
            track.x0, track.y0, track.x1, track.y1, track.status = x, y, x, y, TOUCHABLE
            shape_track(track, int(row), header, shapes)
            out.ids[row], out.lists[1, count] = track.id, row
            count += 1
    out.counts[1] = count
    return -1


def _make_still(capacity: int) -> Still:
    still = Still(
        np.full(capacity + 1, -1, np.int64),
        np.zeros(capacity + 1, TRACK),
        np.zeros((2, capacity), np.int32),
        np.ones(2, np.int64),
    )
    still.lists[0, 0] = capacity
    return still


def _region(track: tuple[float, ...]) -> Region:
    x0, y0, x1, y1, x, y, width, height = track
    return min(x0, x1) + x - 1, min(y0, y1) + y - 1, max(x0, x1) + x + width + 1, max(y0, y1) + y + height + 1


class Queries:
    """Answers from where things are now."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._still, self._repeats, self._indexed = _make_still(1), Repeats(space.store), False

    def _find(self, track: tuple[float, ...], who: str | None, hud: bool) -> list[tuple[Entity, Any]]:
        """`track` is x0, y0, x1, y1, an offset and a size, in the level or on the HUD."""
        if not sum(map(abs, track)) < LIMIT:
            raise GameError(f"a query needs finite numbers, not {track[:4]}")
        space, store, repeats = self.space, self.space.store, self._repeats
        if len(self._still.ids) != store.capacity + 1:
            self._still = _make_still(store.capacity)
        still, indexed = self._still, repeats.is_repeat() and self._indexed
        if not indexed:
            space.fit()
            rows, self._indexed = store.having(POSITION.bit), False
            whole = repeats.many or len(rows) <= FEW
            region = _EVERYWHERE if whole else _region(track)
            if (bad := _list_still(rows, store.header, store[Position], space.shapes, region, still)) >= 0:
                raise space.not_finite(bad)
            self._indexed = whole
        still.tracks[-1] = (*track, -1, 0, 0, 0, 0, TOUCHABLE)
        found = search_touches(space, _FILTERS[indexed], still.lists, still.counts, still[:2])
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
        found = self._find((start.x, start.y, end.x, end.y, *_POINT), who, hud)
        (x, y), dx, dy = start, end.x - start.x, end.y - start.y
        length = math.sqrt(dx * dx + dy * dy)
        # Rounding takes off the size of the point.
        return [
            Hit(entity, Vec(round(x + dx * time, 6), round(y + dy * time, 6)), Vec(nx, ny), round(length * time, 6))
            for entity, (time, _, _, _, _, _, _, nx, ny, _) in found
        ]
