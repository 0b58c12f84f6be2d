"""The fox and its enemies."""

from PIL.Image import Image

from ..canvas import sheet
from .pixels import frames, sprite

HEAD = """
    ...oo.....oo..
    ...oio...oiO..
    ...o22222ooo..
    ...2oooooooo..
    ...oooo#oo#o..
    ..woooo#oo#oo.
    ...wwiwwwwwww#
    ....Wwwwwwww..
"""
# Idle twice, then a run of four. A shorter body lowers the head.
BODIES = """
    ww..rrrrrrr...  ..............  ww.rrrrrrrr...  ..............  ...rrrrrrrr...  ..............
    w2o.Rbbbbb....  w...rrrrrrr...  w2o.wbbbbbbw..  .r.rrrrrrrr...  ww2..bbbwb....  .r.rrrrrrrr...
    .oo.wb5bbbw...  ww2.Rb5bbb....  .ooOObb5bb....  ww2o.bbwbb....  wooOObb5bbw...  ww2o.bwbbb....
    .OOOOBBBBB....  .oOOwBBBBBw...  ....oBBBBBo.r.  .wOOOBBBBB....  .....BBBBBO...  .wOOOBBBBB....
    .....o..O.....  .....o..O.....  ..RO.......rr.  .....RRo......  ...ro.....ORR.  .....rrO......
    .....rr.RR....  .....rr.RR....  ..R...........  .......rr.....  ...r..........  .......RR.....
"""
# Rising, then falling.
AIRBORNE = """
    ....rrrrrrr.w.  ww.wrrrrrrr.w.
    ...rRbbbbbbo..  w2o.obbbbbbo..
    ..ooObwbbb....  .oOOObb5bb....
    .2oO.BBBBBorr.  .....BBBBB....
    ww2..O........  ....o.....O...
    ww..RR........  ...rr.....RR..
"""
SLIMES = """
    ..............  .....9999.....  ..............  ..............
    ..............  ....99tttt....  ..............  ..............
    .....9999.....  ...9*9ttttt...  .....9999.....  ..............
    ...999ttttt...  ..99*ttttttt..  ...999ttttt...  ..............
    ..9**ttttttt..  ..9ttt*#t*#t..  ..9**ttttttt..  ....999999....
    .99*tt*#tt*#t.  .9tttt##t##tt.  .99*tt*#tt*#t.  ..99**tttttt..
    .9tttt##tt##t.  .9ttttttttttT.  .9tttt##tt##t.  .99*tt*#tt*#t.
    9ttttttttttttT  .ttttttt##ttT.  9ttttttttttttT  9ttttt##tt##tT
    tttttttt##tttT  .ttttttt##ttT.  tttttttt##tttT  tttttttttttttT
    TtttttttttttTT  .TtttttttttTT.  TtttttttttttTT  Tttttttt##ttTT
    .TTTTTTTTTTTT.  ..TTTTTTTTTT..  .TTTTTTTTTTTT.  TTTTTTTTTTTTTT
"""
# The left half of each: wings up, level and down.
BATS = """
    0......  .......  .......
    i0..i..  ....i..  ....i..
    ip0.ii.  ....ii.  ....ii.
    ipp0000  .00.000  ....000
    pppiiii  0pp0iii  ...0iii
    p.pi*#i  ippi*#i  ..0i*#i
    ...iwwi  pppiwwi  .0piwwi
    ...iiii  p.piiii  0ppiiii
    ....i*#  ....i*#  ipp.i*#
    .....pp  .....pp  ip...pp
    .......  .......  p......
"""


def pictures() -> dict[str, Image]:
    bodies = [body.removeprefix("." * 14) for body in frames(BODIES) + frames(AIRBORNE)]
    up, level, down = (" ".join(row + row[::-1] for row in half.split()) for half in frames(BATS))
    return {
        "hero": sheet([sprite(HEAD + body) for body in bodies]),
        "slime": sheet([sprite(slime) for slime in frames(SLIMES)]),
        "bat": sheet([sprite(bat, lift=lift) for bat, lift in ((up, 1), (level, 1), (down, 2), (level, 2))]),
    }
