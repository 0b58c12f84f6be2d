"""Keeps a search's cones of sight by where they fall, so that a traveller in a wide cell reads only those near it."""

import math

from tumble.kernels import inlined
from tumble.kernels.intrinsics import prefetch
from tumble.physics.geometry import SKIN
from tumble.physics.nav_mesh import Mesh
from tumble.physics.records import Record
from tumble.physics.route_records import BINS_EACH, Search

ANY = 1e30
"""A slope that is as good as level."""
_NARROWEST = 192.0
"""Pixels. A cone is copied into each bin that it crosses, so narrower bins slow the search."""
_SHORTEST = 32
"""The cones that a new bin has room for: a power of two."""


@inlined
def bin_at(mesh: Mesh, index: int, x: float) -> int:
    """The bin of this cell that is nearest to x."""
    cell = mesh.cells[index]
    width, most = cell.right - cell.left, BINS_EACH * (1 + cell.end_up - cell.first_up) - 0.5
    along = max(0.0, min(x - cell.left, width)) * most / max(width, most * _NARROWEST)
    return int(BINS_EACH * (index + cell.first_up) + int(along))


@inlined
def count_in(search: Search, index: int) -> int:
    return int(search.bins[index].count if search.bins[index].stamp == search.progress[0].stamp else 0)


@inlined
def _append(search: Search, index: int, cone: Record) -> None:
    """A bin that is full moves to a run twice as long."""
    progress, run, count = search.progress[0], search.bins[index], count_in(search, index)
    if count == 0 or (count >= _SHORTEST and count & (count - 1) == 0):
        first, room = progress.reserved, max(_SHORTEST, 2 * count)
        if first + room > len(search.cones):
            progress.overflowed = True
            return
        for each in range(count):
            search.cones[first + each] = search.cones[run.first + each]
        run.stamp, run.first, progress.reserved = progress.stamp, first, first + room
    kept, run.count = search.cones[run.first + count], count + 1
    kept.low, kept.high, kept.node = cone.low, cone.high, cone.node


@inlined
def keep_cone(mesh: Mesh, search: Search, cone: Record) -> None:
    cell = mesh.cells[cone.cell]
    up, down = max(SKIN, abs(cell.top - cone.y)), max(SKIN, abs(cell.bottom - cone.y))
    left = cone.x + min(cone.low * up, cone.low * down) - 2 * SKIN
    right = cone.x + max(cone.high * up, cone.high * down) + 2 * SKIN
    for index in range(bin_at(mesh, cone.cell, left), bin_at(mesh, cone.cell, right) + 1):
        _append(search, index, cone)


@inlined
def prefetch_bin(search: Search, index: int) -> None:
    first = search.bins[index].first
    for each in range(first, first + count_in(search, index), 3):  # About three fill a cache line.
        prefetch(search.cones[each])


@inlined
def best_node(search: Search, index: int, seen: int, x: float, y: float) -> tuple[int, float]:
    """Of a bin's cones after the first `seen`, the node with the shortest way from this point, and that way's length.

    Of equals, it is the first.
    """
    run, best, least = search.bins[index], -1, ANY
    for each in range(run.first + seen, run.first + run.count):
        # Every length is worked out, which costs less than a branch that cannot be predicted.
        cone = search.cones[each]
        node = search.nodes[cone.node]
        dx, dy = x - node.x, abs(y - node.y)
        outside = min(dy, max(cone.low * dy - dx, dx - cone.high * dy)) > SKIN
        cost = node.cost + math.sqrt(dx * dx + dy * dy) + ANY * outside
        best, least = cone.node if cost < least else best, min(cost, least)
    return best, least if best >= 0 else math.inf
