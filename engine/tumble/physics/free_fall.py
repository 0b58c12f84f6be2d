"""Motion under gravity, in closed form."""

from tumble.core.basics import VELOCITY
from tumble.kernels import inlined
from tumble.physics.components import GRAVITY, TILE_LAYER
from tumble.physics.records import Record, StepBuffers

_HAS_VELOCITY = VELOCITY.bit


@inlined
def fall(gravity: Record, speed: float, seconds: float) -> tuple[float, float]:
    """How far something falls in this time, and how fast it is then going. It is exact for any time."""
    if gravity.speed > 0:
        speed = speed if gravity.rising else gravity.speed
        return speed * seconds, speed
    final = speed + gravity.pull * seconds
    if final > gravity.max_speed:
        gain = max(0.0, gravity.max_speed - speed)
        lost = gain * gain / (2 * gravity.pull) if gain else 0.0
        return gravity.max_speed * seconds - lost, gravity.max_speed
    return (speed + final) * (seconds / 2), final


@inlined
def has_own_velocity(mask: int) -> bool:
    return mask & (_HAS_VELOCITY | TILE_LAYER) == _HAS_VELOCITY


@inlined
def free_travel(buffers: StepBuffers, row: int, mask: int, dt: float) -> tuple[float, float, float]:
    """How far across and down an entity goes in a tick if it hits nothing, and how fast it is then going down."""
    if not has_own_velocity(mask):
        return 0.0, 0.0, 0.0
    velocity = buffers.velocities[row]
    dy, final = fall(buffers.gravities[row], velocity.y, dt) if mask & GRAVITY else (velocity.y * dt, velocity.y)
    return velocity.x * dt, dy, final
