"""Keeps a world's meshes and searches. They are only caches: every answer follows from the solids as they stand."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import column_of
from tumble.core.entity import Entity
from tumble.core.store import Rows
from tumble.core.vector import Vec
from tumble.kernels import Array2D, kernel
from tumble.physics.box_index import index_boxes, nearest_box
from tumble.physics.components import SOLID, Hitbox, Solid
from tumble.physics.geometry import NEVER, SKIN
from tumble.physics.nav_mesh import Mesh, make_mesh
from tumble.physics.records import Grids
from tumble.physics.route_search import Search, begin, clamp_to, has_goal, make_search, next_node
from tumble.physics.space import Space
from tumble.physics.walls import Boxes, list_boxes, list_outlines

T = TypeVar("T")
_THINNEST = 1e-3
"""The half size of a point, which must not pass between two walls that meet."""
_MOST_KEPT = 32


@kernel
def _trace(mesh: Mesh, search: Search, goals: Boxes, x: float, y: float, out: Array2D[np.float64]) -> int:
    """Lists the way from the nearest free place to (x, y), both ends included. Returns its count, or 0 for no way."""
    progress, cell = search.progress[0], nearest_box(mesh.grids, x, y, NEVER, -1)
    x, y = clamp_to(mesh.cells[cell], x, y)
    progress.directed, progress.toward_x, progress.toward_y = True, x, y
    begin(mesh, search, goals)
    index = next_node(mesh, search, cell, x, y)[0] if has_goal(mesh, search, cell) else -1
    out[0, 0], out[0, 1], count = x, y, int(index >= 0)
    while index >= 0:
        node = search.nodes[index]
        if count > 1:
            ax, ay = out[count - 1, 0] - out[count - 2, 0], out[count - 1, 1] - out[count - 2, 1]
            bx, by = node.x - out[count - 1, 0], node.y - out[count - 1, 1]
            count -= abs(ax * by - ay * bx) <= SKIN * (abs(ax) + abs(ay) + abs(bx) + abs(by))
        out[count, 0], out[count, 1], index = node.x, node.y, node.parent
        count += 1
    return count


def keep(cache: dict[Hashable, T], key: Hashable, value: T) -> T:
    """Stores a value as the newest, and drops the oldest if there are too many."""
    cache.pop(key, None)
    if len(cache) >= _MOST_KEPT:
        del cache[next(iter(cache))]
    cache[key] = value
    return value


class Routes:
    """A mesh, and the searches of it."""

    def __init__(self, mesh: Mesh, walls: Boxes, source: object) -> None:
        self.mesh, self._walls, self.source = mesh, walls, source
        self._searches: dict[Hashable, tuple[Search, int, bytes]] = {}

    @cached_property
    def walls(self) -> Grids:
        return index_boxes(self._walls)

    def search(self, key: Hashable, goals: Boxes) -> tuple[Search, bool]:
        """The search kept under this key, and whether it must begin again. Ask again after one has overflowed."""
        search, room, last = self._searches.get(key) or (None, 0, b"")
        if search is None or len(goals) > room or search.progress[0].overflowed:
            cones = 3 * len(search.cones) if search and len(goals) <= room else 4 * len(self.mesh.cells) + len(goals)
            search, room, last = make_search(self.mesh, 2 * len(goals), cones), 2 * len(goals), b""
        return search, keep(self._searches, key, (search, room, goals.tobytes()))[2] != last

    def trace(self, start: Vec, end: Vec) -> Array2D[np.float64]:
        goals, out = np.array([[*end, *end]], float), np.empty((2 * len(self.mesh.portals) + 2, 2))
        while len(self.mesh.cells):
            search = self.search(None, goals)[0]
            count = _trace(self.mesh, search, goals, start.x, start.y, out)
            if not search.progress[0].overflowed:
                return out[:count]
        return out[:0]


class Navigator:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.steered = 0
        """The bits of the components that make a solid no wall, even while it stands still."""
        self._routes: dict[Hashable, Routes] = {}

    def block_lists(self) -> list[tuple[str, ...] | None]:
        """Every `blocks` that a solid may have, by its number."""
        return column_of(Solid).pool(self.space.store, "blocks").values

    def blocking(self, traveller: Entity | str | None) -> list[bool]:
        """Whether each of those stops this entity, or one with this tag."""
        matches = traveller.matches if isinstance(traveller, Entity) else lambda who: who == traveller
        return [not whos or any(map(matches, whos)) for whos in self.block_lists()]

    def routes(
        self, size: Sequence[float], blocking: Sequence[bool], passing: Rows, avoid: Sequence[float] | None = None
    ) -> Routes:
        """For a box of this size, which the `blocking` lists stop, and to which the rows in `passing` are no walls."""
        space, store = self.space, self.space.store
        space.fit()
        rows = store.having(SOLID)
        passing = store.tiles.without_layers(passing[store.mask[passing] & (SOLID | self.steered) == SOLID])
        if len(passing):
            rows = rows[~np.isin(rows, passing)]
        outlines, columns = np.empty((len(rows), 6)), store.columns(Position, Velocity, Solid, Hitbox, Extent, Anchor)
        outlines = outlines[: list_outlines(rows, store.mask, columns, np.array(blocking), self.steered, outlines)]
        step, half = space.step[0], (max(_THINNEST, size[0] / 2), max(_THINNEST, size[1] / 2))
        bounds = (step.left, step.top, step.right, step.bottom)
        layers = [layer for row, layer in space.layers.items() if store.mask_at[row] & SOLID]
        key, source = (
            (half, tuple(blocking), passing.tobytes(), bool(avoid)),
            (outlines.tobytes(), layers, bounds, avoid),
        )
        routes = self._routes.get(key)
        if routes is None or routes.source != source:
            walls = np.empty((len(outlines), 4))
            while (count := list_boxes(outlines, space.buffers.tiles, walls)) > len(walls):
                walls = np.empty((count, 4))
            walls = walls[:count]
            if avoid:
                walls = np.append(walls, [[*avoid[:2], avoid[0] + avoid[2], avoid[1] + avoid[3]]], 0)
            routes = Routes(make_mesh(walls, half, bounds), walls, source)
        return keep(self._routes, key, routes)

    def route(self, routes: Routes, start: Vec, end: Vec, reaches: Sequence[Sequence[float]]) -> list[Vec] | None:
        """Each end counts as reached from within its reach, across and down."""
        points = list(map(Vec, *routes.trace(start, end).T.tolist()))
        if not points:
            return None
        step, ends = self.space.step[0], ((start, points[0]), (end, points[-1]))
        for (spot, free), reach in zip(ends, reaches, strict=True):
            x, y = min(max(spot.x, step.left), step.right), min(max(spot.y, step.top), step.bottom)
            if abs(x - free.x) > reach[0] + 2 * _THINNEST or abs(y - free.y) > reach[1] + 2 * _THINNEST:
                return None
        if not (step.left <= end.x <= step.right and step.top <= end.y <= step.bottom):
            points.append(end)
        return points[1:] if (points[0] - start).length <= 2 * _THINNEST else points
