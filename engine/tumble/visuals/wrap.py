"""Breaks text into lines that fit a width. It uses only `measure`, so the breaks are the same on every system."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tumble.visuals.measure import MEASURED, clusters, lines_of, pens, text_size

_SPACES = " \u2002\u2003\u2009\u200b\u3000"
_HYPHENS = "-\u2010\u2013\u2014"
_UNSPACED = re.compile("[\u2e80-\ua4cf\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U0001f000-\U0003ffff]")
"""Chinese, Japanese and emoji, where a line may end after any letter."""
_NEVER_FIRST = frozenset(
    "!%),.:;?]}\u2019\u201d\u2026\u3001\u3002\u3005\u3009\u300b\u300d\u300f\u3011\u3015\u30fb\u30fc"
    "\uff01\uff09\uff0c\uff0e\uff1a\uff1b\uff1f\uff3d\uff5dぁぃぅぇぉっゃゅょァィゥェォッャュョ"
)
_NEVER_LAST = frozenset("([{\u2018\u201c\u3008\u300a\u300c\u300e\u3010\u3014\uff08\uff3b\uff5b")
_TOLERANCE = 1e-9
_SMALLEST = 4.0


def _may_break(letters: list[str], at: int) -> bool:
    """Whether a line may start with this letter."""
    before, after = letters[at - 1][0], letters[at][0]
    if after in _SPACES or after in _NEVER_FIRST or before in _NEVER_LAST:
        return False
    if before in _HYPHENS:
        return at > 1 and letters[at - 2] not in _SPACES and after not in _HYPHENS
    return before in _SPACES or bool(_UNSPACED.search(before + after))


def _broken(line: str, width: float, font: str | None, bold: bool) -> Iterator[str]:
    """`width` is in ems."""
    letters, edges, offset = clusters(line), [0.0], 0
    places = pens(line, font, bold)
    for letter in letters:
        offset += len(letter)
        edges.append(places[offset])
    start = last_break = 0
    inked = False
    for at, letter in enumerate(letters):
        if inked and _may_break(letters, at):
            last_break = at
        if letter in _SPACES:
            continue
        while inked and at > start and edges[at + 1] - edges[start] > width + _TOLERANCE:
            end = last_break if last_break > start else at
            yield "".join(letters[start:end]).rstrip(_SPACES)
            start = end
        inked = True
    yield "".join(letters[start:]).rstrip(_SPACES)


@lru_cache(maxsize=4096)
def wrapped(text: str, width: float, size: float, font: str | None = None, bold: bool = False) -> str:
    """The text with line breaks put in. A word that is wider than a whole line is cut."""
    return "\n".join(part for line in lines_of(text) for part in _broken(line, width / size, font, bold))


@lru_cache(maxsize=4096)
def fitted(text: str, width: float, height: float, size: float, font: str | None, bold: bool) -> tuple[str, float]:
    """The text wrapped, and the largest size up to this at which it fits a box with its words whole."""
    words = [word for word in text.split() if not _UNSPACED.search(word)]
    widest = max((text_size(word, size, font, bold)[0] for word in words), default=0.0)
    if widest > width > 0:
        size = max(min(size, _SMALLEST), size * width / widest)
    while text_size(lines := wrapped(text, width, size, font, bold), size, font, bold)[1] > height and size > _SMALLEST:
        size *= 0.92
    return lines, size


MEASURED += [wrapped.cache_clear, fitted.cache_clear]
