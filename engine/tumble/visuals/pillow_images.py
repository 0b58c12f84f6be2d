"""Decodes and writes image files with Pillow. In a browser, `page_media` takes its place."""

import os
import struct
import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from tumble.core.files import replacing
from tumble.visuals.aseprite.document import Pixels
from tumble.visuals.image_limit import MAX_IMAGE_SIDE, too_large

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""What undoes each EXIF orientation."""


def orientation(image: Image.Image) -> Image.Transpose | None:
    # A viewer shows a picture whose EXIF data is damaged as it is stored.
    with warnings.catch_warnings(action="ignore"):
        try:
            return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
        except (SyntaxError, ValueError, struct.error):
            return None


def _decoded(path: str) -> Image.Image:
    try:
        with Image.open(path, formats=FORMATS) as image:
            if max(image.size) > MAX_IMAGE_SIDE:
                raise Image.DecompressionBombError
            image.load()
            turn = orientation(image)
            return image if turn is None else image.transpose(turn)
    except Image.DecompressionBombError:
        raise too_large(path) from None
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        if reason := getattr(error, "strerror", None):
            raise ValueError(f"cannot read {path}: {reason}") from None
        raise ValueError(f"{os.path.basename(path)} is damaged, or is not an image. Save it again as a PNG.") from None


def file_size(path: str) -> tuple[int, int]:
    return _decoded(path).size


def file_pixels(path: str) -> Pixels:
    decoded = _decoded(path)
    if decoded.mode != "I;16":
        return np.array(decoded.convert("RGBA"))
    # Pillow's own conversion clips 16-bit grey at 255, and does not scale it.
    deep = np.asarray(decoded)
    grey, opaque = (deep >> 8).astype(np.uint8), deep != decoded.info.get("transparency", -1)
    return np.dstack([grey, grey, grey, opaque * np.uint8(255)])


def write_png(path: Path, pixels: Pixels) -> None:
    with replacing(path) as draft:
        Image.fromarray(pixels).save(draft, "PNG", compress_level=1)
