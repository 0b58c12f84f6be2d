"""Darkness and lights, as a small picture that is stretched over the level and multiplies it.

Light is soft, so a texel can stand for several pixels. Each light costs only the texels that it covers.
"""

import math

import numpy as np

from tumble.core.basics import Anchor, Extent, Position
from tumble.core.column import Columns
from tumble.core.store import ID, MASK, Header, Records, Rows
from tumble.kernels import Array, Array2D, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import Hitbox
from tumble.render import quads
from tumble.render.atlas import Atlas
from tumble.render.projection import BITS, Bits, Projection, camera_for, screen_origin
from tumble.render.quads import QUAD
from tumble.visuals.areas import is_shown
from tumble.visuals.light import LIGHT, Light
from tumble.visuals.look import Layer, Look
from tumble.world.world import World

SIDE = 256
"""The most texels across or down."""
_PALE = 0.35
"""How white the middle of a coloured light is. With none, blue things by an orange torch would stay black."""


@kernel
def _shine(
    rows: Rows,
    travel: Array2D[np.float64],
    header: Header,
    columns: Columns[Position, Hitbox, Extent, Anchor, Look, Layer, Light],
    bits: Bits,
    projection: Projection,
    pitch: float,
    size: tuple[int, int],
    dark: Array[np.float64],
) -> None:
    """Each light takes its share of the red, green and blue darkness that is left, so overlaps do not glare."""
    positions, hitboxes, extents, anchors, looks, layers, lights = columns
    seconds = (projection.now - projection.lag) / projection.tick_rate
    for index in range(len(rows)):
        row = rows[index]
        mask, light, look = header[MASK, row], lights[row], looks[row]
        radius, strength = light.radius, light.strength * light.color_a / 255
        if mask & bits.look:
            radius *= max(abs(look.scale_x), abs(look.scale_y))
            strength *= look.opacity if is_shown(look) else 0.0
        if light.flicker:
            phase = 9 * seconds + 2.4 * header[ID, row]
            radius *= 1 - light.flicker * (0.5 + 0.3 * math.sin(phase) + 0.2 * math.sin(2.3 * phase))
        left, top, scale, shake_x, shake_y = camera_for(mask, layers[row], bits, projection)
        box = local_box(mask, hitboxes[row], extents[row], anchors[row])
        x = positions[row].x + box[0] + box[2] / 2 + light.offset_x
        y = positions[row].y + box[1] + box[3] / 2 + light.offset_y
        x = (screen_origin(x, travel[index, 0], left, scale, projection.lag) + shake_x) / pitch - 0.5
        y = (screen_origin(y, travel[index, 1], top, scale, projection.lag) + shake_y) / pitch - 0.5
        radius *= scale / pitch
        if not (strength > 0 and radius > 1e-3 and -radius < x < size[0] + radius and -radius < y < size[1] + radius):
            continue
        red, green, blue = light.color_r / 255, light.color_g / 255, light.color_b / 255
        per_area, excess = 1 / (radius * radius), max(0.0, strength - 1)
        for down in range(math.ceil(max(0.0, y - radius)), int(min(float(size[1]), y + radius + 1))):
            spare = 1 - (down - y) * (down - y) * per_area
            half = radius * math.sqrt(max(0.0, spare))
            for across in range(math.ceil(max(0.0, x - half)), int(min(float(size[0]), x + half + 1))):
                share = max(0.0, spare - (across - x) * (across - x) * per_area)
                share *= share
                # A strong light nears full brightness sooner, and never passes it.
                share = share * strength / (1 + share * excess) if excess else share * strength
                pale, at = _PALE * share, 3 * (down * size[0] + across)
                dark[at] *= 1 - share * (red + pale * (1 - red))
                dark[at + 1] *= 1 - share * (green + pale * (1 - green))
                dark[at + 2] *= 1 - share * (blue + pale * (1 - blue))


@kernel
def _to_pixels(dark: Array[np.float64], rgba: Array[np.uint8]) -> None:
    for texel in range(len(rgba) // 4):
        for channel in range(3):
            rgba[4 * texel + channel] = int(255.5 - 255 * dark[3 * texel + channel])
        rgba[4 * texel + 3] = 255


def darkness_quad(world: World, atlas: Atlas, projection: Projection) -> Records:
    store, pitch = world.store, math.ceil(max(projection.width, projection.height) / SIDE)
    size = (math.ceil(projection.width / pitch), math.ceil(projection.height / pitch))
    dark, rows = np.full(3 * size[0] * size[1], world.darkness), store.having(LIGHT.bit)
    travel = world.space.travel(rows)
    columns = store.columns(Position, Hitbox, Extent, Anchor, Look, Layer, Light)
    _shine(rows, travel, store.header, columns, BITS, projection, float(pitch), size, dark)
    pixels = np.empty((size[1], size[0], 4), np.uint8)
    _to_pixels(dark, pixels.reshape(-1))
    region = atlas.rewrite(atlas.own_page("light", (SIDE, SIDE)), pixels)
    quad = np.frombuffer(bytearray(quads.picture((0, 0, size[0] * pitch, size[1] * pitch), region)), QUAD)
    quad["multiplies"] = 1
    return quad
