"""Rules out most of a crowd before it searches a grid of far fewer boxes.

The boxes mark the cells of a fine, hashed raster in which the top-left corner of a small box would have to lie to meet
them. One look at that is several times cheaper than a search, whose branches are hard to predict.
"""

import math
from typing import NamedTuple

import numpy as np

from tumble.core.store import Records
from tumble.kernels import Array, helper, inlined
from tumble.physics.records import Grids, RowLists, Tracks
from tumble.physics.tracks import swept_bounds

_CROWD, _TIMES_MORE = 64, 4
"""It pays only if this many search, and they are this many times as many as the boxes."""
_SAMPLES = 16
_CELLS_EACH = 96
_SPAN = 3
"""Each box marks this many cells across, and down."""


class Shortlist(NamedTuple):
    near: Array[np.bool_]
    """By index in the crowd's list."""
    raster: Array[np.bool_]


def make_shortlist(capacity: int) -> Shortlist:
    return Shortlist(np.zeros(capacity, np.bool_), np.zeros(16 * capacity, np.bool_))


@inlined
def _cell(column: int, band: int, mask: int) -> int:
    # A stride near the golden ratio of the raster spreads the bands evenly over it.
    return (column + (band & mask) * (mask * 79 // 128 | 1)) & mask


@helper
def _usual_size(tracks: Records, lists: RowLists, which: int, count: int) -> float:
    """A width and height that few of the crowd's swept boxes exceed."""
    size = 0.0
    for sample in range(_SAMPLES):
        track = tracks[lists[which, sample * count // _SAMPLES]]
        size = max(size, track.width + abs(track.x1 - track.x0), track.height + abs(track.y1 - track.y0))
    return 1.25 * size + 1


@helper
def _mark(grids: Grids, grid: int, boxes: int, size: float, raster: Array[np.bool_]) -> tuple[float, float, int]:
    """For searches up to this size. Returns the cells to a pixel, across and down, and the raster's mask."""
    width = height = 0.0
    for index in range(boxes):
        box = grids.staged[grid, index]
        width, height = max(width, box.right - box.left), max(height, box.bottom - box.top)
    # The spare pixels allow for rounding.
    per_x, per_y, length = (_SPAN - 1) / (width + size + 2), (_SPAN - 1) / (height + size + 2), _CELLS_EACH
    while 2 * length <= min(2 * _CELLS_EACH * boxes, len(raster)):
        length *= 2
    for index in range(length):
        raster[index] = False
    for index in range(boxes):
        box = grids.staged[grid, index]
        column, band = math.floor((box.left - size - 1) * per_x), math.floor((box.top - size - 1) * per_y)
        for down in range(_SPAN):
            for across in range(_SPAN):
                raster[_cell(column + across, band + down, length - 1)] = True
    return per_x, per_y, length - 1


@helper
def fill_shortlist(
    shortlist: Shortlist,
    lists: RowLists,
    which: int,
    count: int,
    step: Tracks,
    ids: Records,
    grids: Grids,
    grid: int,
    boxes: int,
) -> None:
    """Works out which of a list's rows may meet one of the `boxes` staged in the grid."""
    (near, raster), (tracks, waypoints) = shortlist, step
    if count < max(_CROWD, _TIMES_MORE * boxes):
        for index in range(count):
            near[index] = True
        return
    size = _usual_size(tracks, lists, which, count)
    per_x, per_y, mask = _mark(grids, grid, boxes, size, raster)
    for index in range(count):
        row = lists[which, index]
        if tracks[row].id == ids[row]:
            left, top, right, bottom = swept_bounds(tracks[row], waypoints)
            marked = raster[_cell(math.floor(left * per_x), math.floor(top * per_y), mask)]
            near[index] = marked | (max(right - left, bottom - top) > size)
