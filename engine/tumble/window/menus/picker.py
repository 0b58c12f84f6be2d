"""The picker: a card for each game, with a picture of it in play."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from tumble.core.box import Rect
from tumble.levels import load
from tumble.render.canvas import Canvas
from tumble.ui.theme import ACCENT, DARK, FAINT, GLOW, INK
from tumble.window.app import App
from tumble.window.menus.page import Page, Row, middle
from tumble.window.menus.pause import draw_hints
from tumble.window.shot import screenshot

SIZE = (1080, 720)
THUMBNAIL = (384, 240)
SECONDS_IN = 2.0
"""How far into each game its picture is taken."""


def _thumbnail(whole: Image.Image) -> Image.Image:
    if whole.width > 1.25 * whole.height:
        return ImageOps.fit(whole, THUMBNAIL)
    # Cropping would lose too much, so the colours at its edges carry on to the sides.
    whole = ImageOps.contain(whole, THUMBNAIL)
    usual = np.median(np.asarray(whole)[:, (0, 1, 2, -2, -1)], axis=1, keepdims=True)
    picture = Image.fromarray(usual.astype(np.uint8)).resize(THUMBNAIL)
    picture.paste(whole, ((THUMBNAIL[0] - whole.width) // 2, 0))
    return picture


class Card(Row):
    def __init__(self, path: Path) -> None:
        self.path, self.title = path, path.stem.replace("_", " ").capitalize()
        self.picture: Image.Image | None = None
        self.action: Callable[[], None] = lambda: None

    def develop(self) -> None:
        world = load(self.path)
        self.title = world.level.title
        for _ in range(round(SECONDS_IN * world.tick_rate)):
            # Left alone, many a game is over by then, so it stops while the game is still going.
            before = world.snapshot()
            world.step()
            if world.frozen or world.leaving:
                world.restore(before)
                break
        self.picture = _thumbnail(screenshot(world))

    def draw(self, canvas: Canvas, box: Rect, focused: bool) -> None:
        x, y, width, height = box[0] + 5, box[1] + 5, box[2] - 10, box[3] - 10
        canvas.rect((x, y, width, height), ACCENT if focused else (38, 43, 68, 255), GLOW, corner=9)
        window = (x + 3, y + 3, width - 6, (width - 6) * THUMBNAIL[1] / THUMBNAIL[0])
        if self.picture:
            canvas.image(self.picture, window, corner=6)
        else:
            canvas.rect(window, DARK, corner=6)
        at = (x + width / 2, middle((x, y + 3 + window[3], width, height - 4 - window[3]), 12))
        canvas.text(self.title, at, 12, DARK if focused else INK, "center", bold=True, fit=width - 12)

    def choose(self) -> None:
        self.action()


class Picker(Page):
    """It outlives the games that it starts, so it keeps its pictures and its place."""

    closes_on = ()

    def __init__(self, levels: Sequence[Path], chosen: Callable[[App, Path], None]) -> None:
        super().__init__()
        # The fullest games come first, and the small examples last.
        levels = sorted(levels, key=lambda path: -path.stat().st_size)
        self.rows = self._cards = [Card(path) for path in levels]
        self._chosen = chosen
        self._columns = max(4, math.ceil(math.sqrt(1.3 * len(levels))))

    def start(self, app: App) -> None:
        self.boxes = {}
        for card in self._cards:
            card.action = partial(self._chosen, app, card.path)

    def update(self, app: App, seconds: float) -> None:
        super().update(app, seconds)
        # One a frame, and none before the first, so that the window opens at once and stays responsive.
        if self.boxes and (card := next((card for card in self._cards if not card.picture), None)):
            card.develop()

    def key(self, app: App, key: str) -> bool:
        app.done |= key == "escape"
        return super().key(app, key)

    def cells(self) -> list[Rect]:
        return [(number % self._columns, number // self._columns, 1, 1) for number in range(len(self.rows))]

    def paint(self, app: App, canvas: Canvas) -> None:
        (width, height), lines = canvas.size, math.ceil(len(self.rows) / self._columns)
        shape, caption = THUMBNAIL[1] / THUMBNAIL[0], 28
        across = min((width - 40) / self._columns, ((height - 112) / lines - caption) / shape)
        down, left = across * shape + caption, (width - across * self._columns) / 2
        top = 62 + (height - 112 - down * lines) / 2
        canvas.text("Tumble", (left + 6, 16), 28, ACCENT, bold=True)
        canvas.text("Pick a game", (width - left - 6, 30), 14, FAINT, "right")
        for number, card in enumerate(self.rows):
            line, column = divmod(number, self._columns)
            self.put(canvas, card, (left + column * across, top + line * down, across, down))
        draw_hints(canvas, {"Play": ["Enter"], "Full screen": ["F11"], "Quit": ["Esc"]})
