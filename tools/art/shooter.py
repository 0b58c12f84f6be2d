"""The side-scrolling shooter: a rocket, a saucer, and the blast that ends it."""

from random import Random

from PIL.Image import Image

from . import scenery
from .canvas import Backdrop, Canvas, sheet
from .palette import BLUE, GREEN, INK, NIGHT, ORANGE, PINK, PURPLE, RED, STEEL, TEAL, WHITE, YELLOW, mix
from .shapes import Shape, blob, circle, ellipse, line, polar, polygon, rect, star, union

BLAST_FRAMES = 15


def pictures() -> dict[str, Image]:
    return {
        "space": space(),
        "stars": stars(),
        "hero": hero(),
        "enemy": enemy(),
        "explosion": sheet([explosion(frame / (BLAST_FRAMES - 1)) for frame in range(BLAST_FRAMES)]),
    }


def space() -> Image:
    canvas = scenery.space(640, 480, seed=4, gases=(PURPLE.dark, BLUE.dark), brightness=0.9)
    scenery.planet(canvas, 470, 350, 52, PINK.toward(NIGHT.base, 0.55), mix(ORANGE.light, NIGHT.base, 0.5))
    scenery.planet(canvas, 150, 100, 22, TEAL.toward(NIGHT.base, 0.5))
    return canvas.image()


def stars() -> Image:
    canvas = Backdrop(640, 480)
    scenery.stars(canvas, Random(2), 40, 1.6)
    return canvas.image()


def hero() -> Image:
    canvas = Canvas(60, 41)
    flame = blob((0, 20.5), (0, 20.5), (9, 13), (16, 20.5), (9, 28))
    canvas.fill(flame, ORANGE.base)
    canvas.fill(flame.grown(-2).moved(1, 0), YELLOW.light)
    canvas.solid(polygon((8, 3), (17, 3), (31, 15), (15, 17)).grown(1), RED)
    canvas.solid(polygon((8, 38), (19, 38), (35, 26), (15, 24)).grown(1), RED)
    canvas.solid(rect(11, 15, 8, 11, 2), STEEL)
    canvas.solid(rect(48, 18.5, 10, 4, 1), STEEL, depth=1.2)
    hull = blob((16, 13), (16, 13), (34, 7), (52, 15), (55, 20.5), (52, 26), (34, 34), (16, 28), (16, 28))
    canvas.solid(hull, WHITE, depth=4)
    canvas.solid(hull & circle(60, 20.5, 14), RED, outline=1.2)
    canvas.fill(hull & rect(19, 0, 3, 41), BLUE.base)
    canvas.solid(ellipse(34, 13, 9, 7) & rect(0, 0, 60, 17.5), BLUE, outline=1.6)
    canvas.fill(line((30, 11), (34, 9.3), width=2), WHITE.light)
    canvas.solid(polygon((21, 27), (25, 23), (36, 23), (29, 27)).grown(0.6), RED, depth=1.5, outline=1.2)
    return canvas.image()


def enemy() -> Image:
    canvas = Canvas(56, 40)
    canvas.solid(ellipse(28, 32, 13, 6), STEEL)
    canvas.solid(line((11, 7), (14, 22), width=4), STEEL, depth=1)
    canvas.solid(circle(32, 17, 15) & rect(0, 0, 56, 26), TEAL.toward(WHITE.light, 0.45))
    canvas.solid(ellipse(32, 18, 9.5, 10), GREEN, outline=1.3)
    canvas.eye(30.5, 15.5, 4.2, look=-1)
    canvas.fill(line((25.5, 12.2), (35, 9.8), width=2.2), INK)
    canvas.solid(rect(4, 2.5, 12, 6, 2.5), STEEL, depth=1.6)
    canvas.solid(rect(1.8, 2, 3.5, 7, 1.2), RED, depth=1.5, outline=1.5)
    canvas.solid(ellipse(28, 27, 26, 7) - ellipse(32, 18, 15, 5), PURPLE, depth=3)
    for x, y in ((10, 26.5), (21.5, 28.3), (34.5, 28.3), (46, 26.5)):
        canvas.solid(circle(x, y, 1.9), YELLOW, depth=0.8, outline=0.9)
    return canvas.image()


def puffs(count: int, reach: float, radius: float) -> Shape:
    """An uneven ring of circles around the middle of the blast."""
    rng = Random(count)
    angles = [(index + rng.uniform(0, 0.5)) * 360 / count for index in range(count)]
    centres = [polar((32, 32), reach * rng.uniform(0.75, 1), angle) for angle in angles]
    return union([circle(x, y, radius * rng.uniform(0.7, 1.05)) for x, y in centres])


def explosion(age: float) -> Image:
    """A flash, a fireball, then a ring of smoke that thins away, as `age` goes from 0 to 1."""
    canvas, centre = Canvas(64, 64), (32, 32)
    reach = 1 - (1 - age) ** 3
    smoke = puffs(9, 5 + 17 * reach, 10 * min(0.7 + 2 * age, 1, 2 - 1.85 * age))
    if age < 0.6:
        smoke |= circle(*centre, 5 + 12 * reach)
    canvas.solid(smoke, RED if age < 0.45 else STEEL.toward(WHITE.base, 0.3), depth=3, outline=1.6)
    # The hotter a layer is, the smaller it is and the sooner it dies.
    for ramp, count, size, life in ((ORANGE, 7, 22, 0.7), (YELLOW, 6, 15, 0.6), (WHITE, 5, 8, 0.45)):
        if age < life:
            radius = size * min(0.55 + 2.2 * age, 1) * (1 - (age / life) ** 5)
            canvas.shade(puffs(count, radius * 0.62, radius * 0.48) | circle(*centre, radius * 0.6), ramp, 2)
    if age < 0.2:
        canvas.fill(star(centre, [20 + 70 * age, 7] * 6, turn=age * 100), WHITE.light)
    elif age < 0.9:
        for index in range(7):
            spark = polar(centre, 19 + 12 * age, index * 51 + 20)
            canvas.fill(star(spark, [5 * (1 - age), 1.8 * (1 - age)] * 4), YELLOW.light)
    return canvas.image()
