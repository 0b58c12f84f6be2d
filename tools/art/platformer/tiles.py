"""The tile sheet, eight tiles wide: a row each of grass, cave and snow, then decorations."""

from collections.abc import Callable

from PIL import Image

from ..canvas import sheet
from ..palette import BLUE, GREEN, INK, NIGHT, PURPLE, STEEL, TEAL, WHITE, WOOD, Color, Ramp, mix
from .pixels import frames, sprite

TILE = 16
# How far the cover hangs down at each column.
FRINGE = (4, 5, 5, 4, 3, 4, 5, 6, 6, 5, 4, 3, 4, 5, 4, 3)
# Each is x, y and width.
PEBBLES = ((2, 3, 2), (11, 6, 1), (6, 11, 3))
STONES = ((2, 2, 1), (7, 4, 5), (2, 11, 3), (12, 12, 1))

Pebbles = tuple[tuple[int, int, int], ...]

LEDGE = "88888888888888d# 8dddddddddddddD# d7ddDDddddddd7D# DDDDDDDDDDDDDDD# ..dD.......dD..."
BRICK = """
    7777777s#777777s 7ssssssS#7sssssS 7ssssssS#7ss7ssS 7ssSsssS#7sssssS 7ssssssS#7sssssS 7ssssssS#7sssssS
    sSSSSSSS#sSSSSSS ################
"""
SPIKES = """
    ...*.......*....
    ...*.......*....
    ..*ws.....*ws...
    ..*ws.....*ws...
    ..*Ws.....*Ws...
    .*wWsS...*wWsS..
    .*wWsS...*wWsS..
    *wwWssS.*wwWssS.
    RrrrrrRRRrrrrrRR
"""
# Bush, flower, tuft and signpost; then mushroom, crystal, snowman and fir.
PLANTS = """
    ..............  ...0i...  ..........  ......8d......
    ..............  .0.ii.i.  ..........  88888888888d..
    .....4444.....  .ii3yiI.  ..........  8ddddddd33dd8.
    ....44gggg....  ..iyYI..  ..........  8d333333333dd8
    .44.4ggrggg...  .ii.IiI.  ..........  8ddddddd33ddD.
    44g4gggggG44g.  ...4G...  ....4.....  dDDDDDDDDDDD..
    4ggggggggGgggg  4g.gG...  4...4g...4  ......DD......
    4grgggGggggrgG  .gggG.4g  4g..4g..4g  ......8d......
    gggggGgggggggG  ...gGgG.  .4g.gg.4g.  ......8d......
    GggGGGGggGGgGG  ...gG...  .ggggGggG.  ......8d......
    .GGGGGGGGGGGG.  ...gG...  ..gGGGGG..  ......dD......
"""
ORNAMENTS = """
    ..........  ......0.......  ....SSSS....  .....**.....
    ..........  .....0ii......  ...SSSSSS...  ....**wW....
    ..........  .....0iI......  ...**wwww...  ....gwGW....
    ..........  .....0iI......  ...*w#w#w...  ...ggggGG...
    ...111r...  .....0iI...9..  ...*wwwooo..  ....*wGW....
    .11**rrrr.  .5...*iI..9tT.  ...wwwwWW...  ..**wwgwWW..
    11r**rr*rR  5bB..0iI..9tT.  ...rrrrrR...  .gggwggGWGG.
    1rrrrrrrrR  5bB..0iI.9tT..  ..*wrRwwwW..  ...GGGGGG...
    r*rrr**rRR  .5bB.0iI.9tT..  .**wrww#wwW.  .***wgwwGWW.
    .RRRRRRRR.  .5bB.0iI9tT...  .*wwwwwwwwW.  ggwgggggGGWG
    ...WWWW...  ..5bB0iI9tT...  .*wwwww#wwW.  .GGGGGGGGGG.
    ...*wwW...  ..5bB0iI9tT...  .wwwwwwwwWW.  .....dD.....
    ...*wwW...  .7ssssSssssS..  ..WWWWWWWW..  .....dD.....
"""


def pictures() -> dict[str, Image.Image]:
    ledge = sprite(LEDGE, lift=9)
    brick = sprite(" ".join([BRICK, *(row[4:] + row[:4] for row in BRICK.split())]), lift=-1)
    tiles = [
        *ground_set(GREEN, WOOD),
        ledge,
        *ground_set(TEAL, Ramp(STEEL.base, mix(PURPLE.dark, STEEL.dark, 0.6), NIGHT.light)),
        brick,
        *ground_set(WHITE, STEEL.toward(BLUE.dark, 0.35)),
        sprite(SPIKES, lift=-1),
        *(sprite(drawing, lift=-1) for drawing in frames(PLANTS) + frames(ORNAMENTS)),
    ]
    return {"tiles": sheet(tiles, columns=8)}


def ground_set(cover: Ramp, soil: Ramp) -> list[Image.Image]:
    """Top, fill, stony fill, slopes rising right and left, and what goes under each slope."""
    return [
        ground(cover, soil, lambda x: 0),
        ground(cover, soil, lambda x: -TILE),
        ground(cover, soil, lambda x: -TILE, STONES),
        ground(cover, soil, lambda x: TILE - 1 - x),
        ground(cover, soil, lambda x: x),
        ground(cover, soil, lambda x: -1 - x),
        ground(cover, soil, lambda x: x - TILE),
    ]


def ground(cover: Ramp, soil: Ramp, surface: Callable[[int], int], pebbles: Pebbles = PEBBLES) -> Image.Image:
    """A tile whose column x is solid from row surface(x) down."""
    specks: dict[tuple[int, int], Color] = {}
    for left, top, width in pebbles:
        rows = [
            mix(soil.base, soil.light, 0.5),
            *[mix(soil.base, soil.light, 0.25)] * (width // 2),
            mix(soil.base, soil.dark, 0.6),
        ]
        specks |= {(left + x, top + y): color for x in range(width) for y, color in enumerate(rows)}
    tile = Image.new("RGBA", (TILE, TILE))
    for x in range(TILE):
        layers = [INK, cover.light, *[cover.base] * (FRINGE[x] - 1), cover.dark, soil.dark]
        for y in range(max(surface(x), 0), TILE):
            depth = y - surface(x)
            color = layers[depth] if depth < len(layers) else specks.get((x, y), soil.base)
            tile.putpixel((x, y), (*color, 255))
    return tile
