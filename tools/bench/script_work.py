"""The inputs and the timing that every contender shares in the `python` part. It needs only the standard library."""

import gc
import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from time import thread_time
from typing import NamedTuple

from .measure import Result, require
from .scenes import BOX

Point = tuple[float, float]
SPEED = 60.0
PLAYER = (-500.0, -300.0)
SAMPLES = 5


class Inputs(NamedTuple):
    """For one pass: a value of each sort for each entity."""

    angles: list[float]
    colors: list[tuple[int, int, int, int]]
    numbers: list[int]


class Work(NamedTuple):
    run: Callable[[Inputs], object]
    """One pass over all the entities. Only this is timed."""
    is_done: Callable[[Inputs], object]
    """Whether the latest pass had its effect."""


def _inputs(count: int) -> Iterator[Inputs]:
    draw, each = random.Random(1), range(count)
    while True:
        colors = [(draw.randrange(256), draw.randrange(256), draw.randrange(256), 255) for _ in each]
        yield Inputs([draw.uniform(1, 359) for _ in each], colors, [draw.randrange(1, 10**6) for _ in each])


def spots(count: int, seed: int = 0) -> list[Point]:
    """As dense for any count: about one box in five overlaps one of another such set."""
    draw, side = random.Random(seed), 4.2 * BOX * math.sqrt(count)
    return [(draw.uniform(0, side), draw.uniform(0, side)) for _ in range(count)]


def overlaps(count: int) -> int:
    """How many pairs of boxes overlap between the spots of seeds 0 and 1."""
    cells: dict[Point, list[Point]] = {}
    for x, y in spots(count, 1):
        cells.setdefault((x // BOX, y // BOX), []).append((x, y))
    near = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return sum(
        abs(x - other_x) < BOX and abs(y - other_y) < BOX
        for x, y in spots(count)
        for dx, dy in near
        for other_x, other_y in cells.get((x // BOX + dx, y // BOX + dy), ())
    )


def have_closed_in(points: Sequence[Point], angles: Sequence[float]) -> bool:
    """Whether each has come nearer to the player than its spot, and faces it."""
    return all(
        math.dist((x, y), PLAYER) < math.dist(spot, PLAYER) - 0.5
        and abs(angle - math.degrees(math.atan2(PLAYER[1] - y, PLAYER[0] - x))) < 1
        for (x, y), angle, spot in zip(points, angles, spots(len(points)), strict=True)
    )


def timed(makers: dict[str, Callable[[int], Work]], names: list[str], count: int, seconds: float) -> Result:
    """For each work, microseconds of CPU time for each entity: the median pass of each of five stretches."""
    source, result = _inputs(count), {}
    passes = [next(source) for _ in range(3)]
    for name in names:
        work, done, samples = makers[name](count), 1, []
        work.run(passes[0])
        gc.collect()
        for _ in range(SAMPLES):
            times: list[float] = []
            while sum(times) < seconds / SAMPLES:
                inputs, done = passes[done % len(passes)], done + 1
                start = thread_time()
                work.run(inputs)
                times.append(thread_time() - start)
            require(work.is_done(inputs), f"{name} had no effect, or the wrong one")
            samples.append(statistics.median(times) / count * 1e6)
        result[name] = samples
    return result
