"""The clearing, its scenery, the interface's frames, and the title picture."""

from random import Random

from PIL.Image import Image, Resampling

from ..canvas import Backdrop, Canvas, sheet
from ..palette import BLUE, GREEN, HAZE, INK, NIGHT, PINK, PURPLE, RED, STEEL, WHITE, WOOD, YELLOW, Ramp, mix, ramp, rgb
from ..shapes import blob, circle, ellipse, line, polygon, rect, union
from . import buildings, creeps
from .buildings import STONE

WIDTH, HEIGHT, CELL = 960, 624, 48
GRASS = ramp(0x9AD46C, 0x86C562, 0x5FA558)
LEAVES = ramp(0x5DB868, 0x348A5A, 0x22604F)


def pictures() -> dict[str, Image]:
    return {
        "field": field(),
        "tree": sheet([tree(LEAVES), tree(LEAVES.toward(GREEN.base, 0.4)), tree(LEAVES.toward(BLUE.dark, 0.2))]),
        "rock": rock(),
        "cave": cave(),
        "keep": sheet([keep(beat) for beat in range(2)]),
        "panel": frame(NIGHT, WOOD),
        "button": frame(NIGHT.toward(STEEL.base, 0.3), STEEL),
        "go_button": frame(LEAVES, GREEN),
        "coin": coin(),
        "heart": heart(),
        "icon": keep(0).crop((-24, 0, 120, 144)),
        "title": title(),
    }


def field() -> Image:
    canvas, random = Backdrop(WIDTH, HEIGHT), Random(3)
    canvas.gradient(GRASS.dark, GRASS.dark)
    canvas.fill(rect(CELL, 2 * CELL, 17 * CELL, 9 * CELL), GRASS.base, blur=8)
    for column in range(1, 18):
        for row in range(2 + column % 2, 11, 2):
            canvas.fill(rect(column * CELL + 1, row * CELL + 1, CELL - 2, CELL - 2, 6), GRASS.light, 0.55)
    for x in (62, 872):
        canvas.fill(ellipse(x, 6.6 * CELL, 52, 28), rgb(0xD9BE82), 0.9, blur=14)
    for _ in range(150):
        x, y = random.randrange(WIDTH), random.randrange(HEIGHT)
        canvas.fill(line((x - 3, y - 4), (x, y), (x + 2, y - 5), width=1.4), GRASS.dark, 0.6)
    for _ in range(40):
        x, y = random.randrange(WIDTH), random.randrange(HEIGHT)
        canvas.fill(circle(x, y, 2.8), random.choice((WHITE.light, PINK.light, YELLOW.light)), 0.9)
        canvas.fill(circle(x, y, 1), YELLOW.dark)
    return canvas.image()


def tree(leaves: Ramp) -> Image:
    canvas = Canvas(64, 72)
    canvas.fill(ellipse(32, 64, 22, 7), INK, 0.25)
    canvas.solid(rect(27, 46, 10, 19, 3), WOOD)
    canvas.solid(union([circle(32, 20, 17), circle(17, 37, 14), circle(47, 37, 14), circle(32, 40, 15)]), leaves, 6)
    for x, y in ((26, 15), (15, 33), (39, 30)):
        canvas.fill(ellipse(x, y, 5, 3), leaves.light, 0.7)
    return canvas.image()


def rock() -> Image:
    canvas = Canvas(48, 48)
    canvas.fill(ellipse(24, 40, 23, 7), INK, 0.25)
    canvas.solid(polygon((6, 39), (7, 19), (19, 6), (34, 10), (42, 26), (40, 39)).grown(2), STEEL, 6)
    canvas.fill(blob((7, 20), (17, 3), (34, 8), (24, 17)), GRASS.dark)
    canvas.fill(line((31, 20), (27, 28), (31, 34), width=1.5), STEEL.dark)
    return canvas.image()


def cave() -> Image:
    canvas = Canvas(96, 112)
    crag = polygon((4, 102), (5, 40), (24, 10), (54, 16), (80, 48), (88, 102)).grown(2)
    canvas.solid(crag, STEEL.toward(PURPLE.dark, 0.4), depth=9, outline=2.2)
    canvas.fill(blob((4, 42), (22, 4), (58, 14), (40, 32)), LEAVES.base)
    mouth = ellipse(52, 96, 25, 46) & rect(0, 0, 96, 104)
    canvas.fill(mouth, INK)
    canvas.fill(ellipse(52, 96, 14, 22) & mouth, PURPLE.base, 0.6, blur=18)
    canvas.fill(polygon((38, 57), (47, 51), (43, 68)).mirrored(52), STONE.base)
    return canvas.image()


def keep(beat: int) -> Image:
    canvas = Canvas(96, 144)
    canvas.fill(line((48, 4), (48, 26), width=2.4), INK)
    canvas.solid(polygon((49, 4), (68, 8 + 3 * beat), (49, 16)), RED, 1.5, 1.3)
    canvas.solid(rect(32, 46, 32, 50), STONE, 5)
    canvas.solid(polygon((27, 49), (48, 21), (69, 49)).grown(1), BLUE, 4)
    canvas.solid(union([rect(12, 84, 72, 54, 2), *(rect(x, 77, 8, 10, 1) for x in (31, 44, 57))]), STONE, 4)
    canvas.solid(rect(5, 72, 21, 68, 3).mirrored(48), STONE, 4)
    for left in (4, 69):
        buildings.bricks(canvas, left, 98, 24, 136)
    canvas.solid(polygon((3, 74), (15.5, 50), (28, 74)).grown(0.5).mirrored(48), BLUE, 3)
    canvas.solid(rect(13, 82, 5, 10, 2.5).mirrored(48) | rect(44.5, 56, 7, 13, 3.5), YELLOW, 1, 1.3)
    canvas.solid(rect(35, 102, 26, 60, 13) & rect(0, 0, 96, 138), WOOD, 3)
    canvas.fill(line((48, 102), (48, 138), width=1.4), INK)
    return canvas.image()


def frame(inside: Ramp, edge: Ramp) -> Image:
    canvas = Canvas(42, 42)
    canvas.solid(rect(2, 2, 38, 38, 9), edge, 2, 2)
    canvas.fill(rect(5, 5, 32, 31, 6), inside.base)
    return canvas.image()


def coin() -> Image:
    canvas = Canvas(28, 28)
    canvas.solid(circle(14, 14, 11), YELLOW)
    canvas.fill(rect(12, 8, 4, 12, 2), YELLOW.dark)
    return canvas.image()


def heart() -> Image:
    canvas = Canvas(28, 28)
    canvas.solid(circle(9, 10, 6.5).mirrored(14) | polygon((4, 14), (14, 25), (24, 14), (14, 9)), RED)
    return canvas.image()


def lettering(canvas: Canvas) -> None:
    """The game's name, in strokes."""
    strokes = [
        line((0, 2), (64, 2), width=22) | line((32, 2), (32, 88), width=22),
        ellipse(30, 45, 45, 55) - ellipse(30, 45, 22, 33),
        line((-4, 2), (14, 88), (36, 36), (58, 88), (76, 2), width=21),
        line((62, 2), (12, 2), (12, 88), (62, 88), width=22) | line((12, 45), (50, 45), width=22),
        line((4, 88), (4, 2), (38, 2), (54, 12), (57, 26), (52, 42), (34, 51), (4, 51), (30, 51), (56, 88), width=20),
        line((52, 6), (36, 1), (14, 3), (3, 18), (8, 36), (48, 53), (55, 71), (44, 87), (20, 89), (2, 83), width=22),
    ]
    for index, stroke in enumerate(strokes):
        letter = stroke.moved(186 + 106 * index, 50)
        canvas.fill(letter.grown(5).moved(3, 9), INK, 0.5)
        canvas.solid(letter, YELLOW, depth=7, outline=5)


def title() -> Image:
    canvas = Backdrop(WIDTH, HEIGHT)
    canvas.gradient(NIGHT.light, PURPLE.base, PINK.base, YELLOW.light, YELLOW.light)
    canvas.fill(circle(480, 310, 90), YELLOW.light, 0.9, blur=50)
    for x, y, wide in ((150, 362, 300), (560, 392, 330), (850, 352, 240)):
        canvas.fill(ellipse(x, y, wide, 110), mix(LEAVES.base, HAZE, 0.25))
    canvas.fill(ellipse(480, 602, 900, 290), GRASS.base)
    canvas.fill(ellipse(480, 685, 1100, 300), LEAVES.dark, blur=60)
    lettering(canvas)
    picture, towers, foes = canvas.image().convert("RGBA"), buildings.pictures(), creeps.pictures()

    def stand(image: Image, x: int, foot: int, scale: float) -> None:
        image = image.resize((round(image.width * scale), round(image.height * scale)), Resampling.LANCZOS)
        picture.alpha_composite(image, (x - image.width // 2, foot - image.height))

    for x in (30, 85, 740, 925):
        stand(tree(LEAVES), x, 347, 1.2)
    stand(keep(0), 835, 372, 1.6)
    for name, x, foot in (("spark", 717, 374), ("frost", 643, 362), ("bow", 569, 366), ("cannon", 495, 376)):
        stand(towers[name].crop((192, 0, 240, 80)), x, foot, 1.5)
    stand(foes["king"].crop((0, 0, 96, 96)), 115, 387, 1.6)
    line_up = (("jelly", 225, 367), ("beetle", 295, 380), ("slime", 355, 360), ("imp", 410, 372))
    for name, x, foot in line_up:
        stand(foes[name].crop((48, 0, 96, 48)), x, foot, 1.5)
    for x, foot in ((215, 252), (300, 272)):
        stand(foes["bat"].crop((144, 0, 192, 34)), x, foot, 1.5)
    return picture.convert("RGB")
