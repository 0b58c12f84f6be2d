"""Steers the things that a `walk` deed has sent somewhere."""

import math
from itertools import pairwise

import numpy as np

from tumble.core.basics import Position, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.entity import Entity
from tumble.core.store import Rows, Store
from tumble.core.values import Pair
from tumble.core.vector import Vec
from tumble.gameplay.knock import KNOCKED
from tumble.gameplay.move import Move
from tumble.kernels import kernel
from tumble.physics.components import SOLID, Body, Gravity, Hitbox, Solid
from tumble.physics.hud import Hud
from tumble.physics.sight import first_touch
from tumble.physics.world import PhysicsWorld

USUAL_SPEED = 80.0
PATIENCE = 0.25
"""Seconds for which it pushes against what blocks it, before it gives up."""
_ARRIVED = 1e-6
_LEAST_PROGRESS = 0.05
"""The share of a tick's travel by which it must get nearer, not to count as blocked."""


@column(bit=33, nearest=float, stuck=int)
class Walking:
    """It has this only while it walks."""

    NEEDS = (Position, Velocity)
    to: Pair = (0.0, 0.0)
    """The position that it is heading for."""
    then: tuple[Pair, ...] = ()
    """Those that come after."""
    speed: float = USUAL_SPEED
    falls: bool = False
    """If so, it only steers sideways."""
    pause: int = 0
    """The number of the pause that waits for it."""


WALKING = column_of(Walking)


def _would_shove(walker: Entity, other: Entity) -> bool:
    solid = walker.get(Solid)
    if not solid or solid.kind != "full" or not (Body in other or Solid in other):
        return False
    return not solid.blocks or any(map(other.matches, solid.blocks))


def _short_of(other: Entity, walker: Entity, points: list[Pair]) -> list[Pair]:
    """The walker's positions, as far as where its box meets the other's."""
    (own_x, own_y, own_width, own_height), (left, top, width, height) = walker.box, other.box
    start = (walker.position.x, walker.position.y)
    left, top = left + start[0] - own_x, top + start[1] - own_y
    for index, ((x, y), (to_x, to_y)) in enumerate(pairwise([start, *points])):
        share = first_touch(x, y, to_x - x, to_y - y, left - own_width, top - own_height, left + width, top + height)
        if share >= 0:
            return [*points[:index], (x + (to_x - x) * share, y + (to_y - y) * share)]
    return points


def start_walk(world: PhysicsWorld, walker: Entity, to: list[Entity] | Pair, speed: float | None, pause: int) -> None:
    """`to` is a position, or things of which it goes to the nearest. It replaces any walk under way."""
    middle = world.center(walker)
    offset = middle - walker.position
    goal: Entity | Vec
    if isinstance(to, list):
        others = (each for each in to if each != walker)
        goal = min(others, key=lambda each: math.dist(world.center(each), middle), default=walker)
        x, y = world.center(goal) - offset
    else:
        goal, (x, y) = offset + to, to
    points = [(x, y)]
    if world.store.used & SOLID and Hitbox in walker and not (Gravity in walker or Hud in walker):
        # The route's last point is left out, as the true end takes its place.
        points[:0] = [(point.x - offset.x, point.y - offset.y) for point in (world.route(walker, goal) or [])[:-1]]
    if isinstance(goal, Entity) and goal != walker and _would_shove(walker, goal):
        points = _short_of(goal, walker, [(x, walker.position.y)] if Gravity in walker else points)
    move = walker.get(Move)
    speed = speed or (move and move.speed) or USUAL_SPEED
    world.store.put(walker.row, Walking(points[0], tuple(points[1:]), speed, Gravity in walker, pause))


@kernel
def _steer(rows: Rows, columns: Columns[Walking, Position, Velocity], rate: int, done: Rows) -> int:
    """Lists those that have reached their points or are blocked. Returns how many."""
    walks, positions, velocities = columns
    count = 0
    for row in rows:
        walk, position, velocity = walks[row], positions[row], velocities[row]
        x, y = walk.to_x - position.x, 0.0 if walk.falls else walk.to_y - position.y
        distance = math.sqrt(x * x + y * y)
        if walk.nearest == 0 or distance < walk.nearest - _LEAST_PROGRESS * walk.speed / rate:
            walk.nearest, walk.stuck = distance, 0
        else:
            walk.stuck += 1
        share = 0.0
        if distance < _ARRIVED:
            # The last step may be out by a rounding error.
            position.x, position.y = walk.to_x, position.y if walk.falls else walk.to_y
            walk.stuck = 0
        if distance < _ARRIVED or walk.stuck > PATIENCE * rate:
            done[count] = row
            count += 1
        else:
            share = min(1.0 * rate, walk.speed / distance)
        velocity.x = x * share
        if not walk.falls:
            velocity.y = y * share
    return count


def steer_walkers(world: PhysicsWorld) -> None:
    store = world.store
    rows = store.having(WALKING.bit)
    if store.used & KNOCKED.bit:
        # A knock is no obstacle, so progress is measured afresh from where it ends.
        store[Walking]["nearest"][store.having(WALKING.bit | KNOCKED.bit)] = 0
    while count := _steer(rows, store.columns(Walking, Position, Velocity), world.tick_rate, store.picked):
        rows = np.array([row for row in store.picked[:count].tolist() if _go_on(store, row)], np.int64)


def _go_on(store: Store, row: int) -> bool:
    """Heads for the next point, or ends the walk. Returns whether it is still walking."""
    walk = Walking(*(WALKING.read(store, row, name) for name in WALKING.fields))
    if not walk.then or WALKING.read(store, row, "stuck"):
        store.remove(row, WALKING)
        return False
    store.put(row, Walking(walk.then[0], walk.then[1:], walk.speed, walk.falls, walk.pause))
    return True


def stop_walks(store: Store, pause: int) -> None:
    """For walks that have yet to take a step."""
    rows = store.having(WALKING.bit)
    for row in rows[store[Walking]["pause"][rows] == pause].tolist():
        store.remove(row, WALKING)


def pauses_walking(store: Store) -> set[int]:
    """The pauses that still have a walker."""
    return set(store[Walking]["pause"][store.having(WALKING.bit)].tolist())
