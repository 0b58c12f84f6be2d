"""Pip and the villagers."""

from PIL.Image import Image, Transpose

from ..canvas import sheet
from ..platformer.pixels import frames, sprite
from .drawing import standing

# Facing down, up and right.
HEADS = """
    .....1r.....  .....1r.....  ..1r........
    ...11rrrr...  ...11rrrr...  ..r11rrrr...
    ..1rrrrrrR..  ..1rrrrrrR..  ..1rrrrrrr..
    .1rrrrrrrrR.  .1rrrrrrrrR.  .1rrrrrrrrr.
    .rrDDDDDDrR.  .rrrrrrrrrR.  .rrrrrDDDDD.
    .rD222222DR.  .rrrrrrrrrR.  .rrrrD2222..
    .r22#22#22R.  .rrrrrrrrRR.  .rrrR222#2..
    .R02#22#20R.  .RrrrrrrRRR.  .RrrR202#22.
    ..R222222R..  ..RRRRRRRR..  ..RRRR2222..
"""
# For each way: standing, two steps, and a swing.
BODIES = (
    """
    ..yyyyyyYY..  ..yyyyyyYY..  ..yyyyyyYY..  ..yyyyyyYY..
    .2bb5bbyYB2.  .2bb5bbyYB..  ..bb5bbyYB2.  ..bbbb22YB..
    ..BBBBBBBB..  ..BBBBBBBB2.  .2BBBBBBBB..  ..BBBB22BB..
    ...dd..dd...  ...dd..DD...  ...DD..dd...  ..dd....dd..
    ...DD..DD...  ...DD.......  .......DD...  ..DD....DD..
    """,
    """
    ..yyyyyyYY..  ..yyyyyyYY..  ..yyyyyyYY..  ..yyyyyyYY2.
    .2byYbbbbB2.  .2bbyYbbbB..  ..yYbbbbbB2.  .2byYbbbbB..
    ..BBBBBBBB..  ..BBBBBBBB2.  .2BBBBBBBB..  ..BBBBBBBB..
    ...dd..dd...  ...dd..DD...  ...DD..dd...  ..dd....dd..
    ...DD..DD...  ...DD.......  .......DD...  ..DD....DD..
    """,
    """
    ..Yyyyyyy...  YyYyyyyyy...  .YYyyyyyy...  YyYyyyyyy...
    ..Ybb2bbB...  ...bbbb2B...  Y..2bbbbB...  ...bbbbbbb22
    ...BBBBBB...  ...BBBBBB...  ...BBBBBB...  ...BBBBBB...
    ....dd.d....  ..Dd...dd...  ....ddD.....  ..dd....dd..
    ....DDDDD...  ..D.....DD..  ....DDD.....  ..DD....DDD.
    """,
)
# Granny Tallow, Bram, Mr Puddock and Tansy.
VILLAGERS = """
    .....w*ww.....  .....3yyy.....  ....PPPPPP....  ..............
    .....wwWW.....  ....3yyyyY....  ....PpppPP....  ..............
    ...w**wwwww...  ....rrrrRR....  ..44yyyyYY44..  ..............
    ..w*wwwwwwwW..  33yyyyyyyyyyYY  .4*#4gggg4#*g.  .ii..2ooo..ii.
    ..ww222222wW..  .YYD222222DYY.  .4##gggggg##g.  .oo2ooooooooO.
    ..w5#5225#5W..  ...2#2222#2...  4ggggggggggggG  oO2ooooooooOoO
    ..W555225552..  ...22200222...  g0#gggggggg#0G  oO.o222222O.oO
    ...20222202...  ...dddddddd...  ggg########ggG  ...2#2222#2...
    ....22RR22....  ...ddd##ddD...  .Gg33333333gG.  ...0#2222#0...
    ..66pppppppP..  ..wwddddddwW..  ..ppp3rr3ppP..  ....22RR22....
    .6pppp3ypppPd.  .wwwbDDDDbwwW.  .gppp3333pppG.  ....9ttttT....
    .2PPPPPPPPP2d.  .22bbb5bbbB22.  .gppp3333ppPG.  ...29ttttT2...
    ..sssssssSS.d.  ...bbbbbbBB...  ..PPP3333PPP..  ...9ttttttT...
    ..sssssssSS.d.  ...bbB..bBB...  ...gg....gg...  ...TTTTTTTT...
    ...DD...DD..d.  ...DDD..DDD...  ..ggG....Ggg..  .....D..D.....
"""
NAMES = ("granny", "bram", "puddock", "tansy")


def hero() -> list[Image]:
    """Four frames each for down, up, right and left."""
    poses = [
        standing(f"{head} {body}", lift=int(number in (1, 2)))
        for head, bodies in zip(frames(HEADS), BODIES, strict=True)
        for number, body in enumerate(frames(bodies))
    ]
    return poses + [pose.transpose(Transpose.FLIP_LEFT_RIGHT) for pose in poses[8:]]


def breathing(drawing: str) -> list[Image]:
    rows = drawing.split()
    return [standing(drawing), standing(" ".join(rows[:12] + rows[13:]))]


def pictures() -> dict[str, Image]:
    villagers = dict(zip(NAMES, frames(VILLAGERS), strict=True))
    faces = {name: " ".join(drawing.split()[:12]) for name, drawing in villagers.items()}
    faces["pip"] = " ".join(frames(HEADS)[0].split() + frames(BODIES[0])[0].split()[:2])
    return {
        "pip": sheet(hero(), columns=4),
        "villagers": sheet([frame for drawing in villagers.values() for frame in breathing(drawing)]),
    } | {f"{name}_face": sprite(face) for name, face in faces.items()}
