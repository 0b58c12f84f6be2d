"""Which of a map's tiles are floor, which lies under all that stands in a level with `y_sort`."""

from random import Random

from tumble.core.basics import VELOCITY
from tumble.core.blueprint import Blueprint
from tumble.core.errors import GameError
from tumble.core.kind import kind_of
from tumble.core.variable import draw, has_braces
from tumble.levels.maps.context import MapContext
from tumble.levels.maps.scenery import SOLID, as_tile
from tumble.physics.components import Hitbox
from tumble.physics.tiles import TileType
from tumble.visuals.look import LAYER
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE

Size = tuple[float, float]


def flattened(prefab: Blueprint) -> Blueprint:
    return prefab.changed({LAYER: {"flat": True}})


def _may_be_floor(prefab: Blueprint, context: MapContext) -> bool:
    if not context.y_sort or prefab.name or "flat" in prefab.data.get(LAYER, ()):
        return False
    return not any((kind.bit | kind.needs) & VELOCITY.bit for kind in prefab.data)


def sample_tile(prefab: Blueprint, context: MapContext) -> TileType:
    """How one of the prefab might look, even if its picture is drawn at random or bound to vars."""
    kinds = prefab.data.keys() & {SPRITE, SHAPE, kind_of(Hitbox)}
    fixed = {kind: {name: v for name, v in prefab.data[kind].items() if not has_braces(v)} for kind in kinds}
    try:
        return as_tile(Blueprint({kind: draw(fields, Random(0), {}) for kind, fields in fixed.items()}), context)
    except GameError:
        return TileType()


def is_floor_symbol(prefab: Blueprint, cell: Size, context: MapContext) -> bool:
    """In rows of symbols, a floor is as large as its cell and not solid."""
    if not _may_be_floor(prefab, context) or SOLID in prefab.data:
        return False
    look = sample_tile(prefab, context).look
    return bool(look and look.box[2] >= cell[0] and look.box[3] == cell[1])


def is_floor_tile(tile: TileType, prefab: Blueprint, cell: Size, context: MapContext) -> bool:
    """In an editor's tile layer, only a tile that something could be behind stands.

    A plain wall does not, so what a later layer paints on it stays in front of it.
    """
    if not (_may_be_floor(prefab, context) and tile.look):
        return False
    _, top, _, height = tile.look.box
    rises = SOLID in prefab.data and any(top < collider.y for collider in tile.colliders[:1])
    return height <= cell[1] and not rises
