"""The `python` part: what a game's own code does to one entity at a time."""

from statistics import median

from .lab import NO_RASTER, Lab
from .report import PYTHON, Race, Report, Samples

AGAINST_ARCADE = {
    "write_angle": ("write a look's angle", 1),
    "write_fill": ("write a shape's fill", 1),
    "write_layer": ("write a layer's order", 1),
    "write_size": ("write a shape's size", 1),
    "write_frame": ("write a sprite's frame", 1),
    "write_image": ("write a sprite's image", 1),
    "write_clips": ("write an animation's clips, the slowest field", 1),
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
        _, peer, best = min(
            (median(them[n]), p, them[n]) for p, n in (("Arcade", "chase"), ("Pygame Zero", "chase_zero"))
        )
        with_peers = [
            (Race(what, us[name], "Arcade", them[name]), most) for name, (what, most) in AGAINST_ARCADE.items()
        ]
        with_peers.append((Race("a tick of heading for the player", us["chase"], peer, best), 0.5))
        with_itself = [
            (Race("`world.change`, one field", us["change"], "a plain write", us["write_angle"]), 4),
            (Race("a rule that fires", us["rule"], "as a system", us["system"]), 1.5),
        ]
        for race, most in with_peers + with_itself:
            report.at_most(race._replace(what=f"{race.what}, each of {count:,}", unit="µs"), most)
        for race, _ in with_peers if count == 2_000 else ():
            report.publish(PYTHON, race._replace(unit="µs"))
    few = found.get(small) or ours(list(GROWING), small)
    for name, what in GROWING.items():
        wholes = [each * large / 1000 for each in found[large][name]], [each * small / 1000 for each in few[name]]
        report.at_most(Race(f"{what}, in all at {large:,}", wholes[0], f"at {small:,}", wholes[1]), MOST_GROWTH)
    text = Race("changing text", ours(["text"], LABELS)["text"], "pyglet", peers(["text"], LABELS)["text"], "µs")
    report.speedup(report.publish(PYTHON, text), 20)
