"""Cuts the room between walls into rectangular cells, with a line that sweeps down the level."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from tumble.core.store import Records, Rows, as_rows
from tumble.kernels import Array, helper, inlined, kernel
from tumble.physics.geometry import SKIN
from tumble.physics.records import Record, record
from tumble.physics.walls import Boxes

CELL = record(f8="left top right bottom", i4="first_up end_up first_down end_down island next outlet ways")
"""Its portals above and below are two runs of the mesh's. Cells that can be reached from each other share an `island`,
which is the first of them, and `next` links them. In a dead end, `outlet` is the next cell on the way out; elsewhere it
is -1, and `ways` counts the portals that lead into no dead end."""
PORTAL = record(f8="left right y", i4="upper lower", bool="left_corner right_corner")
"""An end is a corner if a wall turns there."""
Cells = Annotated[Records, CELL]
Portals = Annotated[Records, PORTAL]
Sides = Array[np.float64]
_COUNTS = record(i8="crossed opened cells portals")
_FIT = SKIN / 2
"""Walls that overlap by less than this leave a gap, which opens the gaps that fit exactly."""


class Sweep(NamedTuple):
    """What lies along the line. Each list is sorted by itself, so a gap runs from one right side to the next left."""

    lefts: Sides
    rights: Sides
    """With `lefts`, the sides of the walls that it crosses."""
    batch: Sides
    """One side of each of the walls that begin, or end, at one height."""
    opened: Rows
    """The cell in each gap."""
    fresh: Rows
    """Cells that are about to replace some of those."""
    counts: Annotated[Records, _COUNTS]


@inlined
def _sort_batch(batch: Sides, walls: Boxes, order: Rows, first: int, end: int, side: int) -> None:
    """Shell's sort, as a kernel has no room to call NumPy's."""
    count, step = end - first, 1
    for index in range(count):
        batch[index] = walls[order[first + index], side]
    while 9 * step < count:
        step = 3 * step + 1
    while step:
        for index in range(step, count):
            x, place = batch[index], index
            while place >= step and batch[place - step] > x:
                batch[place], place = batch[place - step], place - step
            batch[place] = x
        step //= 3


@inlined
def _bisect(sides: Sides, first: int, end: int, x: float) -> int:
    """The first place in this sorted stretch that is not left of x."""
    while first < end:
        middle = (first + end) >> 1
        first, end = (middle + 1, end) if sides[middle] < x else (first, middle)
    return first


@inlined
def _merge(sides: Sides, count: int, batch: Sides, added: int) -> None:
    """Both lists are sorted, here and in `_remove`."""
    for new in range(added - 1, -1, -1):
        place = _bisect(sides, 0, count, batch[new])
        _shift(sides, place, count, new + 1)
        sides[place + new], count = batch[new], place


@inlined
def _remove(sides: Sides, count: int, batch: Sides, removed: int) -> None:
    first = 0
    for gone in range(removed):
        place = _bisect(sides, first, count, batch[gone])
        _shift(sides, first, place, -gone)
        first = place + 1
    _shift(sides, first, count, -removed)


@inlined
def _shift(items: Array[Any], first: int, end: int, by: int) -> None:
    if by > 0:
        for index in range(end - 1, first - 1, -1):
            items[index + by] = items[index]
    elif by < 0:
        for index in range(first, end):
            items[index + by] = items[index]


@inlined
def _join(cells: Records, portals: Records, counts: Record, above: int, below: int) -> None:
    upper, lower, portal = cells[above], cells[below], portals[counts.portals]
    portal.left, portal.right = max(lower.left, upper.left), min(lower.right, upper.right)
    portal.y, portal.upper, portal.lower = lower.top, above, below
    portal.left_corner, portal.right_corner = upper.left != lower.left, upper.right != lower.right
    upper.first_down = upper.first_down if upper.end_down else counts.portals
    counts.portals += 1
    upper.end_down = lower.end_up = counts.portals


@inlined
def _cell_for(sweep: Sweep, cells: Records, portals: Records, old: int, left: float, right: float, y: float) -> int:
    """The cell in a gap: the open one at `old` if it fits, or else a new one, joined to those that are above it."""
    opened, counts = sweep.opened, sweep.counts[0]
    if old < counts.opened and cells[opened[old]].right == right and cells[opened[old]].left == left:
        return int(opened[old])
    index, cell = int(counts.cells), cells[counts.cells]
    cell.left, cell.right, cell.top, cell.first_down, cell.end_down = left, right, y, 0, 0
    cell.first_up = cell.end_up = counts.portals
    counts.cells += 1
    while old < counts.opened and cells[opened[old]].left < right + _FIT:
        _join(cells, portals, counts, opened[old], index)
        old += 1
    return index


@helper
def _recut(sweep: Sweep, cells: Records, portals: Records, low: float, high: float, y: float) -> None:
    """Brings the open cells that meet this stretch of the line into step with the gaps."""
    lefts, rights, opened, fresh, counts = sweep.lefts, sweep.rights, sweep.opened, sweep.fresh, sweep.counts[0]
    first, end, gap, count = 0, counts.opened, _bisect(lefts, 1, counts.crossed, low), 0
    while first < end:
        middle = (first + end) >> 1
        first, end = (middle + 1, end) if cells[opened[middle]].right < low else (first, middle)
    old = end = first
    while end < counts.opened and cells[opened[end]].left <= high:
        cells[opened[end]].bottom = y
        end += 1
    while gap < counts.crossed and rights[gap - 1] <= high:
        left, right = rights[gap - 1], lefts[gap]
        if left < right + _FIT:
            while old < end and cells[opened[old]].right + _FIT <= left:
                old += 1
            fresh[count] = _cell_for(sweep, cells, portals, old, left, right, y)
            count += 1
        gap += 1
    _shift(opened, end, counts.opened, first + count - end)
    counts.opened += first + count - end
    for index in range(count):
        opened[first + index] = fresh[index]


@kernel
def _cut(walls: Boxes, by_top: Rows, by_bottom: Rows, sweep: Sweep, cells: Cells, portals: Portals) -> bool:
    """Returns whether there was room for every cell and portal."""
    counts, begun, ended = sweep.counts[0], 0, 0
    while begun < len(walls):
        begins = walls[by_top[begun], 1] + _FIT <= walls[by_bottom[ended], 3]
        order, first, edge = (by_top, begun, 1) if begins else (by_bottom, ended, 3)
        y, end = walls[order[first], edge], first + 1
        while end < len(walls) and walls[order[end], edge] == y:
            end += 1
        low, high = np.inf, -np.inf
        for sides, side in ((sweep.lefts, 0), (sweep.rights, 2)):
            _sort_batch(sweep.batch, walls, order, first, end, side)
            low, high = min(low, sweep.batch[0]), max(high, sweep.batch[end - first - 1])
            if begins:
                _merge(sides, counts.crossed, sweep.batch, end - first)
            else:
                _remove(sides, counts.crossed, sweep.batch, end - first)
        begun, ended = (end, ended) if begins else (begun, end)
        counts.crossed = begun - ended
        if max(counts.cells, counts.portals) + counts.crossed + counts.opened > len(cells):
            return False
        _recut(sweep, cells, portals, low - SKIN, high + SKIN, y)
    return True


def cut_cells(walls: Boxes) -> tuple[Cells, Portals]:
    """Walls must close off all four sides, and each be at least SKIN high. Their order makes no difference."""
    by_top, by_bottom, room = as_rows(walls[:, 1].argsort()), as_rows(walls[:, 3].argsort()), 5 * len(walls)
    while True:
        cells, portals, counts = np.empty(room, CELL), np.empty(room, PORTAL), np.zeros(1, _COUNTS)
        sweep = Sweep._make((*np.empty((3, len(walls))), *np.empty((2, len(walls)), np.int64), counts))
        if _cut(walls, by_top, by_bottom, sweep, cells, portals):
            return cells[: counts["cells"][0]], portals[: counts["portals"][0]]
        room *= 4
