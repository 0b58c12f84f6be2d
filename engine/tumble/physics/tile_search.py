"""Finds the tiles of a layer that lie in the path of a box."""

import math

import numpy as np

from tumble.core.grid import Cells
from tumble.core.store import Records, Rows
from tumble.kernels import helper, inlined
from tumble.kernels.intrinsics import trailing_zeros
from tumble.physics.obstacles import place
from tumble.physics.records import COLLIDER, LAYER, Record, TileTables
from tumble.physics.tiles import Tiles


def _filled(cells: Cells) -> Rows:
    words = len(cells) // 32 + 1
    bits = np.packbits(cells != 0, bitorder="little").tobytes().ljust(4 * words + 4, b"\0")
    filled: Rows = np.ndarray(words, "<i8", bits, strides=4) | np.int64(-(2**63))
    return filled


def make_tables(layers: dict[int, Tiles], capacity: int) -> TileTables:
    layer_of = np.zeros(capacity, np.int32)
    cells, counts = [np.zeros(0, np.uint16)], [0]
    records: list[tuple[float, ...]] = []
    colliders: list[tuple[float, ...]] = []
    for row, layer in layers.items():
        if any(tile.colliders for tile in layer.palette):
            layer_of[row] = len(records)
            rows, columns = layer.cells.shape
            (width, height), starts = layer.size, (sum(map(len, cells)), len(counts) - 1)
            records.append((width, height, 1 / width, 1 / height, layer.overhang, *starts, columns, rows))
            cells.append(layer.cells.ravel())
            counts += [len(tile.colliders) for tile in layer.palette]
            colliders += [tuple(collider) for tile in layer.palette for collider in tile.colliders]
    pool = np.concatenate(cells).astype(np.uint16, copy=False)
    firsts = np.cumsum(counts, dtype=np.int64)
    return TileTables(layer_of, np.array(records, LAYER), pool, _filled(pool), firsts, np.array(colliders, COLLIDER))


@helper
def _cells(low: float, high: float, per_pixel: float, count: int) -> tuple[int, int]:
    # A browser makes 32 bits of a float sooner than 64.
    first, end = min(max(0.0, low * per_pixel), count), min(max(0.0, high * per_pixel + 1), count)
    return int(np.int32(first)), int(np.int32(end))


@inlined
def colliders_of(tiles: TileTables, layer: Record, cell: int) -> tuple[int, int]:
    """Where a cell's colliders start and end."""
    kind = int(tiles.cells[layer.first_cell + cell])
    if not kind:
        return 0, 0
    return tiles.first_collider[layer.first_type + kind - 1], tiles.first_collider[layer.first_type + kind]


@inlined
def _skip_empty(filled: Rows, cell: int) -> int:
    """The next cell from this one on that has a tile, or the last that its word covers."""
    return cell + trailing_zeros(filled[cell >> 5] >> (cell & 31))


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
    first_band, end_band = _cells(top + min(0.0, dy), bottom + max(0.0, dy), layer.per_y, layer.rows)
    first, last = _cells(left + min(0.0, dx), right + max(0.0, dx), layer.per_x, layer.columns)
    # Read once, since the compiler must assume that writing an obstacle changes them.
    filled, first_cell, columns = tiles.filled, layer.first_cell, layer.columns
    for band in range(first_band, end_band):
        # Only the part of the move that is level with this band counts, or a long diagonal would take in everything.
        if math.fabs(dy) > layer.height:
            start = min(1.0, max(0.0, (band * layer.height - bottom) / dy))
            end = min(1.0, max(0.0, ((band + 1) * layer.height - top) / dy))
            low, high = left + min(dx * start, dx * end), right + max(dx * start, dx * end)
            first, last = _cells(low, high, layer.per_x, layer.columns)
        band_start = first_cell + band * columns
        column = _skip_empty(filled, band_start + first) - band_start
        while column < last:
            cell = band * columns + column
            start_of_cell, end_of_cell = colliders_of(tiles, layer, cell)
            for index in range(start_of_cell, end_of_cell):
                if count == len(obstacles):
                    return count
                collider, obstacle = tiles.colliders[index], obstacles[count]
                x, y = track.x0 + column * layer.width + collider.x, track.y0 + band * layer.height + collider.y
                place(obstacle, (x, y, x + collider.width, y + collider.height), row, collider.form)
                obstacle.cell = cell
                count += 1
            column = _skip_empty(filled, band_start + column + 1) - band_start
    return count
