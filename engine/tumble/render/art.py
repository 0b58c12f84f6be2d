"""Everything that has been put in the atlas, and the tables that say where."""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from tumble.core.pools import Runs
from tumble.core.store import Records, Rows, Store, as_rows
from tumble.core.values import Bounds
from tumble.physics.tiles import Tiles, TileType
from tumble.render import quads
from tumble.render.atlas import Atlas
from tumble.render.lettering import Lettering
from tumble.render.quad_fields import FRAME, SHEET
from tumble.render.quads import QUAD, Region
from tumble.visuals.sheets.tile_picture import RotatedPicture
from tumble.visuals.sprite import SPRITE, Frame, sheet_in
from tumble.visuals.tiles import TileLook

if TYPE_CHECKING:
    from PIL import Image

MOST_PAGES = 16
"""Past this many, a new level starts with an empty atlas."""


def _tile_frames(look: TileLook, atlas: Atlas, hard: bool) -> list[bytes]:
    tint, shape = (255, 255, 255, round(255 * look.opacity)), look.shape
    if shape and not look.pictures:
        line = (shape.outline, shape.outline_width)
        return [quads.shape(look.box, shape.fill, *line, shape.corner_radius, look.form, tint=tint)]
    flips = (look.flip_x, look.flip_y, look.flip_diagonal)
    if look.pictures and isinstance(look.pictures[0], RotatedPicture):
        flips = (look.flip_x, not look.flip_y, True)
    regions = (atlas.file(picture.image).part(*picture.region) for picture in look.pictures)
    return [quads.picture(look.box, region, tint, hard, flips) for region in regions]


def _frame_records(frames: tuple[Frame, ...] | None) -> list[tuple[float, ...]]:
    sheet = sheet_in(frames)
    return [tuple(piece) for piece in sheet.pieces] if sheet else [(*frame, 0, 0, False) for frame in frames or ()]


class Palette:
    """A quad for each type of tile in a layer. Only the cells in view are read, however large the map."""

    def __init__(self, types: tuple[TileType, ...], atlas: Atlas, hard: bool) -> None:
        self.types = types
        self._quads = np.zeros(len(types) + 1, QUAD)
        self._animated: list[tuple[int, list[float], Records]] = []
        for number, tile in enumerate(types, 1):
            if tile.look and (frames := _tile_frames(tile.look, atlas, hard)):
                animation = np.frombuffer(b"".join(frames), QUAD)
                self._quads[number] = animation[0]
                ends = list(accumulate(picture.seconds for picture in tile.look.pictures))
                if len(animation) > 1 and ends[-1] > 0:
                    self._animated.append((number, ends, animation))
        x, y, width, height = (self._quads[name] for name in ("x", "y", "width", "height"))
        self.drawn = bool(width.any())
        self._reach = (x.min().item(), y.min().item(), (x + width).max().item(), (y + height).max().item())

    def quads_in(self, tiles: Tiles, view: Bounds, seconds: float) -> tuple[bytes, Rows]:
        """Also gives the cell of each."""
        for number, ends, animation in self._animated:
            self._quads[number] = animation[bisect_right(ends, (seconds + 1e-9) % ends[-1])]
        (width, height), reach = tiles.size, self._reach
        left, top = (max(0, math.floor((view[i] - reach[i + 2]) / tiles.size[i])) for i in (0, 1))
        right, bottom = (max(0, math.ceil((view[i + 2] - reach[i]) / tiles.size[i])) for i in (0, 1))
        cells = tiles.cells[top:bottom, left:right]
        rows, columns = cells.nonzero()
        made = self._quads.take(cells[rows, columns])
        made["x"] += (columns + left) * width
        made["y"] += (rows + top) * height
        return made.tobytes(), as_rows(rows + top) * tiles.cells.shape[1] + columns + left


class Art:
    """The atlas and its tables. Nothing is ever evicted: the scene replaces the whole."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        self.lettering = Lettering(self.atlas)
        self._palettes: dict[int, Palette] = {}
        self._images: dict[int, tuple[Image.Image, Region]] = {}
        self._sheets = np.zeros(0, SHEET)
        self._files: list[str] = []

    def worth_keeping(self) -> bool:
        """Asked when the level changes, as it does on a reload."""
        self._palettes.clear()
        return len(self.atlas.pages) <= MOST_PAGES and not self.atlas.outdated()

    def palette(self, tiles: Tiles, hard: bool) -> Palette:
        # By identity, as hashing a palette would take longer than drawing it. The Palette keeps it alive.
        if id(tiles.palette) not in self._palettes:
            self._palettes[id(tiles.palette)] = Palette(tiles.palette, self.atlas, hard)
        return self._palettes[id(tiles.palette)]

    def image(self, image: Image.Image) -> Region:
        if id(image) not in self._images:
            self._images[id(image)] = (image, self.atlas.add(np.array(image.convert("RGBA"))))
        return self._images[id(image)][1]

    def sprite_tables(self, store: Store) -> tuple[Records, Records, Records]:
        """A SHEET for each pooled image; where each pooled list of frames starts; and those frames."""
        images = SPRITE.pool(store, "image").values
        if images is not self._files or len(self._sheets) < len(images):
            self._files, self._sheets = images, np.zeros(len(images), SHEET)
        return self._sheets, *SPRITE.pool(store, "frames").derived(Runs, _frame_records, FRAME).arrays

    def load_wanted(self) -> bool:
        """Reads the images that the layout kernel missed. Returns whether there were any."""
        wanted = self._sheets["wanted"].nonzero()[0].tolist()
        for number in wanted:
            self._sheets["wanted"][number] = 0
            self._sheets[number] = (*self.atlas.file(self._files[number]), 0)
        return bool(wanted)
