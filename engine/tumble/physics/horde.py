"""Which way each of a horde should head. Those that are alike share a mesh and a search."""

import math
from typing import Annotated

import numpy as np

from tumble.core.store import Records, Rows, Store
from tumble.kernels import inlined, kernel
from tumble.physics.cone_bins import bin_at, prefetch_bin
from tumble.physics.geometry import SKIN
from tumble.physics.nav_mesh import Mesh, locate, slide
from tumble.physics.navigator import Navigator
from tumble.physics.records import record
from tumble.physics.route_records import Search
from tumble.physics.route_search import add_nearest_goal, begin, clamp_to, has_goal, length, next_node
from tumble.physics.walls import Boxes

TRAVELLER = record(f8="x y width height next_x next_y beyond", i8="row", i4="cell kind", bool="near cut_off")
"""Its centre and size; then the point to head for, and the length of the way `beyond` that.

`cell` is a guess at where it is in the mesh, which only saves time. One that is `near` goes to the goal itself. The
rest go to a rounded goal, whose search lasts for as long as the goal stays about where it is. One that is `cut_off`
has no way to a goal.
"""
KIND = record(f8="width height", i8="lists row")
Travellers = Annotated[Records, TRAVELLER]
_MOST_SIZES = 8
"""A horde with more has its sizes rounded up, until there are this few."""
_ROUNDING, NEAR = 32.0, 96.0
"""Pixels. Once near, it stays so up to twice as far, or the two searches could send it to and fro. One that is
cut off stays so however far it is, as the places nearest to the goal and to the rounded one may be far apart."""
_NEAR_REACH = 3 * NEAR
"""The search for those that are near begins in most ticks, so it looks no further than this until it has to."""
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
def _rounded(value: float) -> float:
    return (math.floor(value / _ROUNDING) + 0.5) * _ROUNDING


@kernel
def _round_goals(mesh: Mesh, goals: Boxes, out: Boxes) -> None:
    """Each stays on its own side of every wall. One that is far from any free place keeps its nearest cell."""
    for goal in range(len(goals)):
        x, y = goals[goal, 0], goals[goal, 1]
        cell, round_x, round_y = locate(mesh, x, y, -1), _rounded(x), _rounded(y)
        free_x, free_y = clamp_to(mesh.cells[cell], x, y)
        if length(free_x - x, free_y - y) < _ROUNDING:
            x = clamp_to(mesh.cells[cell], round_x, y)[0]
            x, y = clamp_to(mesh.cells[slide(mesh, cell, x, round_y)], x, round_y)
        elif locate(mesh, round_x, round_y, -1) == cell:
            x, y = round_x, round_y
        out[goal, 0], out[goal, 1], out[goal, 2], out[goal, 3] = x, y, x, y


@inlined
def _next_node(mesh: Mesh, search: Search, goals: Boxes, cell: int, x: float, y: float) -> int:
    while True:
        if not has_goal(mesh, search, cell):
            add_nearest_goal(mesh, search, goals, cell)
        index = next_node(mesh, search, cell, x, y)
        if index >= 0 or search.progress[0].overflowed or search.progress[0].reach == math.inf:
            return index
        begin(mesh, search, goals, math.inf)


@kernel
def _head(
    travellers: Travellers, kind: int, near: bool, mesh: Mesh, search: Search, goals: Boxes, exact: Boxes, again: bool
) -> bool:
    """For those that are near, or the rest. Returns whether the search had room. Begin `again` if the goals moved.

    The `goals` may be rounded, and are then not the `exact` ones.
    """
    if again:
        begin(mesh, search, goals, _NEAR_REACH if near else math.inf)
    for each in range(len(travellers)):
        traveller = travellers[each]
        if traveller.kind != kind or traveller.near != near:
            continue
        later = travellers[min(each + 2, len(travellers) - 1)]
        if 0 <= later.cell < len(mesh.cells):
            prefetch_bin(search, bin_at(mesh, later.cell, later.x))
        cell = traveller.cell = locate(mesh, traveller.x, traveller.y, traveller.cell)
        x, y = clamp_to(mesh.cells[cell], traveller.x, traveller.y)
        index = _next_node(mesh, search, goals, cell, x, y)
        traveller.cut_off = search.visits[mesh.cells[cell].island].cut_off
        if search.progress[0].overflowed:
            return False
        if index < 0:
            continue
        node = search.nodes[index]
        while node.parent >= 0 and abs(node.x - x) + abs(node.y - y) <= SKIN:
            node = search.nodes[node.parent]
        traveller.next_x, traveller.next_y, traveller.beyond = node.x, node.y, node.cost
        outside = length(x - traveller.x, y - traveller.y) > traveller.width + traveller.height
        if node.parent < 0 and (outside or length(node.x - x, node.y - y) <= SKIN):
            # From the nearest free place it presses on, so that it touches what is in its way.
            traveller.next_x, traveller.next_y, traveller.beyond = exact[node.goal, 0], exact[node.goal, 1], 0.0
        traveller.near |= length(node.x - x, node.y - y) + (node.cost if node.parent >= 0 else 0.0) < NEAR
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
    """Fills in each one's way to the centres of `who`. With no room at all, it is left as it is."""
    store = navigator.space.store
    lists, kinds, rounding = _block_lists(store, navigator.block_lists()), np.empty(len(travellers), KIND), 0.0
    while (count := _sort_kinds(travellers, lists, rounding, kinds)) < 0:
        rounding = max(1.0, 2 * rounding)
    for kind, (width, height, _, row) in enumerate(kinds[:count].tolist()):
        routes = navigator.routes((width, height), navigator.blocking(store.entity(row)), store.matching(who))
        if len(routes.mesh.cells):
            rounded = np.empty_like(goals)
            _round_goals(routes.mesh, goals, rounded)
            for near, points in ((False, rounded), (True, goals)):
                search, again = routes.search((who, near), points, False)
                while not _head(travellers, kind, near, routes.mesh, search, points, goals, again):
                    search, again = routes.search((who, near), points, True)
