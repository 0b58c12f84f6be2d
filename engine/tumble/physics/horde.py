"""Which way each of a horde should head. Those that are alike share a mesh and a search."""

import math
from typing import Annotated

import numpy as np

from tumble.core.store import Records, Rows, Store
from tumble.kernels import inlined, kernel
from tumble.physics.box_index import nearest_box
from tumble.physics.geometry import NEVER, SKIN
from tumble.physics.nav_mesh import Mesh
from tumble.physics.navigator import Navigator
from tumble.physics.records import Record, record
from tumble.physics.route_search import Search, add_nearest_goal, begin, clamp_to, has_goal, length, next_node
from tumble.physics.walls import Boxes

TRAVELLER = record(f8="x y width height stride dx dy to_go", i8="row", i4="cell kind")
"""Its centre, size and travel in a tick; then how far off the point to head for is, and the length of its way.

`cell` is a guess at where it is in the mesh, which only saves time.
"""
KIND = record(f8="width height", i8="lists row")
Travellers = Annotated[Records, TRAVELLER]
_MOST_SIZES = 8
"""A horde with more has its sizes rounded up, until there are this few."""
_NO_LISTS = np.zeros(0, np.int64)


@kernel
def _sort_kinds(travellers: Travellers, lists: Rows, rounding: float, kinds: Annotated[Records, KIND]) -> int:
    """Returns how many kinds there are, or -1 if there are too many sizes."""
    count = 0
    for index in range(len(travellers)):
        traveller, kind, sizes = travellers[index], 0, 0
        width, height, on = traveller.width, traveller.height, lists[traveller.row] if len(lists) else 0
        if rounding:
            width, height = math.ceil(width / rounding) * rounding, math.ceil(height / rounding) * rounding
        while kind < count and not (
            kinds[kind].width == width and kinds[kind].height == height and kinds[kind].lists == on
        ):
            sizes += kinds[kind].lists == on
            kind += 1
        if kind == count:
            if sizes == _MOST_SIZES:
                return -1
            kinds[kind].width, kinds[kind].height, kinds[kind].lists, kinds[kind].row = width, height, on, traveller.row
            count += 1
        traveller.kind = kind
    return count


@inlined
def _locate(mesh: Mesh, traveller: Record) -> int:
    if 0 <= traveller.cell < len(mesh.cells):
        cell = mesh.cells[traveller.cell]
        if cell.top < traveller.y < cell.bottom and cell.left <= traveller.x <= cell.right:
            return int(traveller.cell)
    return nearest_box(mesh.grids, traveller.x, traveller.y, NEVER, -1)


@kernel
def _head(travellers: Travellers, kind: int, mesh: Mesh, search: Search, goals: Boxes, again: bool) -> bool:
    """Returns whether the search had room. It must be begun `again` if the goals have moved."""
    if again:
        begin(mesh, search, goals)
    for each in range(len(travellers)):
        traveller = travellers[each]
        if traveller.kind != kind:
            continue
        cell = traveller.cell = _locate(mesh, traveller)
        x, y = clamp_to(mesh.cells[cell], traveller.x, traveller.y)
        if not has_goal(mesh, search, cell):
            add_nearest_goal(mesh, search, goals, cell)
        index, traveller.to_go = next_node(mesh, search, cell, x, y)
        if search.progress[0].overflowed:
            return False
        if index < 0:
            traveller.dx = traveller.dy = traveller.to_go = 0.0
            continue
        node = search.nodes[index]
        while node.parent >= 0 and abs(node.x - x) + abs(node.y - y) <= SKIN:
            node = search.nodes[node.parent]
        traveller.dx, traveller.dy = node.x - traveller.x, node.y - traveller.y
        if node.parent < 0 and length(node.x - x, node.y - y) <= SKIN:
            # From the nearest free place it presses on, so that it touches what is in its way.
            traveller.dx, traveller.dy = goals[node.goal, 0] - traveller.x, goals[node.goal, 1] - traveller.y
            traveller.to_go = length(traveller.dx, traveller.dy)
    return True


def _block_lists(store: Store, lists: list[tuple[str, ...] | None]) -> Rows:
    """For each row, a hash of which `blocks` lists it is on."""
    if not any(lists):
        return _NO_LISTS
    found = np.zeros(store.size, np.int64)
    for who in sorted({who for whos in lists for who in whos or ()}):
        found *= 3
        found[store.matching(who)] += 1
    return found


def find_headings(navigator: Navigator, travellers: Travellers, who: str, goals: Boxes) -> None:
    """Fills in each one's way to the nearest of the goals, which are the centres of `who`."""
    store = navigator.space.store
    lists, kinds, rounding = _block_lists(store, navigator.block_lists()), np.empty(len(travellers), KIND), 0.0
    while (count := _sort_kinds(travellers, lists, rounding, kinds)) < 0:
        rounding = max(1.0, 2 * rounding)
    for kind, (width, height, _, row) in enumerate(kinds[:count].tolist()):
        routes = navigator.routes((width, height), navigator.blocking(store.entity(row)), store.matching(who))
        if not len(routes.mesh.cells):
            for name in ("dx", "dy", "to_go"):
                travellers[name][travellers["kind"] == kind] = 0
            continue
        search, again = routes.search(who, goals)
        while not _head(travellers, kind, routes.mesh, search, goals, again):
            search, again = routes.search(who, goals)
