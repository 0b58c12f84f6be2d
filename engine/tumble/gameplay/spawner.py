"""Things that make other things: guns, nests, waves of enemies."""

from typing import Annotated

import numpy as np
from pydantic import Field

from tumble.core.basics import POSITION, VELOCITY, Position
from tumble.core.component import column, column_of
from tumble.core.input import HELD
from tumble.core.store import MAX_ENTITIES, Records, Rows
from tumble.core.values import Action, Count, Duration, Length, Pair, PrefabName, Truthy, to_ticks
from tumble.core.world import BaseWorld
from tumble.physics.jit import kernel
from tumble.visuals.look import LOOK, Look


@column(since=int, extra=int, fired=int)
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

    def __post_init__(self) -> None:
        if isinstance(self.up_to, float) and isinstance(self.every, float) and self.up_to < self.every:
            raise ValueError("`up_to` is the longest time between spawns, so it cannot be less than `every`")


SPAWNER = column_of(Spawner)


@kernel
def _due(rows: Rows, spawners: Records, born: Rows, now: int, rate: int, actions: Records, due: Rows) -> int:
    count = 0
    for row in rows:
        spawner = spawners[row]
        if born[row] == now or not spawner.on or 0 < spawner.limit <= spawner.fired:
            continue
        wait = int(spawner.every * rate + 0.5) + spawner.extra
        if spawner.fired == 0 and spawner.first >= 0:
            wait = int(spawner.first * rate + 0.5)
        elif spawner.fired == 0 and spawner.while_held:
            wait = 0
        spawner.since = min(spawner.since + 1, wait)
        if spawner.since >= wait and (not spawner.while_held or actions[spawner.while_held] & HELD):
            spawner.since = 0
            due[count] = row
            count += 1
    return count


def _directions(degrees: Records) -> Records:
    # Rounded for the same reason as in Vec.polar.
    return np.round(np.exp(1j * np.radians(degrees)), 12)


def _fire(world: BaseWorld, rows: Rows) -> None:
    """Fires spawners of one prefab, all in one go."""
    store = world.store
    spawners = store[Spawner].take(rows)
    prefab = world.prefab(SPAWNER.pool("prefab")[spawners[0].prefab])
    counts, origins = spawners["count"], store.positions[rows].view(complex)[:, 0]
    offsets = spawners["offset_x"] + 1j * spawners["offset_y"]
    turns = np.where(store.mask[rows] & LOOK.bit, store[Look]["angle"][rows], 0.0)
    origins += offsets * _directions(turns) if turns.any() else offsets
    new = prefab.spawn_many(int(counts.sum()), store, world.random, world.values)
    store.add_vectors(new, POSITION, origins.repeat(counts))
    if spawners["speed"].any():
        each = spawners.repeat(counts)
        place = np.arange(len(new)) - (counts.cumsum() - counts).repeat(counts) - (each["count"] - 1) / 2
        gaps = np.maximum(1, each["count"] - (each["spread"] < 360))
        aim = turns.repeat(counts) + each["angle"] + each["turn"] * each["fired"] + each["spread"] * place / gaps
        store.add_vectors(new, VELOCITY, each["speed"] * _directions(aim))
    store[Spawner]["fired"][rows] += 1
    for row in rows[spawners["up_to"] > 0].tolist():
        record = store[Spawner][row]
        slack = to_ticks(record.up_to, world.tick_rate) - to_ticks(record.every, world.tick_rate)
        record.extra = world.random.randint(0, slack)


def run_spawners(world: BaseWorld) -> None:
    store = world.store
    rows, actions = store.having(SPAWNER.bit), world.input.flags()
    if count := _due(rows, store[Spawner], store.born, store.now, world.tick_rate, actions, store.picked):
        due = store.by_id(store.picked[:count].copy())
        prefabs = store[Spawner]["prefab"][due]
        for prefab in dict.fromkeys(prefabs.tolist()):
            _fire(world, due[prefabs == prefab])
