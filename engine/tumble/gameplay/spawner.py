"""Things that make other things: guns, nests, waves of enemies."""

import math
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from tumble.core.basics import POSITION, VELOCITY, Position, Velocity
from tumble.core.blueprint import Blueprint
from tumble.core.changes import shift_bindings
from tumble.core.column import ColumnOf, Columns, column_of
from tumble.core.component import column
from tumble.core.input import HELD, ActionFlags
from tumble.core.store import BORN, ID, MASK, MAX_ENTITIES, Header, Rows, Store
from tumble.core.timing import SHORTEST
from tumble.core.values import Action, Count, Duration, Length, Pair, Positive, PrefabName, Truthy, Who
from tumble.core.variable import has_braces
from tumble.core.world import BaseWorld
from tumble.gameplay.aim import intercept
from tumble.gameplay.facing import (
    FACES,
    IS_ORIENTED,
    TURNING,
    Turning,
    bearing,
    direction,
    heading,
    orient,
    place_from,
    to_center,
)
from tumble.kernels import helper, kernel
from tumble.physics.box_index import index_boxes
from tumble.physics.records import LIMIT, Grids
from tumble.physics.targets import Targets, nearest_target, targets_of
from tumble.visuals.look import LOOK


@column(bit=27, since=int, extra=int, fired=int, owed=float, has_target=bool, aim_x=float, aim_y=float)
class Spawner:
    """Spawns a prefab again and again, at its own position plus the prefab's."""

    NEEDS = (Position,)
    JOINT_FIELDS = ("every", "up_to", "aim", "within", "lead")
    prefab: PrefabName
    """What it spawns."""
    every: Duration = 1.0
    """The time between spawns, and before the first."""
    up_to: Duration | None = None
    """Makes each time after the first a random one, from `every` up to this."""
    first: Duration | None = None
    """The time before the first spawn, if that differs."""
    offset: Pair = (0.0, 0.0)
    """Where, measured from its position. With `aim` or `facing`, from centre to centre. It turns as `angle` does."""
    while_held: Action | None = None
    """Makes it a gun: it fires as soon as this action is held, and `every` is the time to reload."""
    limit: Count = 0
    """How many times it fires in all. 0 is no limit. Once spent, a `change` to it that is no rise starts it anew."""
    on: Truthy = True
    """While false, it and its timer stand still."""
    count: Annotated[int, Field(ge=1, le=MAX_ENTITIES)] = 1
    """How many it spawns each time."""
    speed: Length = 0.0
    """Launches them at this many pixels a second, on top of the prefab's velocity."""
    angle: float = 0.0
    """Which way, in degrees, on top of the spawner's `aim`, `facing` or `look`."""
    spread: Length = 0.0
    """Fans them evenly over this many degrees."""
    turn: float = 0.0
    """Degrees added to the angle each time it fires."""
    aim_ahead: bool = False
    """Keeps `angle` pointing the way that the entity last moved."""
    aim: Who | None = None
    """A name or tag. It fires from its centre at the nearest, and holds its fire while there is none."""
    within: Positive | None = None
    """How near that one must be, from centre to centre."""
    lead: bool = False
    """Aims at where the target will be when a shot at `speed` gets there."""

    def __post_init__(self) -> None:
        if (self.within or self.lead) and not self.aim:
            raise ValueError("`within` and `lead` are about a target. Name it: `aim: player`")
        if isinstance(self.up_to, float) and isinstance(self.every, float) and self.up_to < self.every:
            raise ValueError("`up_to` is the longest time between spawns, so it cannot be less than `every`")


SPAWNER = column_of(Spawner)
_HAS_VELOCITY, _HAS_LOOK = VELOCITY.bit, LOOK.bit


def is_spent(store: Store, row: int) -> bool:
    return bool(store.has(row, SPAWNER) and 0 < store[Spawner][row].limit <= store[Spawner][row].fired)


def start_anew(store: Store, row: int) -> None:
    spawner = store[Spawner][row]
    spawner.fired = spawner.since = spawner.extra = spawner.owed = 0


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
            spawner.angle = bearing(velocity.x, velocity.y)
        if header[BORN, row] == now or not spawner.on or 0 < spawner.limit <= spawner.fired:
            continue
        period = _period(spawner, rate, rounded)
        # `owed` is how much sooner than its exact time the last shot fell, in ticks.
        exact, slack = period + spawner.owed, min(0.5, period / 2)
        wait = int(period) + spawner.extra if period % 1 == 0 else math.floor(exact + 1 - slack + 1e-9)
        if spawner.fired == 0 and (spawner.first >= 0 or spawner.while_held):
            exact = wait = int(spawner.first * rate + 0.5) if spawner.first >= 0 else 0
        spawner.since = min(spawner.since + 1, wait)
        if spawner.aim and not spawner.has_target:
            continue
        if spawner.since >= wait and (not spawner.while_held or actions[spawner.while_held] & HELD):
            more = 0
            spawner.since, spawner.owed = 0, 0.0 if period % 1 == 0 else exact - wait
            while spawner.owed + period < slack - 1e-9 and spawner.fired + more + 1 != spawner.limit:
                spawner.owed += period
                more += 1
            due[count] = row + more * len(due)
            count += 1
    return count


@kernel
def _aim(
    rows: Rows, header: Header, spawners: ColumnOf[Spawner], columns: Turning, who: int, targets: Targets, grids: Grids
) -> None:
    """Finds a target for each of those whose `aim` is this one."""
    positions, velocities = columns[2], columns[3]
    for row in rows:
        spawner = spawners[row]
        if spawner.aim != who:
            continue
        x, y = to_center(columns, header[MASK, row], row)
        x, y, within = x + positions[row].x, y + positions[row].y, spawner.within if spawner.within > 0 else LIMIT
        target = nearest_target(targets, grids, x, y, within, header[ID, row])
        spawner.has_target = target >= 0
        if target >= 0:
            x, y, its = targets.centers[target, 0] - x, targets.centers[target, 1] - y, targets.rows[target]
            if spawner.lead and header[MASK, its] & _HAS_VELOCITY:
                x, y = intercept(x, y, velocities[its].x, velocities[its].y, spawner.speed)
            spawner.aim_x, spawner.aim_y = x, y


@kernel
def _launch(rows: Rows, shots: Rows, masks: Rows, spawners: ColumnOf[Spawner], columns: Turning) -> None:
    """Places and aims the shots of each spawner in turn."""
    positions, velocities, looks = columns[2], columns[3], columns[8]
    index = 0
    for row in rows:
        spawner, turn = spawners[row], looks[row].angle if masks[row] & _HAS_LOOK else 0.0
        if spawner.aim or masks[row] & (FACES | IS_ORIENTED):
            turn = bearing(spawner.aim_x, spawner.aim_y) if spawner.aim else heading(columns, masks[row], row)
        cos, sin = direction(turn)
        x = positions[row].x + spawner.offset_x * cos - spawner.offset_y * sin
        y = positions[row].y + spawner.offset_x * sin + spawner.offset_y * cos
        mirrored = not spawner.aim and masks[row] & (FACES | IS_ORIENTED) != 0 and turn % 360 == 180
        aim = turn + (-spawner.angle if mirrored else spawner.angle) + spawner.turn * spawner.fired
        gap = spawner.spread / max(1, spawner.count - 1 if spawner.spread < 360 else spawner.count)
        spawner.fired += 1
        for place in range(spawner.count):
            shot, angle = shots[index], aim + gap * (place - (spawner.count - 1) / 2)
            index += 1
            centered = spawner.aim or (masks[row] & FACES) or (masks[row] | masks[shot]) & IS_ORIENTED
            positions[shot].x += spawner.offset_x if centered else x
            positions[shot].y += spawner.offset_y if centered else y
            if centered:
                place_from(columns, masks, shot, row, turn)
            if masks[shot] & IS_ORIENTED:
                orient(columns, masks[shot], shot, angle)
            if spawner.speed:
                cos, sin = direction(angle)
                velocities[shot].x += spawner.speed * cos
                velocities[shot].y += spawner.speed * sin


def run_spawners(world: BaseWorld) -> None:
    store = world.store
    rows = store.having(SPAWNER.bit)
    if any(aims := SPAWNER.pool(store, "aim").values):
        for number, who in enumerate(aims):
            if who:
                targets, turning = targets_of(store, who), store.columns(*TURNING)
                _aim(rows, store.header, store[Spawner], turning, number, targets, index_boxes(targets.centers))
    columns, actions, rounds = store.columns(Spawner, Velocity), world.action_flags(), world.rounds_as_format_1
    if count := _due(rows, columns, store.header, store.now, world.tick_rate, rounds, actions, store.picked):
        due = [divmod(code, len(store.picked)) for code in store.picked[:count].tolist()]
        due.sort(key=lambda shots: store.id_at[shots[1]])
        _fire(world, [row for more, row in due for _ in range(1 + more)])


def _fire(world: BaseWorld, rows: list[int]) -> None:
    """Spawners that make the same thing fire in one go."""
    store = world.store
    volleys: dict[tuple[int, bool], list[tuple[int, int]]] = {}
    for row in rows:
        spawner = store.record(row, SPAWNER)
        volleys.setdefault((spawner.prefab, spawner.speed > 0), []).append((row, spawner.count))
        if spawner.up_to > 0:
            spawner.extra = world.random.randint(0, max(0, world.ticks(spawner.up_to) - world.ticks(spawner.every)))
    for (prefab, launched), volley in volleys.items():
        spawners, counts = zip(*volley, strict=True)
        blueprint = _placeable(world.prefab(SPAWNER.pool(store, "prefab").values[prefab]), launched)
        shots = blueprint.spawn_many(sum(counts), store, world.random, world.values)
        bound = shots.tolist() if POSITION in blueprint.varying and has_braces(blueprint.varying[POSITION]) else ()
        own = [store.vector(row, POSITION) for row in bound]
        _launch(np.array(spawners, np.int64), shots, store.mask, store[Spawner], store.columns(*TURNING))
        for row, before in zip(bound, own, strict=True):
            shift_bindings(store, row, *(store.entity(row).position - before))


@lru_cache(maxsize=256)
def _placeable(prefab: Blueprint, launched: bool) -> Blueprint:
    return prefab.changed({POSITION: {}, VELOCITY: {}} if launched else {POSITION: {}})
