"""The parts that race a horde and a route. A target is met only if our slowest time meets it against their fastest."""

from .lab import Lab
from .measure import Result
from .report import Report, figure, times


def _judge(report: Report, what: str, wanted: float, ours: Result, peer: str, theirs: Result) -> None:
    low, high = (theirs["spread"][end] / ours["spread"][1 - end] for end in (0, 1))
    measured = f"{times(low)} to {times(high)} ({figure(ours['ms'])} ms; {peer} {figure(theirs['ms'])} ms)"
    report.judge(what, f"at least {times(wanted)} as fast", measured, low >= wanted)


def horde(lab: Lab, report: Report) -> None:
    for count in (2_000,) if lab.quick else (2_000, 20_000):
        ours = lab.best("ours.chasing:horde", count=count)
        theirs = lab.best("peers.chasing:pygame_horde", python=lab.peers_python, count=count)
        _judge(report, f"a horde of {count:,} round walls, with spacing, in CPU time", 20, ours, "pygame-ce", theirs)


def route(lab: Lab, report: Report) -> None:
    ours = lab.best("ours.chasing:route")
    what = f"a route through a 256 \N{MULTIPLICATION SIGN} 256 maze (the first takes {figure(ours['first ms'])} ms)"
    for peer, wanted in (("tcod", 1), ("Arcade", 30)):
        _judge(
            report, what, wanted, ours, peer, lab.best(f"peers.chasing:{peer.lower()}_route", python=lab.peers_python)
        )
