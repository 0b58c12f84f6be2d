"""Images that are made from a map's own. They are kept in the user's cache, since everything is drawn from files."""

import hashlib
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from tumble.core.errors import Place
from tumble.core.values import Asset, Color
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.limits import MAX_DERIVED_PIXELS
from tumble.visuals.images import MAX_IMAGE_SIDE, image_pixels, write_png
from tumble.visuals.tiles import TilePicture

Pixels = NDArray[np.uint8]
Lines = NDArray[np.int64]
"""For each row or column of a new image, the one of the old that it shows."""
_LEAST_PIXELS = 128 * 128
"""The least that an image counts against the limit, since each costs a file."""


def _cached(name: str, draw: Callable[[], Pixels], place: Place) -> Asset:
    path = user_cache_path("tumble") / name
    try:
        if not path.is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_png(path, draw())
    except OSError as error:
        problem = f"cannot keep an image that this map needs in {str(path.parent)!r}: {error.strerror}"
        refuse(place, f"{problem}. Let Tumble write there.")
    return Asset(path)


def keyed(image: Asset, clear: Color | None, place: Place) -> Asset:
    """A copy in which one colour is transparent."""
    if clear is None:
        return image

    def draw() -> Pixels:
        pixels = image_pixels(image)
        pixels[(pixels[..., :3] == clear[:3]).all(axis=2)] = 0
        return pixels

    name = hashlib.sha256(Path(image).read_bytes() + bytes(clear)).hexdigest()[:32]
    return _cached(f"keyed/{name}.png", draw, place)


def _sampled(picture: TilePicture, columns: Lines, rows: Lines) -> Pixels:
    return image_pixels(picture.image)[np.ix_(picture.region[1] + rows, picture.region[0] + columns)]


class Derived:
    """The derived images of one map."""

    def __init__(self) -> None:
        self._made: dict[tuple[object, ...], Asset] = {}
        self._spent = 0

    def _image(
        self, sources: Sequence[TilePicture], recipe: bytes, area: int, draw: Callable[[], Pixels], place: Place
    ) -> Asset:
        if (key := (*sources, recipe)) not in self._made:
            self._spent += max(area, _LEAST_PIXELS)
            if self._spent > MAX_DERIVED_PIXELS:
                problem = f"repeated and animated objects need more than {MAX_DERIVED_PIXELS:,} pixels"
                refuse(place, f"this map's {problem}. Make them smaller, or give more of them one size.")
            folder = hashlib.sha256(recipe)
            for source in sources:
                folder.update(repr(source.region).encode() + Path(source.image).read_bytes())
            # A digest holds an image's name, which must not change when the art is retouched.
            name = f"derived/{folder.hexdigest()[:32]}/{Path(sources[0].image).stem}.png"
            self._made[key] = _cached(name, draw, place)
        return self._made[key]

    def rearranged(self, picture: TilePicture, columns: Lines, rows: Lines, place: Place) -> TilePicture:
        """These columns and rows of a picture. Where they are a plain run, that is a part of the same image."""
        (x, y, _, _), size = picture.region, (len(columns), len(rows))
        if (np.diff(columns) == 1).all() and (np.diff(rows) == 1).all():
            return TilePicture(picture.image, (x + int(columns[0]), y + int(rows[0]), *size))
        recipe = repr(size).encode() + columns.tobytes() + rows.tobytes()
        image = self._image([picture], recipe, math.prod(size), lambda: _sampled(picture, columns, rows), place)
        return TilePicture(image, (0, 0, *size))

    def sheet(self, frames: tuple[TilePicture, ...], place: Place) -> tuple[TilePicture, ...]:
        """An animation's frames in one image, as a sprite needs them, each stretched to the size of the largest."""
        if len({frame.image for frame in frames}) == 1:
            return frames
        across = math.ceil(math.sqrt(len(frames)))
        down = math.ceil(len(frames) / across)
        width = min(max(frame.region[2] for frame in frames), MAX_IMAGE_SIDE // across)
        height = min(max(frame.region[3] for frame in frames), MAX_IMAGE_SIDE // down)
        corners = [(n % across * width, n // across * height) for n in range(len(frames))]

        def draw() -> Pixels:
            pixels = np.zeros((down * height, across * width, 4), np.uint8)
            for frame, (x, y) in zip(frames, corners, strict=True):
                columns, rows = stretched(0, frame.region[2], width), stretched(0, frame.region[3], height)
                pixels[y : y + height, x : x + width] = _sampled(frame, columns, rows)
            return pixels

        image = self._image(frames, b"", across * width * down * height, draw, place)
        placed = zip(frames, corners, strict=True)
        return tuple(TilePicture(image, (*corner, width, height), frame.seconds) for frame, corner in placed)


def stretched(start: float, length: float, count: int) -> Lines:
    """The source line for each of `count` new ones, by nearest-neighbour sampling."""
    return (start + (np.arange(count) + 0.5) * length / count).astype(np.int64)
