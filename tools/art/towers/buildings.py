"""What the player builds, and what it fires. A tower's sheet has two frames for each of its three ranks."""

from PIL.Image import Image, Resampling

from ..canvas import Canvas, sheet
from ..palette import BLUE, INK, NIGHT, ORANGE, PURPLE, RED, STEEL, TEAL, WHITE, WOOD, YELLOW, Ramp, ramp
from ..shapes import circle, ellipse, line, polygon, rect, star

STONE = ramp(0xEDE6DA, 0xC2B8B4, 0x8A809A)
MIDDLE = 24


def pictures() -> dict[str, Image]:
    tops = {"bow": bow, "cannon": cannon, "frost": frost, "spark": spark}
    frames = {"wall": [wall()]}
    for name, top in tops.items():
        frames[name] = [top(*base(rank), rank, beat) for rank in range(3) for beat in range(2)]
    icons = {f"{name}_icon": icon(images[0]) for name, images in frames.items()}
    ghosts = sheet([images[0] for images in frames.values()])
    return {name: sheet(images) for name, images in frames.items()} | icons | {"ghosts": ghosts, "arrow": arrow()}


def icon(image: Image) -> Image:
    return image.crop((0, 10, 48, 80)).resize((29, 42), Resampling.LANCZOS)


def bricks(canvas: Canvas, left: float, top: float, width: float, bottom: float) -> None:
    for row, y in enumerate(range(int(bottom) - 7, int(top), -8)):
        for x in range(int(left) + 3 + 6 * (row % 2), int(left + width) - 9, 12):
            canvas.fill(rect(x, y, 8, 3.5, 1.5), STONE.dark, 0.45)


def wall() -> Image:
    canvas = Canvas(48, 80)
    canvas.solid(rect(2, 40, 44, 38, 4), STONE.toward(INK, 0.2), depth=3)
    canvas.solid(rect(2, 28, 44, 32, 4), STONE, depth=2, outline=1.4)
    bricks(canvas, 2, 61, 44, 78)
    for x, y in ((7, 33), (26, 33), (7, 46), (26, 46)):
        canvas.shade(rect(x, y, 15, 10, 3), STONE.toward(WHITE.light, 0.2), 1.6)
    return canvas.image()


def base(rank: int) -> tuple[Canvas, float]:
    """A stone stump that grows with its rank, and the height of its top."""
    canvas, top = Canvas(48, 80), 47 - 5 * rank
    canvas.solid(rect(2, 44, 44, 34, 6), STONE.toward(INK, 0.3), depth=4)
    canvas.solid(polygon((12, top), (36, top), (38, 71), (10, 71)).grown(2), STONE, depth=4)
    bricks(canvas, 9, top + 5, 30, 70)
    canvas.solid(rect(6, top - 3, 36, 8, 3), (WOOD, STEEL, YELLOW)[rank], depth=2, outline=1.5)
    for pip in range(rank + 1):
        canvas.solid(star((MIDDLE + 11 * pip - 5.5 * rank, 70), (5, 2.4) * 5, -90), YELLOW, 1, 1.2)
    return canvas, top - 3


def bow(canvas: Canvas, y: float, rank: int, beat: int) -> Image:
    canvas.solid(rect(12, y - 13, 24, 13, 1), WOOD, 2, 1.5)
    for slit in range(rank + 1):
        canvas.fill(rect(22 + 7 * slit - 3.5 * rank, y - 9, 4, 8, 2), INK)
    canvas.solid(polygon((24, y - 31), (34, y - 29 + 2 * beat), (24, y - 25)), YELLOW, 0.8, 1.1)
    canvas.solid(polygon((7, y - 12), (MIDDLE, y - 24), (41, y - 12)).grown(1), RED, 3, 1.6)
    return canvas.image()


def cannon(canvas: Canvas, y: float, rank: int, beat: int) -> Image:
    iron, bore = STEEL.toward(INK, 0.35), 11 + 2 * rank
    canvas.solid(line((27, y - 8), (16, y - 18 - beat), width=bore), iron, 3, 1.6)
    canvas.solid(circle(27, y - 8, 8 + rank), iron, 3, 1.6)
    canvas.solid(circle(15, y - 19 - beat, bore / 2 + 0.5), ORANGE, 1.2, 1.4)
    canvas.fill(circle(14.6, y - 19.4 - beat, bore / 2 - 2), INK)
    canvas.solid(circle(28, y - 3, 4), WOOD, 1.2, 1.3)
    return canvas.image()


def frost(canvas: Canvas, y: float, rank: int, beat: int) -> Image:
    def crystal(x: float, foot: float, size: float, tones: Ramp) -> None:
        points = ((x, foot), (x - 0.3 * size, foot - 0.4 * size), (x, foot - size), (x + 0.3 * size, foot - 0.4 * size))
        canvas.solid(polygon(*points), tones, 2, 1.4)
        canvas.fill(polygon(*points[:3]), WHITE.light, 0.5)

    canvas.fill(circle(MIDDLE, y - 14, 14 + beat), BLUE.light, 0.5, blur=10)
    for x in ((), (11, 37), (9, 39, 15, 33))[rank]:
        crystal(x, y + 1, 14, TEAL)
    crystal(MIDDLE, y - 1 - 2 * beat, 25 + rank, BLUE)
    return canvas.image()


def spark(canvas: Canvas, y: float, rank: int, beat: int) -> Image:
    canvas.fill(circle(MIDDLE, y - 20, 11 + rank + 2 * beat), PURPLE.light, 0.6, blur=8)
    canvas.solid(rect(21, y - 14, 6, 14), NIGHT, 1, 1.2)
    for step in range(2):
        canvas.solid(ellipse(MIDDLE, y - 3 - 6 * step, 10 + rank - 3 * step, 2.4), ORANGE, 1, 1.2)
    canvas.solid(circle(MIDDLE, y - 20, 7.5 + rank), PURPLE, 2.5, 1.5)
    bolt = polygon((2, -7), (-4, 1), (-0.5, 1), (-2, 7), (4, -1), (0.5, -1)).moved(MIDDLE, y - 20)
    canvas.fill(bolt, YELLOW.light if beat else YELLOW.base)
    return canvas.image()


def arrow() -> Image:
    canvas = Canvas(24, 10)
    canvas.solid(line((3, 5), (17, 5), width=2), WOOD, 0.5, 1)
    canvas.solid(polygon((16, 2), (22, 5), (16, 8)), WHITE, 0.5, 1)
    canvas.fill(polygon((1, 1), (7, 5), (1, 9)), RED.base)
    return canvas.image()
