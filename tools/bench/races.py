"""Runs a scene with every contender, and judges its targets."""

from statistics import median

from .lab import NO_RASTER, Failure, Lab
from .measure import Result, disagreements
from .report import FRAMES, TICKS, Race, Ratio, Report, Table, figure

MODULES = {
    "Tumble": "ours.contenders",
    "esper": "peers.by_esper",
    "pygame-ce": "peers.by_pygame",
    "NumPy": "peers.by_numpy",
    "pymunk": "peers.by_pymunk",
    "Arcade": "peers.by_arcade",
    "pyglet": "peers.by_pyglet",
}
SIMULATORS = ("Tumble", "esper", "pygame-ce", "NumPy", "pymunk", "Arcade")
PAINTERS = ("Tumble", "pygame-ce", "Arcade", "pyglet")
COUNTS = (100, 1_000, 10_000, 100_000)
QUICK_COUNTS = (100, 10_000)
SPEEDUPS = {
    "swarm": {100: 1, 1_000: 4, 10_000: 30},
    "crowd": {100: 2, 1_000: 4, 10_000: 30},
    "bullets": {100: 1, 1_000: 4, 10_000: 10},
}
"""Against the best peer that loops in Python."""
WORK = {
    "swarm": "8 px boxes fall under gravity and bounce off the edges of the level.",
    "crowd": "12 px walkers fall onto ledges of about N / 2 tiles, walk off them, turn at walls and wrap.",
    "bullets": "6 px bullets wrap among N / 10 targets, and a user's system replaces each one that hits.",
    "frame": "The swarm, with a textured sprite each, in 1280 \N{MULTIPLICATION SIGN} 720 pixels.",
}
Results = dict[int, dict[str, Result]]


def _is_repeated(scene: str, count: int, who: str) -> bool:
    """Whether it can decide a target, and so runs in several processes. Others' samples are stretches of one run."""
    if scene == "frame":
        return count == 10_000 and who in ("Tumble", "Arcade")
    return who == "Tumble" or (count <= 10_000 and who in ("pygame-ce", "esper", "NumPy"))


def _race(lab: Lab, report: Report, scene: str, counts: tuple[int, ...], rasterise: bool = True) -> Results:
    """A contender that fails, or whose work differs from the others', gets no time."""
    results: Results = {}
    for count in counts:
        # Milliseconds a tick. No target needs a peer at the largest size, which is also slow to build.
        too_slow = 200 if lab.quick or count == COUNTS[-1] else 600
        row: dict[str, Result] = {}
        for who in PAINTERS if scene == "frame" else SIMULATORS:
            paces = [smaller[who]["ms"] / n for n, smaller in results.items() if who in smaller]
            if who != "Tumble" and paces and paces[-1] * count > too_slow:
                continue
            try:
                arguments: Result = {
                    "python": None if who == "Tumble" else lab.peers_python,
                    "env": {} if rasterise else NO_RASTER,
                    "module": f"tools.bench.{MODULES[who]}",
                    "name": scene,
                    "count": count,
                    "seconds": lab.seconds,
                    "rasterise": rasterise,
                }
                if _is_repeated(scene, count, who):
                    runs = lab.repeat("measure:play", **arguments)
                    row[who] = runs[len(runs) // 2] | {"samples": [run["ms"] for run in runs]}
                else:
                    row[who] = lab.run("measure:play", **arguments)
                    row[who]["samples"] = row[who]["stretches"]
            except Failure as failure:
                report.failures.append(f"{scene} at {count:,}, {who}: {failure}")
        for who, how in disagreements({who: result["work"] for who, result in row.items()}).items():
            report.failures.append(f"{scene} at {count:,}, {who} did other work. {how}")
            del row[who]
        results[count] = row
    return results


def _best(scene: str, row: dict[str, Result]) -> str | None:
    """The fastest peer but NumPy that does the whole scene, if there is a race at all."""
    peers = [who for who in row if who not in ("Tumble", "NumPy") and (who != "pymunk" or scene == "swarm")]
    return min(peers, key=lambda who: median(row[who]["samples"])) if peers and "Tumble" in row else None


def _against(what: str, row: dict[str, Result], peer: str) -> Race:
    return Race(what, row["Tumble"]["samples"], peer, row[peer]["samples"])


def _tabulate(report: Report, scene: str, title: str, note: str, results: Results) -> None:
    contenders = PAINTERS if scene == "frame" else SIMULATORS
    table = Table(title, note, ["N", *contenders, "Tumble's speed against the best but NumPy"])
    for count, row in results.items():
        cells = [
            f"{figure(row[who]['ms'])} ({row[who]['peak'] / 2**20:.0f} MB)" if who in row else "left out"
            for who in contenders
        ]
        best = _best(scene, row)
        ratio = f"{Ratio.of(row[best]['samples'], row['Tumble']['samples'])} {best}" if best else ""
        table.rows.append([f"{count:,}", *cells, ratio])
    report.tables.append(table)
    report.times[title] = {
        who: {count: row[who]["ms"] for count, row in results.items() if who in row} for who in contenders
    }


def simulate(scene: str, lab: Lab, report: Report) -> None:
    results = _race(lab, report, scene, QUICK_COUNTS if lab.quick else COUNTS)
    note = f"{WORK[scene]} Milliseconds a tick, and the process's peak memory."
    if scene != "swarm":
        note += " pymunk's figure is its C step alone, with no wrapping or respawning, so it is never the best."
    _tabulate(report, scene, scene.title(), note, results)
    for count, row in results.items():
        if not (best := _best(scene, row)):
            continue
        race = _against(f"{scene} at {count:,}", row, best)
        if count in SPEEDUPS[scene]:
            report.speedup(race, SPEEDUPS[scene][count])
        if count in (100, 10_000):
            report.publish(TICKS, race)
        if count == 10_000 and "NumPy" in row:
            race = report.publish(TICKS, _against(race.what, row, "NumPy"))
            if scene == "swarm":
                report.speedup(race._replace(what=f"{race.what}, against NumPy"), 1)
    small, large = (results.get(count, {}).get("Tumble") for count in COUNTS[-2:])
    if small and large:
        report.at_most(Race(f"{scene} at 100,000", large["samples"], "at 10,000", small["samples"]), 20)
        peak, resident = ((large[key] - small[key]) / 90_000 / 1000 for key in ("peak", "resident"))
        measured = f"{figure(peak)} KB at the peak of loading; {figure(resident)} KB in play"
        report.judge(f"{scene}: memory a mover", "under 2.5 KB", measured, peak < 2.5)


def frame(lab: Lab, report: Report) -> None:
    counts = (10_000,) if lab.quick else COUNTS
    note = f"{WORK['frame']} Milliseconds to update and draw it, until the pixels exist."
    whole = _race(lab, report, "frame", counts)
    _tabulate(report, "frame", "Frame", note, whole)
    own = _race(lab, report, "frame", counts, rasterise=False)
    note = (
        "The same, less the rasterising that a graphics card would do: Mesa is told to draw nothing. "
        "pygame-ce has no such card to use, and its figure leaves out its own blitting."
    )
    _tabulate(report, "frame", "Frame, without rasterising", note, own)
    for what, row in (("with a graphics card's share left out", own[10_000]), ("in software", whole[10_000])):
        for peer in ("Arcade", "pygame-ce"):
            if {"Tumble", peer} <= row.keys():
                report.publish(FRAMES, _against(f"10,000 sprites, {what}", row, peer))
    if {"Tumble", "Arcade"} <= (row := own[10_000]).keys():
        report.speedup(_against("CPU time a frame, 10,000 sprites", row, "Arcade"), 10)
