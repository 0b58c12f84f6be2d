"""The navigation mesh: everywhere that the centre of a box of one size can be.

Each wall is grown by half of that size, and what is left is cut into rectangular cells, each as wide as the walls
allow. Cells meet only above and below, at portals. A gap that the box exactly fits is a cell of no width or no height.
"""

from typing import NamedTuple

import numpy as np

from tumble.core.store import Records
from tumble.kernels import by_address, helper, inlined, kernel
from tumble.physics.box_index import index_boxes, nearest_box
from tumble.physics.geometry import NEVER, SKIN
from tumble.physics.mesh_sweep import Cells, Portals, cut_cells
from tumble.physics.records import Grids
from tumble.physics.walls import Boxes

Bounds = tuple[float, float, float, float]


@by_address
class Mesh(NamedTuple):
    cells: Cells
    portals: Portals
    grids: Grids


@kernel
def _grow(walls: Boxes, half: tuple[float, float], bounds: Bounds, out: Boxes) -> int:
    """Lists the grown walls that reach into the bounds, cut off just outside them."""
    (left, top, right, bottom), count = bounds, 0
    for wall in range(len(walls)):
        x0, y0 = walls[wall, 0] - half[0], walls[wall, 1] - half[1]
        x1, y1 = walls[wall, 2] + half[0], walls[wall, 3] + half[1]
        # A wall that is not finite fails these tests.
        if x0 <= right and y0 <= bottom and x1 >= left and y1 >= top and x0 <= x1 and y0 + SKIN <= y1:
            out[count, 0], out[count, 1] = max(x0, left - 1), max(y0, top - 1)
            out[count, 2], out[count, 3] = min(x1, right + 1), min(y1, bottom + 1)
            count += 1
    return count


@helper
def _island_of(cells: Records, index: int) -> int:
    while cells[index].island != index:
        cells[index].island = cells[cells[index].island].island
        index = cells[index].island
    return index


@kernel
def _find_islands(cells: Cells, portals: Portals) -> None:
    for index in range(len(cells)):
        cells[index].island, cells[index].next = index, -1
    for index in range(len(portals)):
        upper, lower = _island_of(cells, portals[index].upper), _island_of(cells, portals[index].lower)
        cells[max(upper, lower)].island = min(upper, lower)
    for index in range(len(cells)):
        cell = cells[index]
        cell.island = cells[cell.island].island
        if cell.island != index:
            cell.next, cells[cell.island].next = cells[cell.island].next, index


@kernel
def _find_dead_ends(cells: Cells, portals: Portals) -> None:
    """A cell with one way out is a dead end, and does not count as a way out of its neighbour."""
    for index in range(len(cells)):
        cell = cells[index]
        cell.ways, cell.outlet = cell.end_up - cell.first_up + cell.end_down - cell.first_down, -1
    for index in range(len(cells)):
        cell = cells[index]
        while cell.ways == 1:
            for each in range(cell.first_up, cell.end_up):
                cell.outlet = portals[each].upper if cells[portals[each].upper].ways else cell.outlet
            for each in range(cell.first_down, cell.end_down):
                cell.outlet = portals[each].lower if cells[portals[each].lower].ways else cell.outlet
            cell.ways, cell = 0, cells[cell.outlet]
            cell.ways -= 1


@inlined
def slide(mesh: Mesh, index: int, x: float, y: float) -> int:
    """The cell that is reached from this one by going straight up or down along x, to y or a wall."""
    while True:
        cell, start = mesh.cells[index], index
        up = y < cell.top
        if up or y > cell.bottom:
            for each in range(cell.first_up if up else cell.first_down, cell.end_up if up else cell.end_down):
                portal = mesh.portals[each]
                if (portal.left <= x) & (x <= portal.right):
                    index = portal.upper if up else portal.lower
        if index == start:
            return index


@inlined
def locate(mesh: Mesh, x: float, y: float, guess: int) -> int:
    """The cell nearest to a point. A guess only saves time."""
    if 0 <= guess < len(mesh.cells):
        index = slide(mesh, guess, x, y)
        cell = mesh.cells[index]
        if cell.top < y < cell.bottom and cell.left <= x <= cell.right:
            return index
    return nearest_box(mesh.grids, x, y, NEVER, -1)


def make_mesh(walls: Boxes, half: tuple[float, float], bounds: Bounds) -> Mesh:
    """For a box with this half width and half height, which stays within the bounds."""
    left, top, right, bottom = bounds[0] + half[0], bounds[1] + half[1], bounds[2] - half[0], bounds[3] - half[1]
    if min(right - left, bottom - top) < -SKIN:
        # It is larger than the level, which is then all wall.
        walls = np.array([[left, top, max(left, right), max(top, bottom)]])
    right, bottom = max(left, right), max(top, bottom)
    grown, far = np.empty((4 + len(walls), 4)), (left - 1, top - 1, right + 1, bottom + 1)
    grown[:4] = (*far[:3], top), (*far[:2], left, far[3]), (right, *far[1:]), (far[0], bottom, *far[2:])
    cells, portals = cut_cells(grown[: 4 + _grow(walls, half, (left, top, right, bottom), grown[4:])])
    _find_islands(cells, portals)
    _find_dead_ends(cells, portals)
    return Mesh(cells, portals, index_boxes(np.stack([cells[side] for side in ("left", "top", "right", "bottom")], 1)))
