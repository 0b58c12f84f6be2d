"""The title screen: the village at dusk, and the thief against the moon."""

from random import Random

import numpy as np
from PIL.Image import Image, Resampling, fromarray

from ..canvas import PixelBackdrop
from ..palette import INK, NIGHT, ORANGE, RED, YELLOW, Color, rgb
from ..platformer.pixels import frames, sprite
from ..shapes import below, circle, line, union
from . import buildings, creatures, land, people, props
from .drawing import Pixels

SIZE = (320, 192)
ABOVE = """
    www.w.w.www...w....w..w...w.ww.....w..www
    .w..w.w.w.....w...w.w.ww.ww.w.w...w.w.w..
    .w..www.ww....w...www.w.w.w.ww....w.w.ww.
    .w..w.w.w.....w...w.w.w...w.w.....w.w.w..
    .w..w.w.www...www.w.w.w...w.w......w..w..
"""
STROKES = (
    ((4, 18), (11, 46), (20, 27), (29, 46), (36, 18)),
    ((50, 26), (50, 46)),
    ((84, 21), (77, 18), (69, 20), (64, 28), (64, 36), (69, 44), (77, 46), (84, 43)),
    ((97, 18), (97, 46)),
    ((115, 18), (99, 33), (116, 46)),
)


def enlarged(picture: Image, times: int) -> Image:
    return picture.resize((picture.width * times, picture.height * times), Resampling.NEAREST)


def dimmed(picture: Image, light: Color) -> Image:
    return fromarray((np.asarray(picture) * (np.array([*light, 255]) / 255)).astype(np.uint8))


def logo() -> Image:
    """WICK, with a candle for its I."""
    art = Pixels(130, 56)
    letters = union([line(*stroke, width=7.5) for stroke in STROKES]).moved(4, 0)
    art.fill(letters.moved(0, 3).grown(1), INK)
    art.form(letters, YELLOW, 3)
    picture = art.image()
    picture.alpha_composite(enlarged(sprite(frames(props.FLAMES)[0], (10, 10)), 2), (44, 1))
    return picture


def sky() -> Image:
    art, chance = PixelBackdrop(*SIZE), Random(2)
    art.gradient(NIGHT.dark, NIGHT.base, rgb(0x5B3F86), rgb(0xD9707A), ORANGE.light, ORANGE.light)
    for _ in range(70):
        art.fill(circle(chance.randrange(320) + 0.5, chance.randrange(85) + 0.5, 0.6), YELLOW.light, chance.random())
    art.fill(circle(272, 44, 36), YELLOW.light, 0.12)
    art.fill(circle(272, 44, 30), YELLOW.light)
    art.fill(below(lambda x: 116 + 7 * np.sin(x / 37) + 3 * np.sin(x / 13)), rgb(0x4A3C78))
    art.fill(below(lambda x: 140 + 3 * np.sin(x / 50 + 1)), rgb(0x2F4560))
    art.fill(below(lambda x: 166 + 12 * np.sin(x / 60 - 1.2) ** 2), rgb(0x22344E))
    return art.image().convert("RGBA")


def pictures() -> dict[str, Image]:
    picture, dusk = sky(), rgb(0x7470B4)
    village = [
        (buildings.mill(), (262, 84)),
        (buildings.sails(20), (254, 74)),
        *((land.tree(), (x, 122 + x % 7)) for x in (-8, 84, 224, 240, 304)),
        (buildings.house(RED), (6, 92)),
    ]
    for part, place in village:
        picture.alpha_composite(dimmed(part, dusk), place)
    picture.alpha_composite(dimmed(buildings.lamp(lit=False), rgb(0xB0ACE0)), (8, 116))
    picture.alpha_composite(enlarged(people.hero()[8], 2), (44, 142))
    picture.alpha_composite(creatures.duchess(1, cross=True).crop((0, 0, 64, 48)), (240, 16))
    picture.alpha_composite(sprite(frames(props.FLAMES)[1], (10, 10)), (267, 60))
    picture.alpha_composite(enlarged(sprite(ABOVE, (43, 7)), 2), (117, 12))
    picture.alpha_composite(logo(), (96, 27))
    return {"title": picture.convert("RGB"), "icon": enlarged(sprite(frames(props.ITEMS)[2], (12, 12)), 8)}
