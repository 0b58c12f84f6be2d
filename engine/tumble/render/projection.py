"""How positions in the level map to the screen in one frame."""

from typing import Any, NamedTuple

import numpy as np

from tumble.core.basics import ANCHOR
from tumble.core.column import column_of
from tumble.gameplay.attach import Attach
from tumble.kernels import inlined
from tumble.physics.components import Body, Solid
from tumble.physics.hud import HUD
from tumble.visuals.look import LAYER, LOOK
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE


class Projection(NamedTuple):
    """How the level maps to the screen in one frame."""

    left: float
    top: float
    scale: float
    """The screen's pixels for each of the level's."""
    hud_scale: float
    shake_x: float
    shake_y: float
    width: float
    height: float
    lag: float
    """How much of the latest tick the picture has yet to show."""
    now: float
    tick_rate: float
    pixel_art: float


class Bits(NamedTuple):
    """The mask bits of the components that drawing tests for."""

    shape: int
    sprite: int
    look: int
    layer: int
    hud: int
    anchor: int
    solid: int
    body: int
    attach: int


BITS = Bits(
    SHAPE.bit, SPRITE.bit, LOOK.bit, LAYER.bit, HUD.bit, ANCHOR.bit, *(column_of(c).bit for c in (Solid, Body, Attach))
)


@inlined
def to_pixel(value: float) -> float:
    # Many sums land on exactly a half, where rounding noise would send two equal edges different ways.
    return np.floor(value + 0.501)  # type: ignore[no-any-return]


@inlined
def screen_origin(position: float, travel: float, camera: float, scale: float, lag: float) -> float:
    """On one axis. For what is still the camera is rounded to a pixel, which keeps it sharp. For what moves it is
    not, so that the camera's target does not jitter."""
    return (position - lag * travel) * scale - (camera * scale if travel else to_pixel(camera * scale))


@inlined
def camera_for(mask: int, layer: Any, bits: Bits, projection: Projection) -> tuple[float, float, float, float, float]:
    """The camera's left and top, the scale and the shake, as they apply to one entity."""
    if mask & bits.hud:
        return 0.0, 0.0, projection.hud_scale, 0.0, 0.0
    across, down = (layer.parallax_x, layer.parallax_y) if mask & bits.layer else (1.0, 1.0)
    return projection.left * across, projection.top * down, projection.scale, projection.shake_x, projection.shake_y
