"""A plump bird, its pipes and a town at dawn."""

from random import Random

from PIL.Image import Image

from . import scenery
from .canvas import Backdrop, Canvas, sheet
from .palette import BLUE, GREEN, HAZE, INK, ORANGE, PINK, PURPLE, RED, TEAL, WHITE, YELLOW, mix
from .shapes import blob, circle, ellipse, polygon, rect


def pictures() -> dict[str, Image]:
    ground = Backdrop(360, 60)
    scenery.turf(ground, Random(1), top=0)
    birds = sheet([bird(lift) for lift in (9, 0, -8)])
    return {"sky": sky(), "ground": ground.image(), "bird": birds, "pipe": pipe()}


def sky() -> Image:
    canvas, rng = Backdrop(360, 560), Random(8)
    canvas.gradient(BLUE.base, mix(BLUE.base, BLUE.light, 0.6), BLUE.light, PINK.light, YELLOW.light, HAZE)
    scenery.sun(canvas, 250, 370, 36)
    for cloud in ((70, 110, 24), (280, 180, 18), (150, 270, 14), (340, 60, 12)):
        scenery.cloud(canvas, *cloud)
    for haze, count, roof in ((0.72, 11, 395), (0.5, 8, 425)):
        wall = PURPLE.toward(BLUE.base, 0.45).toward(PINK.light, haze)
        for x in scenery.spread(canvas, rng, count):
            x, top = round(x), roof + rng.randint(-28, 22)
            canvas.fill(rect(x, top, 36, 200), wall.base)
            canvas.fill(rect(x + 30, top, 6, 200) | rect(x - 2, top - 3, 40, 4), wall.dark)
            for window in range(18):
                color = YELLOW.light if rng.random() < 0.4 else wall.light
                canvas.fill(rect(x + 4 + window % 3 * 9, top + 8 + window // 3 * 13, 4, 7, 1), color)
    for haze, level in ((0.5, 486), (0.3, 506)):
        leaves = TEAL.toward(GREEN.base, 0.4).toward(HAZE, haze)
        for x in scenery.spread(canvas, rng, 14):
            canvas.shade(circle(x, level + rng.uniform(-5, 5), rng.uniform(20, 27)), leaves, 5)
        canvas.fill(rect(-2, level + 5, 364, 100), leaves.base)
    return canvas.image()


def bird(lift: float) -> Image:
    """The wing's tip is `lift` pixels above level."""
    canvas = Canvas(40, 30)
    canvas.solid(polygon((10, 12), (2.5, 8), (4.5, 13), (2.5, 17), (10, 19)).grown(0.5), BLUE, 1.5, 1.5)
    body = ellipse(20, 15, 14.5, 13.2)
    canvas.solid(body, RED, depth=3)
    canvas.shade(body & ellipse(24, 26, 12, 8), YELLOW.toward(WHITE.light, 0.5), 1.5)
    canvas.eye(26, 10.5, 4.6, look=1)
    canvas.solid(polygon((29, 16.5), (32, 13.5), (38, 17), (31.5, 20.5)).grown(0.4), YELLOW, 2.5, 1.4)
    tip = (5, 16 - lift)
    wing = blob((21, 12), (12, 11.5 - lift * 0.7), tip, tip, (10, 22 - lift * 0.4), (21, 21))
    canvas.solid(wing, ORANGE, depth=2, outline=1.5)
    return canvas.image()


def pipe() -> Image:
    canvas = Canvas(64, 400)
    for left, part in ((4, rect(4, 20, 56, 400)), (2, rect(2, 2, 60, 24, 3))):
        canvas.fill(part.grown(2), INK)
        canvas.fill(part, GREEN.base)
        canvas.fill(part & rect(50 - left, 0, 20, 420), GREEN.dark)
        canvas.fill(part & rect(43 - left, 0, 3, 420), GREEN.dark, 0.5)
        canvas.fill(part & (rect(left + 5, 0, 7, 420) | rect(left + 15, 0, 2, 420)), GREEN.light)
    canvas.fill(rect(4, 28, 56, 5), INK, 0.25)
    canvas.fill(rect(4, 3, 56, 2, 1), WHITE.light, 0.4)
    return canvas.image()
