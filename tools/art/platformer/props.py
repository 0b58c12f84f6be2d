"""Things to collect, ride and reach."""

import math

from PIL.Image import Image

from ..canvas import sheet
from .pixels import frames, sprite

COINS = """
    ...3333...  ....33....  ....33....  ....33....
    .333yyyyy.  ...33yyY..  ....3Y....  ....3Y....
    .3yyYYyyy.  ..33yYyY..  ...33YY...  ....3Y....
    33yYyy3yyY  .33yYy3yY.  ...3yyY...  ....*y....
    3yyYyy3yyY  .3yyYy3yY.  ...3yyY...  ....*y....
    3yyYyy3yyY  .3yyYy3yY.  ...3yyY...  ....3Y....
    3yyYyy3yYY  .3yyYy3YY.  ...3yyY...  ....3Y....
    .yyy33yyY.  ..yyy3yY..  ...yyYY...  ....yY....
    .yyyyyYYY.  ...yyYYY..  ....yY....  ....yY....
    ...YYYY...  ....YY....  ....YY....  ....YY....
"""
KEY = """
    .3333.........
    33yyyy........
    3y..yy33333333
    3y..yYYYYyyYyy
    yyyyYY...yY.yY
    .YYYY....YY.YY
"""
HEART = """
    .11r.rrr.
    1*1rrrrrR
    11rrrrrrR
    rrrrrrrrR
    .rrrrrrR.
    ..rrrRR..
    ...rRR...
    ....R....
"""
ARCH = """
    ....777777....
    ..777sSss7ss..
    .77sS####SssS.
    .7s##....##sS.
    7s#........#sS
"""
SHUT = """
    8dD8dD8d 8dD8dD8d 8dD8dD8d 8dD8dD8d 77s77s77 SSSSSSSS 8dD8dD8d 8dD8dD8d 8dD8dD8d 8dD8333d
    8dD83#yd 8dD8y#Yd 8dD8yYYd 8dD8dD8d 8dD8dD8d 8dD8dD8d 8dD8dD8d 8dD8dD8d 77s77s77 SSSSSSSS
    8dD8dD8d 8dD8dD8d 8dD8dD8d DDDDDDDD
"""
OPEN = ["dDy3**3y"] * 17 + ["dDy3333y"] * 4 + ["dDyyyyyy"] * 3
LIFT = (
    "3y" + "7" * 42 + "y3",
    "yy" + "s" * 42 + "yY",
    "yY" + "yy##" * 10 + "yy" + "yY",
    "yY" + "y##y" * 10 + "y#" + "yY",
    "YY" + "S" * 42 + "YY",
    "......" + "9tT" + "." * 28 + "9tT" + "......",
)


def pictures() -> dict[str, Image]:
    coins = [sprite(coin, (12, 12)) for coin in frames(COINS)]
    return {
        "coin": sheet([coins[index] for index in (0, 1, 2, 3, 2, 1)]),
        "key": sprite(KEY, (16, 8)),
        "heart": sprite(HEART, (11, 10)),
        "door": sheet([door(SHUT.split(), "8dD8"), door(OPEN, "y33y")]),
        "lift": sprite(" ".join(LIFT), (48, 8)),
        "flag": sheet([flag(frame * math.tau / 4) for frame in range(4)]),
    }


def door(leaf: list[str], crown: str) -> Image:
    """A stone arch around these rows, with `crown` filling its curve."""
    arch = ARCH.replace("#........#", f"#{leaf[0]}#").replace("#....#", f"#{crown}#")
    jambs = [f"SS#{row}#SS" if y % 5 == 1 else f"7s#{row}#sS" for y, row in enumerate(leaf)]
    return sprite(" ".join([arch, *jambs, "7" * 14, "S" * 14]), (16, 32), lift=-1)


def flag(phase: float) -> Image:
    rows = [list("7S" + "." * 12) for _ in range(31)]
    rows[0][:2], rows[1][:2], rows[30][:3] = "3y", "yY", "ssS"
    for x in range(2, 14):
        angle = x * 0.55 - phase
        middle, half = 8 + round(math.sin(angle) * x / 9), 5 - (x - 1) // 3
        for y in range(middle - half, middle + half):
            emblem = x in (4, 5) and y in (middle - 1, middle)
            rows[y][x] = "3" if emblem else "1" if y == middle - half else "R" if math.cos(angle) < -0.6 else "r"
    return sprite(" ".join("".join(row) for row in rows), (16, 32), lift=-1)
