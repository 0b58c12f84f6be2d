"""Things that go after a time."""

from tumble.core.column import ColumnOf, column_of
from tumble.core.component import column
from tumble.core.store import Rows
from tumble.core.values import Duration
from tumble.core.world import BaseWorld
from tumble.kernels import kernel


@column(bit=23, age=int)
class Lifetime:
    """Destroys the entity after a time."""

    duration: Duration = 1.0
    """How long it lives."""


LIFETIME = column_of(Lifetime)


@kernel
def _age(rows: Rows, lifetimes: ColumnOf[Lifetime], born: Rows, now: int, rate: int, ended: Rows) -> int:
    count = 0
    for row in rows:
        if born[row] != now:
            lifetimes[row].age += 1
            if lifetimes[row].age >= int(lifetimes[row].duration * rate + 0.5):
                ended[count] = row
                count += 1
    return count


def expire(world: BaseWorld) -> None:
    store = world.store
    rows = store.having(LIFETIME.bit)
    if count := _age(rows, store[Lifetime], store.born, store.now, world.tick_rate, store.picked):
        store.destroy_picked(count)
