"""Sets text as one quad a letter. Letters are drawn once at the size that they have on the screen.

Each stands where `visuals.measure` puts it, whichever font it is drawn from.
"""

import math
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tumble.core.values import CLEAR, Color
from tumble.render import quads
from tumble.render.atlas import Atlas
from tumble.render.system_fonts import font_for
from tumble.visuals.measure import (
    ALIGNMENTS,
    EMBOLDENING,
    LINE_HEIGHT,
    advance,
    aligned_box,
    has_ink,
    lines_of,
    not_a_font,
    pens,
)
from tumble.visuals.measure import MONOSPACE as MONOSPACE

LARGEST_LETTER = 400
"""Pixels. Larger letters are stretched from this size."""
_BASELINE = 0.98
"""Ems below the top of a line."""


class Style(NamedTuple):
    size: float
    color: Color
    align: str = "left"
    bold: bool = False
    outline: Color = CLEAR
    font: str | None = None
    """A file, MONOSPACE, or None for the system's plain font."""


class TextQuads(NamedTuple):
    """Quads measured from the text's position, and the box around them."""

    quads: bytes
    box: quads.Box


class Face:
    """A font at one size, with others for the letters that it lacks."""

    def __init__(self, atlas: Atlas, font: str | None, bold: bool, pixels: float) -> None:
        self.atlas, self.font, self.bold, self.pixels, self.area = atlas, font, bold, pixels, 0
        self.glyph, self._open = cache(self._glyph), cache(self._open_file)

    def _open_file(self, path: str | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
        if path:
            self.atlas.depend_on(path)
            with suppress(OSError), open(path, "rb") as file:
                # A game's font is read whole, so that it can be replaced while the game runs.
                source = file if path == self.font else path
                return ImageFont.FreeTypeFont(source, self.pixels, layout_engine=ImageFont.Layout.BASIC)
            if path == self.font:
                raise not_a_font(path)
        return ImageFont.load_default(self.pixels)

    def _glyph(self, letter: str, edge: int) -> tuple[int, int, quads.Region] | None:
        if not has_ink(letter):
            return None
        source = font_for(letter, self.font, self.bold)
        font, weight = self._open(source.path), self.pixels * EMBOLDENING if self.bold and not source.bold else 0
        stroke = weight + edge
        left, top, right, bottom = font.getbbox(letter, anchor="ls", stroke_width=stroke)
        if right <= left or bottom <= top:
            return None
        left, top = math.floor(left) - 1, math.floor(top) - 1
        ink = Image.new("L", (math.ceil(right) + 1 - left, math.ceil(bottom) + 1 - top))
        ImageDraw.Draw(ink).text((-left, -top), letter, 255, font, "ls", stroke_width=stroke)

        # A letter from a fallback font is centred in the width that was measured, and narrowed to fit.
        slot = advance(letter, self.font, self.bold) * self.pixels
        natural = font.getlength(letter) if source.advance is None else source.advance * self.pixels
        if slot and natural and natural + weight > slot + 0.5:
            share = slot / (natural + weight)
            ink, left = ink.resize((max(1, round(ink.width * share)), ink.height)), round(left * share)
        elif slot and natural:
            left += round((slot - natural - weight) / 2)
        self.area += ink.width * ink.height
        return left, top, self.atlas.add(Image.merge("LA", (Image.new("L", ink.size, 255), ink)))


class Lettering:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._faces: dict[tuple[str | None, bool, float], Face] = {}
        self.write = lru_cache(maxsize=16_384)(self._write)

    @property
    def is_full(self) -> bool:
        """Whether so many sizes have been cached that the atlas should be started again."""
        return len(self._faces) > 128 or sum(face.area for face in self._faces.values()) > 16_000_000

    def _write(self, text: str, style: Style, scale: float) -> TextQuads:
        """`scale` is how many of the screen's pixels make one of the text's."""
        if not 2 <= style.size * scale <= LARGEST_LETTER:
            scale = max(2, min(LARGEST_LETTER, style.size * scale)) / style.size
        pixels = round(style.size * scale * 4) / 4
        key = (style.font, style.bold, pixels)
        if key not in self._faces:
            self._faces[key] = Face(self._atlas, *key)
        face, share, em = self._faces[key], ALIGNMENTS[style.align], style.size * scale
        letters = []
        for number, line in enumerate(lines_of(text)):
            *starts, end = pens(line, style.font, style.bold)
            baseline = round(em * (_BASELINE + number * LINE_HEIGHT))
            letters += [(c, round(em * (x - share * end)), baseline) for c, x in zip(line, starts, strict=True)]
        made = []
        for color, edge in ((style.outline, max(1, round(pixels / 14))), (style.color, 0)):
            for letter, x, y in letters if color[3] else ():
                if glyph := face.glyph(letter, edge):
                    left, top, region = glyph
                    box = ((x + left) / scale, (y + top) / scale, region.width / scale, region.height / scale)
                    made.append(quads.picture(box, region, color))
        return TextQuads(b"".join(made), aligned_box(text, style.size, style.font, style.bold, style.align))
