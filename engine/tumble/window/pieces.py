"""Quads for the components that are not columns: backdrops, tile layers, bars and text.

They are measured from the entity's position. The layout kernel places them along with everything else.
"""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from tumble.core.basics import ANCHOR, Anchor
from tumble.core.store import Records, Rows
from tumble.core.values import BLACK, WHITE, Bounds, Color, to_color
from tumble.gameplay.world import World
from tumble.physics.components import CENTER
from tumble.physics.tiles import Tiles
from tumble.visuals.look import HUD, LAYER, LOOK, Layer, Look
from tumble.visuals.shape import Bar, Text
from tumble.visuals.sprite import Backdrop
from tumble.window import quads
from tumble.window.art import Art
from tumble.window.layout import GROUP, Lens
from tumble.window.lettering import Style
from tumble.window.quads import QUAD

Pivot = tuple[float, float]
Piece = tuple[int, bytes, Pivot]
"""A row, its quads, and the point that they turn about."""
SMALLEST_BACKDROP = 128
"""Pixels. A smaller pattern is repeated in the atlas, so that it does not take thousands of quads."""


def _color(value: Any) -> Color:
    """Nothing checks a write to a Text or a Bar, so a system may have put "red" there."""
    return value if type(value) is tuple and len(value) == 4 else to_color(value)


@lru_cache(maxsize=4096)
def _bar(
    width: float, height: float, share: float, fill: Color, back: Color, centred: bool, square: bool
) -> tuple[bytes, Pivot]:
    x, y = (-width / 2, -height / 2) if centred else (0.0, 0.0)
    corner, full = 0 if square else height / 4, width * max(0.0, min(1.0, share))
    made = quads.shape((x, y, width, height), back, corner=corner)
    return made + quads.shape((x, y, full, height), fill, corner=corner), (x + width / 2, y + height / 2)


class Pieces:
    """Those of one frame."""

    def __init__(self, world: World, art: Art, lens: Lens) -> None:
        self.world, self.store, self.art, self.lens = world, world.store, art, lens

    def grouped(self) -> tuple[Rows, Records, Records]:
        """For each row the number of its GROUP, or 0; the groups; and their quads."""
        by_row: dict[int, tuple[bytes, Pivot]] = {}
        for row, made, pivot in (*self._backdrops(), *self._tiles(), *self._bars(), *self._texts()):
            before, pivot = by_row.get(row, (b"", pivot))
            by_row[row] = (before + made, pivot)
        groups, first, backdrops = [(0, 0, False, 0.0, 0.0)], 0, self.store.objects.get(Backdrop, ())
        for row, (made, pivot) in by_row.items():
            groups.append((first, len(made) // QUAD.itemsize, row in backdrops, *pivot))
            first += len(made) // QUAD.itemsize
        group_of = np.zeros(self.store.size, np.int64)
        group_of[list(by_row)] = np.arange(1, len(groups))
        joined = bytearray().join(made for made, _ in by_row.values())
        return group_of, np.array(groups, GROUP), np.frombuffer(joined, QUAD)

    def _living(self, cls: type) -> list[tuple[int, Any]]:
        return [item for item in self.store.objects.get(cls, {}).items() if self.store.mask_at[item[0]]]

    def _screen(self, rows: Any) -> tuple[Records, Records, Records]:
        """The screen's top left and size as each row sees them, and its scale. `rows` may be a single one."""
        store, lens = self.store, self.lens
        mask = store.mask[rows]
        hud, layer = mask & HUD.bit > 0, store[Layer][rows]
        camera = np.where(
            mask & LAYER.bit,
            lens.left * layer["parallax_x"] + 1j * lens.top * layer["parallax_y"],
            complex(lens.left, lens.top),
        )
        camera = (camera - complex(lens.shake_x, lens.shake_y) / lens.scale) * ~hud
        scale = np.where(hud, lens.hud_scale, lens.scale)
        position = store.positions.view(complex)[rows, 0]
        if lens.lag:
            travel = self.world.space.travel(np.atleast_1d(rows)).reshape(*np.shape(rows), 2)
            position = position - lens.lag * (travel[..., 0] + 1j * travel[..., 1])
        return camera - position, complex(lens.width, lens.height) / scale, scale

    def _in_view(self, row: int, pivot: Pivot) -> Bounds | None:
        """The part of an entity's own plane that the screen shows."""
        corner, size, scale = (complex(part) for part in self._screen(row))
        points = [corner, corner + size.real, corner + 1j * size.imag, corner + size]
        if self.store.mask_at[row] & LOOK.bit:
            look, middle = self.store[Look][row], complex(*pivot)
            across, down = look.scale_x * (1 - 2 * look.flip_x), look.scale_y * (1 - 2 * look.flip_y)
            if not (look.visible and min(abs(across), abs(down)) > 0.01):
                return None
            turned = [(point - middle) * cmath.rect(1, -math.radians(look.angle)) for point in points]
            points = [middle + complex(point.real / across, point.imag / down) for point in turned]
        xs, ys, spare = [p.real for p in points], [p.imag for p in points], 2 / scale.real
        bounds = (min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare)
        return bounds if all(map(math.isfinite, bounds)) else None

    def _near(self, table: dict[int, Any], reach: list[float]) -> Iterator[tuple[int, Any, float, bool]]:
        """Those that may reach the screen, each with its scale and whether it is centred on its position."""
        if not table:
            return
        store, rows = self.store, np.fromiter(table, np.int64, len(table))
        (corner, size, scale), masks, looks = self._screen(rows), store.mask[rows], store[Look]
        grown = np.maximum(abs(looks["scale_x"][rows]), abs(looks["scale_y"][rows]))
        grown = np.where(masks & LOOK.bit, grown, 1.0)
        gap, spare = corner + size / 2, np.array(reach) * (1 + grown)
        near = (abs(gap.real) < size.real / 2 + spare) & (abs(gap.imag) < size.imag / 2 + spare)
        # In steps, so that text which swells is not set afresh in every frame.
        scale = scale * 2 ** (np.ceil(2 * np.log2(np.maximum(grown, 0.1))) / 2)
        centred = (masks & ANCHOR.bit > 0) & (store[Anchor]["point"][rows] == CENTER)
        near &= masks > 0
        shown = rows[near].tolist()
        yield from zip(shown, map(table.get, shown), scale[near].tolist(), centred[near].tolist(), strict=True)

    def _backdrops(self) -> Iterator[Piece]:
        world = self.world
        seconds = max(0.0, world.age - (0 if world.still else self.lens.lag)) * world.dt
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
        seconds = max(0.0, self.world.age - self.lens.lag) * self.world.dt
        for row, tiles in self._living(Tiles):
            (width, height), (rows, columns) = tiles.size, tiles.cells.shape
            pivot = (columns * width / 2, rows * height / 2)
            palette = self.art.palette(tiles, self.world.level.pixel_art)
            if palette.drawn and (view := self._in_view(row, pivot)):
                yield row, palette.quads_in(tiles, view, seconds), pivot

    def _bars(self) -> Iterator[Piece]:
        bars, square = self.store.objects.get(Bar, {}), self.world.level.pixel_art
        for row, bar, _, centred in self._near(bars, [sum(bar.size) for bar in bars.values()]):
            share = bar.value / bar.max if bar.max else 0.0
            yield row, *_bar(*bar.size, share, _color(bar.fill), _color(bar.back), centred, square)

    def _texts(self) -> Iterator[Piece]:
        level, texts = self.world.level, self.store.objects.get(Text, {})
        red, green, blue, _ = level.background
        ink = BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else WHITE
        reach = [(len(str(text.text)) + 1) * text.size for text in texts.values()]
        for row, text, scale, centred in self._near(texts, reach):
            style = Style(
                text.size,
                _color(text.color or ink),
                text.align,
                text.bold,
                _color(text.outline),
                text.font or level.font,
            )
            made, (x, y, width, height) = self.art.lettering.write(str(text.text), style, scale)
            middle = (x + width / 2, y + height / 2)
            if centred:
                made, middle = quads.moved(made, -middle[0], -middle[1]), (0.0, 0.0)
            yield row, made, middle
