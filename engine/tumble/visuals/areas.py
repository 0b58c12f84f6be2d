"""Where each part of an entity is drawn, measured from its position. Drawing and picking both ask here."""

from typing import Any

from tumble.core.basics import WIDGET, Anchor, Extent, Position
from tumble.core.column import Columns
from tumble.kernels import inlined
from tumble.physics.components import BOX, CIRCLE, HITBOX, TILES, Hitbox
from tumble.visuals.look import LOOK, Layer, Look
from tumble.visuals.polygon import POLYGON, POLYLINE
from tumble.visuals.shape import SHAPE, Shape
from tumble.visuals.sprite import SPRITE, Sprite

DRAWN = (Position, Hitbox, Extent, Anchor, Shape, Sprite, Look, Layer)
DrawnColumns = Columns[Position, Hitbox, Extent, Anchor, Shape, Sprite, Look, Layer]
Area = tuple[float, float, float, float, int]
"""Left, top, width, height and form."""
Point = tuple[float, float]
_HAS_LOOK, _HAS_SHAPE, _HAS_SPRITE, _IS_WIDGET = LOOK.bit, SHAPE.bit, SPRITE.bit, WIDGET.bit


@inlined
def shape_area(shape: Any, box: Area, centred: bool) -> Area:
    """`box` is the entity's, from `local_box`."""
    x, y, width, height, form = box
    if shape.points:
        x, y, form = shape.bounds_left, shape.bounds_top, POLYLINE if shape.is_line else POLYGON
        width, height = shape.bounds_right - x, shape.bounds_bottom - y
    elif shape.radius > 0 or shape.size_x >= 0:
        form = CIRCLE if shape.radius > 0 else BOX
        width, height = (2 * shape.radius, 2 * shape.radius) if form else (shape.size_x, shape.size_y)
        x, y = -width / 2 * centred, -height / 2 * centred
    return x + shape.offset_x, y + shape.offset_y, width, height, BOX if form == TILES else form


@inlined
def sprite_area(sprite: Any, centred: bool) -> Area:
    """Of the whole frame, with any clear border that its sheet has trimmed."""
    x, y = sprite.offset_x - sprite.width / 2 * centred, sprite.offset_y - sprite.height / 2 * centred
    return x, y, sprite.width, sprite.height, BOX


@inlined
def has_pivot(look: Any) -> bool:
    return bool(look.pivot_x == look.pivot_x)  # None is NaN.


@inlined
def pivot_reach(look: Any) -> float:
    """At least the distance from the position to a look's own pivot."""
    return abs(look.pivot_x) + abs(look.pivot_y) if has_pivot(look) else 0.0


@inlined
def pivot_of(mask: int, box: Area, shape: Any, sprite: Any, look: Any, otherwise: Point) -> Point:
    """What a look turns and scales about: its own pivot, or the middle of the hitbox, widget, sprite or shape."""
    if has_pivot(look):
        return look.pivot_x, look.pivot_y
    x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
    if mask & (HITBOX | _IS_WIDGET):
        return x, y
    if mask & _HAS_SPRITE:
        return x + sprite.offset_x, y + sprite.offset_y
    if mask & _HAS_SHAPE:
        if shape.points:
            x, y = (shape.bounds_left + shape.bounds_right) / 2, (shape.bounds_top + shape.bounds_bottom) / 2
        return x + shape.offset_x, y + shape.offset_y
    return otherwise


@inlined
def signed_scale(look: Any) -> Point:
    """A flip is a negative scale."""
    return -look.scale_x if look.flip_x else look.scale_x, -look.scale_y if look.flip_y else look.scale_y


@inlined
def is_shown(look: Any) -> bool:
    return bool(look.visible and look.opacity > 0)


@inlined
def shows(mask: int, look: Any) -> bool:
    """Whether a row is alive, and not hidden."""
    return mask != 0 and (not mask & _HAS_LOOK or is_shown(look))
