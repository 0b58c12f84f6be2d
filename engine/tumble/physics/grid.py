"""The broad phase: which boxes overlap a given box.

Boxes are sorted onto shelves by width and by height. Each shelf is a hashed grid whose cells are as large as its
largest box, so a box is filed once, under its top-left corner. Mixed sizes, distance from the origin and empty
space then cost nothing, and a search too wide for a shelf's cells reads the shelf straight through.
"""

import math

import numpy as np

from tumble.kernels import helper, inlined
from tumble.physics.records import ITEM, SHELF, Grids, Record

FIXED, MOVING, TOUCHES, QUERIES = range(4)
_SIZES = 6
_SMALLEST, _SMALLEST_CELL = 40.0, 16.0
_FEW = 6
_BUCKETS_EACH = 8


def make_grids(capacity: int) -> Grids:
    return Grids(
        np.zeros((4, capacity), ITEM),
        np.zeros((4, capacity), ITEM),
        np.zeros((4, _SIZES * _SIZES), SHELF),
        np.zeros((4, 2 * _BUCKETS_EACH * capacity + 2 * _SIZES * _SIZES), np.int32),
        np.zeros(capacity, np.int32),
    )


@inlined
def stage(item: Record, row: int, left: float, top: float, right: float, bottom: float) -> None:
    item.row, item.left, item.top, item.right, item.bottom = row, left, top, right, bottom


@inlined
def _shelf_of(item: Record, count: int) -> int:
    shelf, limit = 0, _SMALLEST
    for _ in range(_SIZES - 1 if count > _FEW else 0):
        shelf += int(item.right - item.left > limit) + _SIZES * int(item.bottom - item.top > limit)
        limit *= 4
    return shelf


@helper
def build(grids: Grids, grid: int, count: int) -> None:
    """Files the first `count` staged boxes."""
    staged, items, shelves, starts = grids.staged, grids.items, grids.shelves, grids.starts
    possible = _SIZES * _SIZES if count > _FEW else 1
    for index in range(possible):
        shelf = shelves[grid, index]
        shelf.count, shelf.width, shelf.height = 0, 0.0, 0.0
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for index in range(count):
        item = staged[grid, index]
        item.bucket = _shelf_of(item, count)
        shelf = shelves[grid, item.bucket]
        shelf.count += 1
        left, top, right, bottom = (
            min(left, item.left),
            min(top, item.top),
            max(right, item.left),
            max(bottom, item.top),
        )
        shelf.width, shelf.height = (
            max(shelf.width, item.right - item.left),
            max(shelf.height, item.bottom - item.top),
        )

    used = first = table = 0
    for index in range(possible):
        shelf = shelves[grid, index]
        if shelf.count:
            size = 1
            while shelf.count > _FEW and size < _BUCKETS_EACH * shelf.count:
                size *= 2
            # A stride near the golden ratio of the table spreads the bands of cells evenly over it.
            shelf.first, shelf.table, shelf.mask, shelf.stride = first, table, size - 1, int(size * 0.618) | 1
            # Where boxes are sparse, taller cells mean fewer bands to read, and little more in each.
            width, height = max(_SMALLEST_CELL, shelf.width), max(_SMALLEST_CELL, shelf.height)
            room_each = (right - left) * (bottom - top) / (shelf.count * width * height)
            shelf.per_x, shelf.per_y = 1 / width, 1 / (height * min(max(1.0, room_each / 4), 8.0))
            shelves[grid, used].pick = index
            used, first, table = used + 1, first + shelf.count, table + size
    shelves[grid, 0].shelves = used

    for index in range(table + 1):
        starts[grid, index] = 0
    for index in range(count):
        item = staged[grid, index]
        shelf = shelves[grid, item.bucket]
        item.band = math.floor(item.top * shelf.per_y)
        corner = math.floor(item.left * shelf.per_x) + (item.band & shelf.mask) * shelf.stride
        item.bucket = shelf.table + (corner & shelf.mask)
        starts[grid, item.bucket] += 1
    total = 0
    for index in range(table + 1):
        total += starts[grid, index]
        starts[grid, index] = total
    for index in range(count - 1, -1, -1):
        bucket = staged[grid, index].bucket
        starts[grid, bucket] -= 1
        items[grid, starts[grid, bucket]] = staged[grid, index]


@inlined
def _overlaps(item: Record, left: float, top: float, right: float, bottom: float) -> bool:
    # `&` and not `and`: one branch that is hard to predict is cheaper than four.
    return (item.left <= right) & (item.right >= left) & (item.top <= bottom) & (item.bottom >= top)  # type: ignore[no-any-return]


@inlined
def search(grids: Grids, grid: int, left: float, top: float, right: float, bottom: float, count: int) -> int:
    """Adds the rows of the boxes that overlap or meet this one to the `count` in `grids.found`."""
    items, shelves, starts, found = grids.items, grids.shelves, grids.starts, grids.found
    for pick in range(shelves[grid, 0].shelves):
        shelf = shelves[grid, shelves[grid, pick].pick]
        first_x, first_band = (
            math.floor((left - shelf.width) * shelf.per_x),
            math.floor((top - shelf.height) * shelf.per_y),
        )
        cells = math.floor(right * shelf.per_x) - first_x + 1
        bands = math.floor(bottom * shelf.per_y) - first_band + 1
        if shelf.count <= _FEW or 1.0 * bands * max(cells, _BUCKETS_EACH) > _BUCKETS_EACH * shelf.count:
            for index in range(shelf.first, shelf.first + shelf.count):
                if _overlaps(items[grid, index], left, top, right, bottom):
                    found[count] = items[grid, index].row
                    count += 1
            continue
        for band in range(first_band, first_band + bands):
            # The cells of a band are next to each other in the table, unless they run off its end.
            bucket, remaining = (first_x + (band & shelf.mask) * shelf.stride) & shelf.mask, cells
            while remaining:
                run = min(remaining, shelf.mask + 1 - bucket)
                for index in range(starts[grid, shelf.table + bucket], starts[grid, shelf.table + bucket + run]):
                    item = items[grid, index]
                    if _overlaps(item, left, top, right, bottom) & (item.band == band):
                        found[count] = item.row
                        count += 1
                bucket, remaining = 0, remaining - run
    return count
