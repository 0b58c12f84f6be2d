"""Reads which letters a TrueType or OpenType file has, and their advance widths, from its own tables."""

import os
import struct
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from typing import BinaryIO

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")
_OUTLINES = (b"glyf", b"CFF ", b"CFF2")
_COLOR_TABLES = (b"CBDT", b"sbix", b"COLR")
_SYMBOL = (3, 0)
_SYMBOL_CODES = 0xF000
"""Where a symbol font keeps the letters that are typed as 0 to 255."""
_ENCODINGS = ((3, 10), (0, 4), (3, 1), (0, 3), (0, 2), (0, 1), (0, 0), _SYMBOL, (1, 0))
"""A cmap's platform and encoding, the best first."""
_LARGEST_TABLE = 2**24


class NotAFont(Exception):
    """The file is damaged, has gone, or is in no known format."""


class _Tables:
    def __init__(self, file: BinaryIO) -> None:
        self._file, self._size = file, os.fstat(file.fileno()).st_size
        start = int.from_bytes(self._read(12, 4)) if self._read(0, 4) == b"ttcf" else 0
        signature = self._read(start, 4)
        if signature == b"wOFF":
            entries = struct.iter_unpack(">4sIII4x", self._read(44, 20 * int.from_bytes(self._read(12, 2))))
            places = {tag: (at, stored, stored < length) for tag, at, stored, length in entries}
        elif signature in _SIGNATURES:
            count = int.from_bytes(self._read(start + 4, 2))
            entries = struct.iter_unpack(">4s4xII", self._read(start + 12, 16 * count))
            places = {tag: (at, length, False) for tag, at, length in entries}
        else:
            raise NotAFont
        self._places = {tag: place for tag, place in places.items() if place[0] + place[1] <= self._size}

    def _read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(min(length, _LARGEST_TABLE))

    def has_any(self, tags: Sequence[bytes]) -> bool:
        return not self._places.keys().isdisjoint(tags)

    def __getitem__(self, tag: bytes) -> bytes:
        start, length, compressed = self._places[tag]
        data = self._read(start, length)
        return zlib.decompressobj().decompress(data, _LARGEST_TABLE) if compressed else data


class _CharacterMap:
    """Runs of codes. A run's glyphs are its codes plus a step, or are listed at some place in the table."""

    def __init__(self, cmap: bytes) -> None:
        listed = struct.iter_unpack(">HHI", cmap[4 : 4 + 8 * int.from_bytes(cmap[2:4])])
        usable = {(p, e): at for p, e, at in listed if int.from_bytes(cmap[at : at + 2]) in (0, 4, 6, 12)}
        self.encoding = next((encoding for encoding in _ENCODINGS if encoding in usable), _ENCODINGS[0])
        self._table = table = cmap[usable[self.encoding] :]
        self._width = 2
        self._runs: Sequence[tuple[int, int, int, int]]
        """The last code, the first, the step, and the place of the list or 0."""
        match int.from_bytes(table[:2]):
            case 0:
                self._runs, self._width = [(255, 0, 0, 6)], 1
            case 6:
                first, count = struct.unpack_from(">HH", table, 6)
                self._runs = [(first + count - 1, first, 0, 10)]
            case 4:
                count = int.from_bytes(table[6:8]) // 2
                starts = (14, 16 + 2 * count, 16 + 4 * count, 16 + 6 * count)
                lasts, firsts, steps, offsets = (struct.unpack_from(f">{count}H", table, at) for at in starts)
                places = [offset and starts[3] + 2 * index + offset for index, offset in enumerate(offsets)]
                self._runs = list(zip(lasts, firsts, steps, places, strict=True))
            case _:
                groups = struct.iter_unpack(">III", table[16 : 16 + 12 * int.from_bytes(table[12:16])])
                self._runs = [(last, first, glyph - first, 0) for first, last, glyph in groups]

    def glyph(self, code: int) -> int:
        """0 for a letter that the font lacks."""
        index = bisect_left(self._runs, (code,))
        if index == len(self._runs) or code < self._runs[index][1]:
            return 0
        _, first, step, place = self._runs[index]
        if not place:
            return (code + step) % 2**16
        start = place + self._width * (code - first)
        glyph = int.from_bytes(self._table[start : start + self._width])
        return glyph and (glyph + step) % 2**16


class FontFace:
    """The first font in a file. Raises NotAFont."""

    def __init__(self, path: str) -> None:
        try:
            with open(path, "rb") as file:
                tables = _Tables(file)
                (self.units_per_em,) = struct.unpack_from(">H", tables[b"head"], 18)
                (count,) = struct.unpack_from(">H", tables[b"hhea"], 34)
                self._metrics, self._map = tables[b"hmtx"][: 4 * count], _CharacterMap(tables[b"cmap"])
        except (OSError, LookupError, struct.error, zlib.error):
            raise NotAFont from None
        if not (self.units_per_em and len(self._metrics) == 4 * count > 0):
            raise NotAFont
        if not tables.has_any((*_OUTLINES, *_COLOR_TABLES, b"EBDT")):
            raise NotAFont
        self.plain = tables.has_any(_OUTLINES) and not tables.has_any(_COLOR_TABLES) and self._map.encoding != _SYMBOL
        """Whether its glyphs are the letters that they stand for, as outlines in one colour."""

    def advance(self, letter: str) -> float | None:
        """In ems, or None if it lacks the letter."""
        glyph = self._map.glyph(ord(letter))
        if not glyph and self._map.encoding == _SYMBOL:
            glyph = self._map.glyph(_SYMBOL_CODES + ord(letter))
        if not glyph:
            return None
        # Glyphs past the end of the table have the last width.
        start = min(4 * glyph, len(self._metrics) - 4)
        return int.from_bytes(self._metrics[start : start + 2]) / int(self.units_per_em)
