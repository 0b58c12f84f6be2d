"""NumPy: an array for each number, changed in place, and a grid of indexes for what never moves."""

import random

import numpy as np
from numpy.typing import NDArray

from ..measure import Contender, Reading
from ..scenes import BOX, BULLET, DT, GRAVITY, MAX_FALL, TARGET, TILE, WALKER, Scene, new_bullet
from .grid import CELL, grid_of

Floats = NDArray[np.float64]


class Arrays(Contender):
    def __init__(self, scene: Scene) -> None:
        self.scene, self.keys = scene, np.arange(len(scene.movers))
        self.x, self.y, self.vx, self.vy = np.array(scene.movers, float).T.copy()

    def read(self) -> Reading:
        rows = zip(self.x.tolist(), self.y.tolist(), self.vx.tolist(), self.vy.tolist(), strict=True)
        return dict(zip(self.keys.tolist(), rows, strict=True))


def _wrap(place: Floats, size: float, side: float) -> None:
    place[place > side] = -size
    place[place < -size] = side


class Swarm(Arrays):
    def step(self) -> None:
        self.vy += GRAVITY * DT
        for place, speed, side in ((self.x, self.vx, self.scene.width), (self.y, self.vy, self.scene.height)):
            place += speed * DT
            (out,) = ((place < 0) | (place > side - BOX)).nonzero()
            place[out] = place[out].clip(0, side - BOX)
            speed[out] *= -1


class Crowd(Arrays):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        # With a border of empty tiles, for those that are about to wrap.
        self.across = scene.width // TILE + 3
        self.solid = np.zeros(self.across**2, bool)
        self.solid[[(row + 1) * self.across + column + 1 for column, row in scene.tiles()]] = True

    def step(self) -> None:
        x, y, vx, vy, solid = self.x, self.y, self.vx, self.vy, self.solid
        vy += GRAVITY * DT
        np.minimum(vy, MAX_FALL, out=vy)
        x += vx * DT
        fall = vy * DT
        y += fall
        left, right, feet = ((edge * (1 / TILE) + 1).astype(np.intp) for edge in (x, x + WALKER, y + WALKER))
        row = feet * self.across
        (hit,) = (solid[row + left] | solid[row + right]).nonzero()
        rest = (feet[hit] - 1) * TILE - WALKER
        from_above = y[hit] - fall[hit] <= rest + 1e-6
        landed, turned = hit[from_above], hit[~from_above]
        y[landed], vy[landed] = rest[from_above], 0.0
        x[turned] -= vx[turned] * DT
        vx[turned] *= -1
        _wrap(x, WALKER, self.scene.width)
        y[y > self.scene.height] = -WALKER


class Bullets(Arrays):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.random, self.made, self.across = random.Random(0), len(scene.movers), scene.width // CELL + 3
        grid = grid_of(scene.fixed, BULLET)
        self.counts = np.zeros(self.across**2, np.int8)
        self.corners = np.zeros((max(map(len, grid.values())), 2, self.across**2))
        """The x and y of the first target of each cell, then of the second, and so on."""
        for (column, row), boxes in grid.items():
            cell = (row + 1) * self.across + column + 1
            self.counts[cell], self.corners[: len(boxes), :, cell] = len(boxes), [box[:2] for box in boxes]

    def step(self) -> None:
        x, y, side = self.x, self.y, self.scene.width
        x += self.vx * DT
        y += self.vy * DT
        cells = (y * (1 / CELL) + 1).astype(np.intp) * self.across + (x * (1 / CELL) + 1).astype(np.intp)
        counts, hits = self.counts[cells], set()
        (near,) = (counts > 0).nonzero()
        for depth, (lefts, tops) in enumerate(self.corners, 1):
            dx, dy = x[near] - lefts[cells[near]], y[near] - tops[cells[near]]
            hits.update(near[(dx > -BULLET) & (dx < TARGET) & (dy > -BULLET) & (dy < TARGET)].tolist())
            if not len(near := near[counts[near] > depth]):
                break
        if spent := sorted(hits):
            x[spent], y[spent], self.vx[spent], self.vy[spent] = np.array(
                [new_bullet(self.random, side) for _ in spent]
            ).T
            self.keys[spent] = range(self.made, self.made + len(spent))
            self.made += len(spent)
        _wrap(x, BULLET, side)
        _wrap(y, BULLET, side)
