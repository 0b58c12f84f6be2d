"""Has the browser draw single letters, from the game's font or the player's own. It stands for `pillow_letters`."""

from collections.abc import Callable

import numpy as np
import tumble_page

from tumble.visuals.aseprite.document import Pixels
from tumble.visuals.measure import EMBOLDENING, MONOSPACE, face_of

_PLAIN = '"DejaVu Sans", Verdana, sans-serif'
_MONOSPACED = '"DejaVu Sans Mono", "Liberation Mono", Consolas, Menlo, monospace'


class Letters:
    def __init__(self, font: str | None, bold: bool, pixels: float, opened: Callable[[str], None]) -> None:
        self._font, self._bold, self._pixels = font, bold, pixels

    def _choose(self, letter: str) -> tuple[str, float]:
        """The font as CSS names it, and the pixels by which to thicken it."""
        if (face := face_of(self._font)) and face.advance(letter) is not None:
            family = tumble_page.letters.familyOf(self._font)
            return f"{self._pixels}px {family}, {_PLAIN}", self._pixels * EMBOLDENING * self._bold
        families = _MONOSPACED if self._font == MONOSPACE else _PLAIN
        return f"{'bold' if self._bold else 'normal'} {self._pixels}px {families}", 0

    def width(self, letter: str) -> float:
        font, weight = self._choose(letter)
        width: float = tumble_page.letters.width(letter, font)
        return width and width + weight

    def draw(self, letter: str, edge: int, share: float) -> tuple[int, int, Pixels] | None:
        font, weight = self._choose(letter)
        if not (drawn := tumble_page.letters.draw(letter, font, weight + edge, share)):
            return None
        return drawn.left, drawn.top, np.frombuffer(drawn.ink.to_bytes(), np.uint8).reshape(-1, drawn.width)
