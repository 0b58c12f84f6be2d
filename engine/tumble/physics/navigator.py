"""Keeps a world's meshes and searches. They are only caches: every answer follows from the solids as they stand."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import column_of
from tumble.core.entity import Entity
from tumble.core.store import Rows
from tumble.core.vector import Vec
from tumble.kernels import Array2D, kernel
from tumble.physics.box_index import index_boxes
from tumble.physics.components import SOLID, TILE_LAYER, Hitbox, Solid
from tumble.physics.geometry import SKIN
from tumble.physics.nav_mesh import Bounds, Mesh, locate, make_mesh
from tumble.physics.records import Grids
from tumble.physics.route_records import Search, search_with_room
from tumble.physics.route_search import begin, clamp_to, has_goal, next_node, open_dead_end
from tumble.physics.space import Space
from tumble.physics.tiles import Tiles
from tumble.physics.walls import Boxes, list_boxes, list_outlines

T = TypeVar("T")
Point = tuple[float, float]
_THINNEST = 1e-3
"""The half size of a point, which must not pass between two walls that meet."""
_MOST_KEPT = 32


class Source(NamedTuple):
    """All that the walls are worked out from."""

    outlines: bytes
    layers: list[Tiles]
    bounds: Bounds
    avoid: Sequence[float] | None


@kernel
def _trace(mesh: Mesh, search: Search, goals: Boxes, x: float, y: float, out: Array2D[np.float64]) -> int:
    """Lists the way from the nearest free place to (x, y), both ends included.

    Returns its count: 0 for no way, and -1 if the search overflowed.
    """
    progress, cell = search.progress[0], locate(mesh, x, y, -1)
    x, y = clamp_to(mesh.cells[cell], x, y)
    progress.directed, progress.toward_x, progress.toward_y, progress.toward_cell = True, x, y, cell
    begin(mesh, search, goals, math.inf)
    open_dead_end(mesh, search, cell)
    open_dead_end(mesh, search, search.nodes[search.heap[0].node].cell)
    index = next_node(mesh, search, cell, x, y) if has_goal(mesh, search, cell) else -1
    if progress.overflowed:
        return -1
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
    """The walls of one sort of traveller, with their mesh and the searches of it. Each is made when first needed."""

    def __init__(self, walls: Boxes, half: tuple[float, float], source: Source, earlier: "Routes | None") -> None:
        self._walls, self._half, self.source = walls, half, source
        # A search's arrays serve again, which saves finding out how large they must be.
        searches = earlier._searches if earlier else {}
        self._searches: dict[Hashable, tuple[Search, bytes]] = {key: (kept[0], b"") for key, kept in searches.items()}

    @cached_property
    def mesh(self) -> Mesh:
        return make_mesh(self._walls, self._half, self.source.bounds)

    @cached_property
    def walls(self) -> Grids:
        return index_boxes(self._walls)

    @cached_property
    def _way(self) -> Array2D[np.float64]:
        return np.empty((2 * len(self.mesh.portals) + 2, 2))

    def search(self, key: Hashable, goals: Boxes, overflowed: bool) -> tuple[Search, bool]:
        """The search kept under this key, or a larger one if that has overflowed, and whether it must begin again."""
        kept, last = self._searches.get(key) or (None, b"")
        if last == goals.tobytes() and kept and not overflowed:
            return kept, False
        search = search_with_room(kept, self.mesh, len(goals), overflowed)
        keep(self._searches, key, (search, goals.tobytes()))
        return search, True

    def trace(self, start: Point, end: Point) -> list[Vec]:
        goals, count = np.array([end + end]), 0
        while len(self.mesh.cells):
            search = self.search(None, goals, count < 0)[0]
            if (count := _trace(self.mesh, search, goals, *start, self._way)) >= 0:
                break
        # Views of one array are several times quicker to make than vectors that each own their numbers.
        return (Vec * count).from_buffer_copy(self._way.data)[:]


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
        rows, columns = store.having(SOLID), store.columns(Position, Velocity, Solid, Hitbox, Extent, Anchor)
        if len(passing := passing[store.mask[passing] & (SOLID | TILE_LAYER | self.steered) == SOLID]):
            rows = np.delete(rows, rows.searchsorted(passing))
        outlines = np.empty((len(rows), 6))
        outlines = outlines[: list_outlines(rows, store.mask, columns, np.array(blocking), self.steered, outlines)]
        half = (max(_THINNEST, size[0] / 2), max(_THINNEST, size[1] / 2))
        layers = [layer for row, layer in space.layers.items() if store.mask_at[row] & SOLID]
        key = (half, tuple(blocking), passing.tobytes(), bool(avoid))
        routes, source = self._routes.get(key), Source(outlines.tobytes(), layers, space.bounds, avoid)
        if routes is None or routes.source != source:
            walls = np.empty((len(outlines), 4))
            while (count := list_boxes(outlines, space.buffers.tiles, walls)) > len(walls):
                walls = np.empty((count, 4))
            walls = walls[:count]
            if avoid:
                (left, right), (top, bottom) = (sorted((avoid[n], avoid[n] + avoid[n + 2])) for n in (0, 1))
                walls = np.append(walls, [[left, top, right, bottom]], 0)
            routes = Routes(walls, half, source, routes)
        return keep(self._routes, key, routes)

    def route(self, routes: Routes, start: Point, end: Point, reaches: tuple[Point, Point]) -> list[Vec] | None:
        """Each end counts as reached from within its reach, across and down."""
        points, (left, top, right, bottom) = routes.trace(start, end), self.space.bounds
        if not points:
            return None
        for (x, y), free, reach in ((start, points[0], reaches[0]), (end, points[-1], reaches[1])):
            x, y = min(max(x, left), right), min(max(y, top), bottom)
            if abs(x - free.x) > reach[0] + 2 * _THINNEST or abs(y - free.y) > reach[1] + 2 * _THINNEST:
                return None
        if not (left <= end[0] <= right and top <= end[1] <= bottom):
            points.append(Vec(*end))
        return points[1:] if math.hypot(points[0].x - start[0], points[0].y - start[1]) <= 2 * _THINNEST else points
