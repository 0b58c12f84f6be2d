"""What is under the pointer. Clicks, `world.under` and the inspector all ask here."""

import math
from collections.abc import Iterator
from itertools import product
from typing import cast

import numpy as np

from tumble.core.basics import ANCHOR, POSITION
from tumble.core.entity import Entity
from tumble.core.store import Rows
from tumble.physics.components import BOX
from tumble.physics.space import Space
from tumble.physics.tiles import Tiles, TileType
from tumble.visuals.areas import DRAWN, Point
from tumble.visuals.hit_test import GRIDS, HITS, LABELS, Pointer, Probe, contains, find_probes, keep_within, list_hits
from tumble.visuals.order import YSort, draw_keys, y_sorted
from tumble.visuals.parts import parts_of
from tumble.visuals.shape import Bar, point_table
from tumble.visuals.sorting import sorted_by
from tumble.visuals.text import Text, reaches, text_box

Palette = tuple[TileType, ...]
_NO_TEXT = Text()
_WIDEST_LETTER = 4
"""In line heights, with room to spare."""


class Picker:
    def __init__(self, space: Space) -> None:
        self.space, self.store = space, space.store
        self._probes = np.zeros((2, 5))
        self._parts, self._version = parts_of(self.store), self.store.version
        self._bounds: dict[int, tuple[Palette, list[float]]] = {}

    def pick(self, pointer: Pointer, who: str | Rows | None, font: str | None, y_sort: YSort | None) -> list[Entity]:
        """Front first. `font` and `y_sort` are the level's."""
        store = self.store
        rows = store.having(POSITION.bit) if who is None else store.matching(who) if isinstance(who, str) else who
        if self._version != store.version:
            self._parts, self._version = parts_of(store), store.version
        self._columns = store.columns(*DRAWN)
        lists, counts = np.empty((3, len(rows)), np.int64), np.zeros(3, np.int64)
        list_hits(rows, store.mask, self._parts, self._columns, point_table(store), pointer, lists, counts)
        hits, labels, grids = counts.tolist()
        found = {(row, -1) for row in lists[HITS, :hits].tolist()}
        if labels:
            near = self._labels_near(lists[LABELS, :labels], pointer).tolist()
            found.update((row, -1) for row in near if self._is_on_label(row, pointer, font))
        if grids:
            found.update((row, cell) for row in lists[GRIDS, :grids].tolist() for cell in self._cells(row, pointer))
        places = self._front_first(list(found), y_sort) if len(found) > 1 else found
        return [self.space.entity(*place) for place in places]

    def _front_first(self, places: list[tuple[int, int]], y_sort: YSort | None) -> list[tuple[int, int]]:
        """Each is a row, and a cell or -1."""
        store = self.store
        places.sort()
        rows, cells, ids = np.array([(*place, store.tiles.id_at(*place)) for place in places], np.int64).T.copy()
        keys = draw_keys(store, self._parts, rows, ids)
        order = y_sorted(store, keys, rows, cells, y_sort) if y_sort else sorted_by(keys)
        return [places[index] for index in order[::-1].tolist()]

    def _labels_near(self, rows: Rows, pointer: Pointer) -> Rows:
        """It changes `rows`."""
        texts, bars = self.store.objects.get(Text, {}), self.store.objects.get(Bar, {})
        listed = rows.tolist()
        reach = np.array(reaches([texts.get(row, _NO_TEXT) for row in listed])) * _WIDEST_LETTER
        if bars:
            reach += [sum(bars[row].size) if row in bars else 0.0 for row in listed]
        return rows[: keep_within(rows, reach, self.store.mask, self._columns, pointer)]

    def _probes_of(self, row: int, middle: Point, pointer: Pointer) -> list[Probe]:
        """For its hitbox and for its picture, or none if it is hidden."""
        found = find_probes(row, self.store.mask_at[row], middle, self._columns, pointer, self._probes)
        return [cast(Probe, tuple(probe)) for probe in self._probes.tolist()] if found else []

    def _is_on_label(self, row: int, pointer: Pointer, font: str | None) -> bool:
        """Whether the pointer is on the row's bar or text."""
        store = self.store
        boxes: list[tuple[float, float, float, float]] = []
        if bar := store.objects.get(Bar, {}).get(row):
            boxes.append((0.0, 0.0, bar.size[0], bar.size[1]))
        if text := store.objects.get(Text, {}).get(row):
            boxes.append(text_box(text, font))
        if store.has(row, ANCHOR) and ANCHOR.read(store, row, "point") == "center":
            boxes = [(-width / 2, -height / 2, width, height) for _, _, width, height in boxes]
        x, y, width, height = boxes[0]
        probes = self._probes_of(row, (x + width / 2, y + height / 2), pointer)
        return bool(probes) and any(box[2] > 0 and contains((*box, BOX), 0.0, probes[1]) for box in boxes)

    def _cells(self, row: int, pointer: Pointer) -> Iterator[int]:
        """As with entities, a tile counts by its colliders, or with none, by its picture."""
        tiles: Tiles = self.store.objects[Tiles][row]
        (width, height), (rows, columns) = tiles.size, tiles.cells.shape
        probes = self._probes_of(row, (columns * width / 2, rows * height / 2), pointer)
        for down, across in {cell for probe in probes for cell in self._near(row, tiles, probe)}:
            if not (number := tiles.cells[down, across]):
                continue
            tile = tiles.palette[number - 1]
            plain, turned = ((p[0] - across * width, p[1] - down * height, *p[2:]) for p in probes)
            hit = any(contains(collider, 0.0, plain) for collider in tile.colliders)
            if (look := tile.look) and (pointer.inspects or (look.opacity > 0 and not tile.colliders)):
                hit |= contains((*look.box, look.form), look.shape.corner_radius if look.shape else 0.0, turned)
            if hit:
                yield down * columns + across

    def _near(self, row: int, tiles: Tiles, probe: Probe) -> Iterator[tuple[int, int]]:
        """The row and column of each cell whose tile could reach the probe."""
        if row not in self._bounds or self._bounds[row][0] is not tiles.palette:
            self._bounds[row] = (tiles.palette, _bounds_of(tiles.palette))
        bounds, spans = self._bounds[row][1], []
        for axis in (1, 0):
            at, side, reach = probe[axis], tiles.size[axis], probe[4] / max(probe[2 + axis], 0.1)
            first, last = (at - reach - bounds[axis + 2]) / side, (at + reach - bounds[axis]) / side
            spans.append(range(max(0, math.ceil(first)), min(tiles.cells.shape[1 - axis], math.floor(last) + 1)))
        return product(spans[0], spans[1])


def _bounds_of(palette: Palette) -> list[float]:
    """The left, top, right and bottom of all that its tiles cover, from the top left of their cells."""
    areas: list[tuple[float, ...]] = [collider for tile in palette for collider in tile.colliders]
    areas += [tile.look.box for tile in palette if tile.look]
    lows = [min((area[axis] for area in areas), default=0.0) for axis in (0, 1)]
    return lows + [max((area[axis] + area[axis + 2] for area in areas), default=0.0) for axis in (0, 1)]
