"""Where a spawner must fire to hit a target."""

import math

from tumble.kernels import inlined


@inlined
def intercept(x: float, y: float, vx: float, vy: float, speed: float) -> tuple[float, float]:
    """Where a shot from the origin meets a target at (x, y) that keeps its velocity. For a faster one, where it is."""
    spare, along = speed * speed - vx * vx - vy * vy, x * vx + y * vy
    if not spare > 0:
        return x, y
    time = (along + math.sqrt(along * along + spare * (x * x + y * y))) / spare
    return x + vx * time, y + vy * time
