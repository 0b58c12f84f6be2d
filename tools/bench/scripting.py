"""The `python` part: what a game's own code does to one entity at a time."""

from statistics import median

from .lab import NO_RASTER, Lab
from .report import Report, figure, times

Samples = list[float]
AGAINST_ARCADE = {
    "write_angle": ("write a look's angle", 1),
    "write_fill": ("write a shape's fill", 1),
    "write_layer": ("write a layer's order", 1),
    "write_size": ("write a shape's size", 1),
    "read_angle": ("read a look's angle", 3),
    "touches": ("`touches(entity, who)`", 0.5),
    "spawn_plain": ("spawn and destroy", 0.5),
    "spawn_draws": ("spawn and destroy, with draws", 0.5),
    "spawn_override": ("spawn and destroy, with an override", 0.5),
}
"""Each work's title, and the most that it may take of Arcade's time."""
GROWING = {
    "touches": "`touches(entity, who)` for each entity",
    "rule": "a rule that fires for each entity",
    "bound_vars": "n var writes, each with a bound entity",
    "var_rules": "n var writes, each with a `var` rule",
}
MOST_GROWTH = 12
LABELS = 200
"""How many texts change. pyglet's take too long for more."""


def judge(report: Report, what: str, most: float, ours: Samples, other: str, theirs: Samples) -> None:
    """A target is met only if the whole spread of the ratio meets it."""
    low, high = min(ours) / max(theirs), max(ours) / min(theirs)
    ratio = f"{times(median(ours) / median(theirs))}, from {figure(low)} to {figure(high)}"
    measured = f"{ratio} ({figure(median(ours))} µs; {other} {figure(median(theirs))} µs)"
    report.judge(what, f"at most {times(most)} the time", measured, high <= most)


def measure(lab: Lab, report: Report) -> None:
    def ours(names: list[str], count: int) -> dict[str, Samples]:
        return lab.run("ours.scripting:measure", limit=300, names=names, count=count, seconds=lab.seconds)

    def peers(names: list[str], count: int) -> dict[str, Samples]:
        job = "peers.scripting:measure"
        return lab.run(job, lab.peers_python, NO_RASTER, 300, names=names, count=count, seconds=lab.seconds)

    small, large = (200, 2_000) if lab.quick else (2_000, 20_000)
    found = {}
    for count in (large,) if lab.quick else (small, large):
        us = found[count] = ours(list(dict.fromkeys([*AGAINST_ARCADE, *GROWING, "change", "chase", "system"])), count)
        them = peers([*AGAINST_ARCADE, "chase", "chase_zero"], count)
        at = f", each of {count:,}"
        for name, (what, most) in AGAINST_ARCADE.items():
            judge(report, what + at, most, us[name], "Arcade", them[name])
        judge(report, "`world.change`, one field" + at, 4, us["change"], "a plain write", us["write_angle"])
        _, peer, best = min(
            (median(them[n]), p, them[n]) for p, n in (("Arcade", "chase"), ("Pygame Zero", "chase_zero"))
        )
        judge(report, "a tick of heading for the player" + at, 0.5, us["chase"], peer, best)
        judge(report, "a rule that fires" + at, 1.5, us["rule"], "as a system", us["system"])
    few = found.get(small) or ours(list(GROWING), small)
    for name, what in GROWING.items():
        wholes = [each * large for each in found[large][name]], [each * small for each in few[name]]
        judge(report, f"{what}, in all at {large:,}", MOST_GROWTH, wholes[0], f"at {small:,}", wholes[1])
    judge(report, "changing text", 1 / 20, ours(["text"], LABELS)["text"], "pyglet", peers(["text"], LABELS)["text"])
