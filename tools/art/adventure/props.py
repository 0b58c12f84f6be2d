"""Small things: what is picked up, opened, pushed, lit and swung."""

from PIL.Image import Image

from ..canvas import sheet
from ..palette import INK, NIGHT, STEEL, WHITE, WOOD, YELLOW
from ..platformer.pixels import frames, sprite
from ..shapes import circle, line, polar, polygon, rect
from .drawing import Pixels, standing, strip

# A sword, a key, a lantern, a heart, boots, a hen's egg, and the sign for talking.
ITEMS = """
    ........*w  ..........  ...ssss...  ..........  ..........  ....**....  .*wwwwwww.
    .......*wW  ..........  ..s....s..  .11r..rrr.  ...wwwww..  ...*www...  *ww####www
    ......*wW.  .33y......  ..7ssssS..  1*1rrrrrrR  ...8dddD..  ..*wwwww..  www#wwwwww
    .....*wW..  3y.yY.....  .7sssssSS.  11rrrrrrrR  ...8dddD..  ..*wwwwW..  www###wwww
    .y..*wW...  y...yyyyyy  ..s3333S..  rrrrrrrrrR  ...8dddD..  .*wwwwwwW.  www#wwwwww
    .yy*wW....  yy.yY..Y.Y  ..s3*y3S..  .rrrrrrrR.  ...8dydD..  .wwwwwwwW.  www####wwW
    ..yyW.....  .YYY...Y.Y  ..syooyS..  ..rrrrrR..  ...8ddddd.  .wwwwwwWW.  .WwwwwwwW.
    .dDYY.....  ..........  ..syOOyS..  ...rrrR...  ...ddddddd  ..wwwwWW..  ....wW....
    dD..Y.....  ..........  .7sssssSS.  ....RR....  ...DDDDDDD  ...WWWW...  ....W.....
"""
COINS = """
    .33yy.  ..3y..  ..3y..  ..yY..
    3yy3yY  .3y3Y.  ..3y..  .y3yY.
    3yy3yY  .3y3Y.  ..3y..  .y3yY.
    yyy3yY  .yy3Y.  ..yY..  .y3yY.
    yyyyYY  .yyyY.  ..yY..  .yyYY.
    .YYYY.  ..YY..  ..YY..  ..YY..
"""
HEART = ".1r.rr. 1*rrrrR rrrrrrR .rrrrR. ..rrR.. ...R..."
# A chest, shut and open, a pot, a signpost, a barrel and a cold brazier.
THINGS = """
    ..............  .DDDDDDDDDDDD.  ..............  ..............  ...88888888...  ..............
    ..............  .D##########D.  ....222222....  .888888888888.  ..8DDDDDDDDd..  ..............
    ..8y888888y8..  .D##########D.  ...2######O...  .8dddddddddDD.  ..8DddddddDd..  ..............
    .8dyddddddydD.  .yYYYYYYYYYYY.  ....oooOOO....  .8dDDdDDDdddD.  .88888888dddD.  ....#D##D#....
    .ddyddddddydD.  .y##########Y.  ...2ooooooO...  .8ddddddddddD.  .7sssssssssSS.  .77D#DD#DD#sS.
    .DDYDD33DDYDD.  .y##########Y.  ..22oooooooO..  .8dDDDDdDDddD.  .8ddDddDddDdD.  .7sssssssssSS.
    .yyyyy3#yyyYY.  .yyyyy3yyyyYY.  ..23y3y3y3yO..  .DDDDDDDDDDDD.  .8ddDddDddDdD.  ..sssssssSSS..
    .ddyddyYddydD.  .ddyddyYddydD.  ..2oooooooOO..  ......dD......  .8ddDddDddDdD.  ....SSSSSS....
    .ddyddddddydD.  .ddyddddddydD.  ..ooooooooOO..  ......dD......  .7sssssssssSS.  ......sS......
    .ddyddddddydD.  .ddyddddddydD.  ...oooooOOO...  ......dD......  .dddDddDddDDD.  .....7ssS.....
    .DDYDDDDDDYDD.  .DDYDDDDDDYDD.  ....OOOOOO....  ......dD......  ..DDDDDDDDDD..  ...7sssssSS...
"""
FLAMES = """
    ...o....  ....o...  ........
    ...oo...  ...oo...  .o..o...
    ..ooo.o.  ...ooo..  ...ooo..
    .ooyooo.  .o.oyoo.  ..ooyoo.
    .oyyyoo.  .ooyyyo.  .ooyyyo.
    ooy33yoo  ooy33yoo  ooy3yyoo
    oy3**3yo  oy3**3yo  oy3**3yo
    .oy33yo.  .oy33yo.  .oy33yo.
"""
SHOTS = """
    .44g.  .00i.
    4*4gG  0**iI
    44ggG  0*0iI
    gggGG  iiiII
    .GGG.  .III.
"""
MOST_HEARTS = 6


def hearts(drawing: str) -> Image:
    """Frame n has n hearts."""
    rows = [Pixels(10 * MOST_HEARTS, 8).image() for _ in range(MOST_HEARTS + 1)]
    for count, row in enumerate(rows):
        for place in range(count):
            row.paste(sprite(drawing, (9, 8)), (10 * place, 0))
    return sheet(rows, columns=1)


def swing(degrees: float) -> Image:
    """The blade at this angle, and the arc that it has swept."""
    art, hand = Pixels(24, 32), (1.0, 16.0)
    swept = polygon(hand, *(polar(hand, 40, degrees - back) for back in (0, 30, 60, 90)))
    art.fill((circle(3, 16, 18) - circle(-1, 16, 17)) & swept & rect(3, 1, 21, 30), WHITE.light, 0.8)
    art.form(line(polar(hand, 7, degrees), polar(hand, 17, degrees), width=2.6), WHITE, 1)
    art.form(line(polar(hand, 7, degrees - 22), polar(hand, 7, degrees + 22), width=1.8), YELLOW, 1)
    return art.image()


def crate() -> Image:
    art = Pixels(16, 20)
    art.form(rect(1, 1, 14, 18), WOOD, 1)
    art.box(1, 1, 14, 6, WOOD.light)
    art.box(1, 4, 14, 1, WOOD.base)
    art.box(3, 9, 10, 8, WOOD.dark)
    art.fill(line((4, 10), (12, 16), width=2).mirrored(8), WOOD.base)
    return art.image()


def plate() -> Image:
    art = Pixels(16, 16)
    art.form(rect(2, 2, 12, 12, 1), YELLOW, 1)
    art.fill(circle(8, 8, 3.6) - circle(8, 8, 2), YELLOW.dark)
    return art.image()


def gate() -> Image:
    art = Pixels(16, 16)
    for left in (1, 5, 9, 13):
        art.form(rect(left, 0, 2, 15), STEEL, 1)
    art.form(rect(0, 6, 16, 2), STEEL, 1)
    return art.image()


def frame() -> Image:
    """The dialogue's box, in nine slices."""
    art = Pixels(12, 12)
    for inset, color in enumerate((INK, WOOD.light, WOOD.dark, NIGHT.base)):
        art.fill(rect(inset, inset, 12 - 2 * inset, 12 - 2 * inset, max(0, 2.5 - inset)), color)
    return art.image()


def pictures() -> dict[str, Image]:
    return {
        "items": strip(ITEMS, (12, 12)),
        "coin": strip(COINS, (8, 8)),
        "heart": sprite(HEART, (9, 8)),
        "hearts": hearts(HEART),
        "lost_hearts": hearts(HEART.translate(str.maketrans("1*rR", "SSSS"))),
        "things": sheet([standing(drawing) for drawing in frames(THINGS)]),
        "flame": strip(FLAMES, (10, 10)),
        "shots": strip(SHOTS, (7, 7)),
        "swing": sheet([swing(degrees) for degrees in (-45, 0, 45)]),
        "crate": crate(),
        "plate": plate(),
        "gate": gate(),
        "frame": frame(),
    }
