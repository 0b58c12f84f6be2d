"""Walking and flying under a player's control."""

import math
from typing import ClassVar

from tumble.core.basics import Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.input import HELD, ActionFlags
from tumble.core.store import Rows, Store
from tumble.core.values import Action, Length, Pair, Positive
from tumble.core.world import BaseWorld
from tumble.kernels import kernel
from tumble.physics.components import Body


@column(bit=24, steered=Pair)
class Move:
    """Sets the velocity from the keys. An axis that is given no action is left alone."""

    NEEDS = (Velocity,)
    JOINT_FIELDS = ("left", "right", "up", "down")
    DIGEST_KEYS: ClassVar = {"steered": None}
    speed: Length = 200.0
    """Pixels a second."""
    left: Action | None = None
    """The action or key that moves it left."""
    right: Action | None = None
    """The action or key that moves it right."""
    up: Action | None = None
    """The action or key that moves it up."""
    down: Action | None = None
    """The action or key that moves it down."""
    acceleration: Positive | None = None
    """Pixels a second squared, for speeding up and slowing down. By default it starts and stops at once."""
    even_diagonals: bool = True
    """Keeps it from being faster on a diagonal."""
    corner: Length = 0.0
    """Seen from above, a body slips round a corner that it clips by this many pixels or fewer, as into a doorway."""

    def __post_init__(self) -> None:
        if not (self.left or self.right or self.up or self.down):
            raise ValueError("nothing would move it. Name its actions or keys: {left: left, right: right}")

    @staticmethod
    def on_remove(store: Store, row: int) -> None:
        """Clears the velocity that the keys gave. A faster or opposite one came from elsewhere, and is kept."""
        move, velocity = store[Move][row], store[Velocity][row]
        if (move.left or move.right) and 0 < velocity.x * move.steered_x <= move.steered_x**2 + 1e-6:
            velocity.x = 0.0
        if (move.up or move.down) and 0 < velocity.y * move.steered_y <= move.steered_y**2 + 1e-6:
            velocity.y = 0.0


MOVE = column_of(Move)


@kernel
def _steer(rows: Rows, columns: Columns[Move, Velocity, Body], actions: ActionFlags, dt: float) -> None:
    moves, velocities, bodies = columns
    for row in rows:
        move, velocity = moves[row], velocities[row]
        bodies[row].nudge = move.corner
        x = 1.0 * (actions[move.right] & HELD) - 1.0 * (actions[move.left] & HELD)
        y = 1.0 * (actions[move.down] & HELD) - 1.0 * (actions[move.up] & HELD)
        speed = move.speed * math.sqrt(0.5) if x and y and move.even_diagonals else move.speed
        want_x = x * speed if move.left or move.right else velocity.x
        want_y = y * speed if move.up or move.down else velocity.y
        gap_x, gap_y = want_x - velocity.x, want_y - velocity.y
        gap = math.sqrt(gap_x * gap_x + gap_y * gap_y)
        if gap > move.acceleration * dt:
            share = move.acceleration * dt / gap
            want_x, want_y = velocity.x + gap_x * share, velocity.y + gap_y * share
        velocity.x, velocity.y = move.steered_x, move.steered_y = want_x, want_y


def steer(world: BaseWorld) -> None:
    store = world.store
    _steer(store.having(MOVE.bit), store.columns(Move, Velocity, Body), world.action_flags(), world.dt)
