"""Lifts, and anything else that travels a fixed route."""

import math
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from tumble.core.basics import VELOCITY, Position, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.pools import Runs
from tumble.core.store import Rows, Store
from tumble.core.values import Duration, Length, Pair
from tumble.core.world import BaseWorld
from tumble.kernels import Array2D, kernel

REVERSE, LOOP, STOP = range(3)


@column(bit=25, started=bool, backward=bool, target=int, waiting=int, start=Pair, steered=Pair, strayed=bool)
class Path:
    """Steers the entity from point to point. With `solid`, it is a platform that carries and pushes."""

    NEEDS = (Velocity,)
    DIGEST_KEYS: ClassVar = {"steered": None}
    points: Annotated[tuple[Pair, ...], Field(min_length=1)]
    """Where it goes, measured from where it starts."""
    speed: Length = 60.0
    """Pixels a second."""
    then: Literal["reverse", "loop", "stop"] = "reverse"
    """At the last point: go back the way it came, go straight to the start, or stay."""
    wait: Duration = 0.0
    """How long it rests at each point."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        if (record := store.record(row, PATH)).target:
            record.target = min(record.target, len(PATH.read(store, row, "points")))

    @staticmethod
    def on_remove(store: Store, row: int) -> None:
        """Stops it, unless something else has set its velocity."""
        if store.vector(row, VELOCITY) == PATH.read(store, row, "steered"):
            store.set_vector(row, VELOCITY, 0.0, 0.0)


PATH = column_of(Path)


def _route(points: tuple[Pair, ...] | None) -> list[Pair]:
    return [(0.0, 0.0), *(points or ())]


def next_point(store: Store, row: int) -> Pair:
    """The position that it is heading for."""
    path = store[Path][row]
    x, y = _route(PATH.read(store, row, "points"))[path.target]
    return float(path.start_x + x), float(path.start_y + y)


@kernel
def _follow(
    rows: Rows, columns: Columns[Path, Position, Velocity], firsts: Rows, points: Array2D[np.float64], rate: int
) -> None:
    paths, positions, velocities = columns
    for row in rows:
        path, position, velocity = paths[row], positions[row], velocities[row]
        first, last = firsts[path.points], firsts[path.points + 1] - firsts[path.points] - 1
        if not path.started:
            path.started, path.target, path.start_x, path.start_y = True, 1, position.x, position.y
        if path.waiting:
            path.waiting -= 1
            velocity.x = velocity.y = 0.0
            continue
        x = path.start_x + points[first + path.target, 0] - position.x
        y = path.start_y + points[first + path.target, 1] - position.y
        distance = math.sqrt(x * x + y * y)
        if distance > path.speed / rate + 1e-9:
            velocity.x, velocity.y = x / distance * path.speed, y / distance * path.speed
            path.steered_x, path.steered_y = velocity.x, velocity.y
            continue
        velocity.x, velocity.y = path.steered_x, path.steered_y = x * rate, y * rate
        path.waiting, path.strayed = int(path.wait * rate + 0.5), False
        if path.target == 0 or path.target == last:
            path.backward = path.target == last and path.then == REVERSE
        if path.backward:
            path.target -= 1
        elif path.target < last or path.then == LOOP:
            path.target = (path.target + 1) % (last + 1)


def follow_paths(world: BaseWorld) -> None:
    store = world.store
    columns = store.columns(Path, Position, Velocity)
    routes = PATH.pool(store, "points").derived(Runs, _route, "2f8")
    _follow(store.having(PATH.bit), columns, *routes.arrays, world.tick_rate)
