"""Enemies that find their way to a target."""

from typing import ClassVar

import numpy as np

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import ColumnOf, Columns, column_of
from tumble.core.component import column
from tumble.core.store import ID, MASK, Header, Rows, Store
from tumble.core.values import Length, Positive, Truthy, Who
from tumble.kernels import inlined, kernel
from tumble.physics.box_index import index_boxes, nearest_box
from tumble.physics.boxes import local_box
from tumble.physics.components import GRAVITY, Body, Hitbox
from tumble.physics.grid import make_grids
from tumble.physics.horde import NEAR, TRAVELLER, Travellers, find_headings
from tumble.physics.records import LIMIT, Grids, Record
from tumble.physics.route_search import length
from tumble.physics.sight import is_clear
from tumble.physics.targets import Targets, targets_of
from tumble.physics.world import PhysicsWorld


@column(bit=42, to_go=float, next_x=float, next_y=float, beyond=float, near=bool, cell=int)
class Chase:
    """Goes to a target by the shortest way round the solids. If there is no way, it gets as near as it can.

    With `gravity`, it only walks left or right, toward the nearest.
    """

    NEEDS = (Body,)
    DIGEST_KEYS: ClassVar = {"cell": None}
    who: Who
    """A name or tag. Of several, it goes to the one with the shortest way."""
    speed: Length = 60.0
    """Pixels a second."""
    within: Positive | None = None
    """It waits unless a target is this near, from centre to centre in a straight line."""
    stop_at: Length = 0.0
    """It stops when the way that is left is this short, as an archer would."""
    on: Truthy = True
    """While false, it leaves the velocity alone."""
    sight: bool = False
    """It only sets out when no solid hides the nearest target. It then follows round corners, while `within` range."""

    @staticmethod
    def on_remove(store: Store, row: int) -> None:
        _stop(store[Chase][row], store[Velocity][row], store.mask_at[row])


CHASE = column_of(Chase)
_LOOKS_EVERY = 12
"""Ticks. One that is far from its target and from its next corner looks at its way only this often.

So does one that waits for sight of a target.
"""
_PLACES, _WALLS = 1, 2
_NO_INDEX = make_grids(1, 1)


@inlined
def _stop(chase: Record, velocity: Record, mask: int) -> None:
    """`to_go` is 0 unless it was chasing, so a velocity that came from elsewhere is kept."""
    if chase.to_go:
        chase.to_go, velocity.x, velocity.y = 0.0, 0.0, velocity.y if mask & GRAVITY else 0.0


@inlined
def _go(chase: Record, velocity: Record, dx: float, dy: float, dt: float) -> None:
    """It lands on each corner exactly, which lines it up with a gap of its own width."""
    distance = length(dx, dy)
    stride = min(chase.speed * dt, distance, max(0.0, distance + chase.beyond - chase.stop_at))
    share = stride / (distance * dt) if distance > 0 else 0.0
    velocity.x, velocity.y, chase.to_go = dx * share, dy * share, distance + chase.beyond + 1


@kernel
def _survey(rows: Rows, chases: ColumnOf[Chase], needs: Rows) -> None:
    """Sets what is needed of each `who`, by its number."""
    for row in rows:
        chase = chases[row]
        needs[chase.who] |= _PLACES | _WALLS if chase.sight and not chase.to_go else _PLACES


@kernel
def _list_chasers(
    rows: Rows,
    header: Header,
    columns: Columns[Chase, Position, Velocity, Hitbox, Extent, Anchor],
    who: int,
    targets: Targets,
    grids: Grids,
    walls: Grids,
    now: int,
    dt: float,
    out: Travellers,
) -> int:
    """Of those with this `who`, lists the ones that need a route, and deals with the rest."""
    chases, positions, velocities, hitboxes, extents, anchors = columns
    count = 0
    for row in rows:
        chase, mask, chaser = chases[row], header[MASK, row], out[count]
        if chase.who != who:
            continue
        x, y, width, height, _ = local_box(mask, hitboxes[row], extents[row], anchors[row])
        x, y = positions[row].x + x + width / 2, positions[row].y + y + height / 2
        target = 0 if chase.on and abs(x) + abs(y) < LIMIT and len(targets.ids) else -1
        if target == 0 and len(targets.ids) > 1 and (chase.within > 0 or chase.sight or mask & GRAVITY):
            target = nearest_box(grids, x, y, chase.within if chase.within > 0 else LIMIT, -1)
        dx, dy = (targets.centers[target, 0] - x, targets.centers[target, 1] - y) if target >= 0 else (0.0, 0.0)
        looks = (now + header[ID, row]) % _LOOKS_EVERY == 0
        if target < 0 or targets.ids[target] == header[ID, row] or dx * dx + dy * dy > chase.within * chase.within:
            _stop(chase, velocities[row], mask)
        elif chase.sight and not chase.to_go and not (looks and is_clear(walls, x, y, dx, dy)):
            continue
        elif mask & GRAVITY:
            speed, chase.to_go = min(chase.speed, max(0.0, abs(dx) - chase.stop_at) / dt), abs(dx) + 1
            velocities[row].x = speed if dx > 0 else -speed
        elif (
            chase.to_go
            and not chase.near
            and not looks
            and abs(chase.next_x - x) + abs(chase.next_y - y) > 6 * chase.speed * dt
        ):
            _go(chase, velocities[row], chase.next_x - x, chase.next_y - y, dt)
        else:
            chaser.x, chaser.y, chaser.width, chaser.height, chaser.row = x, y, width, height, row
            chaser.next_x, chaser.next_y, chaser.beyond, chaser.cell = x, y, 0.0, chase.cell
            chaser.near = chase.near or (chase.stop_at > 0 and chase.to_go < chase.stop_at + 2 * NEAR)
            chaser.cut_off = False
            count += 1
    return count


@kernel
def _steer(chasers: Travellers, columns: Columns[Chase, Velocity], dt: float) -> None:
    chases, velocities = columns
    for index in range(len(chasers)):
        chaser = chasers[index]
        chase = chases[chaser.row]
        chase.next_x, chase.next_y, chase.beyond, chase.cell = chaser.next_x, chaser.next_y, chaser.beyond, chaser.cell
        _go(chase, velocities[chaser.row], chaser.next_x - chaser.x, chaser.next_y - chaser.y, dt)
        chase.near = chaser.near and (chaser.cut_off or chase.to_go < 2 * NEAR + chase.stop_at)


def _walls(world: PhysicsWorld, who: str) -> Grids:
    """What hides `who`: the solids that a point with no tag would have to go round."""
    return world.navigator.routes((0.0, 0.0), world.navigator.blocking(None), world.store.matching(who)).walls


def chase(world: PhysicsWorld) -> None:
    store = world.store
    rows, columns = store.having(CHASE.bit), store.columns(Chase, Position, Velocity, Hitbox, Extent, Anchor)
    chasers, whos = np.empty(len(rows), TRAVELLER), CHASE.pool(store, "who").values
    _survey(rows, store[Chase], needs := np.zeros(len(whos), np.int64))
    for number in needs.nonzero()[0].tolist():
        who = whos[number]
        targets = targets_of(store, who)
        grids = index_boxes(targets.centers) if len(targets.ids) > 1 else _NO_INDEX
        walls = _walls(world, who) if needs[number] & _WALLS else _NO_INDEX
        count = _list_chasers(rows, store.header, columns, number, targets, grids, walls, world.age, world.dt, chasers)
        if count:
            find_headings(world.navigator, chasers[:count], who, targets.centers)
            _steer(chasers[:count], store.columns(Chase, Velocity), world.dt)
