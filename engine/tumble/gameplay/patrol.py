"""Walking back and forth."""

from typing import Literal

from tumble.core.basics import Footing, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.store import Rows, Store
from tumble.core.values import Length
from tumble.core.world import BaseWorld
from tumble.kernels import kernel
from tumble.physics.components import Body


@column(bit=26)
class Patrol:
    """Walks until it meets a wall or a ledge, then turns."""

    NEEDS = (Body,)
    speed: Length = 60.0
    """Pixels a second."""
    heading: Literal["left", "right"] = "left"
    """Which way it is going."""
    turn_at_ledges: bool = True
    """If false, it walks off them."""

    @staticmethod
    def on_remove(store: Store, row: int) -> None:
        """Stops it, unless something else has set its velocity."""
        if abs(store[Velocity][row].x) == store[Patrol][row].speed:
            store[Velocity][row].x = 0.0


PATROL = column_of(Patrol)


@kernel
def _patrol(rows: Rows, columns: Columns[Patrol, Velocity, Body, Footing]) -> None:
    patrols, velocities, bodies, footings = columns
    for row in rows:
        patrol, footing = patrols[row], footings[row]
        direction = 2 * int(patrol.heading) - 1
        if footing.wall == direction or footing.at_ledge:
            patrol.heading, direction = 0 if patrol.heading else 1, -direction
        velocities[row].x = direction * patrol.speed
        bodies[row].feels_ledges = patrol.turn_at_ledges


def patrol(world: BaseWorld) -> None:
    _patrol(world.store.having(PATROL.bit), world.store.columns(Patrol, Velocity, Body, Footing))
