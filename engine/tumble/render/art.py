"""Everything that has been put in the atlas, and the tables that say where."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tumble.core.pools import Runs
from tumble.core.store import Records, Store
from tumble.physics.tiles import Tiles
from tumble.render.atlas import Atlas
from tumble.render.groups import Groups
from tumble.render.lettering import Lettering
from tumble.render.palette import Palette
from tumble.render.quad_fields import FRAME, SHEET
from tumble.render.quads import Region
from tumble.visuals.sprite import SPRITE, Frame, sheet_in

if TYPE_CHECKING:
    from PIL import Image

MOST_PAGES = 16
"""Past this many, a new level starts with an empty atlas."""


def _frame_records(frames: tuple[Frame, ...] | None) -> list[tuple[float, ...]]:
    sheet = sheet_in(frames)
    return [tuple(piece) for piece in sheet.pieces] if sheet else [(*frame, 0, 0, False) for frame in frames or ()]


class Art:
    """The atlas and its tables. Nothing is ever evicted: the scene replaces the whole."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        self.lettering = Lettering(self.atlas)
        self.groups = Groups()
        self._palettes: dict[int, Palette] = {}
        self._images: dict[int, tuple[Image.Image, Region]] = {}
        self._sheets = np.zeros(0, SHEET)
        self._files: list[str] = []

    def worth_keeping(self) -> bool:
        """Asked when the level changes, as it does on a reload."""
        self._palettes.clear()
        self.groups.forget()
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
