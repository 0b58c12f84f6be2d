"""Quads for what a game has drawn with `world.draw`."""

import numpy as np

from tumble.core.store import Records
from tumble.core.values import CLEAR
from tumble.render.art import Art
from tumble.render.canvas import Canvas, level_origin
from tumble.render.projection import Projection
from tumble.render.quads import QUAD
from tumble.world.world import World

_NONE = np.empty(0, QUAD)


def mark_quads(world: World, art: Art, projection: Projection, hud: bool) -> Records:
    """Those of the HUD, or those of the level."""
    marks = [mark for mark in world.draw.marks if mark[3] == hud]
    if not marks:
        return _NONE
    if hud:
        canvas = Canvas(art, projection, projection.hud_scale)
    else:
        # Unlike an overlay's, these lines grow with the zoom.
        zoomed = projection._replace(hud_scale=projection.scale)
        canvas = Canvas(art, zoomed, projection.scale, level_origin(projection))
    for sort, given, color, _, text in marks:
        x, y, *numbers, width = map(float, given)
        colors = (CLEAR, color) if width > 0 else (color, CLEAR)
        if sort == "line" and width > 0:
            canvas.line((x, y), (numbers[0], numbers[1]), color, width)
        elif sort == "circle" and numbers[0] > 0:
            canvas.circle((x, y), numbers[0], *colors, width)
        elif sort == "rect" and all(numbers):
            across, down = numbers
            canvas.rect((min(x, x + across), min(y, y + down), abs(across), abs(down)), *colors, width)
        elif sort == "text" and width > 0:
            canvas.text(text, (x, y), size=width, color=color, font=world.level.font)
    return canvas.quads()
