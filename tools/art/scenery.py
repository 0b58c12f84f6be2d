"""Landscape and sky for backdrops. Scenery has no dark outline, so that what can be touched stands out."""

import math
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from .canvas import Backdrop
from .palette import BLUE, GREEN, INK, NIGHT, PINK, WHITE, WOOD, YELLOW, Color, Ramp, mix
from .shapes import Field, Shape, below, circle, ellipse, polygon, rect, star, union

Curve = Callable[[Field], Field]


def spread(canvas: Backdrop, rng: Random, count: int) -> Iterator[float]:
    """Places across the width that are irregular but never bunched."""
    for index in range(count):
        yield (index + rng.uniform(0.15, 0.85)) * canvas.width / count


def wave(canvas: Backdrop, rng: Random, level: float, swing: float, humps: int) -> Curve:
    """A rolling line. It has a whole number of humps across the canvas, so it repeats."""
    first, second = rng.uniform(0, math.tau), rng.uniform(0, math.tau)

    def height(x: Field) -> Field:
        angle = x * (math.tau / canvas.width)
        roll = 0.7 * np.sin(angle * humps + first) + 0.3 * np.sin(angle * (2 * humps + 1) + second)
        return np.asarray(level + swing * roll)

    return height


def along(canvas: Backdrop, rng: Random, curve: Curve, count: int) -> Iterator[tuple[float, float]]:
    for x in spread(canvas, rng, count):
        yield x, float(curve(np.array(x)))


def hills(canvas: Backdrop, curve: Curve, ramp: Ramp, rim: float = 4) -> None:
    canvas.fill(below(curve), mix(ramp.base, ramp.light, 0.6))
    canvas.fill(below(curve).moved(0, rim), ramp.base)


def cloud(canvas: Backdrop, x: float, y: float, size: float, sky: Color = BLUE.light) -> None:
    """A flat-bottomed cloud, about four times `size` wide."""
    puffs = [(-1.05, -0.5, 0.6), (-0.15, -0.85, 0.9), (0.85, -0.55, 0.62)]
    shape = union([circle(x + dx * size, y + dy * size, r * size) for dx, dy, r in puffs])
    shape = shape | rect(x - 2 * size, y - 0.55 * size, 3.9 * size, 0.7 * size, 0.35 * size)
    canvas.shade(shape, Ramp(WHITE.light, WHITE.light, mix(WHITE.base, sky, 0.55)), size * 0.28)


def sun(canvas: Backdrop, x: float, y: float, radius: float, color: Color = YELLOW.light) -> None:
    for halo in (2.0, 1.45):
        canvas.fill(circle(x, y, radius * halo), color, 0.18)
    canvas.fill(circle(x, y, radius), color)


def mountain(canvas: Backdrop, x: float, peak: float, rock: Ramp, snow: Ramp, cap: float) -> None:
    """A peak at (x, peak) that reaches the bottom, with `cap` pixels of snow."""
    tall = canvas.height - peak

    def outline(*points: tuple[float, float], unit: float = tall) -> Shape:
        return polygon(*((x + dx * unit, peak + dy * unit) for dx, dy in points))

    body = outline((0, 0), (0.17, 0.18), (0.25, 0.2), (1.05, 1), (-1.05, 1), (-0.36, 0.31), (-0.27, 0.28))
    shadow = outline((0, -0.1), (-0.03, 0.13), (0.07, 0.25), (0.01, 0.42), (0.25, 1.1), (1.5, 1.1), (1, 0))
    edge = [(2, 1.1), (0.65, 0.85), (0.4, 1.15), (0.05, 0.8), (-0.3, 1.1), (-0.55, 0.8), (-2, 1.4)]
    top = outline((-2, -1), (2, -1), *edge, unit=cap) & body
    for part, ramp in ((body, rock), (top, snow)):
        canvas.fill(part, ramp.base)
        canvas.fill(part & shadow, ramp.dark)


def tree(canvas: Backdrop, x: float, y: float, size: float, leaves: Ramp, bark: Ramp) -> None:
    """A leafy tree standing on (x, y), about `size` tall."""
    canvas.fill(rect(x - size * 0.05, y - size * 0.4, size * 0.1, size * 0.5), bark.dark)
    puffs = [(0, -0.74, 0.25), (-0.19, -0.5, 0.21), (0.19, -0.5, 0.22), (0, -0.45, 0.2)]
    crown = union([circle(x + dx * size, y + dy * size, r * size) for dx, dy, r in puffs])
    canvas.shade(crown, leaves, size * 0.1)


def pine(canvas: Backdrop, x: float, y: float, size: float, needles: Ramp, tips: Color) -> None:
    canvas.fill(rect(x - size * 0.04, y - size * 0.2, size * 0.08, size * 0.3), needles.dark)
    for tier in range(3):
        top, half = y - size * (0.6 + 0.2 * tier), size * (0.3 - 0.06 * tier)
        bottom = top + size * (0.5 - 0.06 * tier)
        bough = polygon((x, top), (x + half, bottom), (x - half, bottom))
        canvas.fill(bough, needles.base)
        canvas.fill(bough & rect(x, top, size, size), needles.dark)
        canvas.fill(bough - bough.moved(size * 0.05, size * 0.06), tips)


def turf(canvas: Backdrop, rng: Random, top: int) -> None:
    """A strip of grass over pebbly soil, from `top` down."""
    canvas.fill(below(lambda x: x * 0 + top), WOOD.base)
    canvas.fill(below(wave(canvas, rng, canvas.height - 16, 4, canvas.width // 120)), WOOD.dark, 0.4)
    for x in spread(canvas, rng, canvas.width // 26):
        size = rng.uniform(2.5, 6)
        pebble = ellipse(x, rng.uniform(top + 33, canvas.height - 5), size, size * 0.65)
        canvas.shade(pebble, WOOD.toward(WOOD.light, 0.45), 1.5)
    count = canvas.width // 20
    pitch = canvas.width / count
    for drop, color in ((7, WOOD.dark), (2.5, GREEN.dark), (0, GREEN.base)):
        for index in range(count):
            canvas.fill(rect(index * pitch - 1, top, pitch + 2, 18 + drop, 9), color)
    for height, color in ((10, GREEN.base), (7, GREEN.light), (3, INK)):
        canvas.fill(rect(-2, top, canvas.width + 4, height), color)


def stars(canvas: Backdrop, rng: Random, count: int, radius: float, alpha: float = 1) -> None:
    """Dots of up to this radius, one in eight of them a sparkle."""
    for index, x in enumerate(spread(canvas, rng, count)):
        y, size = rng.uniform(6, canvas.height - 6), radius * rng.uniform(0.5, 1)
        shape = circle(x, y, size) if index % 8 else star((x, y), [size * 4, size] * 4)
        color = (WHITE.light, BLUE.light, YELLOW.light, WHITE.light, PINK.light)[index % 5]
        canvas.fill(shape, color, alpha * rng.uniform(0.45, 1))


def nebula(canvas: Backdrop, rng: Random, color: Color, strength: float) -> None:
    """Layered gas, made of waves that fit the canvas, so it repeats in both directions."""
    density = np.zeros((canvas.height, canvas.width), np.float32)
    for reach in (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 6, 6, 8, 8):
        across, down = rng.randint(1, reach), rng.choice((-1, 1)) * rng.randint(1, reach)
        phase = across * canvas.x / canvas.width + down * canvas.y / canvas.height + rng.random()
        density += np.sin(phase * math.tau) / math.hypot(across, down) ** 1.2
    density /= density.std()
    gas = Shape(lambda x, y: -60 * density, (-math.inf, -math.inf, math.inf, math.inf))
    for inset in (-10, 25, 60, 95):
        canvas.fill(gas.grown(-inset), color, strength / 4, blur=3)


def space(width: int, height: int, seed: int, gases: tuple[Color, Color], brightness: float) -> Backdrop:
    canvas, rng = Backdrop(width, height), Random(seed)
    canvas.gradient(mix(NIGHT.dark, NIGHT.base, brightness * 0.7))
    for color in gases:
        nebula(canvas, rng, color, brightness * 0.42)
    stars(canvas, rng, width * height // 1700, 1.0, brightness * 0.8)
    return canvas


def planet(canvas: Backdrop, x: float, y: float, radius: float, ramp: Ramp, ring: Color | None = None) -> None:
    globe = circle(x, y, radius)
    canvas.fill(globe.grown(radius * 0.12), ramp.light, 0.07)
    canvas.fill(globe, ramp.base)
    for level, thickness in ((-0.65, 0.12), (-0.3, 0.2), (0.3, 0.1)):
        arc = ellipse(x, y + (level - 0.5) * radius, radius * 1.5, radius * 0.6)
        canvas.fill(globe & (arc.moved(0, thickness * radius) - arc), ramp.light, 0.4)
    canvas.fill(globe - globe.moved(-radius * 0.25, -radius * 0.25), ramp.dark, 0.85)
    if ring:
        band = ellipse(x, y, radius * 1.9, radius * 0.45) - ellipse(x, y - 2, radius * 1.4, radius * 0.26)
        canvas.fill(band - (globe - rect(x - radius * 2, y, radius * 4, radius * 2)), ring)
