"""The navigation mesh: everywhere that the centre of a box of one size can be.

Each wall is grown by half of that size, and what is left is cut into rectangular cells, each as wide as the walls
allow. Cells meet only above and below, at portals. A gap that the box exactly fits is a cell of no width or no height.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.store import Records, Rows, as_rows
from tumble.kernels import Array, Array2D, helper, kernel
from tumble.physics.box_index import index_boxes
from tumble.physics.geometry import SKIN
from tumble.physics.records import Grids, record
from tumble.physics.walls import Boxes

CELL = record(f8="left top right bottom", i4="first_slot end_slot first_up end_up first_down end_down island next seen")
"""Its portals above and below are two runs of the mesh's. Cells that can be reached from each other share an `island`,
which is the first of them, and `next` links them."""
PORTAL = record(f8="left right y", i4="upper lower", bool="left_corner right_corner")
"""An end is a corner if a wall turns there."""
_FIT = SKIN / 4
"""Walls are sorted as if this much smaller, which opens the gaps that fit exactly."""


class Mesh(NamedTuple):
    cells: Annotated[Records, CELL]
    portals: Annotated[Records, PORTAL]
    grids: Grids


class Sweep(NamedTuple):
    """A line that goes down the level. The walls' sides cut it into slots."""

    xs: Array[np.float64]
    """Where each slot starts."""
    spans: Array2D[np.int64]
    """The first slot of each wall, and the one past its last."""
    events: Rows
    """In order: a wall's index for its top, and that plus the number of walls for its bottom."""
    ys: Array[np.float64]
    cover: Array[np.int32]
    """How many walls are over each slot."""
    owner: Array[np.int32]
    """The open cell in each slot, or -1."""
    counts: Rows
    """Of cells and portals."""


@helper
def _open_cell(sweep: Sweep, cells: Records, portals: Records, first: int, end: int, y: float) -> None:
    """Opens a cell over these slots, and closes the cells above it."""
    index, counts = sweep.counts[0], sweep.counts
    cell, last = cells[index], -1
    cell.left, cell.right, cell.top, cell.bottom = sweep.xs[first], sweep.xs[end], y, y
    cell.first_slot, cell.end_slot, cell.first_up = first, end, counts[1]
    for slot in range(first, end):
        above = sweep.owner[slot]
        if above >= 0 and above != last:
            upper, portal, last = cells[above], portals[counts[1]], above
            portal.left, portal.right = max(cell.left, upper.left), min(cell.right, upper.right)
            portal.y, portal.upper, portal.lower = y, above, index
            portal.left_corner, portal.right_corner = upper.first_slot != first, upper.end_slot != end
            upper.first_down = upper.first_down if upper.end_down else counts[1]
            counts[1] += 1
            upper.bottom, upper.end_down = y, counts[1]
        sweep.owner[slot] = index
    cell.end_up = counts[1]
    counts[0] += 1


@helper
def _recut(sweep: Sweep, cells: Records, portals: Records, wall: int, y: float, batch: int) -> None:
    """Brings the cells in and beside a wall's slots into line with the cover."""
    cover, owner = sweep.cover, sweep.owner
    slot, stop = max(0, sweep.spans[wall, 0] - 1), min(len(cover), sweep.spans[wall, 1] + 1)
    while slot < stop:
        old = owner[slot]
        if cover[slot]:
            if old >= 0:
                cells[old].bottom, owner[slot] = y, -1
            slot += 1
            continue
        if old < 0 or cells[old].seen != batch:
            first, end = slot, slot
            while first > 0 and not cover[first - 1]:
                first -= 1
            while end < len(cover) and not cover[end]:
                end += 1
            if old < 0 or cells[old].first_slot != first or cells[old].end_slot != end:
                _open_cell(sweep, cells, portals, first, end, y)
            cells[owner[slot]].seen = batch
        slot = cells[owner[slot]].end_slot


@helper
def _island_of(cells: Records, index: int) -> int:
    while cells[index].island != index:
        cells[index].island = cells[cells[index].island].island
        index = cells[index].island
    return index


@helper
def _find_islands(cells: Records, portals: Records, counts: Rows) -> None:
    for index in range(counts[0]):
        cells[index].island, cells[index].next = index, -1
    for index in range(counts[1]):
        upper, lower = _island_of(cells, portals[index].upper), _island_of(cells, portals[index].lower)
        cells[max(upper, lower)].island = min(upper, lower)
    for index in range(counts[0]):
        cell = cells[index]
        cell.island = cells[cell.island].island
        if cell.island != index:
            cell.next, cells[cell.island].next = cells[cell.island].next, index


@kernel
def _cut(sweep: Sweep, cells: Annotated[Records, CELL], portals: Annotated[Records, PORTAL]) -> bool:
    """Returns whether there was room for every cell and portal."""
    events, walls, start = sweep.events, len(sweep.spans), 0
    while start < len(events):
        end, y, ending = start, sweep.ys[events[start]], events[start] >= walls
        while end < len(events) and sweep.ys[events[end]] == y and (events[end] >= walls) == ending:
            wall = events[end] % walls
            for slot in range(sweep.spans[wall, 0], sweep.spans[wall, 1]):
                sweep.cover[slot] += -1 if ending else 1
            end += 1
        if max(sweep.counts[0], sweep.counts[1]) + len(sweep.cover) > len(cells):
            return False
        # The last event is the far side of the wall below the level.
        for index in range(start, end if end < len(events) else start):
            _recut(sweep, cells, portals, events[index] % walls, y, end)
        start = end
    _find_islands(cells, portals, sweep.counts)
    return True


def make_mesh(walls: Boxes, half: tuple[float, float], bounds: tuple[float, float, float, float]) -> Mesh:
    """For a box with this half width and half height, which stays within the bounds."""
    grow = np.array([-half[0], -half[1], *half])
    left, top, right, bottom = np.subtract(bounds, grow).tolist()
    if min(right - left, bottom - top) < -SKIN:
        # It is larger than the level, which is then all wall.
        walls = np.array([[left, top, max(left, right), max(top, bottom)]])
    right, bottom = max(left, right), max(top, bottom)
    walls = walls + grow
    walls = walls[(walls[:, 0] <= right) & (walls[:, 1] <= bottom) & (walls[:, 2] >= left) & (walls[:, 3] >= top)]
    far = (left - 1, top - 1, right + 1, bottom + 1)
    frame = [(*far[:3], top), (*far[:2], left, far[3]), (right, *far[1:]), (far[0], bottom, *far[2:])]
    walls = np.concatenate([walls.clip(far[:2] * 2, far[2:] * 2), frame])
    walls = walls[walls[:, 0].argsort(kind="stable")]

    sides = walls[:, ::2].ravel()
    _, firsts, slots = np.unique((walls[:, ::2] + (_FIT, -_FIT)).ravel(), return_index=True, return_inverse=True)
    events = np.concatenate([walls[:, 1] + _FIT, walls[:, 3] - _FIT]).argsort(kind="stable")
    cover, owner = np.zeros(len(firsts) - 1, np.int32), np.full(len(firsts) - 1, -1, np.int32)
    spans, ys = as_rows(slots).reshape(-1, 2), walls[:, 1::2].T.ravel()
    sweep = Sweep(sides[firsts], spans, as_rows(events), ys, cover, owner, np.zeros(2, np.int64))
    cells, portals = np.zeros(5 * len(walls), CELL), np.zeros(5 * len(walls), PORTAL)
    while not _cut(sweep, cells, portals):
        cover[:], owner[:], sweep.counts[:] = 0, -1, 0
        cells, portals = np.zeros(4 * len(cells), CELL), np.zeros(4 * len(cells), PORTAL)
    cells, portals = cells[: sweep.counts[0]].copy(), portals[: sweep.counts[1]].copy()
    boxes = np.stack([cells[side] for side in ("left", "top", "right", "bottom")], 1)
    return Mesh(cells, portals, index_boxes(boxes))
