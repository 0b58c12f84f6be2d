"""Packs images and letters onto a few large pages, so that one draw call can use them all."""

from dataclasses import dataclass, field

import numpy as np

from tumble.core.errors import GameError
from tumble.core.files import Stamp, stamp_of
from tumble.kernels import Array, kernel
from tumble.render.quads import Region
from tumble.visuals.aseprite.document import Pixels
from tumble.visuals.images import file_of, image_pixels

PAGE_SIDE = 2048


@kernel
def premultiply(rgba: Array[np.uint8]) -> None:
    for start in range(0, len(rgba), 4):
        alpha = np.int64(rgba[start + 3])
        if alpha < 255:
            for index in range(start, start + 3):
                rgba[index] = (np.int64(rgba[index]) * alpha + 127) // 255


@dataclass(eq=False)
class Page:
    size: tuple[int, int]
    waiting: list[tuple[Region, Pixels]] = field(default_factory=list)
    """Pictures, with premultiplied alpha, that the painter has yet to upload."""
    shelves: list[list[int]] = field(default_factory=list)
    """The top, the height and the used width of each row of pictures."""

    def allocate(self, width: int, height: int) -> tuple[int, int] | None:
        for shelf in self.shelves:
            top, tall, used = shelf
            if height <= tall <= 2 * height + 8 and used + width <= self.size[0]:
                shelf[2] += width
                return used, top
        top = sum(shelf[1] for shelf in self.shelves)
        if top + height > self.size[1] or width > self.size[0]:
            return None
        self.shelves.append([top, height, width])
        return 0, top


class Atlas:
    """Pictures need no margin, since the shader never samples outside a quad's own region."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self._files: dict[tuple[str, tuple[int, int]], Region] = {}
        self.blank: dict[Region, tuple[int, int]] = {}
        """For each file's region, a QUAD's `above` and `below`."""
        self._stamps: dict[str, Stamp] = {}
        self._own_pages: dict[str, int] = {}

    def add(self, pixels: Pixels) -> Region:
        """Takes rows of RGBA, and changes them."""
        height, width = pixels.shape[:2]
        pixels = np.ascontiguousarray(pixels)
        premultiply(pixels.reshape(-1))
        number = 0
        while True:
            if number == len(self.pages):
                self.pages.append(Page((width, height) if max(width, height) > PAGE_SIDE else (PAGE_SIDE, PAGE_SIDE)))
            page, number = self.pages[number], number + 1
            if corner := page.allocate(width, height):
                region = Region(*corner, width, height, number)
                page.waiting.append((region, pixels))
                return region

    def own_page(self, name: str, size: tuple[int, int]) -> int:
        """The number of a page that is kept for one use, which rewrites it in each frame."""
        number = self._own_pages.setdefault(name, len(self.pages) + 1)
        if number > len(self.pages) or self.pages[number - 1].size != size:
            # One full shelf keeps other pictures off it.
            self.pages[number - 1 : number] = [Page(size, shelves=[[0, size[1], size[0]]])]
        return number

    def rewrite(self, page: int, pixels: Pixels) -> Region:
        """Puts these bytes, as they are, at the top left of such a page."""
        region = Region(0, 0, pixels.shape[1], pixels.shape[0], page)
        self.pages[page - 1].waiting[:] = [(region, pixels)]
        return region

    def file(self, path: str, copies: tuple[int, int] = (1, 1)) -> Region:
        """An image file, repeated so many times across and down."""
        if (path, copies) not in self._files:
            self.depend_on(file_of(path))
            try:
                pixels = np.tile(image_pixels(path), (copies[1], copies[0], 1))
            except ValueError as error:
                raise GameError(str(error)) from None
            region = self._files[path, copies] = self.add(pixels)
            inked = pixels[..., 3].max(axis=1) > 0
            # Less a row, which smoothing blends with its neighbour.
            above, below = (max(0, int(rows.argmax()) - 1) * 255 // len(rows) for rows in (inked, inked[::-1]))
            self.blank[region] = (above, below)
        return self._files[path, copies]

    def depend_on(self, path: str) -> None:
        self._stamps[path] = stamp_of(path)

    def outdated(self) -> bool:
        """Whether any file has changed since it was read."""
        return any(stamp_of(path) != stamp for path, stamp in self._stamps.items())
