"""Takes a thing that left its `path` for a chase back to it, round the solids."""

from tumble.core.column import Columns
from tumble.core.store import Rows
from tumble.gameplay.chase import CHASE, Chase
from tumble.gameplay.path import PATH, Path, next_point
from tumble.gameplay.walk import WALKING, Walking, start_walk
from tumble.kernels import kernel
from tumble.physics.components import GRAVITY
from tumble.physics.world import PhysicsWorld

_NO_PAUSE = -1
"""Marks a walk back, which no sequence waits for."""
_CHASES, _WALKS = CHASE.bit, WALKING.bit


@kernel
def _list_changes(rows: Rows, masks: Rows, columns: Columns[Path, Chase, Walking], out: Rows) -> int:
    """Lists those whose walk back must start or end. One has `strayed` until it next reaches a point of its path."""
    paths, chases, walks = columns
    count = 0
    for row in rows:
        path, mask = paths[row], masks[row]
        if mask & _CHASES and chases[row].to_go:
            path.strayed = not mask & GRAVITY
            due = mask & _WALKS != 0 and walks[row].pause == _NO_PAUSE
        else:
            due = path.strayed and path.speed > 0 and mask & _WALKS == 0
        if due:
            out[count] = row
            count += 1
    return count


def rejoin_paths(world: PhysicsWorld) -> None:
    store = world.store
    if not store.used & PATH.bit:
        return
    count = _list_changes(store.having(PATH.bit), store.mask, store.columns(Path, Chase, Walking), store.picked)
    for row in store.picked[:count].tolist():
        if store.has(row, WALKING):
            store.remove(row, WALKING)
        else:
            start_walk(world, store.entity(row), next_point(store, row), PATH.read(store, row, "speed"), _NO_PAUSE)
