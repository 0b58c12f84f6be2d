"""Immediate-mode drawing over a game: what is drawn in a frame is gone in the next."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from tumble.core.box import Rect
from tumble.core.store import Records
from tumble.core.values import CLEAR, WHITE, Color
from tumble.physics.components import BOX, CIRCLE
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.lettering import Style
from tumble.render.projection import Projection
from tumble.render.quads import QUAD
from tumble.render.widgets import WidgetPainter
from tumble.ui.button import Button, ButtonState
from tumble.visuals.measure import text_size

if TYPE_CHECKING:
    from PIL import Image

Point = tuple[float, float]
MENU_ROOM = (400, 540)
"""The least width and height that a `menu` canvas has, whatever the size of the level's window."""


def level_origin(view: Projection) -> Point:
    """Where the level's (0, 0) is on the screen."""
    return (view.shake_x - view.left * view.scale, view.shake_y - view.top * view.scale)


@dataclass(frozen=True)
class Canvas:
    """Its units are the level's window pixels. `level` and `menu` draw on the same picture in other units.

    Lines and outlines are as thick as they would be in the window's units, so zooming does not fatten them.
    """

    art: Art
    projection: Projection
    scale: float
    """The screen's pixels for each unit."""
    origin: Point = (0.0, 0.0)
    drawn: list[bytes] = field(default_factory=list)
    room: Rect | None = None
    """The pixels that `menu` spreads over, where those are more than the picture's."""
    pixels: Point | None = None
    """Its width and height on the screen, where those are not the picture's."""

    @property
    def level(self) -> Canvas:
        return replace(self, scale=self.projection.scale, origin=level_origin(self.projection))

    @property
    def menu(self) -> Canvas:
        """For panels and text that should look the same over a tiny game and a huge one."""
        left, top, width, height = self.room or (0, 0, self.projection.width, self.projection.height)
        scale = min(width / MENU_ROOM[0], height / MENU_ROOM[1])
        return replace(self, scale=scale, origin=(left, top), pixels=(width, height))

    @property
    def size(self) -> Point:
        width, height = self.pixels or (self.projection.width, self.projection.height)
        return (width / self.scale, height / self.scale)

    def from_window(self, x: float, y: float) -> Point:
        """A point of the window, such as `app.pointer`, in this canvas's units."""
        pixels = self.projection.hud_scale
        return ((x * pixels - self.origin[0]) / self.scale, (y * pixels - self.origin[1]) / self.scale)

    def _pixel(self, x: float, y: float) -> Point:
        return (x * self.scale + self.origin[0], y * self.scale + self.origin[1])

    def _snapped(self, box: Rect) -> Rect:
        left, top = map(round, self._pixel(box[0], box[1]))
        right, bottom = map(round, self._pixel(box[0] + box[2], box[1] + box[3]))
        return (left, top, max(1, right - left), max(1, bottom - top))

    def _thickness(self, width: float) -> float:
        return max(1, round(width * min(self.scale, self.projection.hud_scale)))

    def rect(
        self,
        box: Rect,
        fill: Color = CLEAR,
        outline: Color = CLEAR,
        width: float = 1,
        corner: float = 0,
        form: int = BOX,
    ) -> None:
        """`box` is left, top, width and height. `form` may be CIRCLE or one of the slopes."""
        shape = quads.shape(self._snapped(box), fill, outline, self._thickness(width), corner * self.scale, form)
        self.drawn.append(shape)

    def circle(
        self, center: Point, radius: float, fill: Color = CLEAR, outline: Color = CLEAR, width: float = 1
    ) -> None:
        (x, y), side = self._pixel(center[0] - radius, center[1] - radius), 2 * radius * self.scale
        self.drawn.append(quads.shape((x, y, side, side), fill, outline, self._thickness(width), form=CIRCLE))

    def line(self, start: Point, end: Point, color: Color = WHITE, width: float = 1) -> None:
        (x, y), (to_x, to_y), thick = self._pixel(*start), self._pixel(*end), self._thickness(width)
        length, angle = math.hypot(to_x - x, to_y - y) + thick, math.atan2(to_y - y, to_x - x)
        # A line of odd width is sharp when it runs through the middles of pixels.
        box = ((x + to_x - length + thick % 2) / 2, (y + to_y - thick + thick % 2) / 2, length, thick)
        self.drawn.append(quads.shape(box, color, corner=thick, angle=angle))

    def image(self, image: Image.Image, box: Rect, corner: float = 0) -> None:
        """The image stays in the atlas, so keep it and pass the same one in each frame."""
        self.drawn.append(quads.picture(self._snapped(box), self.art.image(image), corner=corner * self.scale))

    def image_file(self, path: str, box: Rect, hard: bool = False) -> None:
        """`hard` keeps the edges of its pixels."""
        self.drawn.append(quads.picture(self._snapped(box), self.art.atlas.file(path), hard=hard))

    def text(
        self,
        text: str,
        at: Point,
        size: float = 16,
        color: Color = WHITE,
        align: str = "left",
        bold: bool = False,
        outline: Color = CLEAR,
        font: str | None = None,
        fit: float = math.inf,
    ) -> None:
        """`at` is its top. It shrinks if wider than `fit`. `font` may be `lettering.MONOSPACE`."""
        drawn = size
        if (width := self.measure(text, size, bold, font)[0]) > fit:
            drawn = max(4, math.floor(size * fit / width))
        made = self.art.lettering.write(text, Style(drawn, color, align, bold, outline, font), self.scale).quads
        x, y = self._pixel(at[0], at[1] + (size - drawn) * 0.6)
        self.drawn.append(quads.moved(made, round(x), round(y), self.scale))

    def button(self, button: Button, box: Rect, state: ButtonState = "normal") -> None:
        """Only its look: the overlay decides what is pressed."""
        x, y, width, height = self._snapped(box)
        made = WidgetPainter(self.art).button(
            button, (0, 0, width / self.scale, height / self.scale), state, self.scale
        )
        self.drawn.append(quads.moved(made, x, y, self.scale))

    def measure(self, text: str, size: float = 16, bold: bool = False, font: str | None = None) -> Point:
        """The width and height of some text."""
        return text_size(text, size, font, bold)

    def quads(self) -> Records:
        return np.frombuffer(bytearray().join(self.drawn), QUAD)
