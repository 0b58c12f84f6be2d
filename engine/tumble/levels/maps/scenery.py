"""Prefabs that only stand there, which a tile in a layer can stand in for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from tumble.core.basics import POSITION, TAG, Anchor, Extent, Position, Tag
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Fields
from tumble.core.grid import GridEntities, TileRecipe
from tumble.core.kind import Kind, kind_of
from tumble.core.store import Store
from tumble.gameplay.attach import ATTACH, join
from tumble.gameplay.remember import REMEMBER, Remember
from tumble.levels.maps.context import MapContext
from tumble.physics.components import BOX, CIRCLE, Hitbox, Slope, Solid
from tumble.physics.tiles import Collider, Tiles, TileType
from tumble.visuals.animation import Animation
from tumble.visuals.look import LAYER, LOOK, Layer, Look
from tumble.visuals.shape import DEFAULT_SIZE, Shape
from tumble.visuals.sheets.tile_picture import tile_picture
from tumble.visuals.sprite import Sprite
from tumble.visuals.tiles import TileLook, TilePicture

C = TypeVar("C")
SOLID = kind_of(Solid)
_STILL = set(map(kind_of, (Position, Hitbox, Solid, Shape, Sprite, Tag, Layer, Look, Anchor, Remember)))
_TILE_BITS = sum(kind.bit for kind in (*_STILL, *map(kind_of, (Extent, Animation))))
_NO_DRAWS = Random(0)


def built(prefab: Blueprint, cls: type[C], context: MapContext) -> C | None:
    """One of a prefab's components, unless it has none or it is decided at spawn."""
    kind = kind_of(cls)
    if kind not in prefab.data or kind in prefab.varying:
        return None
    return kind.build(prefab.data[kind], context.scope)  # type: ignore[no-any-return]


def is_still(prefab: Blueprint) -> bool:
    return not prefab.varying and not prefab.parts and prefab.data.keys() <= _STILL


def is_scenery(prefab: Blueprint, context: MapContext) -> bool:
    if not is_still(prefab):
        return False
    if kind_of(Shape) in prefab.data and kind_of(Sprite) in prefab.data:
        return False
    if prefab.data.get(kind_of(Shape), {}).get("points"):
        return False
    look, tags = built(prefab, Look, context) or Look(), built(prefab, Tag, context) or Tag()
    plain = look.angle == 0 and look.scale == (1, 1) and look.pivot is None
    return plain and not any(tag in context.handled for tag in tags.names)


def _picture(sprite: Sprite) -> tuple[TilePicture, Collider, tuple[float, float]]:
    """The piece of the image, where it lies in the sprite's box, and the size of that box."""
    piece = sprite.piece()
    size = sprite.size or (piece.whole_width, piece.whole_height)
    across, down = size[0] / (piece.whole_width or 1), size[1] / (piece.whole_height or 1)
    box = Collider(across * piece.left, down * piece.top, across * piece.width, down * piece.height)
    return tile_picture(sprite.image, piece), box, size


def _placer(prefab: Blueprint, context: MapContext) -> Callable[..., Collider]:
    share = 0.5 if (built(prefab, Anchor, context) or Anchor()).point == "center" else 0.0

    def place(offset: tuple[float, float], size: tuple[float, float], form: int = BOX) -> Collider:
        return Collider(offset[0] - share * size[0], offset[1] - share * size[1], *size, form)

    return place


def as_tile(prefab: Blueprint, context: MapContext, extent: tuple[float, float] | None = None) -> TileType:
    """Scenery as a tile. `extent` is the size of a hitbox that has nothing else to take its size from."""
    sprite, shape, hitbox = (
        built(prefab, Sprite, context),
        built(prefab, Shape, context),
        built(prefab, Hitbox, context),
    )
    look, place = built(prefab, Look, context) or Look(), _placer(prefab, context)
    flips: dict[str, Any] = {"flip_x": look.flip_x, "flip_y": look.flip_y}
    shown, own = None, None
    if sprite:
        picture, piece, extent = _picture(sprite)
        box = place(sprite.offset, extent)
        shown = TileLook((box.x + piece.x, box.y + piece.y, piece.width, piece.height), (picture,), **flips)
    elif shape and (size := (2 * shape.radius,) * 2 if shape.radius else shape.size):
        own, extent = place(shape.offset, size, CIRCLE if shape.radius else BOX), size

    solid = hitbox or Hitbox()
    if solid.radius:
        collider = place(solid.offset, (2 * solid.radius,) * 2, CIRCLE)
    else:
        form = 1 + get_args(Slope).index(solid.slope) if solid.slope else BOX
        collider = place(solid.offset, solid.size or extent or (DEFAULT_SIZE if shape else (0.0, 0.0)), form)
    if shape:
        own = own or collider._replace(x=collider.x + shape.offset[0], y=collider.y + shape.offset[1])
        shown = TileLook(own[:4], shape=shape, form=own.form, **flips)
    collides = hitbox or SOLID in prefab.data
    if shown:
        # A Look mirrors about the middle of the hitbox, or else of what shows.
        whole = collider if collides else own or box
        x, y, width, height = shown.box
        x = 2 * whole.x + whole.width - x - width if look.flip_x else x
        y = 2 * whole.y + whole.height - y - height if look.flip_y else y
        shown = replace(shown, box=(x, y, width, height), trimmed=whole.y + whole.height - y - height)
    return TileType((collider,) if collides else (), shown)


def tile_layer(
    source: Blueprint,
    corner: tuple[float, float],
    cells: NDArray[np.uint16],
    size: tuple[float, float],
    palette: tuple[TileType, ...],
    context: MapContext,
    recipe: Callable[[int], TileRecipe] | None,
    ranks: NDArray[np.int32] | None = None,
) -> Blueprint:
    """The row for a grid, cropped, with the position, tags, solid, layer and look of `source`.

    With no `recipe` it is only a picture. `ranks` are the map's, if other entities come between its tiles.
    """
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    cropped = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    cropped.flags.writeable = False
    data: dict[Kind, Fields] = {kind: source.data[kind] for kind in (TAG, LAYER, LOOK, REMEMBER) if kind in source.data}
    if SOLID in source.data and any(tile.colliders for tile in palette):
        data[SOLID] = source.data[SOLID]
    if LOOK in data:
        data[LOOK] = data[LOOK] | {"flip_x": False, "flip_y": False}
    x, y = (built(source, Position, context) or Position()) + corner
    data[POSITION] = {"x": x + int(columns[0]) * size[0], "y": y + int(rows[0]) * size[1]}
    entities, count = None, 0
    if recipe:
        if ranks is None:
            ranks, count = ranked(cells != 0), int(np.count_nonzero(cropped))
        entities = GridEntities(cropped, (int(columns[0]), int(rows[0])), ranks, cache(recipe), _TILE_BITS)
    return Blueprint(data, parts=Tiles(cropped, size, palette, entities=entities).parts(), tiles_after=count)


def ranked(filled: NDArray[np.bool_]) -> NDArray[np.int32]:
    return filled.cumsum(dtype=np.int32).reshape(filled.shape)


def tile_recipe(parts: Sequence[Blueprint], shift: tuple[float, float] = (0.0, 0.0)) -> TileRecipe:
    """An entity has one hitbox, so the parts for a tile's other colliders are attached to the first."""
    first, *others = (part.at(0.0, 0.0) for part in parts)
    others = [part.changed({ATTACH: {}}) for part in others]

    def attach_others(store: Store, leader: int) -> None:
        for part in others:
            row = part.spawn(store, _NO_DRAWS, {})
            store.positions[row] = store.positions[leader]
            join(store, row, leader)

    return TileRecipe(lambda store: first.spawn(store, _NO_DRAWS, {}), shift, attach_others, first)
