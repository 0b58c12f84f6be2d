"""The balloons that rise when a match is won."""

from PIL.Image import Image

from .canvas import Canvas, sheet
from .palette import RAINBOW, WHITE, Ramp
from .shapes import blob, circle, line, polygon


def pictures() -> dict[str, Image]:
    return {"balloons": sheet([balloon(ramp) for ramp in RAINBOW[:5]])}


def balloon(ramp: Ramp) -> Image:
    canvas = Canvas(37, 47)
    string = line((18.5, 37), (17, 40.5), (19.5, 43), (18, 45.6), width=1.1)
    canvas.solid(string, WHITE, depth=0, outline=0.7)
    canvas.solid(polygon((18.5, 33), (21, 37), (16, 37)), ramp, depth=1, outline=1.4)
    canvas.solid(blob((10, 1.5), (27, 1.5), (37.5, 15), (28, 30), (18.5, 35), (9, 30), (-0.5, 15)), ramp, 4)
    canvas.fill(line((8.5, 13), (10, 9.5), (13, 7), width=3), WHITE.light, 0.85)
    canvas.fill(circle(8.4, 17.5, 1.3), WHITE.light, 0.85)
    return canvas.image()
