"""The parts that race a horde and a route."""

from .lab import Lab
from .report import ONCE, TICKS, Race, Report, figure


def horde(lab: Lab, report: Report) -> None:
    for count in (2_000,) if lab.quick else (2_000, 20_000):
        ours = lab.samples("ours.chasing:horde", count=count)
        theirs = lab.samples("peers.chasing:pygame_horde", python=lab.peers_python, count=count)
        report.speedup(report.publish(TICKS, Race(f"horde at {count:,}", ours, "pygame-ce", theirs)), 20)


def route(lab: Lab, report: Report) -> None:
    runs = lab.repeat("ours.chasing:route")
    what = f"a route through a 256 \N{MULTIPLICATION SIGN} 256 maze (the first takes {figure(runs[0]['first ms'])} ms)"
    for peer, wanted in (("tcod", 1), ("Arcade", 30)):
        theirs = lab.samples(f"peers.chasing:{peer.lower()}_route", python=lab.peers_python)
        report.speedup(report.publish(ONCE, Race(what, [run["ms"] for run in runs], peer, theirs)), wanted)
    ours = lab.samples("ours.chasing:route", gaps=0.2)
    theirs = lab.samples("peers.chasing:tcod_route", python=lab.peers_python, gaps=0.2)
    report.publish(ONCE, Race("the same, with a fifth of its walls knocked out", ours, "tcod", theirs))
