"""Motion under gravity, in closed form."""

from tumble.kernels import inlined
from tumble.physics.records import Record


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
    return (speed + final) / 2 * seconds, final
