"""Houses, the mill, the Great Lamp and the shop's furniture."""

from PIL.Image import Image

from ..canvas import sheet
from ..palette import BLUE, INK, NIGHT, ORANGE, RAINBOW, RED, STEEL, TEAL, WOOD, YELLOW, Ramp, mix
from ..shapes import circle, line, polar, polygon, rect
from .drawing import PLASTER, ROCK, Pixels


def house(roof: Ramp, shop: bool = False) -> Image:
    """Five cells wide, with its door in the middle one."""
    art = Pixels(80, 64)
    art.box(4, 58, 75, 6, INK, 0.28)
    art.form(rect(5, 30, 70, 32), PLASTER, 1)
    for left in (5, 27, 51, 73):
        art.box(left, 30, 2, 32, WOOD.dark)
    art.box(5, 58, 70, 4, ROCK.light)
    art.box(5, 34, 70, 4, INK, 0.25)
    slope = polygon((9, 5), (71, 5), (79, 34), (1, 34))
    art.form(slope, roof)
    for row, top in enumerate(range(10, 33, 5)):
        art.fill(rect(0, top, 80, 1) & slope, roof.dark)
        for left in range(row % 2 * 4, 80, 8):
            art.fill(rect(left, top - 3, 1, 3) & slope, mix(roof.base, roof.dark, 0.6))
    art.form(rect(57, 1, 8, 12), ROCK.toward(PLASTER.base, 0.3))
    for left in (12, 58):
        art.form(rect(left, 42, 10, 9), BLUE, 1)
        art.fill(rect(left + 4.5, 42, 1.2, 9) | rect(left, 46, 10, 1), WOOD.dark)
        art.form(rect(left - 1, 52, 12, 2), WOOD, 1)
    door = rect(33, 43, 14, 30, 6) & rect(0, 0, 80, 62)
    art.form(door, NIGHT if shop else WOOD)
    if shop:
        art.form(rect(29, 24, 22, 15, 2), WOOD, 1)
        art.form(circle(40, 31.5, 5), YELLOW)
        art.box(39, 29, 2, 5, YELLOW.dark)
    else:
        art.box(43, 53, 2, 2, YELLOW.base)
    return art.image()


def mill() -> Image:
    art = Pixels(48, 72)
    art.shadow(24, 68, 24, 4)
    tower = polygon((10, 20), (38, 20), (45, 70), (3, 70))
    art.form(tower, PLASTER, 5)
    for row, top in enumerate(range(30, 68, 6)):
        for left in range(6 + row % 2 * 7, 40, 14):
            art.fill(rect(left, top, 5, 1) & tower, PLASTER.dark)
    art.form(polygon((24, 2), (42, 23), (6, 23)), RED, 3)
    art.form(rect(17, 51, 14, 30, 6) & rect(0, 0, 48, 70), WOOD)
    art.form(rect(22, 59, 4, 4), YELLOW, 1)
    return art.image()


def sails(turn: float) -> Image:
    art, hub = Pixels(64, 64), (32.0, 32.0)
    for angle in (turn + 90 * arm for arm in range(4)):
        corners = ((9, 0), (29, 0), (30, 17), (12, 44))
        art.form(polygon(*(polar(hub, far, angle + aside) for far, aside in corners)), PLASTER, 1)
        art.form(line(hub, polar(hub, 29, angle), width=1.6), WOOD, 1)
    art.form(circle(*hub, 3), WOOD, 1)
    return art.image()


def lamp(lit: bool) -> Image:
    art = Pixels(32, 64)
    art.shadow(16, 60, 15, 4)
    art.form(rect(3, 54, 26, 7, 2), ROCK.toward(PLASTER.base, 0.3))
    art.form(rect(8, 49, 16, 6, 2), ROCK.toward(PLASTER.base, 0.3))
    art.form(rect(14, 28, 4, 22) | rect(11, 33, 10, 2), STEEL)
    art.form(polygon((5, 11), (27, 11), (23, 28), (9, 28)), YELLOW if lit else NIGHT, 3)
    if lit:
        art.fill(circle(16, 22, 4.5) | polygon((12, 21), (17, 12), (20, 21)), ORANGE.base)
        art.fill(circle(16, 23, 2.5), YELLOW.light)
    else:
        art.box(15, 23, 2, 4, STEEL.dark)
        art.fill(line((10, 19), (13, 14), width=1), STEEL.base)
    art.form(polygon((16, 3), (30, 11), (2, 11)) | circle(16, 3, 2), TEAL)
    art.form(rect(8, 27, 16, 3), TEAL, 1)
    return art.image()


def furniture() -> Image:
    """A shelf of jars, and a length of counter."""
    shelf, counter = Pixels(16, 24), Pixels(16, 24)
    shelf.form(rect(1, 1, 14, 22), WOOD, 1)
    for row, top in enumerate((3, 10, 17)):
        shelf.box(2, top, 12, 5, NIGHT.base)
        for place in range(3):
            shelf.shade(rect(3 + 4 * place, top + 1 + (place + row) % 2, 3, 4), RAINBOW[(2 * place + 5 * row) % 6], 1)
    counter.form(rect(-2, 9, 20, 14), WOOD, 1)
    counter.box(0, 9, 16, 7, PLASTER.dark)
    counter.box(0, 16, 16, 1, INK)
    counter.box(7, 17, 1, 6, WOOD.dark)
    return sheet([shelf.image(), counter.image()])


def pictures() -> dict[str, Image]:
    return {
        "houses": sheet([house(RED), house(BLUE), house(TEAL, shop=True)]),
        "mill": mill(),
        "sails": sheet([sails(turn) for turn in range(0, 90, 10)]),
        "lamp": sheet([lamp(lit=False), lamp(lit=True)]),
        "furniture": furniture(),
    }
