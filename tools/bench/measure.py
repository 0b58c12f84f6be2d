"""Times a contender, and counts from the outside what it did. It needs only the standard library."""

import importlib
import math
import statistics
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

from .scenes import DT, GRAVITY, SCENES, Mover, Scene

Reading = Mapping[Hashable, Mover]
Result = dict[str, Any]
WINDOW = 10
"""Ticks between two readings: too few for a mover to bounce, land or wrap twice."""


class NoWork(Exception):
    """Something that was timed did not do its job."""


def require(done: object, what: str) -> None:
    if not done:
        raise NoWork(what)


class Contender:
    """One library's version of one scene."""

    def step(self) -> None:
        raise NotImplementedError

    def read(self) -> Reading:
        """Every mover, under a key that no other mover ever has."""
        raise NotImplementedError

    def assist(self) -> None:
        """Does after each tick, untimed, the part of the scene that the library has no means for."""


class Painter(Contender):
    def draw(self) -> None:
        """Hands the frame to the driver."""
        raise NotImplementedError

    def finish(self) -> None:
        """Waits until its pixels exist."""
        raise NotImplementedError

    def pixels(self) -> bytes:
        """The frame, as RGBA."""
        raise NotImplementedError


def memory(which: str = "VmRSS") -> int:
    """Bytes that this process has resident, or with "VmHWM" the most that it has had."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(which))


def times_of(
    action: Callable[[], object], seconds: float, least: int = 5, after: Callable[[], object] | None = None
) -> list[float]:
    """Milliseconds for each call, calling for `seconds` and at least `least` times. `after` is not timed."""
    times: list[float] = []
    end = perf_counter() + seconds
    while len(times) < least or perf_counter() < end:
        start = perf_counter()
        action()
        times.append((perf_counter() - start) * 1000)
        if after:
            after()
    return times


def stretches(times: Sequence[float]) -> list[float]:
    """The means of five stretches, which count work that is done only in some ticks."""
    size = max(1, len(times) // 5)
    return [statistics.fmean(times[start : start + size]) for start in range(0, len(times) - size + 1, size)]


def typical(times: Sequence[float]) -> float:
    """Leaves out a stray pause."""
    return statistics.median(stretches(times))


def timing(times: Sequence[float]) -> Result:
    return {"ms": typical(times), "stretches": stretches(times)}


def events(name: str, scene: Scene, before: Reading, after: Reading) -> Counter[str]:
    """What happened between two readings a window apart."""
    seen: Counter[str] = Counter()
    for key, (x, y, vx, vy) in before.items():
        if key not in after:
            seen["hits"] += 1
            continue
        new_x, new_y, new_vx, new_vy = after[key]
        if abs(new_x - x) > scene.width / 2 or abs(new_y - y) > scene.height / 2:
            seen["wraps"] += 1
        else:
            seen["travel"] += round(math.hypot(new_x - x, new_y - y))
        if name == "crowd":
            seen["landings"] += vy > 40 and abs(new_vy) < 1
            seen["falls"] += abs(vy) < 1 and new_vy > 40
        elif name != "bullets":
            seen["bounces"] += vx * new_vx < 0 or abs(new_vy - vy - GRAVITY * DT * WINDOW) > 40
    return seen


def observe(name: str, scene: Scene, contender: Contender) -> dict[str, int]:
    """Plays the same ticks for every contender, which also warms it up, and counts what happened."""
    seen: Counter[str] = Counter()
    before = contender.read()
    for _ in range(min(60, 1 + 15_000 // len(scene.movers))):
        for _ in range(WINDOW):
            contender.step()
            contender.assist()
        after = contender.read()
        seen += events(name, scene, before, after)
        before = after
    require(len(before) == len(scene.movers), f"{len(before)} of {len(scene.movers)} movers are left")
    return dict(seen)


def disagreements(work: Mapping[str, Mapping[str, int]]) -> dict[str, str]:
    """The contenders whose counts are far from the median's, each with how.

    Swept and stepped collisions differ a little, and then chance takes over, hence the two allowances.
    """
    found = {}
    for event in sorted({event for counts in work.values() for event in counts}):
        usual = statistics.median_high(counts.get(event, 0) for counts in work.values())
        for who, counts in work.items():
            if abs(counts.get(event, 0) - usual) > 0.12 * usual + 2.5 * math.sqrt(usual + 1):
                found[who] = f"{event}: {counts.get(event, 0):,}, where the others have {usual:,}"
    return found


def play(module: str, name: str, count: int, seconds: float, rasterise: bool = True) -> Result:
    """Builds one scene with one contender, checks it and times it."""
    scene = SCENES[name](count)
    contender: Contender = getattr(importlib.import_module(module), name.title())(scene)
    contender.step()
    contender.assist()
    if isinstance(contender, Painter):
        contender.draw()
        contender.finish()
    # Taken before the readings, which are large themselves.
    result: Result = {"peak": memory("VmHWM"), "resident": memory(), "work": observe(name, scene, contender)}
    if not isinstance(contender, Painter):
        return result | timing(times_of(contender.step, seconds, after=contender.assist))

    def submit() -> None:
        contender.step()
        contender.draw()

    def whole() -> None:
        submit()
        contender.finish()

    whole()
    if not rasterise:
        return result | timing(times_of(submit, seconds, after=contender.finish))
    result["work"]["lit pixels"] = sum(red > 127 for red in contender.pixels()[::4])
    return result | timing(times_of(whole, seconds))


def passes(before: Reading, after: Reading, ticks: int) -> set[float]:
    """How many times a tick each mover was moved by its velocity."""
    return {round((after[key][0] - x) / (vx * DT * ticks), 3) for key, (x, _, vx, _) in before.items() if vx != 0}
