"""Being knocked back. For the physics step alone, the knock takes the place of the entity's own velocity."""

from collections.abc import Sequence

from tumble.core.basics import POSITION, VELOCITY, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.entity import Entity
from tumble.core.store import Rows, Store
from tumble.core.values import Pair
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld
from tumble.gameplay.attach import ATTACH
from tumble.gameplay.facing import Facing
from tumble.kernels import kernel
from tumble.physics.boxes import box_of
from tumble.physics.components import BODY, GRAVITY, HITBOX, Body, Hitbox

DURATION = 0.25
"""Seconds over which a knock fades to nothing."""


@column(bit=44, own_x=float, own_y=float, age=int)
class Knocked:
    """It has this only while it is being knocked back."""

    NEEDS = (Body,)
    velocity: Pair = (0.0, 0.0)
    lent: int = 0
    """The bits of the body and the hitbox, if it has them only so that walls stop it meanwhile."""


KNOCKED = column_of(Knocked)


def _center_before(entity: Entity, dt: float) -> Vec:
    """Where it was a tick ago, since a fast shot may be past its victim by now."""
    x, y, width, height = box_of(entity)
    return Vec(x + width / 2, y + height / 2) - entity.velocity * dt


def _wielder(world: BaseWorld, entity: Entity) -> Entity:
    """What carries a sword, which may itself reach past its victim's centre."""
    store, row = entity.source
    return (store.has(row, ATTACH) and world.with_id(ATTACH.read(store, row, "leader_id"))) or entity


def knock_back(world: BaseWorld, entity: Entity, speed: float, causes: Sequence[Entity]) -> None:
    """Away from the nearest of the causes. With none, it goes backward."""
    store, row = world.store, entity.row
    if not store.has(row, POSITION):
        return
    center, mask, facing = _center_before(entity, world.dt), store.mask_at[row], entity.get(Facing)
    others = [other for cause in causes if not cause._gone and (other := _wielder(world, cause)) != entity]
    ways = sorted((center - _center_before(other, world.dt) for other in others), key=lambda way: way.length)[:1]
    ways += [Vec(*store.vector(row, VELOCITY)) * -1, Vec.polar(1, facing.angle if facing else 0) * -1, Vec(-1, 0)]
    way = next(way for each in ways if (way := Vec(each.x, 0 if mask & GRAVITY else each.y)).length > 1e-9)
    lent = KNOCKED.read(store, row, "lent") if mask & KNOCKED.bit else ~mask & (BODY | HITBOX)
    x, y = way * (speed / way.length)
    store.put(row, Knocked((x, y), lent))


@kernel
def _knock(rows: Rows, masks: Rows, columns: Columns[Knocked, Velocity], ticks: int) -> None:
    knocks, velocities = columns
    for row in rows:
        knock, velocity = knocks[row], velocities[row]
        share, knock.own_x, knock.own_y = 1 - (knock.age + 0.5) / ticks, velocity.x, velocity.y
        velocity.x, velocity.y = (
            knock.velocity_x * share,
            velocity.y if masks[row] & GRAVITY else knock.velocity_y * share,
        )


@kernel
def _restore(rows: Rows, masks: Rows, columns: Columns[Knocked, Velocity], ticks: int, ended: Rows) -> int:
    knocks, velocities = columns
    count = 0
    for row in rows:
        knock, velocity = knocks[row], velocities[row]
        velocity.x, velocity.y = knock.own_x, velocity.y if masks[row] & GRAVITY else knock.own_y
        knock.age += 1
        if knock.age >= ticks:
            ended[count] = row
            count += 1
    return count


def knock(world: BaseWorld) -> None:
    store = world.store
    _knock(store.having(KNOCKED.bit), store.mask, store.columns(Knocked, Velocity), max(1, world.ticks(DURATION)))


def end_knock(world: BaseWorld) -> None:
    store, ticks = world.store, max(1, world.ticks(DURATION))
    count = _restore(store.having(KNOCKED.bit), store.mask, store.columns(Knocked, Velocity), ticks, store.picked)
    stop_knocks(store, store.picked[:count])


def stop_knocks(store: Store, rows: Rows) -> None:
    for row in rows.tolist():
        lent = KNOCKED.read(store, row, "lent")
        store.remove(row, KNOCKED)
        for kind in map(column_of, (Body, Hitbox)):
            if lent & kind.bit:
                store.remove(row, kind)
