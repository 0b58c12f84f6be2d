"""Finds the nearest of a list of boxes or points."""

import math

from tumble.kernels import helper, kernel
from tumble.physics.grid import build, make_grids, search, stage
from tumble.physics.records import LIMIT, Grids
from tumble.physics.walls import Boxes

_FIRST_REACH = 16.0


@kernel
def _index(boxes: Boxes, grids: Grids) -> None:
    for each in range(len(boxes)):
        stage(grids.staged[0, each], each, boxes[each, 0], boxes[each, 1], boxes[each, 2], boxes[each, 3])
    build(grids, 0, len(boxes))


def index_boxes(boxes: Boxes) -> Grids:
    grids = make_grids(len(boxes) + 1, 1)
    _index(boxes, grids)
    return grids


@helper
def nearest_box(grids: Grids, x: float, y: float, within: float, skip: int) -> int:
    """The index of the nearest but `skip`, or -1 if none is within that distance. Of equals, it is the first."""
    reach = 0.0
    while True:
        best, least = -1, math.inf
        for each in range(search(grids, 0, x - reach, y - reach, x + reach, y + reach, 0)):
            index = int(grids.found[each])
            box = grids.staged[0, index]
            dx, dy = max(box.left - x, 0.0, x - box.right), max(box.top - y, 0.0, y - box.bottom)
            distance = math.sqrt(dx * dx + dy * dy)
            if index != skip and (distance < least or (distance == least and index < best)):
                best, least = index, distance
        if least <= reach:
            return best
        if not reach < min(within, 4 * LIMIT):
            return -1
        reach = min(least, within, max(_FIRST_REACH, 2 * reach))
