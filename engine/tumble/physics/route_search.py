"""Shortest ways through a mesh, in any direction. One search from the goals serves all who are going there.

A shortest way bends only at corners, so this is Dijkstra's search over them. As each is settled, it casts a cone of
sight through the cells, into the shadow that it throws. A traveller heads for the best corner whose cone it is in.
The search goes only as far as it is asked to, and no answer depends on how far that was.
"""

import math

from tumble.kernels import helper, inlined
from tumble.physics.geometry import SKIN
from tumble.physics.nav_mesh import Mesh, locate
from tumble.physics.node_heap import pop, push
from tumble.physics.records import Record
from tumble.physics.route_records import Search
from tumble.physics.walls import Boxes

_ANY = 1e30
_MARGIN = 1e-3
"""A cone is narrowed only where another way is shorter by this much, which is far more than rounding."""
_BLOCK = 16
"""A horde reads all of a cell's cones, so they are stored side by side, this many at a time."""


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
    node.key = cost + length(x - progress.toward_x, y - progress.toward_y) if progress.directed else cost
    push(search.heap, search.nodes, index)


@inlined
def _add_cone(search: Search, index: int, cell: int, way: int, low: float, high: float) -> None:
    progress, visit, node = search.progress[0], search.visits[cell], search.nodes[index]
    last = visit.last_cone if visit.stamp == progress.stamp else -1
    place, spare = last + 1, 0 if progress.directed else _BLOCK - 1
    if not place & spare:
        place = progress.reserved
        if place + spare >= len(search.cones):
            progress.overflowed = True
            return
        progress.reserved += spare + 1
    cone = search.cones[place]
    cone.x, cone.y, cone.cost, cone.low, cone.high = node.x, node.y, node.cost, low, high
    cone.node, cone.cell, cone.way = index, cell, way
    cone.next, search.order[progress.cones] = last, place
    visit.stamp, visit.last_cone = progress.stamp, place
    progress.cones += 1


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
def _look_through(mesh: Mesh, search: Search, cone: Record, first: int, end: int, way: int, ahead: bool) -> None:
    """Relaxes the corners that a cone sees among a run of portals, and carries it through those that are `ahead`."""
    for index in range(first, end):
        portal = mesh.portals[index]
        dy, left, right = abs(portal.y - cone.y), portal.left - cone.x, portal.right - cone.x
        level = dy <= SKIN
        low, high = (-_ANY, _ANY) if level else (cone.low * dy - SKIN, cone.high * dy + SKIN)
        if left > high:
            break
        beyond = portal.lower if way > 0 else portal.upper
        if right < low or _is_shut(mesh, search, beyond):
            continue
        if portal.left_corner and left >= low:
            _relax(search, 2 * index, portal.left, portal.y, cone.cost + length(left, dy), cone.node)
        if portal.right_corner and right <= high:
            _relax(search, 2 * index + 1, portal.right, portal.y, cone.cost + length(right, dy), cone.node)
        if ahead and not level:
            left = max(left, _beaten_until(search, 2 * index, cone, dy, 1.0))
            right = min(right, _beaten_until(search, 2 * index + 1, cone, dy, -1.0))
            if max(left, low) <= min(right, high) + SKIN:
                _add_cone(search, cone.node, beyond, way, max(cone.low, left / dy), min(cone.high, right / dy))
        elif ahead and left <= SKIN and right >= -SKIN:
            _add_cone(search, cone.node, beyond, way, cone.low, cone.high)


@helper
def _settle(mesh: Mesh, search: Search) -> None:
    """Takes the next node, and casts its cones."""
    progress = search.progress[0]
    index, done = pop(search.heap, search.nodes, progress.queued), progress.cones
    progress.queued -= 1
    node = search.nodes[index]
    if node.parent < 0:
        _add_cone(search, index, node.cell, 0, -_ANY, _ANY)
    else:
        portal, parent = mesh.portals[index // 2], search.nodes[node.parent]
        dx, dy = node.x - parent.x, node.y - parent.y
        if abs(dy) <= SKIN:
            _add_cone(search, index, portal.lower, 1, -_ANY, _ANY)
            _add_cone(search, index, portal.upper, -1, -_ANY, _ANY)
        else:
            low, high = (dx / abs(dy), _ANY) if index % 2 else (-_ANY, dx / abs(dy))
            _add_cone(search, index, portal.lower if dy > 0 else portal.upper, 1 if dy > 0 else -1, low, high)
    while done < progress.cones:
        cone = search.cones[search.order[done]]
        cell = mesh.cells[cone.cell]
        # Looking back, it sees only the corners that are level with it, on the side that it has come in by.
        for way in (1, -1):
            first, end = (cell.first_down, cell.end_down) if way > 0 else (cell.first_up, cell.end_up)
            if cone.way != -way or abs(cone.y - (cell.bottom if way > 0 else cell.top)) <= SKIN:
                _look_through(mesh, search, cone, first, end, way, cone.way != -way)
        done += 1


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
def begin(mesh: Mesh, search: Search, goals: Boxes) -> None:
    """Starts again, from the nearest free place to each of these points. The mesh must have a cell."""
    progress = search.progress[0]
    progress.stamp, progress.reserved = progress.stamp + 1, 0
    progress.queued, progress.cones, progress.goals, progress.overflowed = 0, 0, 0, False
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
def _best_cone(search: Search, last: int, seen: int, x: float, y: float) -> tuple[int, float]:
    """Of a cell's cones since `seen`, the one with the shortest way from this point. Of equals, it is the first."""
    best, least, spare = -1, math.inf, 0 if search.progress[0].directed else _BLOCK - 1
    while last > seen:
        first = max(last & ~spare, seen + 1)
        for index in range(last, first - 1, -1):
            # Every length is worked out, which costs less than a branch that cannot be predicted.
            cone = search.cones[index]
            dx, dy = x - cone.x, abs(y - cone.y)
            outside = min(dy, max(cone.low * dy - dx, dx - cone.high * dy)) > SKIN
            cost = cone.cost + length(dx, dy) + _ANY * outside
            best, least = index if cost <= least else best, min(cost, least)
        last = search.cones[first].next
    return best, least if least < _ANY else math.inf


@inlined
def next_node(mesh: Mesh, search: Search, cell: int, x: float, y: float) -> int:
    """The node to head for from a point of this cell, or -1."""
    progress, visit = search.progress[0], search.visits[cell]
    best, least, seen = -1, math.inf, -1
    while True:
        if visit.stamp == progress.stamp and visit.last_cone != seen:
            cone, cost = _best_cone(search, visit.last_cone, seen, x, y)
            seen = visit.last_cone
            if cost < least:
                best, least = search.cones[cone].node, cost
        if not progress.queued or progress.overflowed or search.nodes[search.heap[0]].key > least + SKIN:
            return best
        _settle(mesh, search)
