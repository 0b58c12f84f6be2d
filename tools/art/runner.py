"""The endless runner: a fox, a spiky pest and the countryside."""

import math
from random import Random

from PIL.Image import Image

from . import scenery
from .canvas import Backdrop, Canvas, sheet
from .palette import BLUE, GREEN, HAZE, INK, ORANGE, PINK, PURPLE, RED, STEEL, TEAL, WHITE, WOOD, YELLOW
from .shapes import Point, blob, circle, ellipse, line, polar, polygon, star

GROUND = 370
# A leg through one stride: the angles of thigh, shin and foot, clockwise from the right.
STRIDE = (
    (52, 68, -18),
    (58, 118, 0),
    (105, 132, 25),
    (132, 160, 75),
    (120, 198, 105),
    (75, 190, 95),
    (25, 135, 45),
    (20, 70, -15),
)
# How far the body sinks in each frame of a step, which is half a stride.
BOB = (2, 3, 2, 0)

Leg = tuple[int, int, int]


def pictures() -> dict[str, Image]:
    run = [fox(STRIDE[i], STRIDE[(i + 4) % 8], BOB[i % 4], math.cos(i * math.tau / 8)) for i in range(8)]
    jump = fox((5, 85, 10), (120, 150, 80), bob=0, swing=1.3)
    return {"backdrop": backdrop(), "runner": sheet([*run, jump]), "obstacle": obstacle()}


def leg(canvas: Canvas, hip: Point, pose: Leg, shadow: float) -> None:
    thigh, shin, foot = pose
    knee = polar(hip, 11, thigh)
    ankle = polar(knee, 11, shin)
    canvas.solid(line(hip, knee, ankle, width=6), ORANGE.toward(INK, shadow), depth=1.5)
    canvas.solid(line(hip, polar(hip, 5, thigh), width=9), BLUE.toward(INK, 0.25 + shadow), depth=1.5)
    shoe = line(ankle, polar(ankle, 6.5, foot), width=7)
    canvas.solid(shoe, RED.toward(INK, shadow), depth=1.5)
    canvas.fill(shoe - shoe.moved(*polar((0, 0), 2, foot - 90)), WHITE.base)


def arm(canvas: Canvas, shoulder: Point, swing: float, shadow: float) -> None:
    elbow = polar(shoulder, 9, 92 - 62 * swing)
    paw = polar(elbow, 8, 15 - 62 * swing)
    canvas.solid(line(shoulder, elbow, paw, width=5), ORANGE.toward(INK, shadow), depth=1.3, outline=1.6)
    canvas.solid(circle(*paw, 3.3), WHITE.toward(INK, shadow), depth=1.2, outline=1.5)


def head(canvas: Canvas, bob: float) -> None:
    canvas.solid(polygon((40, 14), (47, 3), (51, 17)).grown(1).moved(0, bob), ORANGE.toward(INK, 0.2))
    ear = polygon((26, 19), (27, 3), (39, 13)).grown(1).moved(0, bob)
    skull = blob((26, 10), (48, 9), (53, 22), (61.5, 24), (57, 35), (36, 39), (21, 31), (21, 31), (25, 25))
    skull = skull.moved(0, bob)
    canvas.solid(skull | ear, ORANGE)
    canvas.fill(ear.grown(-2.6), PINK.dark)
    canvas.shade(skull & (ellipse(32, 35 + bob, 14, 8) | ellipse(52, 34 + bob, 15, 7.5)), WHITE, 2)
    canvas.fill(ellipse(58.8, 25.5 + bob, 3.2, 2.6), INK)
    canvas.eye(44, 21 + bob, 4.3, look=1)
    canvas.fill(line((44, 29.5), (47, 31.8), (52, 32), width=1.4).moved(0, bob), INK)
    canvas.fill(ellipse(37.5, 28 + bob, 3, 1.8), PINK.base, 0.8)


def fox(near: Leg, far: Leg, bob: float, swing: float) -> Image:
    canvas, flutter = Canvas(64, 88), 2 - bob
    arm(canvas, (38, 43 + bob), swing, shadow=0.2)
    leg(canvas, (33, 59.5 + bob), far, shadow=0.2)
    tip = (2.5, 38 - flutter * 1.5)
    tail = blob((32, 56), (20, 52), (16, 41), tip, tip, (1, 55), (14, 64), (30, 61)).moved(0, bob)
    canvas.solid(tail, ORANGE, depth=3)
    canvas.shade(tail & star((tip[0], tip[1] + bob), [13, 10] * 9), WHITE, 1)
    leg(canvas, (31, 59.5 + bob), near, shadow=0)
    canvas.solid(line((36, 44), (33, 53), width=16).moved(0, bob), BLUE, depth=3)
    scarf = polygon((30, 37), (17, 31 - flutter), (19, 35 - flutter), (15, 38 - flutter), (30, 40))
    canvas.solid((scarf | line((30, 38), (43, 39.5), width=5)).moved(0, bob), RED, depth=1.5, outline=1.5)
    head(canvas, bob)
    arm(canvas, (34, 46 + bob), -swing, shadow=0)
    return canvas.image()


def obstacle() -> Image:
    canvas = Canvas(50, 50)
    canvas.solid(star((25, 25), [23.2, 16.5] * 10), YELLOW, depth=1.5, outline=1.6)
    canvas.solid(circle(25, 25, 15.5), PURPLE, depth=4)
    for x in (16.5, 28):
        canvas.eye(x, 22.5, 4.4, look=-1)
    canvas.fill(line((11.5, 16.5), (21, 20), width=2.6).mirrored(22.2), INK)
    canvas.fill(ellipse(22.5, 33, 7, 3.2), INK)
    canvas.fill(polygon((17.5, 30.8), (21.3, 30.3), (19.6, 34.5)).mirrored(22.5), WHITE.light)
    return canvas.image()


def backdrop() -> Image:
    canvas, rng = Backdrop(1262, 450), Random(5)
    canvas.gradient(BLUE.base, BLUE.light, HAZE, YELLOW.light)
    scenery.sun(canvas, 640, 80, 32)
    for x in scenery.spread(canvas, rng, 7):
        scenery.cloud(canvas, x, rng.uniform(55, 150), rng.uniform(16, 32))
    for haze, count, peak in ((0.68, 6, 185), (0.48, 4, 160)):
        rock = STEEL.toward(BLUE.base, 0.3).toward(HAZE, haze)
        for x in scenery.spread(canvas, rng, count):
            scenery.mountain(canvas, x, peak + rng.uniform(-25, 35), rock, WHITE.toward(HAZE, 0.3), 38)
    far, forest = scenery.wave(canvas, rng, 290, 20, 3), TEAL.toward(GREEN.dark, 0.4).toward(HAZE, 0.5)
    for x, y in scenery.along(canvas, rng, far, 34):
        scenery.pine(canvas, x, y + 6, rng.uniform(24, 46), forest, forest.light)
    scenery.hills(canvas, far, forest)
    near, meadow = scenery.wave(canvas, rng, 335, 14, 4), GREEN.toward(HAZE, 0.35)
    for x, y in scenery.along(canvas, rng, near, 9):
        leaves = rng.choice((GREEN, GREEN, GREEN, YELLOW, PINK)).toward(HAZE, 0.28)
        scenery.tree(canvas, x, y, rng.uniform(55, 90), leaves, WOOD.toward(HAZE, 0.3))
    scenery.hills(canvas, near, meadow)
    for x in scenery.spread(canvas, rng, 46):
        y = rng.uniform(352, 365)
        canvas.fill(star((x, y), [3, 1.6] * 5).grown(0.5), rng.choice((WHITE, PINK, YELLOW)).light)
        canvas.fill(circle(x, y, 1.1), YELLOW.dark)
    scenery.turf(canvas, rng, GROUND)
    return canvas.image()
