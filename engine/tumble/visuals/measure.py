"""Measures text by advance widths alone, so that its size is the same on every system."""

import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

from tumble.core.errors import GameError
from tumble.visuals.font_file import FontFace, NotAFont

LINE_HEIGHT = 1.25
"""In ems."""
EMBOLDENING = 1 / 40
"""Ems added to each letter of a font that is made bold by thickening it."""
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
"""How much of a line lies left of its position."""
MONOSPACE = "monospace"
"""In place of a font's file, for the engine's own panels."""
WIDTHS_FILE = Path(__file__).with_name("default_widths.json")
_MONOSPACE_ADVANCE = 1233 / 2048
_OTHER_ADVANCE = 0.625
_FIRST_SQUARE_LETTER = "\u2190"
"""From here on, what the table lacks is mostly symbols and the scripts of East Asia, which are an em wide."""
_JOINER = "\u200d"
_EXTENDS = re.compile("[\u200d\U0001f3fb-\U0001f3ff]")

_faces: dict[str, tuple[tuple[int, int], FontFace]] = {}
"""Each font file as it was last checked, with its time and size then."""
MEASURED: list[Callable[[], None]] = []
"""Each clears a cache of measurements, when a font's file has changed."""


def read_face(path: str) -> FontFace:
    """Reads the file again if it has changed. Raises NotAFont."""
    try:
        status = os.stat(path)
    except OSError:
        raise NotAFont from None
    stamp = (status.st_mtime_ns, status.st_size)
    if path not in _faces or _faces[path][0] != stamp:
        _faces[path] = (stamp, FontFace(path))
        for clear in (advance.cache_clear, text_size.cache_clear, *MEASURED):
            clear()
    return _faces[path][1]


def not_a_font(path: str) -> GameError:
    return GameError(f"{Path(path).name} is not a font. Use a TrueType or OpenType file.")


def face_of(font: str | None) -> FontFace | None:
    """None for the default font and MONOSPACE, which have no file."""
    if font is None or font == MONOSPACE:
        return None
    try:
        return _faces[font][1] if font in _faces else read_face(font)
    except NotAFont:
        raise not_a_font(font) from None


@cache
def _default_widths(bold: bool) -> tuple[dict[int, int], int]:
    """By code point, and how many of their units make an em."""
    table = json.loads(WIDTHS_FILE.read_bytes())
    widths: dict[int, int] = {}
    for first, run in table["bold" if bold else "regular"].items():
        widths.update(enumerate(run, int(first)))
    return widths, table["units_per_em"]


def _category(letter: str) -> str:
    # This edition of Unicode is the same in every version of Python.
    return unicodedata.ucd_3_2_0.category(letter)


def has_ink(letter: str) -> bool:
    """Spaces, controls, joiners and variation selectors have none."""
    return not (letter.isspace() or _category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f")


@lru_cache(maxsize=16_384)
def advance(letter: str, font: str | None, bold: bool) -> float:
    """How far the pen moves, in ems. A letter that a font file lacks is as wide as in the default font."""
    face = face_of(font)
    if face and (own := face.advance(letter)) is not None:
        return own + EMBOLDENING if bold and own else own
    widths, em = _default_widths(bold)
    width = widths[ord(letter)] / em if ord(letter) in widths else None
    if width is None and _category(letter) in ("Mn", "Me", "Cc", "Cf"):
        return 0.0
    if width is None:
        return 1.0 if letter >= _FIRST_SQUARE_LETTER else _OTHER_ADVANCE
    return _MONOSPACE_ADVANCE if font == MONOSPACE and width else width


def lines_of(text: str) -> list[str]:
    """As they are drawn: accents joined to their letters, and tabs made spaces."""
    return unicodedata.normalize("NFC", text).expandtabs(4).splitlines()


def clusters(text: str) -> list[str]:
    """What a reader takes for one letter: each with its accents, and emoji with what joins or colours them."""
    starts = [
        at
        for at, letter in enumerate(text)
        if not at or not (_category(letter)[0] == "M" or _EXTENDS.match(letter) or text[at - 1] == _JOINER)
    ]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def pens(line: Iterable[str], font: str | None, bold: bool) -> list[float]:
    """Where each letter of a line starts, and then where the line ends, in ems."""
    # Not `sum`, which rounds differently from Python 3.12 on.
    return list(accumulate((advance(letter, font, bold) for letter in line), initial=0.0))


@lru_cache(maxsize=4096)
def text_size(text: str, size: float, font: str | None = None, bold: bool = False) -> tuple[float, float]:
    """The width of the longest line and the height of them all, in the units of `size`."""
    lines = lines_of(text)
    return size * max((pens(line, font, bold)[-1] for line in lines), default=0.0), size * LINE_HEIGHT * len(lines)


def aligned_box(text: str, size: float, font: str | None, bold: bool, align: str) -> tuple[float, float, float, float]:
    width, height = text_size(text, size, font, bold)
    return (0.0 - ALIGNMENTS[align] * width, 0.0, width, height)
