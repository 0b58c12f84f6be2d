"""The broad phase: which boxes overlap a given box.

Boxes are sorted into tiers by width and by height. Each tier is a hashed grid whose cells are as large as its
largest box, so a box is stored once, under its top-left corner. Mixed sizes, distance from the origin and empty
space then cost nothing, and a search too wide for a tier's cells reads the tier straight through.
"""

import math

import numpy as np

from tumble.kernels import helper, inlined
from tumble.physics.records import ITEM, TIER, Grids, Record

FIXED, MOVING, TOUCHES, QUERIES = range(4)
_SIZES = 6
_SMALLEST, _SMALLEST_CELL = 40.0, 16.0
_LARGEST = _SMALLEST * 4 ** (_SIZES - 1)
_FEW = 6
_BUCKETS_EACH = 8


def make_grids(capacity: int, count: int = 4) -> Grids:
    return Grids(
        np.zeros((count, capacity), ITEM),
        np.zeros((count, capacity), ITEM),
        np.zeros((count, _SIZES * _SIZES), TIER),
        np.zeros((count, 2 * _BUCKETS_EACH * capacity + 2 * _SIZES * _SIZES), np.int32),
        np.zeros(capacity, np.int32),
    )


@inlined
def stage(item: Record, row: int, left: float, top: float, right: float, bottom: float) -> None:
    item.row, item.left, item.top, item.right, item.bottom = row, left, top, right, bottom


@inlined
def _tier_of(item: Record, count: int) -> int:
    width, height, tier, limit = item.right - item.left, item.bottom - item.top, 0, _SMALLEST
    while count > _FEW and limit < min(max(width, height), _LARGEST):
        tier += int(width > limit) + _SIZES * int(height > limit)
        limit *= 4
    return tier


@helper
def build(grids: Grids, grid: int, count: int) -> None:
    """Indexes the first `count` staged boxes."""
    staged, items, tiers, starts = grids.staged, grids.items, grids.tiers, grids.starts
    possible = _SIZES * _SIZES if count > _FEW else 1
    for index in range(possible):
        tier = tiers[grid, index]
        tier.count, tier.width, tier.height = 0, 0.0, 0.0
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for index in range(count):
        item = staged[grid, index]
        item.bucket = _tier_of(item, count)
        tier = tiers[grid, item.bucket]
        tier.count += 1
        left, top = min(left, item.left), min(top, item.top)
        right, bottom = max(right, item.left), max(bottom, item.top)
        tier.width = max(tier.width, item.right - item.left)
        tier.height = max(tier.height, item.bottom - item.top)

    used = first = table = 0
    for index in range(possible):
        tier = tiers[grid, index]
        if tier.count:
            size = 1
            while tier.count > _FEW and size < _BUCKETS_EACH * tier.count:
                size *= 2
            # A stride near the golden ratio of the table spreads the bands of cells evenly over it.
            tier.first, tier.table, tier.mask, tier.stride = first, table, size - 1, int(size * 0.618) | 1
            # Where boxes are sparse, taller cells mean fewer bands to read, and little more in each.
            width, height = max(_SMALLEST_CELL, tier.width), max(_SMALLEST_CELL, tier.height)
            cells_each = (right - left) * (bottom - top) / (tier.count * width * height)
            tier.per_x, tier.per_y = 1 / width, 1 / (height * min(max(1.0, cells_each / 4), 8.0))
            tiers[grid, used].pick = index
            used, first, table = used + 1, first + tier.count, table + size
    tiers[grid, 0].tiers = used

    for index in range(table + 1):
        starts[grid, index] = 0
    for index in range(count):
        item = staged[grid, index]
        tier = tiers[grid, item.bucket]
        item.band = math.floor(item.top * tier.per_y)
        corner = math.floor(item.left * tier.per_x) + (item.band & tier.mask) * tier.stride
        item.bucket = tier.table + (corner & tier.mask)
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
    items, tiers, starts, found = grids.items, grids.tiers, grids.starts, grids.found
    for pick in range(tiers[grid, 0].tiers):
        tier = tiers[grid, tiers[grid, pick].pick]
        first_x = math.floor((left - tier.width) * tier.per_x)
        first_band = math.floor((top - tier.height) * tier.per_y)
        cells = math.floor(right * tier.per_x) - first_x + 1
        bands = math.floor(bottom * tier.per_y) - first_band + 1
        if tier.count <= _FEW or 1.0 * bands * max(cells, _BUCKETS_EACH) > _BUCKETS_EACH * tier.count:
            for index in range(tier.first, tier.first + tier.count):
                if _overlaps(items[grid, index], left, top, right, bottom):
                    found[count] = items[grid, index].row
                    count += 1
            continue
        for band in range(first_band, first_band + bands):
            # The cells of a band are next to each other in the table, unless they run off its end.
            bucket, remaining = (first_x + (band & tier.mask) * tier.stride) & tier.mask, cells
            while remaining:
                run = min(remaining, tier.mask + 1 - bucket)
                for index in range(starts[grid, tier.table + bucket], starts[grid, tier.table + bucket + run]):
                    item = items[grid, index]
                    if _overlaps(item, left, top, right, bottom) & (item.band == band):
                        found[count] = item.row
                        count += 1
                bucket, remaining = 0, remaining - run
    return count
