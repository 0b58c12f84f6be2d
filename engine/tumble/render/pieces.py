"""Quads for the components that are not columns: backdrops, tile layers, bars and text.

They are measured from the entity's position. The layout kernel places them along with everything else.
"""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from tumble.core.basics import WIDGET, Anchor, Position
from tumble.core.store import Records, Rows
from tumble.core.values import Bounds, Color
from tumble.physics.tiles import Tiles
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.culling import SCREEN, find_screens
from tumble.render.layout import GROUP, TILE
from tumble.render.lettering import Style
from tumble.render.nine_slices import nine_slices
from tumble.render.projection import BITS, Projection
from tumble.render.quads import QUAD
from tumble.render.widgets import WidgetPainter, color_of
from tumble.ui.button import Button
from tumble.ui.text_input import TextInput
from tumble.ui.theme import ink_on
from tumble.visuals.look import LOOK, Layer, Look
from tumble.visuals.measure import LINE_HEIGHT
from tumble.visuals.order import lies_flat
from tumble.visuals.panel import Panel, border_of
from tumble.visuals.shape import Bar
from tumble.visuals.sprite import Backdrop
from tumble.visuals.text import Text, shown_text
from tumble.world.world import World

Pivot = tuple[float, float]
Piece = tuple[int, bytes, Pivot]
"""A row, its quads, and the point that they turn about."""
SMALLEST_BACKDROP = 128
"""Pixels. A smaller pattern is repeated in the atlas, so that it does not take thousands of quads."""


@lru_cache(maxsize=4096)
def _bar(
    width: float, height: float, share: float, fill: Color, back: Color, centred: bool, square: bool
) -> tuple[bytes, Pivot]:
    x, y = (-width / 2, -height / 2) if centred else (0.0, 0.0)
    corner, full = 0 if square else height / 4, width * max(0.0, min(1.0, share))
    made = quads.shape((x, y, width, height), back, corner=corner)
    return made + quads.shape((x, y, full, height), fill, corner=corner), (x + width / 2, y + height / 2)


class Pieces:
    """Makes these quads for one frame."""

    def __init__(self, world: World, art: Art, projection: Projection) -> None:
        self.world, self.store, self.art, self.projection = world, world.store, art, projection
        self._sorted_tiles: dict[int, Records] = {}

    def grouped(self) -> tuple[Rows, Records, Records, Records]:
        """For each row the number of its GROUP, or 0; the groups; their quads; and a TILE for the tiles among those."""
        by_row: dict[int, tuple[bytes, Pivot]] = {}
        for row, made, pivot in (*self._backdrops(), *self._tiles(), *self._widgets(), *self._bars(), *self._texts()):
            before, pivot = by_row.get(row, (b"", pivot))
            by_row[row] = (before + made, pivot)
        groups, first, backdrops = [(0, 0, False, -1, 0.0, 0.0)], 0, self.store.objects.get(Backdrop, ())
        first_tiles = dict(
            zip(self._sorted_tiles, accumulate(map(len, self._sorted_tiles.values()), initial=0), strict=False)
        )
        for row, (made, pivot) in by_row.items():
            groups.append((first, len(made) // QUAD.itemsize, row in backdrops, first_tiles.get(row, -1), *pivot))
            first += len(made) // QUAD.itemsize
        group_of = np.zeros(self.store.size, np.int64)
        group_of[list(by_row)] = np.arange(1, len(groups))
        joined = bytearray().join(made for made, _ in by_row.values())
        tiles = np.frombuffer(bytearray().join(each.data for each in self._sorted_tiles.values()), TILE)
        return group_of, np.array(groups, GROUP), np.frombuffer(joined, QUAD), tiles

    def _living(self, cls: type) -> list[tuple[int, Any]]:
        return [item for item in self.store.objects.get(cls, {}).items() if self.store.mask_at[item[0]]]

    def screens(self, rows: Rows) -> Records:
        """For each row a SCREEN."""
        store, screens = self.store, np.empty(len(rows), SCREEN)
        travel, columns = self.world.space.travel(rows), store.columns(Position, Anchor, Look, Layer)
        find_screens(rows, travel, store.mask, columns, BITS, self.projection, screens)
        return screens

    def _in_view(self, row: int, pivot: Pivot) -> Bounds | None:
        """The part of an entity's own plane that the screen shows."""
        left, top, scale, *_ = self.screens(np.array([row], np.int64)).item()
        corner, size = complex(left, top), complex(self.projection.width, self.projection.height) / scale
        points = [corner, corner + size.real, corner + 1j * size.imag, corner + size]
        if self.store.mask_at[row] & LOOK.bit:
            look, middle = self.store[Look][row], complex(*(LOOK.read(self.store, row, "pivot") or pivot))
            across, down = look.scale_x * (1 - 2 * look.flip_x), look.scale_y * (1 - 2 * look.flip_y)
            if not (look.visible and min(abs(across), abs(down)) > 0.01):
                return None
            turned = [(point - middle) * cmath.rect(1, -math.radians(look.angle)) for point in points]
            points = [middle + complex(point.real / across, point.imag / down) for point in turned]
        xs, ys, spare = [p.real for p in points], [p.imag for p in points], 2 / scale
        bounds = (min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare)
        return bounds if all(map(math.isfinite, bounds)) else None

    def _near(self, table: dict[int, Any], reach: list[float]) -> Iterator[tuple[int, Any, float, bool]]:
        """Those that may reach the screen, each with its scale and whether it is centred on its position."""
        if not table:
            return
        rows = np.fromiter(table, np.int64, len(table))
        screens = self.screens(rows)
        near = (screens["least_reach"] < np.fromiter(reach, float, len(reach))).nonzero()[0]
        shown, screens = rows[near].tolist(), screens[near]
        sharpness, centred = screens["sharpness"].tolist(), screens["centred"].tolist()
        yield from zip(shown, map(table.get, shown), sharpness, centred, strict=True)

    def _backdrops(self) -> Iterator[Piece]:
        world = self.world
        seconds = max(0.0, world.age - (0 if world.still else self.projection.lag)) * world.dt
        for row, backdrop in self._living(Backdrop):
            single = self.art.atlas.file(backdrop.image)
            pivot = (single.width / 2, single.height / 2)
            if (view := self._in_view(row, pivot)) is None:
                continue
            repeats = (backdrop.repeat in ("x", "both"), backdrop.repeat in ("y", "both"))
            across, down = (
                math.ceil(SMALLEST_BACKDROP / side) if repeat else 1
                for side, repeat in zip(single[2:4], repeats, strict=True)
            )
            region = self.art.atlas.file(backdrop.image, (across, down))
            starts = []
            for axis, shift in enumerate(backdrop.shift(seconds)):
                side = region[2 + axis]
                # Quads hold 32-bit numbers: on a coarse grid, one copy ends exactly where the next starts.
                shift = round((shift % side if repeats[axis] else shift) * 16) / 16
                first, last = ((view[axis + end] - shift) // side * repeats[axis] for end in (0, 2))
                starts.append([shift + side * n for n in range(int(first), int(min(last, first + 256)) + 1)])
            hard, blank = world.level.pixel_art, self.art.atlas.blank[region]
            boxes = ((x, y, region.width, region.height) for x in starts[0] for y in starts[1])
            yield row, b"".join(quads.picture(box, region, hard=hard, blank=blank) for box in boxes), pivot

    def _tiles(self) -> Iterator[Piece]:
        seconds = max(0.0, self.world.age - self.projection.lag) * self.world.dt
        for row, tiles in self._living(Tiles):
            (width, height), (rows, columns) = tiles.size, tiles.cells.shape
            pivot = (columns * width / 2, rows * height / 2)
            palette = self.art.palette(tiles, self.world.level.pixel_art)
            if palette.drawn and (view := self._in_view(row, pivot)):
                made, cells = palette.quads_in(tiles, view, seconds)
                layer = self.store.tile_layers.get(row)
                if layer or (self.world.level.y_sort and not lies_flat(self.store, row)):
                    listed = self._sorted_tiles[row] = np.empty((len(cells), 2), np.int64)
                    listed[:, 0], listed[:, 1] = layer.ids(cells) if layer else self.store.id_at[row], cells
                yield row, made, pivot

    def _boxes(self, cls: type) -> Iterator[tuple[int, Any, float, quads.Box]]:
        """The widgets of one type that may reach the screen, each with its scale and its box."""
        table = self.store.objects.get(cls, {})
        for row, widget, scale, centred in self._near(table, [sum(widget.size) for widget in table.values()]):
            width, height = widget.size
            yield row, widget, scale, (-width / 2 * centred, -height / 2 * centred, width, height)

    def _widgets(self) -> Iterator[Piece]:
        world = self.world
        if not self.store.used & WIDGET.bit:
            return
        for row, panel, _, box in self._boxes(Panel):
            region, border = self.art.atlas.file(panel.image), border_of(panel.image, panel.border)
            yield row, nine_slices(region, box, border, panel.scale, self.world.level.pixel_art), (0.0, 0.0)
        painter, state = WidgetPainter(self.art, world.level.font, world.level.pixel_art), world.interface
        reached = world.pointed_at() if self.store.objects.get(Button) else []
        for row, button, scale, box in self._boxes(Button):
            own = self.store.id_at[row]
            look = world.button_state(own, button, reached[-1].id if reached else 0)
            yield row, painter.button(button, box, look, scale, focused=own == state.focus), (0.0, 0.0)
        for row, field, scale, box in self._boxes(TextInput):
            line = world.typing if self.store.id_at[row] == state.focus else None
            lit = world.tick * world.dt % 1 < 0.65
            yield (
                row,
                painter.text_input(field, box, field.text(world.values), line[1] if line else None, lit, scale),
                (0.0, 0.0),
            )

    def _bars(self) -> Iterator[Piece]:
        bars, square = self.store.objects.get(Bar, {}), self.world.level.pixel_art
        for row, bar, _, centred in self._near(bars, [bar.size[0] + bar.size[1] for bar in bars.values()]):
            share = bar.value / bar.max if bar.max else 0.0
            yield row, *_bar(*bar.size, share, color_of(bar.fill), color_of(bar.back), centred, square)

    def _texts(self) -> Iterator[Piece]:
        level, texts = self.world.level, self.store.objects.get(Text, {})
        ink = ink_on(level.background)
        reach = [(len(str(text.text)) + 1) * text.size * LINE_HEIGHT for text in texts.values()]
        for row, text, scale, centred in self._near(texts, reach):
            style = Style(
                text.size,
                color_of(text.color or ink),
                text.align,
                text.bold,
                color_of(text.outline),
                text.font or level.font,
            )
            made, (x, y, width, height) = self.art.lettering.write(shown_text(text, level.font), style, scale)
            middle = (x + width / 2, y + height / 2)
            if centred:
                made, middle = quads.moved(made, -middle[0], -middle[1]), (0.0, 0.0)
            yield row, made, middle
