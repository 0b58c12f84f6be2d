"""The seeded data that every contender starts from. It needs only the standard library."""

import math
import random
from dataclasses import dataclass, field

SCREEN = (1280, 720)
DT = 1 / 60
GRAVITY = 900.0
MAX_FALL = 600.0
BOX, WALKER, BULLET, TARGET, TILE = 8, 12, 6, 24, 32
BULLET_SPEED = 300.0

Mover = tuple[float, float, float, float]
"""The x and y of its top left, then its velocity."""
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass
class Scene:
    width: int
    height: int
    movers: list[Mover]
    fixed: list[Box] = field(default_factory=list)
    """The ledges, each a whole number of tiles long, or the targets."""

    def tiles(self) -> list[tuple[int, int]]:
        """The column and row of each tile of the ledges."""
        return [
            (int(x) // TILE + step, int(y) // TILE)
            for x, y, width, _ in self.fixed
            for step in range(int(width) // TILE)
        ]


def _rounded(x: float, y: float, vx: float, vy: float) -> Mover:
    """As a person would write them, so that a level's text is no longer than it need be."""
    return (round(x, 2), round(y, 2), round(vx, 2), round(vy, 2))


def swarm(count: int) -> Scene:
    between, (width, height) = random.Random(1).uniform, SCREEN
    movers = [
        _rounded(between(0, width - BOX), between(0, height - BOX), between(-200, 200), between(-200, 200))
        for _ in range(count)
    ]
    return Scene(width, height, movers)


def crowd(count: int) -> Scene:
    """Ledges lie on every fourth row. Walkers start as they go on, some standing and some falling."""
    rng, cells = random.Random(2), 4 * round(math.sqrt(count) / 2)
    ledges: list[Box] = []
    for row in range(3, cells, 4):
        column = rng.randint(1, 4)
        while column + 3 < cells:
            length = min(rng.randint(3, 6), cells - 1 - column)
            ledges.append((column * TILE, row * TILE, length * TILE, TILE))
            column += length + rng.randint(3, 6)
    movers = []
    for _ in range(count):
        speed = rng.choice((-1, 1)) * rng.randint(60, 120)
        if rng.random() < 0.65:
            x, y, width, _ = rng.choice(ledges)
            movers.append(_rounded(x + rng.uniform(0.1 - WALKER, width - 0.1), y - WALKER, speed, 0))
        else:
            y = rng.randrange(0, cells, 4) * TILE + rng.uniform(0, 3 * TILE - WALKER - 1)
            movers.append(_rounded(rng.uniform(0, cells * TILE - WALKER), y, speed, rng.uniform(0, MAX_FALL)))
    return Scene(cells * TILE, cells * TILE, movers, ledges)


def new_bullet(rng: random.Random, side: float) -> Mover:
    angle = rng.random() * math.tau
    x, y = rng.random() * side, rng.random() * side
    return (x, y, BULLET_SPEED * math.cos(angle), BULLET_SPEED * math.sin(angle))


def bullets(count: int) -> Scene:
    rng, side = random.Random(3), round(60 * math.sqrt(count))
    targets: list[Box] = [
        (rng.randint(0, side - TARGET), rng.randint(0, side - TARGET), TARGET, TARGET) for _ in range(count // 10)
    ]
    return Scene(side, side, [_rounded(*new_bullet(rng, side)) for _ in range(count)], targets)


SCENES = {"swarm": swarm, "crowd": crowd, "bullets": bullets, "frame": swarm}

TEXTURE = bytes(channel for y in range(BOX) for x in range(BOX) for channel in (255, 120 + 16 * x, 120 + 16 * y, 255))
"""The sprite of the frame scene, as RGBA. It is fully red everywhere, which is how its pixels are counted."""
