"""The creeps, facing right, in four frames of 48 pixels each. The king is twice the size."""

import math

from PIL.Image import Image

from ..canvas import Canvas, sheet
from ..palette import BLUE, INK, NIGHT, ORANGE, PINK, PURPLE, RED, WHITE, YELLOW, Ramp
from ..shapes import blob, circle, ellipse, line, polygon, rect


def pictures() -> dict[str, Image]:
    painters = {"slime": slime, "imp": imp, "beetle": beetle, "bat": bat, "jelly": jelly, "king": king}
    swings = [math.sin(math.pi * frame / 2) for frame in range(4)]
    return {name: sheet([paint(swing) for swing in swings]) for name, paint in painters.items()}


def shadowed(side: int, radius: float) -> Canvas:
    canvas = Canvas(side, side)
    canvas.fill(ellipse(side / 2, side - 7, radius, min(radius / 3, 6)), INK, 0.3)
    return canvas


def blobby(side: int, radius: float, tones: Ramp, swing: float) -> tuple[Canvas, float]:
    """A slime of any size, and the height of its top."""
    canvas, x, foot = shadowed(side, radius + 2), side / 2, side - 7
    wide, top = radius * (1.15 + 0.1 * swing), foot - radius * (2 - 0.25 * swing)
    body = blob(
        (x - wide, foot), (x - wide, top + radius / 2), (x, top), (x + wide, top + radius / 2), (x + wide, foot)
    )
    canvas.solid(body, tones, depth=radius / 4)
    for across in (-0.15, 0.5):
        canvas.eye(x + across * radius, top + radius * 0.95, radius * 0.28, 1)
    canvas.fill(ellipse(x + 0.2 * radius, top + radius * 1.45, radius * 0.2, radius * 0.1), INK)
    return canvas, top


def slime(swing: float) -> Image:
    return blobby(48, 12, PINK, swing)[0].image()


def jelly(swing: float) -> Image:
    canvas, top = blobby(48, 17, ORANGE, swing)
    for x, y in ((12, 21), (18, 8), (14, 14)):
        canvas.fill(circle(x, top + y, 2.4), PINK.base)
    return canvas.image()


def king(swing: float) -> Image:
    canvas, top = blobby(96, 31, PURPLE, swing)
    crown = polygon((32, 12), (29, -9), (40, 0), (48, -13), (56, 0), (67, -9), (64, 12)).moved(0, top)
    canvas.solid(crown, YELLOW, depth=3)
    canvas.solid(circle(48, top + 5, 3), RED, 1, 1.2)
    for start, end in (((35, 18), (50, 24)), ((72, 18), (57, 24))):
        canvas.fill(line(start, end, width=4).moved(0, top), INK)
    return canvas.image()


def imp(swing: float) -> Image:
    canvas, y = shadowed(48, 10), 26 - 2 * abs(swing)
    canvas.solid(line((17, y + 5), (10, y + 3), (8, y - 3 + 2 * swing), width=2), RED, 0.6, 1.2)
    for step in (swing, -swing):
        canvas.solid(line((24, y + 6), (24 + 7 * step, 39), width=4), RED.toward(INK, 0.3), 1, 1.2)
    canvas.solid(polygon((16, y - 4), (14, y - 16), (22, y - 8)).mirrored(24), YELLOW, 1, 1.2)
    canvas.solid(circle(24, y, 9.5), RED)
    for x in (23, 30):
        canvas.eye(x, y - 1, 2.9, 1)
    canvas.fill(rect(23, y + 4, 7, 2, 1), INK)
    return canvas.image()


def beetle(swing: float) -> Image:
    canvas = shadowed(48, 18)
    for leg, x in enumerate((11, 20, 29)):
        canvas.fill(line((x, 33), (x + 3 * swing * (-1) ** leg, 41), width=3.4), INK)
    canvas.solid(blob((36, 26), (43, 23), (43, 11), (43, 11), (47, 26), (41, 32)), WHITE, 1, 1.2)
    canvas.solid(circle(36, 30, 7), NIGHT.toward(WHITE.base, 0.2), 1.5, 1.4)
    canvas.solid(ellipse(20, 31, 16, 18 + swing / 2) & rect(0, 0, 48, 35), BLUE.toward(INK, 0.15), depth=4)
    for x, y in ((12, 27), (20, 20), (26, 28)):
        canvas.solid(circle(x, y, 2), YELLOW, 0.8, 1)
    canvas.eye(39, 29, 2.8, 1)
    return canvas.image()


def bat(swing: float) -> Image:
    canvas, tip = shadowed(48, 8), 15 + 7 * swing
    wing = polygon((20, 14), (11, tip - 5), (2, tip + 2), (8, tip + 3), (11, tip / 2 + 15), (20, 21))
    canvas.solid(wing.mirrored(24), PURPLE.toward(INK, 0.25), 1.5, 1.4)
    canvas.solid(polygon((18, 13), (18, 4), (23, 10)).mirrored(24) | circle(24, 17, 7.5), PURPLE, 2, 1.5)
    for x in (21.5, 28):
        canvas.eye(x, 16, 2.6, 1)
    canvas.fill(polygon((22, 21), (24, 21), (23, 24)).mirrored(25), WHITE.light)
    return canvas.image()
