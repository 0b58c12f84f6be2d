"""Where the centres are of all that have a name or tag, tiles included."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tumble.core.basics import POSITION, Anchor, Extent, Position
from tumble.core.column import Columns
from tumble.core.grid import Grid
from tumble.core.store import Rows, Store, as_rows
from tumble.core.tile import TileLayer
from tumble.kernels import kernel
from tumble.physics.box_index import index_boxes, nearest_box
from tumble.physics.boxes import box_of, local_box
from tumble.physics.components import Hitbox
from tumble.physics.hud import ON_HUD
from tumble.physics.records import LIMIT, Grids
from tumble.physics.repeats import FEW, Repeats
from tumble.physics.walls import Boxes

_PLACED = POSITION.bit


class Targets(NamedTuple):
    """In id order."""

    centers: Boxes
    """Each is a box of no size."""
    ids: Rows
    rows: Rows
    """A tile has its layer's."""


_of_grid: WeakKeyDictionary[Grid, tuple[Boxes, Rows]] = WeakKeyDictionary()


@kernel
def _list_centers(
    rows: Rows, masks: Rows, ids: Rows, columns: Columns[Position, Hitbox, Extent, Anchor], hud: int, out: Targets
) -> int:
    positions, hitboxes, extents, anchors = columns
    count = 0
    for row in rows:
        x, y, width, height, _ = local_box(masks[row], hitboxes[row], extents[row], anchors[row])
        x, y = positions[row].x + x + width / 2, positions[row].y + y + height / 2
        if masks[row] & (_PLACED | ON_HUD) == _PLACED | hud and abs(x) + abs(y) < LIMIT:
            out.centers[count, 0], out.centers[count, 1], out.centers[count, 2], out.centers[count, 3] = x, y, x, y
            out.ids[count], out.rows[count] = ids[row], row
            count += 1
    return count


def _tiles_of(store: Store, layer: TileLayer) -> Targets:
    grid = store.objects[layer.grid_type][layer.row]
    if grid not in _of_grid:
        cells = store.tiles.cells_having(layer)
        corners = np.stack(np.divmod(cells, grid.cells.shape[1])[::-1], 1) * grid.size
        _, firsts, sorts = np.unique(grid.cells.ravel()[cells], return_index=True, return_inverse=True)
        boxes = np.array([box_of(tile) for tile in store.tiles.tiles(layer, cells[firsts])]).reshape(-1, 4)
        _of_grid[grid] = np.tile(corners + (boxes[:, :2] + boxes[:, 2:] / 2 - corners[firsts])[sorts], 2), cells
    centers, cells = _of_grid[grid]
    return Targets(centers, as_rows(layer.ids(cells)), np.full(len(cells), layer.row, np.int64))


def targets_of(store: Store, who: str, hud: bool = False) -> Targets:
    rows = store.matching(who)
    layers = [] if hud else store.tiles.among(rows)
    rows = store.by_id(store.tiles.without_layers(rows) if layers or hud else rows)
    found = Targets(np.empty((len(rows), 4)), np.empty(len(rows), np.int64), np.empty(len(rows), np.int64))
    columns = store.columns(Position, Hitbox, Extent, Anchor)
    count = _list_centers(rows, store.mask, store.ids, columns, ON_HUD * hud, found)
    if count < len(rows):
        found = Targets(found.centers[:count], found.ids[:count], found.rows[:count])
    if not layers:
        return found
    centers, ids, holders = map(np.concatenate, zip(found, *(_tiles_of(store, layer) for layer in layers), strict=True))
    order = ids.argsort(kind="stable")
    return Targets(centers[order], ids[order], holders[order])


@kernel
def nearest_target(targets: Targets, grids: Grids, x: float, y: float, within: float, skip: int) -> int:
    """The index of the nearest but the one with the id `skip`, or -1. Of equals, it is the oldest."""
    target = nearest_box(grids, x, y, within, -1) if len(targets.ids) and abs(x) + abs(y) < LIMIT else -1
    return nearest_box(grids, x, y, within, target) if target >= 0 and targets.ids[target] == skip else target


@kernel
def _scan(targets: Targets, x: float, y: float, within: float, skip: int) -> int:
    """The same, with no index."""
    best, least = -1, within
    for index in range(len(targets.ids) if abs(x) + abs(y) < LIMIT else 0):
        dx, dy = targets.centers[index, 0] - x, targets.centers[index, 1] - y
        distance = math.sqrt(dx * dx + dy * dy)
        if (distance < least or (distance == least and best < 0)) and targets.ids[index] != skip:
            best, least = index, distance
    return best


class Nearest:
    """Where a tag has many targets, it keeps them while nothing changes."""

    def __init__(self, store: Store) -> None:
        self._store, self._repeats = store, Repeats(store)
        self._kept: dict[tuple[str, bool], tuple[Targets, Grids | None]] = {}

    def _targets(self, who: str, hud: bool) -> tuple[Targets, Grids | None]:
        rows = self._store.matching(who)
        if len(rows) <= FEW and not self._store.tiles.among(rows):
            return targets_of(self._store, who, hud), None
        if not self._repeats.is_repeat():
            self._kept.clear()
        targets, grids = self._kept.get((who, hud)) or (targets_of(self._store, who, hud), None)
        self._kept[who, hud] = targets, grids or (index_boxes(targets.centers) if self._repeats.many else None)
        return self._kept[who, hud]

    def id_of(self, who: str, hud: bool, x: float, y: float, within: float, skip: int) -> int:
        """Or -1 if there is none."""
        targets, grids = self._targets(who, hud)
        found = nearest_target(targets, grids, x, y, within, skip) if grids else _scan(targets, x, y, within, skip)
        return targets.ids.item(found) if found >= 0 else -1
