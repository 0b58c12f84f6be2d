"""A world as it was between two ticks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tumble.core.errors import GameError
from tumble.core.handles import relink
from tumble.core.state import Memo, copy_declared, restore_declared
from tumble.physics.world import PhysicsWorld


def _parts(world: PhysicsWorld) -> tuple[object, ...]:
    return (world, world.random, world.vars, world.settings)


def _memo(source: tuple[object, ...], world: PhysicsWorld) -> Memo:
    """For `deepcopy`, so that what pointed into the source's world points into this one."""
    return {"store": world.store, "relink": relink, **dict(zip(map(id, source), _parts(world), strict=True))}


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Whatever the world and its parts declare with `core.state`. It can be restored any number of times."""

    tick: int
    state: dict[str, Any]
    source: tuple[object, ...]
    """The parts of the world that it was taken from. A component that holds one gets that of the new world."""

    @staticmethod
    def of(world: PhysicsWorld) -> Snapshot:
        if world.stepping:
            raise GameError(
                "a system cannot take a snapshot, as half a tick could not be replayed. "
                "Take it between steps, or in a function added to `world.on_tick`."
            )
        source = _parts(world)
        return Snapshot(world.tick, copy_declared(world, _memo(source, world)), source)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        return 26_000 + sum(getattr(part, "nbytes", 0) for part in self.state.values())

    def restore(self, world: PhysicsWorld) -> None:
        restore_declared(world, self.state, _memo(self.source, world))

    def restore_entities(self, world: PhysicsWorld) -> None:
        """Puts back the entities and the vars. Time and ids go on."""
        store, memo = world.store, _memo(self.source, world)
        now, last_id = store.now, store.last_id
        for name in ("store", "space", "vars"):
            getattr(world, name).restore_state(self.state[name], memo)
        store.now, store.last_id = now, last_id
