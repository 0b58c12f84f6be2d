"""What all menus share: a list of rows with a focus."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tumble.core.box import Rect
from tumble.render.canvas import Canvas, Point
from tumble.ui import button
from tumble.ui.navigation import DIRECTIONS, KeyRepeat, meaning, neighbour
from tumble.ui.theme import FAINT, GLOW, INK, WELL
from tumble.window.app import App
from tumble.window.overlay import Overlay


def middle(box: Rect, size: float) -> float:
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

    def draw(self, canvas: Canvas, box: Rect, focused: bool) -> None:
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

    def draw(self, canvas: Canvas, box: Rect, focused: bool) -> None:
        x, y, width, height = box
        canvas.button(button.Button(self.text), (x, y + 3, width, height - 6), "hover" if focused else "normal")

    def choose(self) -> None:
        self.action()


class Page(Overlay):
    modal = True
    closes_on: tuple[str, ...] = ("back",)

    def __init__(self) -> None:
        self.rows: Sequence[Row] = ()
        self.focus = 0
        self.boxes: dict[Row, Rect] = {}
        """Where the rows were last drawn, which is where clicks find them."""
        self._canvas: Canvas | None = None
        self._dragged: Row | None = None
        self._repeat = KeyRepeat()
        self._first = 0

    def paint(self, app: App, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, app: App, canvas: Canvas) -> None:
        self.boxes = {}
        if self is [overlay for overlay in app.overlays if isinstance(overlay, Page)][-1]:
            self._canvas = canvas.menu
            self.paint(app, self._canvas)

    def put(self, canvas: Canvas, row: Row, box: Rect) -> None:
        self.boxes[row] = box
        row.draw(canvas, box, row is self.rows[self.focus])

    def stack(self, canvas: Canvas, area: Rect) -> None:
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

    def cells(self) -> list[Rect]:
        """How the rows lie among each other, whether or not they have been drawn."""
        return [(0, line, 1, 1) for line in range(len(self.rows))]

    def move(self, direction: str) -> None:
        was, self.focus = self.focus, neighbour(self.cells(), self.focus, direction)
        if self.focus == was and direction in ("left", "right"):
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
            self._repeat.start(key)
            self.move(does)
        elif does == "choose":
            self.rows[self.focus].choose()
        elif key == "mouse_left":
            self._dragged = self._hover(app)
            if self._dragged:
                self._dragged.click(self._pointer(app)[0])
        return True

    def update(self, app: App, seconds: float) -> None:
        if self._repeat.is_due(app.down, seconds):
            self.move(meaning(self._repeat.key))
