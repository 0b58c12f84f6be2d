"""Finds the tiles of a layer that lie in the path of a box."""

import math

import numpy as np

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.records import COLLIDER, LAYER, Record, TileTables
from tumble.physics.tiles import Tiles


def make_tables(layers: dict[int, Tiles], capacity: int) -> TileTables:
    layer_of = np.zeros(capacity, np.int32)
    cells, counts = [np.zeros(0, np.uint16)], [0]
    records: list[tuple[float, ...]] = []
    colliders: list[tuple[float, ...]] = []
    for row, layer in layers.items():
        if any(tile.colliders for tile in layer.palette):
            layer_of[row] = len(records)
            rows, columns = layer.cells.shape
            records.append((*layer.size, layer.overhang, sum(map(len, cells)), len(counts) - 1, columns, rows))
            cells.append(layer.cells.ravel())
            counts += [len(tile.colliders) for tile in layer.palette]
            colliders += [tuple(collider) for tile in layer.palette for collider in tile.colliders]
    pool = np.concatenate(cells).astype(np.uint16, copy=False)
    return TileTables(
        layer_of, np.array(records, LAYER), pool, np.cumsum(counts, dtype=np.int64), np.array(colliders, COLLIDER)
    )


@helper
def _cells(low: float, high: float, size: float, count: int) -> tuple[int, int]:
    return int(min(max(0.0, low / size), count)), int(min(max(0.0, high / size + 1), count))


@inlined
def colliders_of(tiles: TileTables, layer: Record, cell: int) -> tuple[int, int]:
    """Where a cell's colliders start and end."""
    kind = int(tiles.cells[layer.first_cell + cell])
    if not kind:
        return 0, 0
    return tiles.first_collider[layer.first_type + kind - 1], tiles.first_collider[layer.first_type + kind]


@helper
def add_tiles(
    tiles: TileTables,
    row: int,
    track: Record,
    box: tuple[float, float, float, float],
    dx: float,
    dy: float,
    obstacles: Records,
    count: int,
) -> int:
    """Adds an obstacle for each collider that the box may meet as it moves by (dx, dy).

    Returns the new count. If that is the length of `obstacles`, there was not room for them all.
    """
    layer = tiles.layers[tiles.layer_of[row]]
    left, top = box[0] - track.x0 - layer.overhang, box[1] - track.y0 - layer.overhang
    right, bottom = box[2] - track.x0 + layer.overhang, box[3] - track.y0 + layer.overhang
    first_band, end_band = _cells(top + min(0.0, dy), bottom + max(0.0, dy), layer.height, layer.rows)
    first, last = _cells(left + min(0.0, dx), right + max(0.0, dx), layer.width, layer.columns)
    # Read once, since the compiler must assume that writing an obstacle changes them.
    cells, first_cell, columns = tiles.cells, layer.first_cell, layer.columns
    for band in range(first_band, end_band):
        # Only the part of the move that is level with this band counts, or a long diagonal would take in everything.
        if math.fabs(dy) > layer.height:
            start = min(1.0, max(0.0, (band * layer.height - bottom) / dy))
            end = min(1.0, max(0.0, ((band + 1) * layer.height - top) / dy))
            low, high = left + min(dx * start, dx * end), right + max(dx * start, dx * end)
            first, last = _cells(low, high, layer.width, layer.columns)
        for column in range(first, last):
            cell = band * columns + column
            if not cells[first_cell + cell]:
                continue
            start_of_cell, end_of_cell = colliders_of(tiles, layer, cell)
            for index in range(start_of_cell, end_of_cell):
                if count == len(obstacles):
                    return count
                collider, obstacle = tiles.colliders[index], obstacles[count]
                obstacle.left = track.x0 + column * layer.width + collider.x
                obstacle.top = track.y0 + band * layer.height + collider.y
                obstacle.right, obstacle.bottom = obstacle.left + collider.width, obstacle.top + collider.height
                obstacle.dx, obstacle.dy = 0.0, 0.0
                obstacle.row, obstacle.cell, obstacle.form = row, cell, collider.form
                count += 1
    return count
