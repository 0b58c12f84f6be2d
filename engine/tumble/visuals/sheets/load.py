"""Reads a sheet by the sort of its file, once for each time that it is saved."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from tumble.core.errors import Fault, LevelError, Place
from tumble.core.files import Stamp, stamp_of
from tumble.core.values import Asset
from tumble.visuals.images import ALL_FRAMES, aseprite_document, frame_corners, is_aseprite, read_bytes
from tumble.visuals.sheets.sheet import Piece, Sheet, Tag

MAX_BYTES = 16 * 2**20
"""Of a sheet's JSON or XML."""


def is_sheet(path: str) -> bool:
    return is_aseprite(path) or path.lower().endswith((".json", ".xml"))


def _read_aseprite(path: str) -> Sheet:
    document, image = aseprite_document(path), Asset(path + ALL_FRAMES)
    pieces = tuple(Piece(x, y, *document.size, 0, 0, *document.size) for x, y in frame_corners(image))
    seconds = tuple(frame.milliseconds / 1000 for frame in document.frames)
    return Sheet(image, pieces, (), seconds, tuple(Tag(*tag) for tag in document.tags), path)


@lru_cache(maxsize=1024)
def _read(path: str, stamp: Stamp) -> tuple[Sheet, Stamp]:
    """With the stamp of its image."""
    if is_aseprite(path):
        return _read_aseprite(path), stamp
    # These are slow to import, and many games need neither.
    from tumble.visuals.sheets.json_sheet import read_json
    from tumble.visuals.sheets.xml_sheet import read_xml

    data = read_bytes(path, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise ValueError(f"this file is past the limit of {MAX_BYTES >> 20} MB for a sheet. Split it.")
    sheet = (read_xml if path.lower().endswith(".xml") else read_json)(data, Path(path))
    return replace(sheet, file=path), stamp_of(sheet.image)


def load_sheet(path: str) -> Sheet:
    """Raises LevelError."""
    try:
        sheet, image_stamp = _read(path, stamp_of(path))
        if stamp_of(sheet.image_file) != image_stamp:
            _read.cache_clear()
            sheet, _ = _read(path, stamp_of(path))
    except ValueError as error:
        raise LevelError(Fault(Place(Path(path)), str(error))) from None
    return sheet
