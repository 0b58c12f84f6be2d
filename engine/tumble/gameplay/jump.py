"""Jumping, with the forgiveness that makes it feel right."""

import math

from tumble.core.basics import Footing, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.events import event
from tumble.core.input import HELD, PRESSED, ActionFlags
from tumble.core.store import Rows
from tumble.core.values import Action, Count, Duration, Fraction, Length, Positive
from tumble.kernels import kernel
from tumble.physics.clearance import forget_clearance
from tumble.physics.components import Body, Gravity
from tumble.physics.records import Clearances
from tumble.physics.world import PhysicsWorld


@column(bit=22, grace_left=int, buffer_left=int, air_jumps_used=int, rise_left=float, can_cut=bool)
class Jump:
    """Jumps from the ground when its action is pressed."""

    NEEDS = (Body, Gravity)
    action: Action
    """The action or key that jumps."""
    height: Length = 64.0
    """Height of a full jump, in pixels."""
    short_hop: Fraction = 0.45
    """The share of its upward speed that it keeps when the action is let go early. 1 makes every jump full."""
    ledge_grace: Duration = 0.1
    """How long after leaving a ledge a jump still works."""
    buffer: Duration = 0.1
    """How long before landing a press still counts."""
    air_jumps: Count = 0
    """How many more jumps it has before it lands."""
    corner: Length = 4.0
    """Its head slips around a corner that it clips by this many pixels or fewer."""
    drop: Action | None = None
    """The action or key that drops it through a one-way platform."""
    speed: Positive | None = None
    """Where gravity is a constant speed, every jump is full and rises at this one. By default, gravity's."""


JUMP = column_of(Jump)
JUMPED = event("jump", "A thing jumps.")


@kernel
def _jump(
    rows: Rows,
    columns: Columns[Jump, Velocity, Gravity, Body, Footing],
    clearances: Clearances,
    actions: ActionFlags,
    rate: int,
    jumped: Rows,
) -> int:
    jumps, velocities, gravities, bodies, footings = columns
    count = 0
    for row in rows:
        jump, velocity, gravity = jumps[row], velocities[row], gravities[row]
        pressed = actions[jump.action] & PRESSED
        bodies[row].nudge = jump.corner
        bodies[row].dropping = actions[jump.drop] & HELD != 0
        if bodies[row].dropping:
            forget_clearance(clearances[row])
        if footings[row].on_ground and velocity.y >= 0:
            jump.grace_left, jump.air_jumps_used = int(jump.ledge_grace * rate + 0.5) + 1, 0
        if pressed:
            jump.buffer_left = int(jump.buffer * rate + 0.5) + 1
        # A ceiling, or a rule that knocked it back, has ended the rise.
        if velocity.y >= 0:
            jump.rise_left, jump.can_cut = 0.0, False

        if jump.buffer_left and (jump.grace_left or (pressed and jump.air_jumps_used < jump.air_jumps)):
            jump.air_jumps_used += 0 if jump.grace_left else 1
            jump.buffer_left = jump.grace_left = 0
            if gravity.speed > 0:
                jump.rise_left = jump.height
            else:
                velocity.y, jump.can_cut = -math.sqrt(2 * abs(gravity.pull) * jump.height), True
            jumped[count] = row
            count += 1
        elif jump.can_cut and not actions[jump.action] & HELD:
            velocity.y *= jump.short_hop
            jump.can_cut = False

        # There is no speed to rise at if its gravity has become a `pull` since it jumped.
        rise_speed = jump.speed if jump.speed > 0 else gravity.speed
        gravity.rising = jump.rise_left > 1e-9 and rise_speed > 0
        if gravity.rising:
            velocity.y = -min(rise_speed, jump.rise_left * rate)
            jump.rise_left += velocity.y / rate
        jump.grace_left = max(0, jump.grace_left - 1)
        jump.buffer_left = max(0, jump.buffer_left - 1)
    return count


def jump(world: PhysicsWorld) -> None:
    store, space = world.store, world.space
    space.fit()
    columns = store.columns(Jump, Velocity, Gravity, Body, Footing)
    rows, actions = store.having(JUMP.bit), world.action_flags()
    if count := _jump(rows, columns, space.clearances, actions, world.tick_rate, store.picked):
        for row in store.by_id(store.picked[:count]).tolist():
            world.emit(JUMPED, store.entity(row))
