"""How an entity's tile fills its bounds, in each of the editor's render modes."""

import math

import numpy as np

from tumble.core.errors import Place
from tumble.levels.maps.derived import Derived, Lines, stretched
from tumble.levels.maps.ldtk.model import Entity, EntityDef
from tumble.visuals.images import MAX_IMAGE_SIDE
from tumble.visuals.tiles import TileLook, TilePicture


def _repeated(side: int, length: int, before: int, after: int) -> Lines:
    """Keeps a border at each end, and repeats what is between them."""
    at = stretched(0, length, min(length, MAX_IMAGE_SIDE))
    middle = before + (at - before) % max(1, side - before - after)
    return np.select([at >= length - after, at < before], [at + side - length, at], middle).clip(0, side - 1)


def _cropped(side: int, length: int, scale: float, pivot: float) -> Lines:
    """As much as fits at this scale, keeping the part at the pivot."""
    kept = round(min(side, length / scale), 9)
    start = round((side - kept) * pivot, 9)
    whole = start % 1 == kept % 1 == 0
    count = min(MAX_IMAGE_SIDE, math.ceil(kept if whole else kept * max(1.0, scale) - 1e-6))
    return stretched(start, kept, max(1, count)).clip(0, side - 1)


def fitted(picture: TilePicture, entity: Entity, definition: EntityDef, derived: Derived, place: Place) -> TileLook:
    """Measured from the entity's pivot."""
    mode, (across, down) = definition.tile_render_mode, entity.pivot
    (tile_width, tile_height), width, height = picture.region[2:], entity.width, entity.height
    size: tuple[float, float] = (width, height)
    if mode == "FullSizeUncropped":
        size = (tile_width, tile_height)
    elif mode == "FitInside":
        scale = min(width / tile_width, height / tile_height)
        size = (tile_width * scale, tile_height * scale)
    elif mode in ("Repeat", "NineSlice") and width and height:
        top, right, bottom, left = (*definition.nine_slice_borders, 0, 0, 0, 0)[:4] if mode != "Repeat" else (0,) * 4
        columns, rows = _repeated(tile_width, width, left, right), _repeated(tile_height, height, top, bottom)
        picture = derived.rearranged(picture, columns, rows, place)
    elif mode in ("Cover", "FullSizeCropped") and width and height:
        scale = max(width / tile_width, height / tile_height) if mode == "Cover" else 1.0
        columns, rows = _cropped(tile_width, width, scale, across), _cropped(tile_height, height, scale, down)
        picture = derived.rearranged(picture, columns, rows, place)
        size = size if mode == "Cover" else (min(width, tile_width), min(height, tile_height))
    return TileLook((-across * size[0], -down * size[1], *size), (picture,))
