"""Hands quads and the atlas to the page's WebGL."""

import json

import numpy as np
import tumble_page

from tumble.core.store import Records
from tumble.core.values import Color
from tumble.render import shaders
from tumble.render.atlas import Atlas, Page
from tumble.render.batches import EVERYTHING, MULTIPLY, batches
from tumble.render.quads import QUAD
from tumble.window.viewport import Viewport

_TYPES = {"f4": "FLOAT", "u4": "UNSIGNED_BYTE", "u2": "UNSIGNED_SHORT", "u1": "UNSIGNED_BYTE"}


class Painter:
    """It has the one program that a graphics card uses on the desktop."""

    def __init__(self) -> None:
        assert QUAD.fields
        fields = ((count, *QUAD.fields[name][:2]) for name, count in shaders.ATTRIBUTES)
        attributes = json.dumps([(count, _TYPES[dtype.str[1:]], offset) for count, dtype, offset in fields])
        sources = shaders.sources(EVERYTHING, shaders.WEBGL)
        self._gl = tumble_page.Painter.new(*sources, attributes, QUAD.itemsize)
        self._begin, self._draw = self._gl.begin, self._gl.draw
        self._textures: dict[Page, object] = {}

    def paint(self, viewport: Viewport, background: Color, layers: list[Records], atlas: Atlas) -> None:
        self._upload(atlas)
        self._begin(*viewport, *background[:3])
        self._draw_layers(layers, atlas)

    def paint_over(self, size: tuple[int, int], quads: Records, corner: tuple[int, int], atlas: Atlas) -> None:
        """Draws on the whole canvas. The quads are measured from `corner`."""
        quads["x"] += corner[0]
        quads["y"] += corner[1]
        self._gl.confine(0, 0, *size)
        self._draw_layers([quads], atlas)

    def _draw_layers(self, layers: list[Records], atlas: Atlas) -> None:
        for quads in filter(len, layers):
            for run, needs, page in batches(quads, False):
                texture = self._textures[atlas.pages[page - 1]] if page else None
                self._draw(run.view(np.uint8), bool(needs & MULTIPLY), texture)

    def _upload(self, atlas: Atlas) -> None:
        for page in self._textures.keys() - atlas.pages:
            self._gl.deleteTexture(self._textures.pop(page))
        for page in atlas.pages:
            if page not in self._textures:
                self._textures[page] = self._gl.newTexture(*page.size)
            while page.waiting:
                region, pixels = page.waiting.pop()
                self._gl.upload(self._textures[page], *region[:4], pixels)
