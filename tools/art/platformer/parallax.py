"""Three landscapes, each as a sky, a far layer and a near layer."""

from random import Random

from PIL.Image import Image

from .. import scenery
from ..canvas import PixelBackdrop
from ..palette import BLUE, GREEN, HAZE, NIGHT, ORANGE, PINK, PURPLE, STEEL, TEAL, WHITE, WOOD, Ramp, mix
from ..shapes import below, circle, polygon, rect

WIDTH, HEIGHT = 400, 225


def pictures() -> dict[str, Image]:
    result: dict[str, Image] = {}
    for name, paint in {"meadow": meadow, "cave": cave, "snow": snow}.items():
        layers = {layer: PixelBackdrop(WIDTH, HEIGHT) for layer in ("sky", "far", "near")}
        paint(Random(name), **layers)
        result |= {f"{name}_{layer}": canvas.image() for layer, canvas in layers.items()}
    return result


def meadow(rng: Random, sky: PixelBackdrop, far: PixelBackdrop, near: PixelBackdrop) -> None:
    sky.gradient(BLUE.base, BLUE.light, HAZE, HAZE)
    scenery.sun(sky, 320, 40, 14)
    for cloud in ((50, 48, 13), (160, 30, 8), (240, 66, 11), (375, 78, 7)):
        scenery.cloud(sky, *cloud)
    rock = STEEL.toward(BLUE.base, 0.35).toward(HAZE, 0.52)
    for x in scenery.spread(far, rng, 4):
        scenery.mountain(far, x, rng.uniform(68, 105), rock, WHITE.toward(HAZE, 0.3), 17)
    ridge, forest = scenery.wave(far, rng, 148, 9, 2), TEAL.toward(GREEN.dark, 0.4).toward(HAZE, 0.55)
    for x, y in scenery.along(far, rng, ridge, 24):
        scenery.pine(far, x, y + 3, rng.uniform(13, 22), forest, forest.light)
    scenery.hills(far, ridge, forest, rim=2)
    ridge, leaves = scenery.wave(near, rng, 176, 8, 2), GREEN.toward(TEAL.dark, 0.2).toward(HAZE, 0.38)
    for x, y in scenery.along(near, rng, ridge, 6):
        scenery.tree(near, x, y, rng.uniform(28, 50), leaves, WOOD.toward(HAZE, 0.4))
    scenery.hills(near, ridge, leaves, rim=2)
    near.fill(below(scenery.wave(near, rng, 204, 6, 3)), leaves.dark, 0.45)


def cave(rng: Random, sky: PixelBackdrop, far: PixelBackdrop, near: PixelBackdrop) -> None:
    sky.gradient(NIGHT.base, NIGHT.light, mix(NIGHT.light, TEAL.dark, 0.5), NIGHT.light)
    for x in scenery.spread(sky, rng, 5):
        pillar(sky, x, rng.uniform(4, 10), NIGHT.toward(TEAL.dark, 0.12).toward(NIGHT.light, 0.75))
    for x in scenery.spread(sky, rng, 30):
        sky.fill(rect(round(x), rng.randint(40, 180), 1, 1), TEAL.light, rng.uniform(0.3, 0.7))
    rock = NIGHT.toward(NIGHT.light, 0.4)
    for x in scenery.spread(far, rng, 2):
        pillar(far, x, 11, rock)
    cavern(far, rng, rock, margin=42, count=13)
    for x in scenery.spread(near, rng, 6):
        glow = rng.choice((TEAL, PINK, BLUE)).toward(NIGHT.base, 0.5)
        for lean, tall in ((-10, 22), (11, 17), (1, 34)):
            tip, foot = (x + lean, 192 - tall), (x + lean / 4, 215)
            near.fill(polygon(tip, (tip[0] - 4, tip[1] + 7), (foot[0] - 3, 215), foot), glow.base)
            near.fill(polygon(tip, (tip[0] + 4, tip[1] + 7), (foot[0] + 3, 215), foot), glow.dark)
    cavern(near, rng, NIGHT.toward(NIGHT.base, 0.45), margin=18, count=8)


def pillar(canvas: PixelBackdrop, x: float, waist: float, rock: Ramp) -> None:
    side = [(waist + ((y - 115) / 22) ** 2 + y % 3, y) for y in range(-10, 250, 13)]
    shape = polygon(*((x - half, y) for half, y in side), *((x + half, y + 6) for half, y in side[::-1]))
    canvas.fill(shape, rock.base)
    canvas.fill(shape - shape.moved(3, 0), rock.light)


def cavern(canvas: PixelBackdrop, rng: Random, rock: Ramp, margin: float, count: int) -> None:
    """A floor and a roof, `margin` thick, with spikes of rock growing from both."""
    for edge, inward in ((0, 1), (HEIGHT, -1)):
        for x in scenery.spread(canvas, rng, count):
            half, tip = rng.uniform(10, 17), edge + inward * (margin + rng.uniform(12, 44))
            spike = polygon((x - half, edge), (x + half, edge), (x, tip)).grown(1)
            canvas.fill(spike, rock.base)
            canvas.fill(spike - spike.moved(2, 0), rock.light)
    canvas.fill(below(scenery.wave(canvas, rng, HEIGHT - margin, 6, 4)), rock.base)
    roof = rect(-2, -2, WIDTH + 4, HEIGHT) - below(scenery.wave(canvas, rng, margin, 7, 5))
    canvas.fill(roof, rock.base)


def snow(rng: Random, sky: PixelBackdrop, far: PixelBackdrop, near: PixelBackdrop) -> None:
    dusk = mix(PURPLE.light, BLUE.base, 0.35)
    sky.gradient(mix(BLUE.dark, PURPLE.dark, 0.6), dusk, PINK.light, ORANGE.light)
    for x in scenery.spread(sky, rng, 40):
        sky.fill(rect(round(x), rng.randint(2, 60), 1, 1), WHITE.light, rng.uniform(0.4, 1))
    sky.fill(circle(90, 36, 12) - circle(96, 32, 11), WHITE.base)
    for haze, count, peak in ((0.62, 5, 92), (0.35, 3, 78)):
        rock = STEEL.toward(BLUE.dark, 0.3).toward(PURPLE.light, haze)
        for x in scenery.spread(far, rng, count):
            scenery.mountain(far, x, peak + rng.uniform(-16, 16), rock, WHITE.toward(PINK.light, haze), 30)
    for haze, level, count, size in ((0.6, 168, 22, 24), (0.35, 190, 10, 44)):
        ridge, needles = (
            scenery.wave(near, rng, level, 7, 2),
            TEAL.toward(NIGHT.light, 0.5).toward(dusk, haze),
        )
        for x, y in scenery.along(near, rng, ridge, count):
            scenery.pine(near, x, y + 3, size * rng.uniform(0.7, 1.2), needles, mix(WHITE.base, dusk, haze))
        scenery.hills(near, ridge, WHITE.toward(dusk, haze + 0.15), rim=2)
