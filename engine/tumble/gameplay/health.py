"""Taking damage."""

from tumble.core.component import component
from tumble.core.entity import Entity
from tumble.core.values import Duration, VarName
from tumble.core.world import BaseWorld
from tumble.visuals.look import look_of


@component
class Health:
    """What a rule's `hurt` takes away. The entity is destroyed when none is left."""

    NEEDS = ()
    points: int | float = 3
    """How much it has."""
    invulnerable: Duration = 0.0
    """How long it is safe, and blinks, after being hurt."""
    var: VarName | None = None
    """A var that holds the points instead, so that text, bars and the next level can use them."""
    safe_until: int = 0
    """The tick on which it can next be hurt."""


def hurt(world: BaseWorld, entity: Entity, points: float) -> bool:
    health = entity.get(Health) if entity.alive else None
    if health is None or world.store.now < health.safe_until:
        return False
    health.points = max(0, (world.vars[health.var] if health.var else health.points) - points)
    if health.var:
        world.vars[health.var] = health.points
    world.report("hurt", [entity])
    if health.points == 0:
        entity.destroy()
    elif health.invulnerable:
        health.safe_until = world.store.now + world.ticks(health.invulnerable)
        look_of(world.store, entity).blink_until = health.safe_until
    return True
