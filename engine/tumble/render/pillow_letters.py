"""Draws single letters with Pillow, from the game's font or the system's. In a browser, `page_letters` does."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tumble.render.system_fonts import font_for
from tumble.visuals.aseprite.document import Pixels
from tumble.visuals.measure import EMBOLDENING, not_a_font

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class Letters:
    """Those of one font at one size. `opened` is told of each file that is read."""

    def __init__(self, font: str | None, bold: bool, pixels: float, opened: Callable[[str], None]) -> None:
        self._font, self._bold, self._pixels, self._opened = font, bold, pixels, opened
        self._open, self._choose = cache(self._open_file), cache(self._choose_font)

    def _open_file(self, path: str | None) -> Font:
        if path:
            self._opened(path)
            with suppress(OSError), open(path, "rb") as file:
                # A game's font is read whole, so that it can be replaced while the game runs.
                source = file if path == self._font else path
                return ImageFont.FreeTypeFont(source, self._pixels, layout_engine=ImageFont.Layout.BASIC)
            if path == self._font:
                raise not_a_font(path)
        return ImageFont.load_default(self._pixels)

    def _choose_font(self, letter: str) -> tuple[Font, float, float]:
        """The font, the pixels by which to thicken it, and the letter's width in it."""
        source = font_for(letter, self._font, self._bold)
        font, weight = self._open(source.path), self._pixels * EMBOLDENING if self._bold and not source.bold else 0
        return font, weight, font.getlength(letter) if source.advance is None else source.advance * self._pixels

    def width(self, letter: str) -> float:
        """How far it moves the pen in the font that it is drawn from, in pixels."""
        _, weight, width = self._choose(letter)
        return width and width + weight

    def draw(self, letter: str, edge: int, share: float) -> tuple[int, int, Pixels] | None:
        """Its left and top from the pen, and its ink, thickened by `edge` and narrowed to `share` of its width."""
        font, weight, _ = self._choose(letter)
        left, top, right, bottom = font.getbbox(letter, anchor="ls", stroke_width=weight + edge)
        if right <= left or bottom <= top:
            return None
        left, top = math.floor(left) - 1, math.floor(top) - 1
        ink = Image.new("L", (math.ceil(right) + 1 - left, math.ceil(bottom) + 1 - top))
        ImageDraw.Draw(ink).text((-left, -top), letter, 255, font, "ls", stroke_width=weight + edge)
        return round(left * share), top, np.asarray(ink.resize((max(1, round(ink.width * share)), ink.height)))
