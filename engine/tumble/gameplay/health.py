"""Taking damage."""

from typing import Annotated

from pydantic import WrapValidator

from tumble.core.component import component
from tumble.core.deeds import EventEntities, deed
from tumble.core.entity import Entity
from tumble.core.events import event
from tumble.core.store import Store
from tumble.core.values import Duration, Length, VarName, decimal_sum, is_number
from tumble.core.world import BaseWorld
from tumble.gameplay.knock import knock_back
from tumble.visuals.look import look_of


class _Unstated(int):
    """Marks `points` as left out, so that an entity with a `var` keeps that var's value."""


_UNSTATED = _Unstated(3)
Points = Annotated[int | float, WrapValidator(lambda value, check: value if type(value) is _Unstated else check(value))]


@component
class Health:
    """What a rule's `hurt` takes away. The entity is destroyed when none is left."""

    NEEDS = ()  # so it is checked and copied when added from Python, as other built-in ones are
    PLAIN_FIELDS = ("points", "invulnerable", "safe_until")
    points: Points = _UNSTATED
    """How much it has. With `var`, this sets the var at spawn; leave it out to go on from the var's value."""
    invulnerable: Duration = 0.0
    """How long it is safe, and blinks, after being hurt."""
    var: VarName | None = None
    """A var that holds the points, for text, bars and the next level. If it falls to 0, the entity is destroyed."""
    safe_until: int = 0
    """The tick on which it can next be hurt."""

    @property
    def var_names(self) -> tuple[str, ...]:
        return (self.var,) if self.var else ()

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
        if _has_run_out(store.objects[Health][row]):
            # The entity may be only partly spawned, so `destroy_spent` destroys it later.
            store.put(row, Spent())


class Spent:
    """Marks an entity that was given health with no points."""

    DIGEST_NAME = "_Spent"


def _has_run_out(health: Health) -> bool:
    points = vars(health)["vars"].get(health.var) if "vars" in vars(health) and health.var else health.points
    return is_number(points) and points <= 0


def destroy_spent(store: Store) -> None:
    for row in sorted(store.objects.pop(Spent, ()), key=store.id_at.__getitem__):
        if (health := store.objects[Health].get(row)) and _has_run_out(health):
            store.destroy(row)


def _points(health: Health) -> float:
    own = vars(health)
    return own["vars"][health.var] if "vars" in own and health.var else own.get("points", _UNSTATED)  # type: ignore[no-any-return]


def _set_points(health: Health, points: float) -> None:
    own = vars(health)
    if "vars" in own and health.var:
        own["vars"][health.var] = points
    else:
        own["points"] = points
        # A copy of the component names the same owner.
        if "_entity" in own and _has_run_out(health) and own["_entity"].alive and own["_entity"].get(Health) is health:
            own["_entity"].destroy()


# Set afterward, as `dataclass` would take a property for the field's default.
Health.points = property(_points, _set_points)  # type: ignore[assignment]


def end_lives(store: Store, var: str) -> None:
    """Destroys those whose health is in this var, if it has run out."""
    if is_number(points := store.vars.get(var)) and points <= 0:  # type: ignore[operator]
        for row in sorted(store.depending_on(var, Health), key=store.id_at.__getitem__):
            if "vars" in vars(store.objects[Health][row]):
                store.destroy(row)


HURT = event("hurt", "A thing loses health.")
_NO_EVENT = EventEntities()


@deed(needs=Health, changes=True, varies=True)
def hurt(
    world: BaseWorld,
    who: Entity,
    by: int | float = 1,
    knock: Length = 0.0,
    away_from: list[Entity] | None = None,
    event: EventEntities = _NO_EVENT,
) -> bool:
    """Takes from the `health` of things that are not invulnerable.

    who: A name or tag.
    by: How much.
    knock: Knocks it back, at this many pixels a second at first, for a quarter of a second. Solids stop it.
    away_from: A name or tag to knock it away from. By default the other thing in the event, or else backward.
    """
    health = who.get(Health) if who.alive else None
    if health is None or world.store.now < health.safe_until:
        return False
    health.points = left = max(0, decimal_sum(health.points, -by, world.rounds_as_format_1))
    world.emit(HURT, who)
    if knock and who.alive:
        others = [other for each in event.values() for other in each if other != who]
        knock_back(world, who, knock, away_from or others)
    if left and health.invulnerable:
        vars(health)["safe_until"] = world.store.now + world.ticks(health.invulnerable)
        look_of(world.store, who)["blink_until"] = health.safe_until
    return True
