"""Sets text as one quad a letter. Letters are drawn once at the size that they have on the screen."""

import math
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tumble.core.errors import GameError
from tumble.core.values import CLEAR, Color
from tumble.window import quads
from tumble.window.atlas import Atlas

LINE_HEIGHT = 1.25
LARGEST_LETTER = 400
"""Pixels. Larger letters are stretched from this size."""
MONOSPACE = "monospace"
# Those of Linux, then Windows, then macOS.
_SYSTEM_FONTS = {
    (None, False): ("DejaVuSans.ttf", "LiberationSans-Regular.ttf", "verdana.ttf", "Verdana.ttf"),
    (None, True): ("DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "verdanab.ttf", "Verdana Bold.ttf"),
    (MONOSPACE, False): ("DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "consola.ttf", "Menlo.ttc"),
}
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Style(NamedTuple):
    size: float
    color: Color
    align: str = "left"
    bold: bool = False
    outline: Color = CLEAR
    font: str | None = None
    """A file, MONOSPACE, or None for the system's plain font."""


class Writing(NamedTuple):
    """Quads measured from the text's position, and the box around them."""

    quads: bytes
    box: quads.Box


@cache
def _system_font(family: str | None, bold: bool) -> str | None:
    for name in _SYSTEM_FONTS.get((family, bold), ()):
        try:
            return str(ImageFont.truetype(name).path)
        except OSError:
            continue
    return None


class Face:
    """A font at one size."""

    def __init__(self, atlas: Atlas, font: str | None, bold: bool, pixels: float) -> None:
        own = font not in (None, MONOSPACE)
        real_bold = _system_font(font, True) if bold else None
        path = font if own else real_bold or _system_font(font, False)
        self.atlas, self.area = atlas, 0
        self.weight = pixels / 40 if bold and not real_bold else 0
        if path is None:
            self.font = ImageFont.load_default(pixels)
        else:
            atlas.depend_on(path)
            try:
                with open(path, "rb") as file:
                    self.font = ImageFont.truetype(file, pixels) if own else ImageFont.truetype(path, pixels)
            except OSError:
                raise GameError(f"{Path(path).name} is not a font. Use a TrueType or OpenType file.") from None
        self.advance, self.glyph = cache(self._advance), cache(self._glyph)

    def _advance(self, letter: str, following: str) -> float:
        """How far the pen moves, with kerning."""
        return self.font.getlength(letter + following) - self.font.getlength(following) + self.weight

    def _glyph(self, letter: str, edge: int) -> tuple[int, int, quads.Region] | None:
        stroke = self.weight + edge
        left, top, right, bottom = self.font.getbbox(letter, anchor="ls", stroke_width=stroke)
        if letter.isspace() or right <= left or bottom <= top:
            return None
        left, top = math.floor(left) - 1, math.floor(top) - 1
        ink = Image.new("L", (math.ceil(right) + 1 - left, math.ceil(bottom) + 1 - top))
        ImageDraw.Draw(ink).text((-left, -top), letter, 255, self.font, "ls", stroke_width=stroke)
        self.area += ink.width * ink.height
        return left, top, self.atlas.add(Image.merge("LA", (Image.new("L", ink.size, 255), ink)))


class Lettering:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._faces: dict[tuple[str | None, bool, float], Face] = {}
        self.write = lru_cache(maxsize=16_384)(self._write)

    @property
    def bloated(self) -> bool:
        """Whether so many sizes have come and gone that it is time to start again."""
        return len(self._faces) > 128 or sum(face.area for face in self._faces.values()) > 16_000_000

    def _write(self, text: str, style: Style, scale: float) -> Writing:
        """`scale` is how many of the screen's pixels make one of the text's."""
        if not 2 <= style.size * scale <= LARGEST_LETTER:
            scale = max(2, min(LARGEST_LETTER, style.size * scale)) / style.size
        pixels = round(style.size * scale * 4) / 4
        key = (style.font, style.bold, pixels)
        if key not in self._faces:
            self._faces[key] = Face(self._atlas, *key)
        face, share = self._faces[key], _ALIGNMENTS[style.align]
        lines = unicodedata.normalize("NFC", text).expandtabs(4).splitlines()
        letters, widest = [], 0.0
        for number, line in enumerate(lines):
            pens = [0.0]
            for index, letter in enumerate(line):
                pens.append(pens[-1] + face.advance(letter, line[index + 1 : index + 2]))
            baseline, widest = round(pixels * (0.98 + number * LINE_HEIGHT)), max(widest, pens[-1])
            letters += [(c, round(x - share * pens[-1]), baseline) for c, x in zip(line, pens, strict=False)]
        made = []
        for color, edge in ((style.outline, max(1, round(pixels / 14))), (style.color, 0)):
            for letter, x, y in letters if color[3] else ():
                if glyph := face.glyph(letter, edge):
                    left, top, region = glyph
                    box = ((x + left) / scale, (y + top) / scale, region.width / scale, region.height / scale)
                    made.append(quads.picture(box, region, color))
        width = widest / scale
        return Writing(b"".join(made), (-share * width, 0, width, len(lines) * LINE_HEIGHT * style.size))
