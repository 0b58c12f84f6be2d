"""A dart of a ship and three sizes of rock."""

from random import Random

from PIL.Image import Image

from . import scenery
from .canvas import Canvas, sheet
from .palette import BLUE, NIGHT, ORANGE, RED, STEEL, TEAL, WHITE, WOOD, YELLOW, Ramp
from .shapes import blob, circle, ellipse, polar, polygon, rect, star

ROCK = STEEL.toward(WOOD.light, 0.25)


def pictures() -> dict[str, Image]:
    space = scenery.space(800, 600, seed=11, gases=(BLUE.dark, TEAL.dark), brightness=0.7)
    scenery.planet(space, 660, 130, 44, BLUE.toward(NIGHT.base, 0.68), TEAL.toward(NIGHT.base, 0.7).light)
    return {
        "ship": sheet([ship(thrusting=False), ship(thrusting=True)]),
        "rock_large": rock(80, craters=5),
        "rock_medium": rock(44, craters=3),
        "rock_small": rock(22, craters=2),
        "space": space.image(),
    }


def ship(thrusting: bool) -> Image:
    canvas = Canvas(32, 32)
    canvas.solid(polygon((4, 2.5), (21, 12), (21, 20), (4, 29.5), (10, 16)).grown(0.8), RED, 1.5, 1.5)
    if thrusting:
        flame = blob((0, 16), (0, 16), (6, 9), (13, 16), (6, 23))
        canvas.fill(flame.grown(0.5), ORANGE.base)
        canvas.fill(flame.grown(-1.4).moved(0.6, 0), YELLOW.light)
    canvas.solid(rect(8.5, 13, 5, 6, 1), STEEL, 1, 1.3)
    canvas.solid(blob((11, 9.5), (21, 10), (30.4, 16), (30.4, 16), (21, 22), (11, 22.5)), WHITE, 2, 1.5)
    canvas.solid(ellipse(20, 16, 4, 2.5), BLUE, 1.2, 1.1)
    return canvas.image()


def rock(size: int, craters: int) -> Image:
    canvas, rng, middle = Canvas(size, size), Random(size), size / 2
    centre, rounding = (middle, middle), size * 0.08
    radii = [(middle - 2 - rounding) * rng.uniform(0.86 if corner % 3 else 1, 1) for corner in range(12)]
    canvas.solid(star(centre, radii).grown(rounding), ROCK, depth=size * 0.11, outline=min(2, size / 14))
    # A hollow is lit from the side opposite to a bump.
    hollow = Ramp(ROCK.toward(NIGHT.base, 0.35).dark, ROCK.dark, ROCK.light)
    for index in range(craters):
        x, y = polar(centre, size * rng.uniform(0.19, 0.26), 220 + index * 360 / craters)
        radius = size * (0.12 if index == 0 else rng.uniform(0.05, 0.1))
        canvas.shade(circle(x - size * 0.02, y - size * 0.03, radius), hollow, radius * 0.35)
    return canvas.image()
