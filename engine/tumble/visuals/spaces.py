"""Between the level and the space that an entity's position is in: the HUD's, or its layer's with parallax.

Python and kernels both call these.
"""

from typing import Any

from tumble.core.entity import Entity
from tumble.kernels import inlined
from tumble.physics.hud import ON_HUD
from tumble.visuals.areas import Point
from tumble.visuals.look import LAYER

Eye = tuple[float, float, float]
"""The camera's left, top and zoom."""
Depth = tuple[bool, float, float]
"""Whether a thing is on the HUD, and its parallax across and down."""
_HAS_LAYER = LAYER.bit


@inlined
def depth_at(mask: int, layer: Any) -> Depth:
    across, down = (layer.parallax_x, layer.parallax_y) if mask & _HAS_LAYER else (1.0, 1.0)
    return mask & ON_HUD != 0, across, down


def depth_of(entity: Entity) -> Depth:
    store, row = entity.source
    return depth_at(store.mask_at[row] or store.dying.get(row, 0), store.record(row, LAYER))


@inlined
def to_own_space(point: Point, depth: Depth, eye: Eye) -> Point:
    (x, y), (on_hud, across, down), (left, top, zoom) = point, depth, eye
    if on_hud:
        return (x - left) * zoom, (y - top) * zoom
    return x + left * (across - 1), y + top * (down - 1)


@inlined
def to_level(point: Point, depth: Depth, eye: Eye) -> Point:
    (x, y), (on_hud, across, down), (left, top, zoom) = point, depth, eye
    if on_hud:
        return left + x / zoom, top + y / zoom
    return x - left * (across - 1), y - top * (down - 1)
