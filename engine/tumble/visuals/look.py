"""How and where an entity's shape, sprite, text or tiles are drawn. None of it affects collisions."""

from typing import Any, ClassVar

from tumble.core.column import column_of
from tumble.core.component import column
from tumble.core.entity import Entity
from tumble.core.store import Store
from tumble.core.values import WHITE, Color, Factors, Fraction, Pair, Truthy, Whole


@column(bit=13, flash=Color, flash_until=float, blink_until=float)
class Look:
    """Turns, scales, tints or hides what the entity shows."""

    PLAIN_FIELDS = ("angle", "scale", "tint", "opacity", "visible", "flip_x", "flip_y", "pivot")
    angle: float = 0.0
    """Degrees clockwise."""
    scale: Factors = (1.0, 1.0)
    """One number, or one for x and one for y."""
    tint: Color = WHITE
    """Its colours are multiplied by this."""
    opacity: Fraction = 1.0
    """From 0, unseen, to 1."""
    visible: Truthy = True
    """Bind it to a var to show a message: `visible: "{game_over}"`."""
    flip_x: bool = False
    """Mirrors it left to right."""
    flip_y: bool = False
    """Mirrors it top to bottom."""
    pivot: Pair | None = None
    """The point that it turns, scales and flips about, in pixels from the position. By default, its centre."""


@column(bit=14)
class Layer:
    """Where the entity comes in the drawing order. On one layer, later entities are in front."""

    DIGEST_KEYS: ClassVar = {"front": None}
    PLAIN_FIELDS = ("order", "parallax", "front")
    order: Whole = 0
    """Higher is in front."""
    parallax: Factors = (1.0, 1.0)
    """How much it moves with the camera: 1 like the level, 0.5 like distant hills, 0 like the sky."""
    front: bool = False
    """Puts it in front of all that lack this, whatever their `order`, as a map's `front` layers are."""
    flat: bool = False
    """In a level with `y_sort`, it lies under all that stands on its layer, as a rug does."""


LOOK, LAYER = column_of(Look), column_of(Layer)


def look_of(store: Store, entity: Entity) -> Any:
    """The record of the entity's look, which it is given if it has none."""
    if Look not in entity:
        entity.add(Look())
    return store[Look][entity.row]
