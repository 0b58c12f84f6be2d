"""Quads for the components that are not columns: backdrops, tile layers, bars and text.

They are measured from the entity's position. The layout kernel places them along with everything else.
"""

import dataclasses
import math
from collections.abc import Callable, Hashable, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import VELOCITY, Anchor, Position
from tumble.physics.tiles import Tiles
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.culling import find_view, keep_near
from tumble.render.groups import BACKDROP, SORTED_TILES, TILES, GroupTables, Piece, Pivot
from tumble.render.lettering import Style
from tumble.render.nine_slices import nine_slices
from tumble.render.projection import BITS, Projection
from tumble.render.quads import Box, Region
from tumble.render.widgets import WidgetPainter, color_of
from tumble.ui.button import Button, ButtonLook, ButtonState
from tumble.ui.text_input import TextInput
from tumble.ui.theme import ink_on
from tumble.visuals.areas import DRAWN
from tumble.visuals.look import Layer, Look
from tumble.visuals.order import lies_flat
from tumble.visuals.panel import Boxed, Panel, border_of
from tumble.visuals.shape import Bar
from tumble.visuals.sprite import Backdrop
from tumble.visuals.text import Text, reaches, shown_text
from tumble.world.world import World

SMALLEST_BACKDROP = 128
"""Pixels. A smaller pattern is repeated in the atlas, so that it does not take thousands of quads."""
Starts = tuple[float, ...]
_NO_PIVOT = (0.0, 0.0)
"""A widget turns about the middle of its box."""


def _fields(cls: type, *but: str) -> Callable[[Any], Any]:
    return attrgetter(*(field.name for field in dataclasses.fields(cls) if field.name not in but))


_FIELDS = {cls: _fields(cls) for cls in (Panel, TextInput, Bar)} | {
    Text: _fields(Text, "text"),
    Button: _fields(Button, "text", "enabled", "hover", "pressed", "disabled"),
}
"""For each component, what reads those of its fields that can be part of a key as they are."""


class Near(NamedTuple):
    """The components of one type that may reach the screen."""

    type: type
    rows: list[int]
    parts: list[Any]
    scales: list[float]
    centred: list[bool]


def _words(near: Near) -> list[str]:
    """A `text` may be any value."""
    return [str(part.text) for part in near.parts]


def _look_key(look: ButtonLook) -> Hashable:
    return look.fill and color_of(look.fill), look.color and color_of(look.color), look.image


def _box(part: Bar | Boxed, centred: bool) -> Box:
    width, height = part.size
    return -width / 2 * centred, -height / 2 * centred, width, height


def _copies_of(side: int) -> int:
    return math.ceil(SMALLEST_BACKDROP / side)


def _starts(shift: float, side: int, repeats: bool, low: float, high: float) -> Starts:
    """Along one axis, where each copy of a backdrop starts, so that they cover what is from low to high."""
    # Quads hold 32-bit numbers: on a coarse grid, one copy ends exactly where the next starts.
    shift = round((shift % side if repeats else shift) * 16) / 16
    if not repeats:
        return (shift,)
    first, last = int((low - shift) // side), int((high - shift) // side)
    return tuple([shift + side * n for n in range(first, min(last, first + 256) + 1)])


class Pieces:
    """Makes these quads for one frame."""

    def __init__(self, world: World, art: Art, projection: Projection) -> None:
        self.world, self.store, self.art, self.projection = world, world.store, art, projection

    def tables(self) -> GroupTables:
        """Those of one row are drawn in the order that they are added here."""
        objects, masks = self.store.objects, self.store.mask_at
        self.art.groups.start_frame()
        for row, backdrop in objects.get(Backdrop, {}).items():
            if masks[row]:
                self._add_backdrop(row, backdrop)
        for row, tiles in objects.get(Tiles, {}).items():
            if masks[row]:
                self._add_tiles(row, tiles)
        if objects.get(Panel):
            self._add(self._near_boxes(Panel), self._panel)
        if objects.get(Button):
            self._add_buttons(self._near_boxes(Button))
        if objects.get(TextInput):
            self._add_text_inputs(self._near_boxes(TextInput))
        if objects.get(Bar):
            self._add(self._near_boxes(Bar), self._bar)
        if texts := objects.get(Text):
            near = self._near(Text, reaches(texts.values()))
            self._add(near, self._text, _words(near))
        return self.art.groups.tables(self.store.size)

    def _in_view(self, row: int, middle: Pivot) -> list[float] | None:
        """The left, top, right and bottom of what the screen shows of an entity's own plane."""
        store, mask, bounds, travel = self.store, self.store.mask_at[row], np.empty(4), (0.0, 0.0)
        if mask & VELOCITY.bit:
            travel = tuple(self.world.space.travel(np.array([row], np.int64))[0].tolist())
        shows = find_view(row, travel, mask, middle, store.columns(*DRAWN), BITS, self.projection, bounds)
        return bounds.tolist() if shows else None

    def _add_backdrop(self, row: int, backdrop: Backdrop) -> None:
        world, single = self.world, self.art.atlas.file(backdrop.image)
        pivot = (single.width / 2, single.height / 2)
        if (view := self._in_view(row, pivot)) is None:
            return
        across, down = backdrop.repeat in ("x", "both"), backdrop.repeat in ("y", "both")
        copies = (_copies_of(single.width) if across else 1, _copies_of(single.height) if down else 1)
        region = self.art.atlas.file(backdrop.image, copies)
        x, y = backdrop.shift(max(0.0, world.age - (0 if world.still else self.projection.lag)) * world.dt)
        xs, ys = _starts(x, region.width, across, view[0], view[2]), _starts(y, region.height, down, view[1], view[3])
        self.art.groups.add([row], [(region, xs, ys)], lambda *_: (self._pictures(region, xs, ys), pivot), BACKDROP)

    def _pictures(self, region: Region, xs: Starts, ys: Starts) -> bytes:
        hard, blank = self.world.level.pixel_art, self.art.atlas.blank[region]
        boxes = ((x, y, region.width, region.height) for x in xs for y in ys)
        return b"".join([quads.picture(box, region, hard=hard, blank=blank) for box in boxes])

    def _add_tiles(self, row: int, tiles: Tiles) -> None:
        world, store, groups = self.world, self.store, self.art.groups
        (width, height), (rows, columns) = tiles.size, tiles.cells.shape
        pivot, palette = (columns * width / 2, rows * height / 2), self.art.palette(tiles, world.level.pixel_art)
        if palette.drawn and (view := self._in_view(row, pivot)):
            if palette.animated:
                palette.animate(max(0.0, world.age - self.projection.lag) * world.dt)
            layer = store.tile_layers.get(row)
            kind = SORTED_TILES if layer or (world.level.y_sort and not lies_flat(store, row)) else TILES
            groups.add_tiles(row, palette.write(tiles, layer, store.id_at[row], view, groups), kind, pivot)

    def _near(self, cls: type, reach: list[float]) -> Near:
        """`reach` is how far each may reach from its position."""
        store, table = self.store, self.store.objects[cls]
        rows = np.fromiter(table, np.int64, len(table))
        scales, centred = np.empty(len(rows)), np.empty(len(rows), bool)
        place = (self.world.space.travel(rows), store.mask, store.columns(Position, Anchor, Look, Layer))
        count = keep_near(rows, np.array(reach, float), *place, BITS, self.projection, (scales, centred))
        near = rows[:count].tolist()
        return Near(cls, near, [table[row] for row in near], scales[:count].tolist(), centred[:count].tolist())

    def _near_boxes(self, cls: type) -> Near:
        return self._near(cls, [part.size[0] + part.size[1] for part in self.store.objects[cls].values()])

    def _add(self, near: Near, make: Callable[..., Piece], *more: Sequence[Hashable]) -> None:
        """`make` takes a component, its scale, whether it is centred, and its item of each of `more`."""
        fields = map(_FIELDS[near.type], near.parts)
        keys = zip(repeat(near.type), fields, near.scales, near.centred, *more, strict=False)
        self.art.groups.add(near.rows, keys, lambda index, key: make(near.parts[index], *key[2:]))

    @property
    def _painter(self) -> WidgetPainter:
        return WidgetPainter(self.art, self.world.level.font, self.world.level.pixel_art)

    def _add_buttons(self, near: Near) -> None:
        world, ids = self.world, [self.store.id_at[row] for row in near.rows]
        pointed_at, focus = reached[-1].id if (reached := world.pointed_at()) else 0, world.interface.focus
        states = list(map(world.button_state, ids, near.parts, repeat(pointed_at)))
        looks = [look and _look_key(look) for look in map(getattr, near.parts, states, repeat(None))]
        self._add(near, self._button, states, [own == focus for own in ids], looks, _words(near))

    def _button(self, button: Button, scale: float, centred: bool, state: ButtonState, focused: bool, *_: Any) -> Piece:
        return self._painter.button(button, _box(button, centred), state, scale, focused), _NO_PIVOT

    def _add_text_inputs(self, near: Near) -> None:
        world, line = self.world, self.world.typing
        caret = line and (line[1], world.tick * world.dt % 1 < 0.65)
        carets = [caret if self.store.id_at[row] == world.interface.focus else None for row in near.rows]
        self._add(near, self._text_input, [field.text(world.values) for field in near.parts], carets)

    def _text_input(
        self, field: TextInput, scale: float, centred: bool, text: str, caret: tuple[int, bool] | None
    ) -> Piece:
        at, lit = caret or (None, False)
        return self._painter.text_input(field, _box(field, centred), text, at, lit, scale), _NO_PIVOT

    def _panel(self, panel: Panel, scale: float, centred: bool) -> Piece:
        region, border = self.art.atlas.file(panel.image), border_of(panel.image, panel.border)
        return nine_slices(region, _box(panel, centred), border, panel.scale, self.world.level.pixel_art), _NO_PIVOT

    def _bar(self, bar: Bar, scale: float, centred: bool) -> Piece:
        x, y, width, height = box = _box(bar, centred)
        corner, share = 0 if self.world.level.pixel_art else height / 4, max(0.0, min(1.0, bar.value / bar.max))
        full = quads.shape((x, y, width * share, height), bar.fill, corner=corner)
        return quads.shape(box, bar.back, corner=corner) + full, (x + width / 2, y + height / 2)

    def _text(self, text: Text, scale: float, centred: bool, *_: Any) -> Piece:
        level = self.world.level
        color = text.color or ink_on(level.background)
        style = Style(text.size, color, text.align, text.bold, text.outline, text.font or level.font)
        made, (x, y, width, height) = self.art.lettering.write(shown_text(text, level.font), style, scale)
        middle = (x + width / 2, y + height / 2)
        return (quads.moved(made, -middle[0], -middle[1]), (0.0, 0.0)) if centred else (made, middle)
