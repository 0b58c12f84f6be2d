"""Image files to sizes and pixels, as a viewer shows them."""

import math
import os
from functools import lru_cache

import numpy as np

from tumble.core.browser import IN_BROWSER
from tumble.core.files import Stamp, stamp_of
from tumble.visuals.aseprite.document import Document, Pixels
from tumble.visuals.aseprite.reader import MAX_BYTES, read_document
from tumble.visuals.aseprite.render import render
from tumble.visuals.image_limit import MAX_IMAGE_SIDE as MAX_IMAGE_SIDE
from tumble.visuals.image_limit import too_large

if IN_BROWSER:
    from tumble.visuals.page_media import file_pixels, file_size
    from tumble.visuals.page_media import write_png as write_png
else:
    from tumble.visuals.pillow_images import file_pixels, file_size
    from tumble.visuals.pillow_images import write_png as write_png

ALL_FRAMES = "#frames"
"""After the path of an Aseprite file, this names a grid of all its frames. The path alone names the first."""


def is_aseprite(path: str) -> bool:
    return path.lower().endswith((".aseprite", ".ase"))


def file_of(image: str) -> str:
    """The file that an image's pixels come from."""
    return image.removesuffix(ALL_FRAMES)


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
        raise too_large(path)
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


@lru_cache(maxsize=4096)
def _measure(image: str, stamp: Stamp) -> tuple[int, int]:
    if not is_aseprite(file_of(image)):
        return file_size(image)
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
    return file_pixels(image)
