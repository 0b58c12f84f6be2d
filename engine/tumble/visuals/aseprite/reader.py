"""Reads the format that Aseprite's docs/ase-file-specs.md describes. Whatever it returns can be drawn."""

import struct
import zlib
from typing import Any

import numpy as np

from tumble.visuals.aseprite.blend import MODES
from tumble.visuals.aseprite.document import Cel, Document, Frame, Layer, Pixels, Tag, Tilemap

MAX_BYTES = 64 * 2**20
MAX_PIXELS = 8192 * 8192
"""In all the cels of all the frames, with the tilesets and the groups that are drawn apart."""
MAX_CHUNKS = 200_000
MAX_LAYERS = 1000
MAX_DEPTH = 64
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_OLD_PALETTE, _OLD_6_BIT_PALETTE, _PALETTE = 0x0004, 0x0011, 0x2019
_LAYER, _CEL, _TAGS, _TILESET = 0x2004, 0x2005, 0x2018, 0x2023
_RAW, _LINKED, _COMPRESSED, _TILEMAP = range(4)


def _damaged(how: str) -> ValueError:
    return ValueError(f"is damaged: {how}. Save it again from Aseprite.")


def _too_much(what: str) -> ValueError:
    return ValueError(f"is past the limit of {what}. Split it, or export it as a sheet.")


class _Cursor:
    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, length: int) -> memoryview:
        if not 0 <= length <= len(self.rest):
            raise _damaged("it is cut short")
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return str(self.take(*self.read("H")), "utf-8", "replace")

    def inflate(self, length: int) -> bytes:
        try:
            # To zlib, a limit of 0 means none.
            data = zlib.decompressobj().decompress(self.rest, length + 1)
        except zlib.error:
            raise _damaged("its pixels cannot be unpacked") from None
        if len(data) != length:
            raise _damaged("an image has the wrong number of pixels")
        return data


class _Reader:
    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise _too_much(f"{MAX_BYTES >> 20} MB")
        self._file = _Cursor(memoryview(data))
        magic, self._count, width, height, depth, flags, self._speed, clear = self._file.read("4x5HIH8xB99x")
        if magic != 0xA5E0 or depth not in (8, 16, 32) or not (self._count and width and height):
            raise _damaged("its header is not that of a sprite")
        self.document = Document((width, height), depth // 8, clear, isolates_groups=bool(flags & 2))
        self._has_opacity, self._has_new_palette = bool(flags & 1), False
        self._palette: Pixels = np.zeros((256, 4), np.uint8)
        self._tilesets: dict[int, Pixels] = {}
        self._groups: list[int] = []
        self._pixels = self._chunks = 0

    def read(self) -> Document:
        for _ in range(self._count):
            self._frame()
        if self.document.isolates_groups:
            (width, height), groups = self.document.size, sum(layer.group for layer in self.document.layers)
            self._spend(groups * self._count * width * height)
        return self.document

    def _spend(self, pixels: int = 0, chunks: int = 0) -> None:
        self._pixels, self._chunks = self._pixels + pixels, self._chunks + chunks
        if self._pixels > MAX_PIXELS:
            raise _too_much(f"{MAX_PIXELS:,} pixels, over all its layers and frames")
        if self._chunks > MAX_CHUNKS:
            raise _too_much(f"{MAX_CHUNKS:,} cels, tags and colours")

    def _frame(self) -> None:
        length, magic, old_count, milliseconds, count = self._file.read("I3H2xI")
        if magic != 0xF1FA:
            raise _damaged(f"frame {len(self.document.frames)} is missing")
        body, cels = _Cursor(self._file.take(length - 16)), dict[int, Cel]()
        self._spend(chunks=count or old_count)
        for _ in range(count or old_count):
            length, sort = body.read("IH")
            chunk = _Cursor(body.take(length - 6))
            if sort == _LAYER:
                self._layer(chunk)
            elif sort == _CEL:
                self._cel(chunk, cels)
            elif sort == _TAGS:
                self._tags(chunk)
            elif sort == _TILESET:
                self._tileset(chunk)
            elif sort == _PALETTE:
                self._new_palette(chunk)
            elif sort in (_OLD_PALETTE, _OLD_6_BIT_PALETTE) and not self._has_new_palette:
                self._old_palette(chunk, 255 if sort == _OLD_PALETTE else 63)
        self.document.frames.append(Frame(milliseconds or self._speed, self._palette, cels))

    def _layer(self, chunk: _Cursor) -> None:
        flags, sort, depth, blend, opacity = chunk.read("3H4xHB3x")
        name, layers = chunk.text(), self.document.layers
        if len(layers) >= MAX_LAYERS or depth > MAX_DEPTH:
            raise _too_much(f"{MAX_LAYERS:,} layers, in groups {MAX_DEPTH} deep")
        if sort > 2 or blend >= len(MODES) or depth > len(self._groups):
            raise _damaged(f"the layer {name[:80]!r} is of no known kind")
        del self._groups[depth:]
        parent = self._groups[-1] if depth else None
        # 64 marks a reference layer, which Aseprite leaves out of what it exports.
        visible = flags & 65 == 1 and (parent is None or layers[parent].visible)
        tileset = chunk.read("I")[0] if sort == 2 else None
        if sort == 1:
            self._groups.append(len(layers))
        opacity = opacity if self._has_opacity else 255
        layers.append(Layer(parent, visible, bool(flags & 8), sort == 1, blend, opacity, tileset))

    def _cel(self, chunk: _Cursor, cels: dict[int, Cel]) -> None:
        index, x, y, opacity, sort, z_index = chunk.read("H2hBHh5x")
        layers, frames = self.document.layers, self.document.frames
        if index >= len(layers) or layers[index].group or sort > _TILEMAP:
            raise _damaged(f"a cel of frame {len(frames)} fits no layer")
        if not layers[index].visible:
            return
        content: Pixels | Tilemap
        if sort == _LINKED:
            (source,) = chunk.read("H")
            if source >= len(frames) or index not in frames[source].cels:
                raise _damaged(f"a cel of frame {len(frames)} is linked to one that is not there")
            content = frames[source].cels[index].content
            self._spend(_area(content))
        elif sort == _TILEMAP:
            content = self._tilemap(chunk, layers[index])
        else:
            width, height = chunk.read("2H")
            content = self._image(chunk, (height, width), compressed=sort == _COMPRESSED)
        cels[index] = Cel(x, y, opacity, z_index, content)

    def _image(self, chunk: _Cursor, shape: tuple[int, int], compressed: bool = True) -> Pixels:
        self._spend(shape[0] * shape[1])
        length = shape[0] * shape[1] * self.document.channels
        data = chunk.inflate(length) if compressed else chunk.take(length)
        return np.frombuffer(data, np.uint8).reshape(*shape, self.document.channels)

    def _tilemap(self, chunk: _Cursor, layer: Layer) -> Tilemap:
        columns, rows, bits, *masks = chunk.read("3H4I10x")
        if layer.tileset not in self._tilesets or bits not in (8, 16, 32):
            raise _damaged("a tilemap has no tileset within the file")
        tiles = self._tilesets[layer.tileset]
        self._spend(rows * columns * tiles[0, ..., 0].size)
        cells = np.frombuffer(chunk.inflate(rows * columns * bits // 8), f"<u{bits // 8}")
        return Tilemap(cells.reshape(rows, columns).astype(np.uint32), tiles, tuple(masks))

    def _tileset(self, chunk: _Cursor) -> None:
        number, flags, count, width, height = chunk.read("3I2H16x")
        chunk.text()
        if flags & 2 and count and width and height:
            chunk.take(12 if flags & 1 else 4)  # Any link to another file, and the length of the pixels.
            self._tilesets[number] = self._image(chunk, (count * height, width)).reshape(count, height, width, -1)

    def _tags(self, chunk: _Cursor) -> None:
        (count,) = chunk.read("H8x")
        self._spend(chunks=count)
        for _ in range(count):
            first, last, direction, repeat = chunk.read("2HBH10x")
            way = _DIRECTIONS[direction if direction < len(_DIRECTIONS) else 0]
            self.document.tags.append(Tag(chunk.text(), first, last, way, repeat))

    def _new_palette(self, chunk: _Cursor) -> None:
        first, last = chunk.read("4x2I8x")
        self._palette, self._has_new_palette = self._palette.copy(), True
        for index in range(first, min(last, 255) + 1):
            self._spend(chunks=1)
            has_name, *self._palette[index] = chunk.read("H4B")
            if has_name & 1:
                chunk.text()

    def _old_palette(self, chunk: _Cursor, brightest: int) -> None:
        self._palette, index = self._palette.copy(), 0
        for _ in range(*chunk.read("H")):
            self._spend(chunks=1)
            skipped, count = chunk.read("2B")
            colors = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
            index += skipped
            entries = self._palette[index : index + len(colors)]
            entries[:, :3], entries[:, 3] = (colors[: len(entries)] * (255 / brightest)).round().clip(0, 255), 255
            index += len(colors)


def _area(content: Pixels | Tilemap) -> int:
    if isinstance(content, Tilemap):
        return content.cells.size * content.tiles[0, ..., 0].size
    return content[..., 0].size


def read_document(data: bytes) -> Document:
    """Raises ValueError, with a message that follows the file's name."""
    return _Reader(data).read()
