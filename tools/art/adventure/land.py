"""Floors, walls, paths, water and plants."""

from random import Random

from PIL.Image import Image

from ..canvas import sheet
from ..palette import BLUE, INK, NIGHT, PINK, RED, TEAL, WHITE, WOOD, YELLOW, Ramp, mix, ramp
from ..shapes import circle, ellipse, polygon, rect
from .drawing import GRASS, LEAF, PLASTER, ROCK, SAND, WATER, Pixels

FLAGS = ramp(0x9B97B3, 0x8B87A6, 0x757194)
EARTH = ramp(0x8A7C94, 0x786B88, 0x665A7A)
BOARDS = ramp(0xD6A272, 0xC48E60, 0xA67350)


def speckled(tones: Ramp) -> Image:
    """Grass or bare earth, which repeats."""
    art, chance = Pixels(96, 96), Random(4)
    art.box(0, 0, 96, 96, tones.base)
    for cell in range(36):
        x, y = cell % 6 * 16 + chance.randrange(11), cell // 6 * 16 + chance.randrange(12)
        color = chance.choice((tones.light, tones.dark, tones.dark))
        for across, down in ((0, 0), (2, 1), (4, 0))[: chance.randint(1, 3)]:
            art.box(x + across, y + down, 1, 2, color)
    return art.image()


def courses(art: Pixels, tones: Ramp, length: int, height: int) -> Pixels:
    """Covers it with bricks, boards or flagstones."""
    art.box(0, 0, art.width, art.height, tones.dark)
    for row, top in enumerate(range(0, art.height, height)):
        for left in range(-(row % 2) * length // 2, art.width, length):
            art.box(left, top, length - 1, height - 1, tones.base)
            art.box(left, top, length - 1, 1, tones.light)
    return art


def patch(tones: Ramp) -> Pixels:
    """Larger than its cell and round at the corners, so that neighbours run together."""
    art = Pixels(24, 24)
    art.fill(rect(2, 2, 20, 20, 5) | circle(9, 4, 3) | circle(20, 10, 3) | circle(14, 20, 3), tones.base)
    return art


def path() -> Image:
    art = patch(SAND)
    art.box(8, 9, 2, 1, SAND.dark)
    art.box(14, 15, 1, 1, SAND.dark)
    art.box(13, 7, 2, 1, SAND.light)
    return art.image()


def water(drift: int, bank: bool) -> Image:
    art = Pixels(24, 24)
    pool = rect(2, 2, 20, 20, 3)
    art.fill(pool, WATER.base)
    if bank:
        art.fill(pool & rect(0, 0, 24, 9), WATER.dark)
        art.fill(pool & rect(0, 0, 24, 6), WOOD.dark)
    art.box(7 + drift, 11, 4, 1, mix(WATER.base, WATER.light, 0.6))
    art.box(13 - drift, 16, 3, 1, WATER.dark)
    return art.image()


def tree() -> Image:
    """Low enough that Pip's head shows from behind it."""
    art = Pixels(24, 26)
    art.shadow(12, 23, 10, 3)
    art.form(polygon((10, 14), (14, 14), (14, 21), (17, 24), (7, 24), (10, 21)), WOOD)
    art.form(
        circle(12, 7, 6) | circle(7, 9, 5).mirrored(12) | circle(6, 14, 5).mirrored(12) | circle(12, 14, 5), LEAF, 3
    )
    for x, y in ((11, 6), (6, 12), (16, 11)):
        art.fill(circle(x, y, 3) - circle(x + 0.5, y + 1.4, 3), LEAF.light)
        art.fill(circle(x + 1, y + 1, 3) - circle(x + 0.5, y - 0.2, 3.2), LEAF.dark)
    return art.image()


def walls() -> list[Pixels]:
    """The top of any wall; the faces of brick, rock and plaster; a doorway; and steps."""
    top, doorway, steps = Pixels(16, 16), Pixels(16, 16), Pixels(16, 16)
    top.box(0, 0, 16, 16, NIGHT.dark)
    brick = courses(Pixels(16, 16), ramp(0xB58578, 0x96655F, 0x5E4252), 8, 4)
    rock, plaster = Pixels(16, 16), Pixels(16, 16)
    rock.box(0, 0, 16, 16, NIGHT.light)
    for stone in (rect(0, 0, 9, 8, 3), rect(9, 0, 7, 10, 3), rect(0, 8, 7, 8, 3), rect(7, 9, 9, 7, 3)):
        rock.shade(stone, ROCK, 2)
    plaster.box(0, 0, 16, 16, PLASTER.base)
    for area in ((0, 0, 2, 16), (0, 0, 16, 2), (0, 12, 16, 4)):
        plaster.box(*area, WOOD.dark)
    for face in (brick, rock, plaster):
        face.box(0, 15, 16, 1, INK)
    doorway.box(0, 0, 16, 16, ROCK.light)
    doorway.fill(rect(1, 1, 14, 24, 6), NIGHT.dark)
    for step in range(4):
        steps.box(0, 4 * step, 16, 4, mix(FLAGS.base, NIGHT.base, step / 4))
        steps.box(0, 4 * step, 16, 1, mix(FLAGS.light, NIGHT.light, step / 5))
    return [top, brick, rock, plaster, doorway, steps]


def plants() -> list[Pixels]:
    """A bush, a bush with berries, two sorts of flower, a boulder, a fence, a bridge, reeds, a crystal, a post."""
    bush, berries, daisies, poppies, boulder, fence, bridge, reeds, crystal, post = (Pixels(16, 16) for _ in range(10))
    for art in (bush, berries):
        art.shadow(8, 13, 7.5, 3)
        art.form(circle(8, 6, 5) | circle(5, 10, 4) | circle(11, 10, 4), ramp(0xC6EE7A, 0x8FD14F, 0x4C9A4A), 3)
    for x, y in ((5, 5), (10, 7), (4, 10), (8, 11)):
        bush.box(x, y, 2, 1, LEAF.base)
        berries.box(x, y, 2, 2, RED.base)
    for art, petal in ((daisies, WHITE), (poppies, PINK)):
        for x, y in ((3, 4), (11, 7), (6, 11)):
            art.box(x, y + 2, 1, 2, LEAF.base)
            art.fill(rect(x - 1, y, 3, 1) | rect(x, y - 1, 1, 3), petal.base)
            art.box(x, y, 1, 1, YELLOW.base)
    boulder.shadow(8, 13, 8, 3)
    boulder.form(rect(1, 5, 14, 9, 4) | circle(7, 6, 5), ROCK.toward(WHITE.base, 0.25), 3)
    fence.form(rect(-2, 6, 20, 3), WOOD, 1)
    fence.form(rect(6, 2, 4, 12, 1), WOOD, 1)
    post.form(rect(7, -2, 2, 20), WOOD, 1)
    post.form(rect(6, 2, 4, 10, 1), WOOD, 1)
    for left in range(0, 16, 4):
        bridge.box(left, 0, 4, 16, WOOD.dark)
        bridge.box(left, 0, 3, 16, BOARDS.light if left % 8 else BOARDS.base)
    for x, y in ((3, 5), (8, 2), (12, 6)):
        reeds.box(x, y, 1, 14 - y, LEAF.dark)
        reeds.fill(ellipse(x + 0.5, y + 1, 1.4, 2.6), WOOD.dark)
    crystal.form(polygon((9, 14), (10, 7), (14, 5), (14, 14)), BLUE)
    crystal.form(polygon((4, 14), (2, 6), (6, 1), (10, 6), (9, 14)), TEAL, 3)
    return [bush, berries, daisies, poppies, boulder, fence, bridge, reeds, crystal, post]


def pictures() -> dict[str, Image]:
    return {
        "grass": speckled(GRASS),
        "earth": speckled(EARTH),
        "flags": courses(Pixels(16, 16), FLAGS, 16, 16).image(),
        "boards": courses(Pixels(32, 16), BOARDS, 32, 8).image(),
        "path": path(),
        "water": sheet([water(drift, bank) for bank in (False, True) for drift in (0, 2)]),
        "tree": tree(),
        "tiles": sheet([art.image().convert("RGBA") for art in walls() + plants()], columns=6),
    }
