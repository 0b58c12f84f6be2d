"""A plan of a level with the places that a search reached. It needs no GL."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from tumble.physics.boxes import box_of
from tumble.physics.components import Hitbox, Solid
from tumble.testing.solver.survey import Place, Survey

SIDE, MARGIN, LEGEND = 1400, 12, 22
PAPER, WALL, THING = (24, 26, 38), (92, 99, 122), (240, 200, 90)
EARLIER, BEST = (70, 130, 220), (90, 230, 140)


def chart(survey: Survey, earlier: Iterable[Place], best: Iterable[Place]) -> Image.Image:
    """The level as the search first met it. This puts the world back there."""
    world = survey.world
    world.restore(survey.start)
    (left, top), size = world.level.origin, world.level.size
    scale = min(2.0, SIDE / max(size))
    width, height = (round(side * scale) + 2 * MARGIN for side in size)
    image = Image.new("RGB", (max(width, 480), height + LEGEND), PAPER)
    pen = ImageDraw.Draw(image)

    def box(x: float, y: float, across: float, down: float) -> tuple[float, float, float, float]:
        x, y = MARGIN + (x - left) * scale, MARGIN + (y - top) * scale
        return (x, y, x + max(0, across * scale - 1), y + max(0, down * scale - 1))

    pen.rectangle(box(left, top, *size), outline=WALL)
    for entity, _ in world.query(Hitbox):
        fill, outline = (WALL, WALL) if Solid in entity else (None, THING)
        pen.rectangle(box(*box_of(entity)), fill, outline)
    for places, color in ((earlier, EARLIER), (best, BEST)):
        for place in places:
            for column, row in zip(place[::3], place[1::3], strict=True):
                # A place is that of a top-left corner, and the player is about a cell across.
                x, y, _, _ = box((column + 1) * survey.cell, (row + 1) * survey.cell, 0, 0)
                pen.circle((x, y), max(1.5, min(4, survey.cell * scale / 5)), color)
    pen.rectangle((0, height, image.width, image.height), PAPER)
    words = (
        ("reached at its furthest", BEST),
        ("reached otherwise", EARLIER),
        ("solid", WALL),
        ("other hitbox", THING),
    )
    x = MARGIN
    for text, color in words:
        pen.text((x, height + 2), text, color, font_size=13)
        x += round(pen.textlength(text, font_size=13)) + 20
    return image
