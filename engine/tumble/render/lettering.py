"""Sets text as one quad a letter. Letters are drawn once at the size that they have on the screen.

Each stands where `visuals.measure` puts it, whichever font it is drawn from.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tumble.core.box import Rect
from tumble.core.browser import IN_BROWSER
from tumble.core.values import CLEAR, Color
from tumble.render import quads
from tumble.render.atlas import Atlas
from tumble.visuals.measure import (
    ALIGNMENTS,
    LINE_HEIGHT,
    advance,
    aligned_box,
    has_ink,
    lines_of,
    pens,
)
from tumble.visuals.measure import MONOSPACE as MONOSPACE

if IN_BROWSER:
    from tumble.render.page_letters import Letters
else:
    from tumble.render.pillow_letters import Letters  # type: ignore[assignment]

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
    box: Rect


class Face:
    """A font at one size, with others for the letters that it lacks."""

    def __init__(self, atlas: Atlas, font: str | None, bold: bool, pixels: float) -> None:
        self.atlas, self.font, self.bold, self.pixels, self.area = atlas, font, bold, pixels, 0
        self.glyph, self._letters = cache(self._glyph), Letters(font, bold, pixels, atlas.depend_on)

    def _glyph(self, letter: str, edge: int) -> tuple[int, int, quads.Region] | None:
        if not has_ink(letter):
            return None
        # A letter from a fallback font is centred in the width that was measured, and narrowed to fit.
        slot, natural = advance(letter, self.font, self.bold) * self.pixels, self._letters.width(letter)
        share, shift = 1.0, 0
        if slot and natural > slot + 0.5:
            share = slot / natural
        elif slot and natural:
            shift = round((slot - natural) / 2)
        if (drawn := self._letters.draw(letter, edge, share)) is None:
            return None
        left, top, ink = drawn
        self.area += ink.size
        pixels = np.full((*ink.shape, 4), 255, np.uint8)
        pixels[..., 3] = ink
        return left + shift, top, self.atlas.add(pixels)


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
