"""Pictures from image files."""

import os
from functools import lru_cache
from typing import Annotated, Literal

from PIL import Image
from pydantic import AfterValidator

from tumble.core.basics import Extent, Position
from tumble.core.component import column, column_of, component
from tumble.core.store import Store
from tumble.core.values import Asset, Count, File, Pair, Size

MAX_IMAGE_SIDE = 8192
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
Frame = tuple[int, int, int, int, int, int]
"""x, y, width and height in the image, then the x and y of that piece within the whole frame."""


@lru_cache(maxsize=4096)
def _measure(path: str, saved_at: int, length: int) -> tuple[int, int]:
    name = os.path.basename(path)
    too_big = ValueError(f"{name} is too large. An image can be {MAX_IMAGE_SIDE} pixels a side at most.")
    try:
        with Image.open(path, formats=FORMATS) as image:
            if max(image.size) > MAX_IMAGE_SIDE:
                raise too_big
            image.load()
            return image.size
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, EOFError):
        raise ValueError(f"{name} is damaged, or is not an image. Save it again as a PNG.") from None


def image_size(path: str) -> tuple[int, int]:
    """Raises ValueError, with the cause and the cure, for a file that cannot be drawn."""
    try:
        status = os.stat(path)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    return _measure(path, status.st_mtime_ns, status.st_size)


def _drawable(path: Asset) -> Asset:
    image_size(path)
    return path


ImageFile = Annotated[File, AfterValidator(_drawable)]


@column(width=float, height=float)
class Sprite:
    """An image, or one frame of a sheet."""

    NEEDS = (Position,)
    image: ImageFile
    """A PNG, JPEG, GIF, BMP or WebP file; in a level, also the JSON that Aseprite exports with a sheet."""
    frame_size: Size | None = None
    """Cuts the image into frames of this size, counted from 0 left to right and then down."""
    frame: Count = 0
    """Which frame shows."""
    size: Size | None = None
    """The size to draw it at. By default, that of a frame."""
    offset: Pair = (0.0, 0.0)
    """How far it is shifted from the entity's position."""
    frames: tuple[Frame, ...] = ()
    """For a sheet that is not a grid: each frame's x, y, width and height, then its x and y in `frame_size`."""

    def __post_init__(self) -> None:
        if not isinstance(self.image, Asset):
            return
        (width, height), count = image_size(self.image), len(self.frames) or 1
        if self.frame_size and not self.frames:
            if not (1 <= self.frame_size[0] <= width and 1 <= self.frame_size[1] <= height):
                raise ValueError(f"frame_size must fit in the image, which is {width} x {height}")
            count = int(width // self.frame_size[0] * (height // self.frame_size[1]))
        if self.frame >= count:
            raise ValueError(f"there is no frame {self.frame}. This sheet has frames 0 to {count - 1}.")

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        record = store[Sprite][row]
        size = SPRITE.read(store, row, "size") or SPRITE.read(store, row, "frame_size")
        record.width, record.height = size = size or image_size(SPRITE.read(store, row, "image"))
        store.put(row, Extent(size))


@component
class Backdrop:
    """An image that repeats across the view, behind the other things on its layer."""

    NEEDS = (Position,)
    image: ImageFile
    """The image file."""
    scroll: Pair = (0.0, 0.0)
    """Pixels a second."""
    repeat: Literal["x", "y", "both", "none"] = "both"
    """Which ways it repeats."""

    def shift(self, seconds: float) -> tuple[float, float]:
        """How far it has scrolled after this much play: `world.age * world.dt`."""
        return (self.scroll[0] * seconds, self.scroll[1] * seconds)


SPRITE = column_of(Sprite)
