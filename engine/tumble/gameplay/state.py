"""Snapshots and digests of a whole world."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tumble.core.digest import digest
from tumble.core.errors import GameError
from tumble.core.handles import relink
from tumble.core.snapshot import StoreCopy, clone

if TYPE_CHECKING:
    from tumble.gameplay.level import Level
    from tumble.gameplay.world import World

# These are replaced and never changed in place, so a snapshot can share them.
_SHARED = (
    "tick",
    "age",
    "frozen",
    "still",
    "rebound",
    "view",
    "shaking",
    "leaving",
    "arrived",
    "entry_vars",
    "sent",
    "seed",
    "rounds_as_format_1",
)
_INPUT = ("down", "held", "pressed", "pointer", "clicks")


@dataclass(frozen=True, repr=False)
class Snapshot:
    """A world as it was between two ticks. It can be restored any number of times."""

    level: Level
    tick: int
    store: StoreCopy
    tracks: Any
    random: tuple[Any, ...]
    vars: dict[str, Any]
    settings: dict[str, Any]
    shared: tuple[Any, ...]
    input: tuple[Any, ...]
    waiting: tuple[Any, ...]
    reports: tuple[Any, ...]
    true: tuple[bool, ...]
    source: tuple[object, ...]
    """The parts of the world that it was taken from. A component that holds one gets that of the new world."""

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        objects = sum(map(len, self.store.objects.values()))
        columns = sum(len(data) for _, data in self.store.columns) + 3 * self.store.header.nbytes
        return int(26_000 + 300 * objects + columns + self.tracks.nbytes)


def _parts(world: World) -> tuple[object, ...]:
    return (world, world.random, world.vars, world.settings)


def _memo(source: tuple[object, ...], world: World) -> dict[Any, Any]:
    """For `deepcopy`, so that what pointed into the source's world points into this one."""
    return {"store": world.store, "relink": relink, **dict(zip(map(id, source), _parts(world), strict=True))}


def take(world: World) -> Snapshot:
    if world.stepping:
        raise GameError(
            "a system cannot take a snapshot, as half a tick could not be replayed. "
            "Take it between steps, or in a function added to `world.on_tick`."
        )
    memo = _memo(source := _parts(world), world)
    return Snapshot(
        world.level,
        world.tick,
        StoreCopy.of(world.store, memo),
        world.space.copy_tracks(),
        world.random.getstate(),
        {name: clone(value, memo) for name, value in world.vars.items()},
        dict(world.settings),
        tuple([getattr(world, name) for name in _SHARED]),
        tuple([getattr(world.input, name) for name in _INPUT]),
        tuple(world.input.waiting),
        tuple(world.reports),
        world.referee.true,
        source,
    )


def put_back(world: World, snapshot: Snapshot) -> None:
    memo = _memo(snapshot.source, world)
    rebound = world.rebound
    for name, value in zip(_SHARED, snapshot.shared, strict=True):
        setattr(world, name, value)
    if world.level is not snapshot.level or world.rebound is not rebound:
        world.adopt(snapshot.level)
    snapshot.store.put_back(world.store, memo)
    world.space.restore_tracks(snapshot.tracks)
    world.random.setstate(snapshot.random)
    world.vars.reset({name: clone(value, memo) for name, value in snapshot.vars.items()})
    world.settings.reset(dict(snapshot.settings))
    world.values_version += 1
    for name, value in zip(_INPUT, snapshot.input, strict=True):
        setattr(world.input, name, value)
    world.input.waiting = list(snapshot.waiting)
    world.reports = copy.deepcopy(list(snapshot.reports), memo) if snapshot.reports else []
    world.referee.true, world.referee.risen = snapshot.true, []
    world.clicks, world.sparks.made = [], 0
    while world.fired and world.fired[-1][0] > world.tick:
        world.fired.pop()


def digest_of(world: World) -> str:
    keys = world.input
    leaving = world.leaving and (world.leaving.due, world.leaving.keep)
    rest = [world.tick, world.age, world.frozen, world.random, world.vars, world.settings, world.referee.true]
    return digest(world.store, [*rest, keys.down, keys.pointer, leaving, world.store.last_id, *keys.waiting])
