"""The parts of a run. Each takes its measurements and adds them to the report."""

from collections.abc import Callable
from functools import partial

from . import chasing, costs, desktop, install, races, scripting, web
from .lab import NO_RASTER, Failure, Lab, display
from .report import ONCE, PYTHON, Race, Report, figure, times

GAMES = ("platform_drop", "shooter", "pong", "runner", "hover_ball", "click_ball", "click_rect", "twin_rects")
ABOUT = 1.5
"""What "about the same" and "no growth" allow of a time, which is noisy."""
FRAME_MS = 1000 / 60


def games(lab: Lab, report: Report) -> None:
    for name in GAMES:
        try:
            speed = 60_000 / max(lab.samples("ours.jobs:game", name=name, seconds=lab.seconds))
            report.judge(f"{name}, played headless", f"{times(500)} real time", times(speed), speed >= 500)
        except Failure as failure:
            report.failures.append(f"{name}: {failure}")
    for what, shield in (("storm", False), ("storm, with its shield up", True)):
        storm = lab.run("ours.jobs:storm", shield=shield)
        what = f"{what}: a tick with {storm['bullets']:,} bullets"
        report.judge(what, "under 2 ms", f"{figure(storm['ms'])} ms", storm["ms"] < 2)


def loops(lab: Lab, report: Report) -> None:
    ours = partial(lab.samples, "ours.jobs:loop", count=10_000, seconds=lab.seconds)
    bare = partial(lab.samples, "peers.by_esper:loop", python=lab.peers_python, count=10_000, seconds=lab.seconds)
    still = bare(spawning=False)

    def race(how: str, form: str, theirs: list[float]) -> Race:
        return report.publish(PYTHON, Race(f"a loop over 10,000, {how}", ours(form=form), "bare esper", theirs))

    report.at_most(race("with no spawn", "plain", still), 4)
    report.speedup(race("with a spawn a tick", "spawning", bare(spawning=True)), 1.5)
    report.speedup(race("as arrays", "array", still), 10)


def load(lab: Lab, report: Report) -> None:
    runs = lab.repeat("ours.loading:loading", count=10_000)
    ours, theirs = ([run[key] for run in runs] for key in ("ms", "CSafeLoader ms"))
    race = Race("loading 10,000 entities that all differ", ours, "`yaml.load` with `CSafeLoader`", theirs)
    report.at_most(report.publish(ONCE, race), 1)


def tile_map(lab: Lab, report: Report) -> None:
    run = partial(lab.repeat, "ours.jobs:tile_map", env=NO_RASTER, seconds=lab.seconds)
    small, large = run(columns=40, rows=23), run(columns=1000, rows=1000)
    what, loading = "a 1,000 \N{MULTIPLICATION SIGN} 1,000 tile map", max(each["load s"] for each in large)
    report.judge(f"{what}: loading", "at most 1 s", f"{figure(loading)} s", loading <= 1)
    for cost, key in (("tick", "tick ms"), ("frame", "ms")):
        whole, screen = ([each[key] for each in runs] for runs in (large, small))
        report.at_most(Race(f"{what}: a {cost}", whole, "one screen", screen), ABOUT)


def first_frame(lab: Lab, report: Report) -> None:
    with display() as env:
        ours = lab.samples("launch:tumble", env=env, playing=True)
        theirs = lab.samples("launch:arcade", python=lab.peers_python, env=env)
    race = Race("from `tumble play pong` to playing", ours, "Arcade's empty window", theirs)
    report.at_most(report.publish(ONCE, race), 1)


def steadiness(lab: Lab, report: Report) -> None:
    for scene in races.SPEEDUPS:
        ms = lab.run("ours.jobs:steadiness", name=scene, count=10_000, ticks=600 if lab.quick else 2000)
        what = f"{scene} at 10,000: slowest 1% of ticks, in CPU time"
        report.at_most(Race(what, [ms["p99"]], "median", [ms["median"]]), 3)
        what, worst = f"{scene} at 10,000: slowest tick", ms["worst"]
        report.judge(what, "no stall: under a frame", f"{figure(worst)} ms", worst < FRAME_MS)


def soak(lab: Lab, report: Report) -> None:
    minutes = 10 if lab.quick else 60
    result = lab.run("ours.jobs:soak", minutes=minutes)
    start, end = result["start"], result["end"]
    what = f"{minutes} minutes of play, {result['spawned']:,} spawns"
    report.at_most(Race(f"{what}: CPU time a tick", [end["ms"]], "at the start", [start["ms"]]), ABOUT)
    before, after = start["resident"] / 2**20, end["resident"] / 2**20
    report.judge(f"{what}: memory", "grows under 1 MB", f"{before:.1f} MB, then {after:.1f} MB", after - before < 1)


PARTS: dict[str, Callable[[Lab, Report], None]] = {
    **{scene: partial(races.simulate, scene) for scene in races.SPEEDUPS},
    "frame": races.frame,
    "horde": chasing.horde,
    "route": chasing.route,
    "games": games,
    "loops": loops,
    "python": scripting.measure,
    "load": load,
    "map": tile_map,
    "first-frame": first_frame,
    "install": install.measure,
    "desktop": desktop.measure,
    "steadiness": steadiness,
    "calls": costs.calls,
    "features": costs.features,
    "soak": soak,
    "web-start": web.start,
    "web-crowd": web.crowd,
    "web-games": web.games,
    "web-calls": partial(costs.calls, in_browser=True),
    "web-features": partial(costs.features, in_browser=True),
}
QUICK = (*races.SPEEDUPS, "frame", "horde", "route", "games", "loops", "load", "map")
ON_REQUEST = ("web-calls", "web-features")
"""A whole run leaves these out. They have no peer, and spend most of their time in reading YAML."""
