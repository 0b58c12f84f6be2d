"""Glossy bricks, a paddle and a ball, over mountains at dusk."""

from random import Random

from PIL.Image import Image

from . import scenery
from .canvas import Backdrop, Canvas, sheet
from .palette import NIGHT, PINK, PURPLE, RAINBOW, RED, TEAL, WHITE, Ramp, mix
from .shapes import circle, line, rect


def pictures() -> dict[str, Image]:
    ball = Canvas(14, 14)
    ball.solid(circle(7, 7, 5.7), WHITE, depth=2, outline=1.3)
    bricks = sheet([brick(ramp) for ramp in RAINBOW])
    return {"backdrop": backdrop(), "bricks": bricks, "paddle": paddle(), "ball": ball.image()}


def backdrop() -> Image:
    canvas, rng = Backdrop(640, 480), Random(6)
    canvas.gradient(NIGHT.dark, NIGHT.base, NIGHT.light, mix(PURPLE.dark, PINK.dark, 0.4), PINK.dark)
    scenery.stars(canvas, rng, 130, 1.0, 0.6)
    for dusk, count, peak in ((0.45, 6, 345), (0.72, 4, 375)):
        rock, snow = PURPLE.toward(NIGHT.light, 0.6), PINK.toward(NIGHT.light, 0.3)
        for x in scenery.spread(canvas, rng, count):
            y = peak + rng.uniform(-25, 20)
            scenery.mountain(canvas, x, y, rock.toward(NIGHT.base, dusk), snow.toward(NIGHT.base, dusk), 22)
    ridge, woods = scenery.wave(canvas, rng, 452, 9, 2), NIGHT.toward(NIGHT.dark, 0.5)
    for x, y in scenery.along(canvas, rng, ridge, 30):
        scenery.pine(canvas, x, y + 4, rng.uniform(20, 42), woods, woods.light)
    scenery.hills(canvas, ridge, woods)
    return canvas.image()


def brick(ramp: Ramp) -> Image:
    canvas = Canvas(48, 20)
    canvas.solid(rect(1.5, 1.5, 45, 17, 3), ramp, depth=3.5, outline=1.5)
    canvas.fill(line((7, 6.5), (16, 6.5), width=2.2) | circle(20.5, 6.5, 1.1), WHITE.light, 0.7)
    return canvas.image()


def paddle() -> Image:
    canvas = Canvas(96, 16)
    canvas.solid(rect(1.8, 1.8, 92.4, 12.4, 6.2), RED, depth=3)
    canvas.solid(rect(17, 1.8, 62, 12.4, 1), WHITE, depth=3.5, outline=1.6)
    canvas.solid(rect(34, 5.5, 28, 3.5, 1.7), TEAL, depth=1, outline=1)
    canvas.fill(line((7, 5.5), (11, 5.2), width=1.8).mirrored(48), WHITE.light, 0.7)
    return canvas.image()
