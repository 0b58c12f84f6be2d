"""The horde and the maze, and checks of the work done in them. It needs only the standard library."""

import gc
import math
import random
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from time import process_time

from .measure import Result, require
from .scenes import DT

TILE, CHASER, SPEED, SPACING, PLAYER_SPEED = 16, 12, 40.0, 14.0, 90.0
MAZE = 256
MAZE_ENDS = ((1, 1), (MAZE - 3, MAZE - 3))
Point = tuple[float, float]
Cell = tuple[int, int]
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_TICKS, _STRETCHES = 24, 5


def distances(rows: Sequence[str], start: Cell) -> dict[Cell, int]:
    found, queue = {start: 0}, deque([start])
    while queue:
        x, y = queue.popleft()
        for cell in ((x + dx, y + dy) for dx, dy in _SIDES):
            if cell not in found and rows[cell[1]][cell[0]] != "#":
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def maze(gaps: float = 0) -> list[str]:
    """Dug depth first, so there is one way between any two cells, until this share of the walls is knocked out."""
    rng, cells, stack = random.Random(5), [["#"] * MAZE for _ in range(MAZE)], [(1, 1)]
    cells[1][1] = "."
    while stack:
        x, y = stack[-1]
        inside = [(dx, dy) for dx, dy in _SIDES if 0 < x + 2 * dx < MAZE - 1 and 0 < y + 2 * dy < MAZE - 1]
        if ways := [(dx, dy) for dx, dy in inside if cells[y + 2 * dy][x + 2 * dx] == "#"]:
            dx, dy = rng.choice(ways)
            cells[y + dy][x + dx] = cells[y + 2 * dy][x + 2 * dx] = "."
            stack.append((x + 2 * dx, y + 2 * dy))
        else:
            stack.pop()
    for x, y in product(range(1, MAZE - 2), repeat=2):
        if rng.random() < gaps:
            cells[y][x] = "."
    return ["".join(row) for row in cells]


def time_route(
    find: Callable[[], Sequence[Iterable[float]] | None],
    rows: Sequence[str],
    tile: int = 1,
    middle: float = 0,
    runs: int = 9,
) -> Result:
    """`find` gives a way through the maze. A cell is `tile` wide, and its centre is `middle` cells in.

    The first call may fill caches, and is timed apart.
    """
    times = []
    gc.collect()  # Or the collector would go through all that setting up made, in one of the timed calls.
    for _ in range(1 + runs):
        start = process_time()
        way = find()
        times.append((process_time() - start) * 1000)
    require(way, "it found no way")
    points = [MAZE_ENDS[0], *((x / tile - middle, y / tile - middle) for x, y in way or ())]
    require(math.dist(points[-1], MAZE_ENDS[1]) < 1e-6, "its way stops short")
    for (ax, ay), (bx, by) in pairwise(points):
        steps = math.ceil(4 * math.dist((ax, ay), (bx, by)))
        spots = ((ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps) for n in range(steps))
        require(all(rows[round(y)][round(x)] != "#" for x, y in spots), "its way goes through a wall")
    length = sum(math.dist(a, b) for a, b in pairwise(points))
    require(length <= distances(rows, MAZE_ENDS[0])[MAZE_ENDS[1]] + 1e-6, "its way is not the shortest")
    return {"ms": sorted(times[1:])[runs // 2], "first ms": times[0]}


def horde(count: int) -> tuple[list[str], list[Point]]:
    """Walls take a tenth of the level, and leave its middle row clear. The chasers' places are their centres."""
    rng, side = random.Random(6), round(2 * math.sqrt(count))
    cells = [["." if 0 < x < side - 1 and 0 < y < side - 1 else "#" for x in range(side)] for y in range(side)]
    for _ in range(side * side // 70):
        x, y, across = rng.randrange(side), rng.randrange(side), rng.random() < 0.5
        for step in range(rng.randint(3, 11)):
            if y + step * (not across) != side // 2:
                cells[min(side - 1, y + step * (not across))][min(side - 1, x + step * across)] = "#"
    rows = ["".join(row) for row in cells]
    free = sorted(distances(rows, (side // 2, side // 2)))
    spots = ((x + 0.5 + rng.uniform(-0.1, 0.1), y + 0.5 + rng.uniform(-0.1, 0.1)) for x, y in rng.sample(free, count))
    return rows, [(x * TILE, y * TILE) for x, y in spots]


def player_at(rows: Sequence[str], tick: int) -> Point:
    """It runs to and fro along the middle row."""
    middle = (len(rows) // 2 + 0.5) * TILE
    return middle + abs(tick * DT * PLAYER_SPEED % 180 - 90) - 90, middle


def time_horde(count: int, step: Callable[[Point], None], read: Callable[[], Sequence[Sequence[float]]]) -> Result:
    """`step` runs a tick with the player's centre there. `read` gives the chasers' centres."""
    (rows, starts), times, ticks = horde(count), [], _TICKS * (1 + _STRETCHES)
    for first in range(0, ticks, _TICKS):
        start = process_time()
        for tick in range(first, first + _TICKS):
            step(player_at(rows, tick))
        times.append((process_time() - start) * 1000 / _TICKS)
    ends, reach, (x, y) = read(), CHASER / 2 - 1e-3, player_at(rows, ticks)
    corners = ((x + dx, y + dy) for x, y in ends for dx in (-reach, reach) for dy in (-reach, reach))
    require(all(rows[int(y // TILE)][int(x // TILE)] != "#" for x, y in corners), "a chaser is in a wall")
    field = distances(rows, (int(x // TILE), int(y // TILE)))
    before, after = (sum(field[int(x // TILE), int(y // TILE)] for x, y in spots) for spots in (starts, ends))
    progress = (before - after) * TILE / count / (SPEED * DT * ticks)
    require(progress > 0.7, f"the chasers gained only {progress:.0%} of their travel")
    heaped = count - len(Counter((x // 6, y // 6) for x, y in ends))
    require(heaped < count / 50, f"{heaped} chasers stand on others")
    times = sorted(times[1:])
    return {"ms": times[len(times) // 2], "progress": progress, "heaped": heaped}
