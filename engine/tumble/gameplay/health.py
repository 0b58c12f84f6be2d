"""Taking damage."""

from typing import Annotated

from pydantic import WrapValidator

from tumble.core.component import component
from tumble.core.entity import Entity
from tumble.core.store import Store
from tumble.core.values import Duration, VarName, is_number
from tumble.core.world import BaseWorld
from tumble.visuals.look import look_of


class _Unstated(int):
    """The default points, which unlike a written 3 give way to a var's own value."""


_UNSTATED = _Unstated(3)
Points = Annotated[int | float, WrapValidator(lambda value, check: value if type(value) is _Unstated else check(value))]


@component
class Health:
    """What a rule's `hurt` takes away. The entity is destroyed when none is left."""

    NEEDS = ()  # so it is checked and copied when added from Python, as other built-in ones are
    points: Points = _UNSTATED
    """How much it has. With `var`, this sets the var at spawn; leave it out to go on from the var's value."""
    invulnerable: Duration = 0.0
    """How long it is safe, and blinks, after being hurt."""
    var: VarName | None = None
    """A var that holds the points, for text, bars and the next level. If it falls to 0, the entity is destroyed."""
    safe_until: int = 0
    """The tick on which it can next be hurt."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        """Moves the points into the var, if there is one."""
        own = vars(store.objects[Health][row])
        if own["var"]:
            points = own.pop("points", _UNSTATED)
            if type(points) is not _Unstated:
                store.vars[own["var"]] = points
            own["vars"] = store.vars
        elif type(own.get("points", _UNSTATED)) is _Unstated:
            own["points"] = int(_UNSTATED)


def _points(health: Health) -> float:
    own = vars(health)
    return own["vars"][health.var] if "vars" in own and health.var else own.get("points", _UNSTATED)  # type: ignore[no-any-return]


def _set_points(health: Health, points: float) -> None:
    own = vars(health)
    if "vars" in own and health.var:
        own["vars"][health.var] = points
    else:
        own["points"] = points


# Set afterward, as `dataclass` would take a property for the field's default.
Health.points = property(_points, _set_points)  # type: ignore[assignment]


def end_lives(store: Store, var: str) -> None:
    """Destroys those whose health is in this var, if it has run out."""
    if is_number(points := store.vars.get(var)) and points <= 0:  # type: ignore[operator]
        rows = [row for row, health in store.objects[Health].items() if health.var == var and "vars" in vars(health)]
        for row in sorted(rows, key=store.id_at.__getitem__):
            store.destroy(row)


def hurt(world: BaseWorld, entity: Entity, points: float) -> bool:
    health = entity.get(Health) if entity.alive else None
    if health is None or world.store.now < health.safe_until:
        return False
    health.points = left = max(0, health.points - points)
    world.report("hurt", [entity])
    if left == 0:
        entity.destroy()
    elif health.invulnerable:
        health.safe_until = world.store.now + world.ticks(health.invulnerable)
        look_of(world.store, entity).blink_until = health.safe_until
    return True
