"""Hens, enemies and the Duchess."""

from PIL.Image import Image

from ..canvas import sheet
from ..palette import INK, ORANGE, PINK, PURPLE, WHITE, YELLOW
from ..platformer.pixels import frames, sprite
from ..shapes import blob, circle, ellipse, line, polygon, union
from .drawing import Pixels, doubled, standing

HENS = """
    .......rr...  ............
    ......*www..  ............
    *.....ww#wyy  .*..........
    w*....wwwwr.  .w*.....rr..
    ww**wwwwww..  .ww**www*ww.
    wwwWWWwwww..  .wwWWWwww#w.
    .wwwWWwwwW..  .wwwWWwwwwwy
    ..WwwwwwW...  ..WwwwwwW.ry
    ....Y.Y.....  ....Y.Y.....
"""
BLOBS = """
    ..............  .....6666.....  ..............
    .....6666.....  ....66pppp....  ..............
    ...666ppppp...  ...6*6ppppp...  ..............
    ..6**ppppppp..  ..66*ppppppP..  ....666666....
    .66*pppppppppP  ..6p*#pp*#pP..  ..66**pppppp..
    .6pp*#ppp*#ppP  ..pp##pp##pP..  .66p*#ppp*#ppP
    .ppp##ppp##ppP  ..pppppppppP..  6ppp##ppp##ppP
    .pppppp#pppPPP  ..Pppp##ppPP..  ppppppp#ppppPP
    ..PPPPPPPPPPP.  ...PPPPPPPP...  .PPPPPPPPPPPP.
"""
TOADSTOOLS = """
    ....11rrrr....  ..............
    ..11wwrrrrrr..  ....11rrrr....
    .1rrwwrrrwwrR.  .111wwrrrrrrr.
    1rrrrrrrrwwrrR  1rrrwwrrrrwwrR
    rwwrrrrwrrrrRR  wwrrrrrwrrwwRR
    .RRRRRRRRRRRR.  RRRRRRRRRRRRRR
    ...W#wwww#W...  ...##wwww##...
    ...ww#ww#ww...  ..0ww#ww#ww0..
    ...wwwwwwww...  ..wwww##wwww..
    ...www##wwW...  ..wwww##wwwW..
    ...WwwwwwWW...  ...WwwwwwWW...
"""
# The left half of each: wings up, level and down.
MOTHS = """
    00..y..  ....y..  ....y..
    0i0..y.  .....y.  .....y.
    iyi0.ww  000..ww  .....ww
    iiiiw#w  0iy0w#w  ...0w#w
    .Iiiwww  iiiiwww  ..0iwww
    ..IiiWW  .IIiiWW  .0yiiWW
    ..Ii.ww  ..Ii.ww  .iiI.ww
    ......W  ......W  .II...W
"""


def duchess(spread: float, cross: bool) -> Image:
    """A great moth with a crown. `spread` is how far her wings are open, up to 1."""
    art = Pixels(64, 56)
    art.shadow(32, 51, 14 * spread, 4)

    def wing(out: float, y: float) -> tuple[float, float]:
        return 32 - out * spread, y - (1 - spread) * out / 3

    lower = blob(wing(2, 28), wing(26, 28), wing(25, 47), wing(8, 46))
    upper = blob(wing(1, 22), wing(22, 5), wing(34, 6), wing(31, 30), wing(4, 33))
    art.form(lower.mirrored(32), PURPLE, 3)
    art.form(upper.mirrored(32), PINK, 3)
    for radius, color in ((6, PURPLE.dark), (4.5, YELLOW.base), (2.2, INK)):
        art.fill(ellipse(*wing(20, 18), radius * spread, radius).mirrored(32), color)
    art.fill(circle(*wing(17, 38), 2.6).mirrored(32), PINK.light)
    art.form(ellipse(32, 37, 6, 10), ORANGE)
    for y in (37, 41):
        art.box(28, y, 8, 1, ORANGE.dark)
    art.form(line((28, 15), (25, 8), (21, 4), width=2).mirrored(32), YELLOW, 1)
    art.form(union([circle(x, y, 4) for x, y in ((26, 27), (30, 30), (34, 30), (38, 27))]), WHITE)
    art.form(ellipse(32, 20, 8, 7), WHITE, 1)
    art.form(polygon((28, 14), (27, 7), (30, 10), (32, 6), (34, 10), (37, 7), (36, 14)), YELLOW, 1)
    art.fill(ellipse(28, 20.5, 2.2, 2.8).mirrored(32), INK)
    for x in (27, 35):
        art.box(x, 19, 1, 1, WHITE.light)
    if cross:
        art.fill(line((25.5, 16), (30.5, 18.5), width=1.6).mirrored(32), PURPLE.dark)
    art.box(31, 24, 2, 1, PINK.dark)
    return art.image()


def pictures() -> dict[str, Image]:
    hens = frames(HENS)
    return {
        "hen": sheet([standing(drawing) for drawing in hens]),
        "hen_face": sprite(hens[0]),
        "slime": sheet([standing(drawing) for drawing in frames(BLOBS)]),
        "toadstool": sheet([standing(drawing) for drawing in frames(TOADSTOOLS)]),
        "moth": sheet([standing(doubled(half), lift=5) for half in frames(MOTHS)]),
        "duchess": sheet([duchess(spread, cross) for cross in (True, False) for spread in (1, 0.8, 0.6)], columns=3),
        "duchess_face": duchess(1, cross=False).crop((16, 2, 48, 34)),
    }
