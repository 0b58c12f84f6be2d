"""Images and sounds in a browser. The export has measured them, as the desktop would, and the page decodes them."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tumble.visuals.aseprite.document import Pixels

MEDIA_FILE = "/media.json"
_written: dict[str, Pixels] = {}


@cache
def measures() -> dict[str, dict[str, Any]]:
    """Under "images" and "sounds", by absolute path: a width and a height; a length in seconds and the peaks."""
    return json.loads(Path(MEDIA_FILE).read_bytes())  # type: ignore[no-any-return]


def file_size(path: str) -> tuple[int, int]:
    if path in _written:
        return _written[path].shape[1], _written[path].shape[0]
    if path not in measures()["images"]:
        raise ValueError(f"{os.path.basename(path)} is not among the images that were exported with the game.")
    width, height = measures()["images"][path]
    return width, height


def file_pixels(path: str) -> Pixels:
    import tumble_page

    if path in _written:
        return _written[path].copy()
    pixels = np.empty((*file_size(path)[::-1], 4), np.uint8)
    if problem := tumble_page.images.read(path, pixels):
        raise ValueError(f"this browser cannot show {os.path.basename(path)}: {problem}")
    return pixels


def write_png(path: Path, pixels: Pixels) -> None:
    """The page's files last no longer than this process, so the pixels are kept as they are."""
    _written[str(path)] = pixels
    path.touch()
