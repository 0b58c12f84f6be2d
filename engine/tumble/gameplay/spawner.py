"""Things that make other things: guns, nests, waves of enemies."""

import math
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tumble.core.basics import POSITION, VELOCITY, Position, Velocity
from tumble.core.blueprint import Blueprint, shift_bindings
from tumble.core.component import Columns, column, column_of
from tumble.core.input import HELD, ActionFlags
from tumble.core.store import BORN, MASK, MAX_ENTITIES, Header, Rows
from tumble.core.timing import SHORTEST
from tumble.core.values import Action, Count, Duration, Length, Pair, PrefabName, Truthy
from tumble.core.variable import has_braces
from tumble.core.world import BaseWorld
from tumble.kernels import helper, kernel, trig
from tumble.visuals.look import LOOK, Look


@column(bit=27, since=int, extra=int, fired=int, owed=float)
class Spawner:
    """Spawns a prefab again and again, at its own position plus the prefab's."""

    NEEDS = (Position,)
    prefab: PrefabName
    """What it spawns."""
    every: Duration = 1.0
    """The time between spawns, and before the first."""
    up_to: Duration | None = None
    """Makes each time after the first a random one, from `every` up to this."""
    first: Duration | None = None
    """The time before the first spawn, if that differs."""
    offset: Pair = (0.0, 0.0)
    """Where, measured from its position. It turns with the spawner's `look`."""
    while_held: Action | None = None
    """Makes it a gun: it fires as soon as this action is held, and `every` is the time to reload."""
    limit: Count = 0
    """How many times it fires in all. 0 is no limit."""
    on: Truthy = True
    """While false, it and its timer stand still."""
    count: Annotated[int, Field(ge=1, le=MAX_ENTITIES)] = 1
    """How many it spawns each time."""
    speed: Length = 0.0
    """Launches them at this many pixels a second, on top of the prefab's velocity."""
    angle: float = 0.0
    """Which way, in degrees. It turns with the spawner's `look`."""
    spread: Length = 0.0
    """Fans them evenly over this many degrees."""
    turn: float = 0.0
    """Degrees added to the angle each time it fires."""
    aim_ahead: bool = False
    """Keeps `angle` pointing the way that the entity last moved."""

    def __post_init__(self) -> None:
        if isinstance(self.up_to, float) and isinstance(self.every, float) and self.up_to < self.every:
            raise ValueError("`up_to` is the longest time between spawns, so it cannot be less than `every`")


SPAWNER = column_of(Spawner)
_HAS_VELOCITY = VELOCITY.bit
_FIELDS = SPAWNER.dtype.names or ()


@helper
def _period(spawner: Any, rate: int, rounded: bool) -> float:
    """As `period_in_ticks`, but it may be 0. Random times are whole ticks."""
    ticks, whole = max(spawner.every, SHORTEST) * rate, int(spawner.every * rate + 0.5)
    return whole if rounded or spawner.every == 0 or spawner.up_to > 0 or abs(ticks - whole) < 1e-9 else ticks


@kernel
def _due(
    rows: Rows,
    columns: Columns[Spawner, Velocity],
    header: Header,
    now: int,
    rate: int,
    rounded: bool,
    actions: ActionFlags,
    due: Rows,
) -> int:
    """Lists those that fire in this tick, each as its row plus `len(due)` for each shot past the first."""
    spawners, velocities = columns
    count = 0
    for row in rows:
        spawner, velocity = spawners[row], velocities[row]
        if spawner.aim_ahead and header[MASK, row] & _HAS_VELOCITY and (velocity.x != 0 or velocity.y != 0):
            spawner.angle = math.floor(math.degrees(trig.atan2(velocity.y, velocity.x)) * 1e6 + 0.5) / 1e6
        if header[BORN, row] == now or not spawner.on or 0 < spawner.limit <= spawner.fired:
            continue
        period = _period(spawner, rate, rounded)
        # `owed` is how much sooner than its exact time the last shot fell, in ticks.
        exact, slack = period + spawner.owed, min(0.5, period / 2)
        wait = int(period) + spawner.extra if period % 1 == 0 else math.floor(exact + 1 - slack + 1e-9)
        if spawner.fired == 0 and (spawner.first >= 0 or spawner.while_held):
            exact = wait = int(spawner.first * rate + 0.5) if spawner.first >= 0 else 0
        spawner.since = min(spawner.since + 1, wait)
        if spawner.since >= wait and (not spawner.while_held or actions[spawner.while_held] & HELD):
            more = 0
            spawner.since, spawner.owed = 0, 0.0 if period % 1 == 0 else exact - wait
            while spawner.owed + period < slack - 1e-9 and spawner.fired + more + 1 != spawner.limit:
                spawner.owed += period
                more += 1
            due[count] = row + more * len(due)
            count += 1
    return count


@helper
def _direction(degrees: float) -> tuple[float, float]:
    # Rounded, as in Vec.polar.
    x, y = trig.cos(math.radians(degrees)), trig.sin(math.radians(degrees))
    return math.floor(x * 1e12 + 0.5) / 1e12, math.floor(y * 1e12 + 0.5) / 1e12


@kernel
def _launch(
    rows: Rows, shots: Rows, masks: Rows, columns: Columns[Spawner, Look, Position, Velocity], has_look: int
) -> None:
    """Places and aims the shots of each spawner in turn."""
    spawners, looks, positions, velocities = columns
    index = 0
    for row in rows:
        spawner, turn = spawners[row], looks[row].angle if masks[row] & has_look else 0.0
        cos, sin = _direction(turn)
        x = positions[row].x + spawner.offset_x * cos - spawner.offset_y * sin
        y = positions[row].y + spawner.offset_x * sin + spawner.offset_y * cos
        aim = turn + spawner.angle + spawner.turn * spawner.fired
        gap = spawner.spread / max(1, spawner.count - 1 if spawner.spread < 360 else spawner.count)
        spawner.fired += 1
        for place in range(spawner.count):
            shot = shots[index]
            index += 1
            positions[shot].x += x
            positions[shot].y += y
            if spawner.speed:
                cos, sin = _direction(aim + gap * (place - (spawner.count - 1) / 2))
                velocities[shot].x += spawner.speed * cos
                velocities[shot].y += spawner.speed * sin


def run_spawners(world: BaseWorld) -> None:
    store = world.store
    rows, actions = store.having(SPAWNER.bit), world.action_flags()
    columns, timing = store.columns(Spawner, Velocity), (store.now, world.tick_rate, world.rounds_as_format_1)
    if count := _due(rows, columns, store.header, *timing, actions, store.picked):
        due = [divmod(code, len(store.picked)) for code in store.picked[:count].tolist()]
        due.sort(key=lambda shots: store.id_at[shots[1]])
        _fire(world, [row for more, row in due for _ in range(1 + more)])


def _fire(world: BaseWorld, rows: list[int]) -> None:
    """Spawners that make the same thing fire in one go."""
    store = world.store
    volleys: dict[tuple[int, bool], list[tuple[int, int]]] = {}
    for row in rows:
        spawner = dict(zip(_FIELDS, store[Spawner].item(row), strict=True))
        volleys.setdefault((spawner["prefab"], spawner["speed"] > 0), []).append((row, spawner["count"]))
        if spawner["up_to"] > 0:
            slack = world.ticks(spawner["up_to"]) - world.ticks(spawner["every"])
            store[Spawner]["extra"][row] = world.random.randint(0, max(0, slack))
    for (prefab, launched), volley in volleys.items():
        spawners, counts = zip(*volley, strict=True)
        blueprint = _placeable(world.prefab(SPAWNER.pool(store, "prefab").values[prefab]), launched)
        shots = blueprint.spawn_many(sum(counts), store, world.random, world.values)
        bound = shots.tolist() if has_braces(blueprint.varying.get(POSITION)) else ()
        own = [store.vector(row, POSITION) for row in bound]
        _launch(
            np.array(spawners, np.int64), shots, store.mask, store.columns(Spawner, Look, Position, Velocity), LOOK.bit
        )
        for row, before in zip(bound, own, strict=True):
            shift_bindings(store, row, *(store.entity(row).position - before))


@lru_cache(maxsize=256)
def _placeable(prefab: Blueprint, launched: bool) -> Blueprint:
    return prefab.changed({POSITION: {}, VELOCITY: {}} if launched else {POSITION: {}})
