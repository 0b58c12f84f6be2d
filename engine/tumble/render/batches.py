"""Splits quads into draw calls.

A graphics card takes them all in one, unless the atlas has several pages. A software renderer runs every branch
of a shader for every pixel, and is slow to set up triangles, so it gets a program that does only what a run needs.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

import numpy as np

from tumble.core.store import Records
from tumble.kernels import inlined, kernel
from tumble.physics.components import BOX
from tumble.render.quads import Quads
from tumble.visuals.polygon import POLYGON

SHAPED, SHARP, SMOOTH, LARGE, SHRUNK = 1, 2, 4, 8, 16
"""What a quad needs: an outline worked out, a picture's nearest texel, a blend of four, two triangles, and the mean
of all the texels under a pixel."""
EDGED, MULTIPLY = 32, 64
"""A polygon's edges, and to be multiplied with what is behind it."""
ANYTHING = SHAPED | SHARP | SMOOTH
EVERYTHING = ANYTHING | LARGE | SHRUNK | EDGED
"""The one program of a graphics card."""
BATCH = np.dtype((np.record, [(name, "i8") for name in ("first", "needs", "page")]))
"""A draw call, which runs up to the next batch's first quad."""
MOST_BLENDED = 2.01
"""With more texels than this across a pixel, a blend of four would miss some, and the picture would shimmer."""
LARGEST_POINT = 60
"""Pixels."""
# In pixels that could be drawn in the same time.
_QUAD_COST, _CALL_COST = 200, 20_000


@inlined
def _needs(quad: Any) -> int:
    width, height = quad.width, quad.height
    side = np.sqrt(width * width + height * height) if quad.angle else max(width, height)
    large = LARGE if side > LARGEST_POINT or side * side - width * height > _QUAD_COST else 0
    if not quad.page:
        return large | SHAPED
    if quad.form >= POLYGON:
        return LARGE | SHAPED | EDGED
    across, down = (height, width) if quad.flip_diagonal else (width, height)
    if not quad.hard and (quad.u_size > MOST_BLENDED * across or quad.v_size > MOST_BLENDED * down):
        return large | ANYTHING | SHRUNK
    if quad.flash or quad.corner or quad.line_width or quad.form != BOX:
        return large | ANYTHING
    on_texels = width == quad.u_size and height == quad.v_size and not (quad.angle or quad.flip_diagonal)
    on_texels = on_texels and quad.x == np.floor(quad.x) and quad.y == np.floor(quad.y)
    return large | (SHARP if quad.hard or on_texels else SMOOTH)


@kernel
def split(quads: Quads, specialise: bool, out: Annotated[Records, BATCH]) -> int:
    """Returns how many batches. Runs too small to be worth a call each are joined, with their needs combined."""
    count = start = 0
    joining = False
    while start < len(quads):
        needs, page = _needs(quads[start]) if specialise else EVERYTHING, np.int64(quads[start].page)
        end, weight = start, 0.0
        while end < len(quads) and quads[end].page == page and not (specialise and _needs(quads[end]) != needs):
            weight += quads[end].width * quads[end].height + _QUAD_COST
            end += 1
        light = weight < _CALL_COST or not specialise
        if quads[start].multiplies:
            needs, light = needs | MULTIPLY, False
        if not (light and joining) or (page and out[count - 1].page and page != out[count - 1].page):
            out[count].first, out[count].needs, out[count].page = start, 0, 0
            count += 1
        batch = out[count - 1]
        batch.needs, batch.page = batch.needs | needs, max(batch.page, page)
        start, joining = end, light
    return count


def batches(quads: Records, specialise: bool) -> Iterator[tuple[Records, int, int]]:
    """Each one's quads, what they need, and their page of the atlas or 0."""
    found = np.empty(len(quads), BATCH)
    starts = found[: split(quads, specialise, found)].tolist()
    for (first, needs, page), (end, *_) in pairwise([*starts, (len(quads), 0, 0)]):
        yield quads[first:end], needs, page
