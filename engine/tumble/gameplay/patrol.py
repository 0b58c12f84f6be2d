"""Walking back and forth."""

from typing import Literal

from tumble.core.basics import Footing, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.store import Rows, Store
from tumble.core.values import Length
from tumble.kernels import kernel
from tumble.physics.clearance import forget_clearance
from tumble.physics.components import Body
from tumble.physics.records import Clearances
from tumble.physics.world import PhysicsWorld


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
def _patrol(rows: Rows, columns: Columns[Patrol, Velocity, Body, Footing], clearances: Clearances) -> None:
    patrols, velocities, bodies, footings = columns
    for row in rows:
        patrol, footing = patrols[row], footings[row]
        if footing.at_ledge or (footing.wall and (footing.wall > 0) == patrol.heading):
            patrol.heading = 0 if patrol.heading else 1
        velocities[row].x = (2 * int(patrol.heading) - 1) * patrol.speed
        if bodies[row].feels_ledges != patrol.turn_at_ledges:
            bodies[row].feels_ledges = patrol.turn_at_ledges
            forget_clearance(clearances[row])


def patrol(world: PhysicsWorld) -> None:
    store, space = world.store, world.space
    space.fit()
    _patrol(store.having(PATROL.bit), store.columns(Patrol, Velocity, Body, Footing), space.clearances)
