"""Quads for the components that are not columns: backdrops, tile layers, widgets, bars and text.

They are measured from the entity's position. The layout kernel places them along with everything else.
"""

import dataclasses
from collections.abc import Callable, Hashable, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Position
from tumble.core.box import Rect
from tumble.physics.tiles import Tiles
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.culling import keep_near
from tumble.render.groups import GroupTables, Piece
from tumble.render.lettering import Style
from tumble.render.nine_slices import nine_slices
from tumble.render.projection import BITS, Projection
from tumble.render.scenery import add_backdrop, add_tiles
from tumble.render.widgets import WidgetPainter, color_of
from tumble.ui.button import Button, ButtonLook, ButtonState
from tumble.ui.text_input import TextInput
from tumble.ui.theme import ink_on
from tumble.visuals.look import Layer, Look
from tumble.visuals.panel import Boxed, Panel, border_of
from tumble.visuals.shape import Bar
from tumble.visuals.sprite import Backdrop
from tumble.visuals.text import Text, reaches, shown_text
from tumble.world.world import World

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


def _box(part: Bar | Boxed, centred: bool) -> Rect:
    width, height = part.size
    return -width / 2 * centred, -height / 2 * centred, width, height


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
                add_backdrop(self.world, self.art, self.projection, row, backdrop)
        for row, tiles in objects.get(Tiles, {}).items():
            if masks[row]:
                add_tiles(self.world, self.art, self.projection, row, tiles)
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
