"""What all menus share: their colours, and a list of rows with a focus."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from tumble.core.values import Color
from tumble.render.quads import Box
from tumble.window.app import App
from tumble.window.canvas import Canvas, Point
from tumble.window.controls import DIRECTIONS, is_pad
from tumble.window.overlay import Overlay

INK: Color = (240, 242, 250, 255)
FAINT: Color = (156, 164, 190, 255)
ACCENT: Color = (255, 196, 77, 255)
DARK: Color = (17, 19, 32, 255)
PANEL: Color = (22, 25, 42, 236)
VEIL: Color = (10, 11, 22, 175)
WELL: Color = (58, 64, 94, 255)
GLOW: Color = (255, 255, 255, 24)
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.06
_MEANINGS = {"enter": "choose", "space": "choose", "escape": "back", "backspace": "back"}
_MEANINGS |= {"w": "up", "a": "left", "s": "down", "d": "right", "wheel_up": "up", "wheel_down": "down"}
_PAD_MEANINGS = {"a": "choose", "b": "back"}


def meaning(key: str) -> str:
    """What a key does in a menu: a direction, "choose" or "back". Any other is its own name, less its pad."""
    return _PAD_MEANINGS.get(key[5:], key[5:]) if is_pad(key) else _MEANINGS.get(key, key)


def middle(box: Box, size: float) -> float:
    """The y at which a line of text sits in the middle of a box."""
    return box[1] + box[3] / 2 - size * 0.62


def keycap_width(canvas: Canvas, text: str) -> float:
    return max(22, canvas.measure(text, 12)[0] + 14)


def keycap(canvas: Canvas, text: str, x: float, y: float, right: bool = False) -> float:
    """Draws a key, centred on `y`, with its left or right side at `x`. Returns its width."""
    width = keycap_width(canvas, text)
    box = (x - width * right, y - 11, width, 22)
    canvas.rect(box, WELL, GLOW, corner=5)
    canvas.text(text, (box[0] + width / 2, middle(box, 12)), 12, INK, "center")
    return width


class Row:
    """Something on a page that can have the focus."""

    height = 36.0

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        raise NotImplementedError

    def choose(self) -> None:
        """Enter, or the pad's A."""

    def adjust(self, by: int) -> None:
        """Left is -1, and right is 1."""

    def click(self, x: float) -> None:
        self.choose()

    def drag(self, x: float) -> None:
        """The pointer has moved since a click on this row, with the button still down."""


class Button(Row):
    height = 44.0

    def __init__(self, text: str, action: Callable[[], None], height: float = height) -> None:
        self.text, self.action, self.height = text, action, height

    def draw(self, canvas: Canvas, box: Box, focused: bool) -> None:
        x, y, width, height = box
        size = height * 0.38
        canvas.rect((x, y + 3, width, height - 6), ACCENT if focused else (48, 54, 82, 255), corner=9)
        at = (x + width / 2, middle(box, size))
        canvas.text(self.text, at, size, DARK if focused else INK, "center", bold=True)

    def choose(self) -> None:
        self.action()


class Page(Overlay):
    modal = True
    closes_on: tuple[str, ...] = ("back",)

    def __init__(self) -> None:
        self.rows: Sequence[Row] = ()
        self.focus = 0
        self.boxes: dict[Row, Box] = {}
        """Where the rows were last drawn, which is where clicks find them."""
        self._canvas: Canvas | None = None
        self._dragged: Row | None = None
        self._repeating, self._repeat_in = "", math.inf
        self._first = 0

    def paint(self, app: App, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, app: App, canvas: Canvas) -> None:
        self.boxes = {}
        if self is [overlay for overlay in app.overlays if isinstance(overlay, Page)][-1]:
            self._canvas = canvas.menu
            self.paint(app, self._canvas)

    def put(self, canvas: Canvas, row: Row, box: Box) -> None:
        self.boxes[row] = box
        row.draw(canvas, box, row is self.rows[self.focus])

    def stack(self, canvas: Canvas, area: Box) -> None:
        """Draws the rows from the top down, scrolled so that the focus shows."""
        x, top, width, height = area
        heights = [row.height for row in self.rows]
        self._first = min(self._first, self.focus)
        while sum(heights[self._first : self.focus + 1]) > height:
            self._first += 1
        while self._first and sum(heights[self._first - 1 :]) <= height:
            self._first -= 1
        y = top
        for row in self.rows[self._first :]:
            if y + row.height > top + height:
                break
            self.put(canvas, row, (x, y, width, row.height))
            y += row.height
        if (total := sum(heights)) > height:
            above = sum(heights[: self._first])
            bar = (x + width + 3, top + height * above / total, 3, height * (y - top) / total)
            canvas.rect(bar, FAINT, corner=2)

    def move(self, direction: str) -> None:
        if direction in ("up", "down"):
            self.focus = (self.focus + (1 if direction == "down" else -1)) % len(self.rows)
        else:
            self.rows[self.focus].adjust(1 if direction == "right" else -1)

    def _pointer(self, app: App) -> Point:
        return self._canvas.from_window(*app.pointer) if self._canvas and app.pointer else (-1, -1)

    def _hover(self, app: App) -> Row | None:
        x, y = self._pointer(app)
        for row, (left, top, width, height) in self.boxes.items():
            if left <= x < left + width and top <= y < top + height and row in self.rows:
                self.focus = self.rows.index(row)
                return row
        return None

    def point(self, app: App) -> None:
        if self._dragged and "mouse_left" in app.down:
            self._dragged.drag(self._pointer(app)[0])
        else:
            self._hover(app)

    def key(self, app: App, key: str) -> bool:
        does = meaning(key)
        if does in self.closes_on:
            app.remove(self)
        elif does in DIRECTIONS:
            self._repeating, self._repeat_in = key, REPEAT_AFTER
            self.move(does)
        elif does == "choose":
            self.rows[self.focus].choose()
        elif key == "mouse_left":
            self._dragged = self._hover(app)
            if self._dragged:
                self._dragged.click(self._pointer(app)[0])
        return True

    def update(self, app: App, seconds: float) -> None:
        self._repeat_in = self._repeat_in - seconds if self._repeating in app.down else math.inf
        if self._repeat_in <= 0:
            self._repeat_in = REPEAT_EVERY
            self.move(meaning(self._repeating))
