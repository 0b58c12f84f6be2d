"""Image files to sizes and pixels, as a viewer shows them."""

import math
import os
import struct
import warnings
from functools import lru_cache

import numpy as np
from PIL import ExifTags, Image

from tumble.core.files import Stamp, stamp_of
from tumble.visuals.aseprite.document import Document, Pixels
from tumble.visuals.aseprite.reader import MAX_BYTES, read_document
from tumble.visuals.aseprite.render import render

MAX_IMAGE_SIDE = 8192
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
ALL_FRAMES = "#frames"
"""After the path of an Aseprite file, this names a grid of all its frames. The path alone names the first."""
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


def is_aseprite(path: str) -> bool:
    return path.lower().endswith((".aseprite", ".ase"))


def file_of(image: str) -> str:
    """The file that an image's pixels come from."""
    return image.removesuffix(ALL_FRAMES)


def _too_large(path: str) -> ValueError:
    return ValueError(f"{os.path.basename(path)} is too large. An image can be {MAX_IMAGE_SIDE} pixels a side at most.")


def read_bytes(path: str, most: int) -> bytes:
    """One byte more than `most` shows that the file is longer."""
    try:
        with open(path, "rb") as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size) + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None


@lru_cache(maxsize=1)
def _document(path: str, stamp: Stamp) -> Document:
    data = read_bytes(path, MAX_BYTES)
    try:
        document = read_document(data)
    except ValueError as error:
        raise ValueError(f"{os.path.basename(path)} {error}") from None
    if max(document.size) > MAX_IMAGE_SIDE:
        raise _too_large(path)
    return document


def aseprite_document(path: str) -> Document:
    return _document(path, stamp_of(path))


def frame_corners(image: str) -> list[tuple[int, int]]:
    """Where each frame of an Aseprite file is, in the image of this name."""
    document = aseprite_document(file_of(image))
    (width, height), count = document.size, len(document.frames) if image.endswith(ALL_FRAMES) else 1
    most_columns, most_rows = MAX_IMAGE_SIDE // width, MAX_IMAGE_SIDE // height
    if count > most_columns * most_rows:
        problem = f"has more frames than fit in an image of {MAX_IMAGE_SIDE} pixels a side"
        raise ValueError(f"{os.path.basename(file_of(image))} {problem}. Split it.")
    square = math.ceil(math.sqrt(count * height / width))
    columns = max(min(square, most_columns), math.ceil(count / most_rows))
    return [(number % columns * width, number // columns * height) for number in range(count)]


def _orientation(image: Image.Image) -> Image.Transpose | None:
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
            turn = _orientation(image)
            return image if turn is None else image.transpose(turn)
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        if reason := getattr(error, "strerror", None):
            raise ValueError(f"cannot read {path}: {reason}") from None
        raise ValueError(f"{os.path.basename(path)} is damaged, or is not an image. Save it again as a PNG.") from None


@lru_cache(maxsize=4096)
def _measure(image: str, stamp: Stamp) -> tuple[int, int]:
    if not is_aseprite(file_of(image)):
        return _decoded(image).size
    (width, height), (lefts, tops) = aseprite_document(file_of(image)).size, zip(*frame_corners(image), strict=True)
    return max(lefts) + width, max(tops) + height


def image_size(image: str) -> tuple[int, int]:
    """Raises ValueError, with the cause and the cure, for a file that cannot be drawn."""
    return _measure(image, stamp_of(file_of(image)))


def image_pixels(image: str) -> Pixels:
    """Rows of RGBA. Raises ValueError as `image_size` does."""
    if is_aseprite(file_of(image)):
        document, pixels = aseprite_document(file_of(image)), np.zeros((*image_size(image)[::-1], 4), np.uint8)
        for (x, y), frame in zip(frame_corners(image), document.frames, strict=False):
            pixels[y : y + document.size[1], x : x + document.size[0]] = render(document, frame)
        return pixels
    decoded = _decoded(image)
    if decoded.mode != "I;16":
        return np.array(decoded.convert("RGBA"))
    # Pillow's own conversion clips 16-bit grey at 255, and does not scale it.
    deep = np.asarray(decoded)
    grey, opaque = (deep >> 8).astype(np.uint8), deep != decoded.info.get("transparency", -1)
    return np.dstack([grey, grey, grey, opaque * np.uint8(255)])
