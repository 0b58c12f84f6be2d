"""The bullet storm: a small ship against a large, cross machine."""

from PIL.Image import Image

from . import scenery
from .canvas import Canvas, sheet
from .palette import BLUE, INK, ORANGE, PINK, PURPLE, RAINBOW, RED, STEEL, TEAL, WHITE, YELLOW, Ramp
from .shapes import blob, circle, ellipse, line, polygon, rect


def pictures() -> dict[str, Image]:
    backdrop = scenery.space(960, 720, seed=7, gases=(PURPLE.dark, PINK.dark), brightness=0.42)
    bullets = sheet([bullet(ramp) for ramp in RAINBOW])
    return {"backdrop": backdrop.image(), "bullets": bullets, "ship": ship(), "boss": boss()}


def bullet(ramp: Ramp) -> Image:
    canvas = Canvas(12, 12)
    canvas.fill(circle(6, 6, 4.8), ramp.base, 0.75, blur=2.8)
    canvas.fill(circle(6, 6, 4), ramp.base)
    canvas.fill(circle(6, 6, 2.8), ramp.light, blur=1)
    canvas.fill(circle(6, 6, 1.8), WHITE.light, blur=1)
    return canvas.image()


def ship() -> Image:
    canvas = Canvas(28, 32)
    canvas.fill(ellipse(14, 27, 3.4, 5), ORANGE.base)
    canvas.fill(ellipse(14, 26.5, 1.8, 3.6), YELLOW.light)
    canvas.solid(polygon((12, 10), (2, 21), (2, 27), (12, 22)).grown(0.5).mirrored(14), TEAL, 1.5, 1.4)
    canvas.solid(line((3.2, 15), (3.2, 26), width=3).mirrored(14), WHITE, 1, 1.3)
    canvas.solid(blob((14, 1.6), (14, 1.6), (20, 11), (19.5, 25), (8.5, 25), (8, 11)), WHITE, 2, 1.5)
    canvas.solid(ellipse(14, 15, 2.6, 4), BLUE, 1.3, 1.1)
    return canvas.image()


def boss() -> Image:
    canvas, middle = Canvas(112, 96), 56
    canvas.solid(blob((42, 24), (27, 22), (24, 2.5), (24, 2.5), (33, 13), (46, 13)).mirrored(middle), YELLOW)
    canvas.solid(rect(11, 58, 11, 24, 2).mirrored(middle) | rect(48, 70, 16, 20, 2), STEEL, outline=2)
    canvas.solid(rect(9, 79, 15, 6, 2).mirrored(middle) | rect(45, 87, 22, 7, 2), PINK, 2, 2)
    wing = polygon((36, 30), (18, 30), (4, 16), (4, 52), (11, 67), (36, 62)).grown(1.5)
    canvas.solid(wing.mirrored(middle), RED, depth=5, outline=2.2)
    for y in (40, 47, 54):
        canvas.solid(line((9, y), (17, y + 2), width=2.4).mirrored(middle), YELLOW, 1, 1.2)
    hull = ellipse(middle, 44, 35, 34)
    canvas.solid(hull, PURPLE, depth=7, outline=2.4)
    canvas.solid(polygon((47, 9), (65, 9), (61, 20), (51, 20)).grown(1), STEEL)
    canvas.solid(circle(middle, 14, 3), TEAL, 1.2, 1.2)
    canvas.solid(circle(middle, 40, 14), YELLOW, depth=4, outline=2.4)
    canvas.fill(circle(middle, 42, 8), RED.base)
    canvas.fill(ellipse(middle, 42, 3, 7), INK)
    canvas.fill(circle(51.5, 39, 2.2), WHITE.light)
    canvas.solid(line((37, 25), (middle, 31), width=5).mirrored(middle), PURPLE.toward(INK, 0.35), 1.5)
    canvas.fill(rect(38, 60, 36, 11, 5), INK)
    for x in (41, 48.7):
        canvas.fill(polygon((x, 61.5), (x + 6.6, 61.5), (x + 3.3, 68.5)).mirrored(middle), WHITE.base)
    for x, y in ((29, 37), (28.5, 47), (32, 56)):
        canvas.solid(circle(x, y, 1.6).mirrored(middle), STEEL, 0.8, 1)
    return canvas.image()
