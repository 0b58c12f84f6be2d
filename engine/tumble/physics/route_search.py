"""Shortest ways through a mesh, in any direction. One search from the goals serves all who are going there.

A shortest way bends only at corners, so this is Dijkstra's search over them. As each is settled, it casts a cone of
sight through the cells, into the shadow that it throws. A traveller heads for the best corner whose cone it is in.
The search goes only as far as it is asked to, and no answer depends on how far that was.
"""

import math

from tumble.kernels import helper, inlined
from tumble.physics.cone_bins import ANY, best_node, bin_at, count_in, keep_cone
from tumble.physics.geometry import SKIN
from tumble.physics.nav_mesh import Mesh, locate
from tumble.physics.node_heap import pop, push
from tumble.physics.records import Record
from tumble.physics.route_records import Search
from tumble.physics.walls import Boxes

_MARGIN = 1e-3
"""A cone is narrowed only where another way is shorter by this much, which is far more than rounding."""


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inlined
def clamp_to(cell: Record, x: float, y: float) -> tuple[float, float]:
    return min(max(x, cell.left), cell.right), min(max(y, cell.top), cell.bottom)


@inlined
def _relax(search: Search, index: int, x: float, y: float, cost: float, parent: int) -> None:
    node, progress = search.nodes[index], search.progress[0]
    if node.stamp != progress.stamp:
        node.stamp, node.place = progress.stamp, progress.queued
        progress.queued += 1
    elif node.place < 0 or cost >= node.cost - SKIN:
        return
    node.x, node.y, node.cost, node.parent = x, y, cost, parent
    key = cost + length(x - progress.toward_x, y - progress.toward_y) if progress.directed else cost
    push(search.heap, search.nodes, node.place, key, index)


@inlined
def _add_cone(search: Search, index: int, cell: int, way: int, low: float, high: float) -> None:
    progress, node = search.progress[0], search.nodes[index]
    if progress.cast == len(search.cast):
        progress.overflowed = True
        return
    cone = search.cast[progress.cast]
    cone.x, cone.y, cone.cost, cone.low, cone.high = node.x, node.y, node.cost, low, high
    cone.node, cone.cell, cone.way = index, cell, way
    progress.cast += 1


@inlined
def _is_shut(mesh: Mesh, search: Search, cell: int) -> bool:
    """A directed search goes into no dead end but those that hold its two ends."""
    progress = search.progress[0]
    return bool(progress.directed and mesh.cells[cell].outlet >= 0 and search.visits[cell].open_stamp != progress.stamp)


@helper
def open_dead_end(mesh: Mesh, search: Search, cell: int) -> None:
    """Lets the search that has just begun go all the way in to this cell."""
    while cell >= 0 and search.visits[cell].open_stamp != search.progress[0].stamp:
        search.visits[cell].open_stamp, cell = search.progress[0].stamp, mesh.cells[cell].outlet


@inlined
def _beaten_until(search: Search, corner: int, cone: Record, dy: float, sign: float) -> float:
    """From the cone's x, how far along a portal it is shorter to go by this corner. `sign` is 1 for a left corner."""
    node = search.nodes[corner]
    if node.stamp != search.progress[0].stamp:
        return -sign * math.inf
    # The two ways are as long where `length(dx, dy) == spare + sign * dx`.
    spare = node.cost + _MARGIN - cone.cost - sign * (node.x - cone.x)
    return float(sign * ((dy * dy - spare * spare) / (2 * spare) if spare > 0 else math.inf))


@inlined
def _see_corner(search: Search, cone: Record, corner: int, x: float, y: float) -> None:
    """Relaxes a corner. If it has a shorter way, the cone is narrowed instead, as shortest ways never cross."""
    node, dx, dy = search.nodes[corner], x - cone.x, y - cone.y
    cost = cone.cost + length(dx, dy)
    if node.stamp != search.progress[0].stamp or cost < node.cost + _MARGIN:
        _relax(search, corner, x, y, cost, cone.node)
    elif dy * cone.way > SKIN:
        parent = search.nodes[node.parent]
        if (cone.y - parent.y) * cone.way >= 0:
            # Its sign tells on which side of the cone's node that way passes.
            side = (parent.x - cone.x) * abs(dy) + dx * abs(cone.y - parent.y)
            if side > _MARGIN:
                cone.high = min(cone.high, dx / abs(dy))
            elif side < -_MARGIN:
                cone.low = max(cone.low, dx / abs(dy))


@inlined
def _span(cone: Record, dy: float) -> tuple[float, float]:
    """From the cone's x, what it covers at this distance up or down."""
    return (-ANY, ANY) if dy <= SKIN else (cone.low * dy - SKIN, cone.high * dy + SKIN)


@inlined
def _look_through(mesh: Mesh, search: Search, cone: Record, first: int, end: int, way: int, ahead: bool) -> None:
    """Shows a cone the corners among a run of portals, and carries it through those that are `ahead`."""
    dy = abs(mesh.portals[first].y - cone.y)
    if cone.cost + dy > search.progress[0].reach:
        return
    low, high = _span(cone, dy)
    while first < end and mesh.portals[first].right - cone.x < low:
        first += 1
    last = first
    while last < end and mesh.portals[last].left - cone.x <= high:
        portal = mesh.portals[last]
        if not _is_shut(mesh, search, portal.lower if way > 0 else portal.upper):
            if portal.left_corner and portal.left - cone.x >= low:
                _see_corner(search, cone, 2 * last, portal.left, portal.y)
            if portal.right_corner and portal.right - cone.x <= high:
                _see_corner(search, cone, 2 * last + 1, portal.right, portal.y)
        last += 1
    low, high = _span(cone, dy)
    for index in range(first, last if ahead else first):
        portal = mesh.portals[index]
        left, right, beyond = portal.left - cone.x, portal.right - cone.x, portal.lower if way > 0 else portal.upper
        if _is_shut(mesh, search, beyond):
            continue
        if dy > SKIN:
            left = max(left, _beaten_until(search, 2 * index, cone, dy, 1.0))
            right = min(right, _beaten_until(search, 2 * index + 1, cone, dy, -1.0))
            if max(left, low) <= min(right, high) + SKIN:
                _add_cone(search, cone.node, beyond, way, max(cone.low, left / dy), min(cone.high, right / dy))
        elif left <= SKIN and right >= -SKIN:
            _add_cone(search, cone.node, beyond, way, cone.low, cone.high)


@helper
def _settle(mesh: Mesh, search: Search) -> None:
    """Takes the next node, and casts its cones."""
    progress = search.progress[0]
    index = pop(search.heap, search.nodes, progress.queued)
    progress.queued, progress.cast = progress.queued - 1, 0
    node = search.nodes[index]
    if node.parent < 0:
        _add_cone(search, index, node.cell, 0, -ANY, ANY)
    else:
        portal, parent = mesh.portals[index // 2], search.nodes[node.parent]
        dx, dy = node.x - parent.x, node.y - parent.y
        if abs(dy) <= SKIN:
            _add_cone(search, index, portal.lower, 1, -ANY, ANY)
            _add_cone(search, index, portal.upper, -1, -ANY, ANY)
        else:
            low, high = (dx / abs(dy), ANY) if index % 2 else (-ANY, dx / abs(dy))
            _add_cone(search, index, portal.lower if dy > 0 else portal.upper, 1 if dy > 0 else -1, low, high)
    done = 0
    while done < progress.cast:
        cone = search.cast[done]
        done += 1
        cell = mesh.cells[cone.cell]
        if not progress.directed or cone.cell == progress.toward_cell:
            keep_cone(mesh, search, cone)
        # Looking back, it sees only the corners that are level with it, on the side that it has come in by.
        for way in (1, -1):
            first, end = (cell.first_down, cell.end_down) if way > 0 else (cell.first_up, cell.end_up)
            if first < end and (cone.way != -way or abs(cone.y - (cell.bottom if way > 0 else cell.top)) <= SKIN):
                _look_through(mesh, search, cone, first, end, way, cone.way != -way)


@helper
def _add_goal(mesh: Mesh, search: Search, goals: Boxes, goal: int, cell: int) -> None:
    progress = search.progress[0]
    index, (x, y) = 2 * len(mesh.portals) + progress.goals, clamp_to(mesh.cells[cell], goals[goal, 0], goals[goal, 1])
    search.nodes[index].cell, search.nodes[index].goal = cell, goal
    island = search.visits[mesh.cells[cell].island]
    island.island_stamp, island.cut_off = progress.stamp, progress.goals >= len(goals)
    progress.goals += 1
    _relax(search, index, x, y, length(x - goals[goal, 0], y - goals[goal, 1]), -1)


@helper
def begin(mesh: Mesh, search: Search, goals: Boxes, reach: float) -> None:
    """Starts again, from the nearest free place to each of these points, for ways shorter than `reach`.

    The mesh must have a cell.
    """
    progress = search.progress[0]
    progress.stamp, progress.reserved, progress.reach = progress.stamp + 1, 0, reach
    progress.queued, progress.goals, progress.overflowed = 0, 0, False
    for goal in range(len(goals)):
        _add_goal(mesh, search, goals, goal, max(0, locate(mesh, goals[goal, 0], goals[goal, 1], -1)))


@inlined
def has_goal(mesh: Mesh, search: Search, cell: int) -> bool:
    return bool(search.visits[mesh.cells[cell].island].island_stamp == search.progress[0].stamp)


@helper
def add_nearest_goal(mesh: Mesh, search: Search, goals: Boxes, cell: int) -> None:
    """For a cell that is cut off from every goal: makes one of the nearest place that can be reached."""
    index, best, best_goal, least = int(mesh.cells[cell].island), cell, 0, math.inf
    while index >= 0:
        for goal in range(len(goals)):
            x, y = clamp_to(mesh.cells[index], goals[goal, 0], goals[goal, 1])
            distance = length(x - goals[goal, 0], y - goals[goal, 1])
            if distance < least:
                best, best_goal, least = index, goal, distance
        index = mesh.cells[index].next
    _add_goal(mesh, search, goals, best_goal, best)


@inlined
def next_node(mesh: Mesh, search: Search, cell: int, x: float, y: float) -> int:
    """The node to head for from a point of this cell, or -1 if there is no way within the search's reach."""
    progress, place = search.progress[0], bin_at(mesh, cell, x)
    best, least, seen = -1, math.inf, 0
    while True:
        count = count_in(search, place)
        if count > seen:
            node, cost = best_node(search, place, seen, x, y)
            best, least, seen = node if cost < least else best, min(cost, least), count
        if not progress.queued or progress.overflowed or search.heap[0].key > least + SKIN:
            return best if least < progress.reach else -1
        _settle(mesh, search)
