"""What a body does once it has hit something: slide along it, or bounce."""

import math

from tumble.kernels import helper, inlined, trig
from tumble.physics.components import BOX, CIRCLE
from tumble.physics.free_fall import fall
from tumble.physics.geometry import NEVER, STILL, WALKABLE
from tumble.physics.records import Record


@inlined
def snap_flush(mover: Record, obstacle: Record) -> None:
    """Puts the mover exactly flush with the horizontal or vertical face that it has hit."""
    if mover.radius == 0 and obstacle.form != CIRCLE:
        if mover.ny == 0:
            face = obstacle.left - mover.width if mover.nx < 0 else obstacle.right
            mover.x = face + obstacle.dx * mover.time - mover.offset_x
        elif mover.nx == 0:
            face = obstacle.top - mover.height if mover.ny < 0 else obstacle.bottom
            mover.y = face + obstacle.dy * mover.time - mover.offset_y


@inlined
def stand(mover: Record, obstacle: Record) -> None:
    mover.grounded, mover.ground_nx, mover.ground_ny = True, mover.nx, mover.ny
    mover.ground_dx, mover.ground_dy = obstacle.dx, obstacle.dy
    mover.on_slope |= mover.nx != 0
    # The stretch of flat ground that will be under it when the tick ends, which saves looking for it again.
    flat, mover.ground_top = mover.nx == 0 and obstacle.form == BOX, obstacle.top
    mover.ground_left, mover.ground_right = obstacle.left + obstacle.dx if flat else NEVER, obstacle.right + obstacle.dx


@inlined
def clip_travel(mover: Record, dx: float, dy: float) -> None:
    """Removes the part of its travel that would take it into a surface that moves by (dx, dy)."""
    inward = (mover.ux - dx) * mover.nx + (mover.uy - dy) * mover.ny
    mover.ux, mover.uy = mover.ux - inward * mover.nx, mover.uy - inward * mover.ny


@inlined
def slide(mover: Record, obstacle: Record, dt: float) -> None:
    nx, ny = mover.nx, mover.ny
    if ny <= WALKABLE and mover.falls:
        # It keeps its speed across the ground, so it neither slips down a slope nor slows on one.
        mover.uy = obstacle.dy - nx / ny * (mover.ux - obstacle.dx)
        mover.vy = min(0.0, mover.vy)
        stand(mover, obstacle)
        return
    gx, gy = mover.ground_nx, mover.ground_ny
    crossing = nx * gy - ny * gx
    receding = min(0.0, obstacle.dx * nx + obstacle.dy * ny) / dt
    inward = min(0.0, mover.vx * nx + mover.vy * ny - receding)
    if mover.grounded and mover.falls and abs(crossing) > 0.05:
        # Wedged between this and the ground, it goes where the two surfaces take it.
        out, up = obstacle.dx * nx + obstacle.dy * ny, mover.ground_dx * gx + mover.ground_dy * gy
        mover.ux, mover.uy = (out * gy - ny * up) / crossing, (nx * up - out * gx) / crossing
        if mover.vx * nx < 0:
            mover.vx = mover.vx - inward * nx if ny == 0 else 0.0
        return
    clip_travel(mover, obstacle.dx, obstacle.dy)
    mover.vx, mover.vy = mover.vx - inward * nx, mover.vy - inward * ny
    if ny <= WALKABLE:
        stand(mover, obstacle)


@helper
def _aimed(mover: Record, obstacle: Record, aim: float, vx: float, vy: float) -> tuple[float, float]:
    """The velocity off a paddle. Its short ends do not aim."""
    width, height, speed = obstacle.right - obstacle.left, obstacle.bottom - obstacle.top, math.sqrt(vx * vx + vy * vy)
    lying = width >= height
    if (abs(mover.ny) >= abs(mover.nx)) != lying:
        return vx, vy
    x = mover.x + mover.offset_x + mover.width / 2 - (obstacle.left + width / 2 + obstacle.dx * mover.time)
    y = mover.y + mover.offset_y + mover.height / 2 - (obstacle.top + height / 2 + obstacle.dy * mover.time)
    off_center = 2 * x / (width + mover.width) if lying else 2 * y / (height + mover.height)
    # Stored replays depend on this rounding.
    along = int(trig.sin(math.radians(aim * off_center)) * 1e12) / 1e12
    away = math.copysign(math.sqrt(1 - along * along), mover.ny if lying else mover.nx)
    return (along * speed, away * speed) if lying else (away * speed, along * speed)


@inlined
def speed_at_hit(mover: Record, gravity: Record, dt: float) -> float:
    """How fast a bouncing body is going down at this moment."""
    if not mover.falls or gravity.speed > 0:
        return float(mover.vy)
    # Taken from the height fallen, and not from the time, so that no energy is ever gained or lost.
    squared = mover.segment_vy * mover.segment_vy + 2 * gravity.pull * (mover.y - mover.segment_y)
    way = mover.segment_vy + gravity.pull * (mover.time - mover.segment_time) * dt
    speed = math.copysign(math.sqrt(max(0.0, squared)), way)
    return float(gravity.max_speed if speed > gravity.max_speed else speed)


@inlined
def at_speed(vx: float, vy: float, wanted: float) -> tuple[float, float]:
    """The velocity at the wanted speed, unless that is NaN."""
    speed = math.sqrt(vx * vx + vy * vy)
    return (vx * (wanted / speed), vy * (wanted / speed)) if wanted > 0 and speed > 0 else (vx, vy)


@inlined
def start_segment(mover: Record, gravity: Record, vx: float, vy: float, dt: float) -> bool:
    """Starts a new segment at this velocity. Returns whether gravity curves it."""
    mover.segment_y, mover.segment_vy, mover.segment_time = mover.y, vy, mover.time
    mover.ux, mover.uy, mover.vx, mover.vy = vx * dt, vy * dt, vx, vy
    if not mover.falls or gravity.speed > 0 or mover.time >= 1:
        return False
    drop, mover.vy = fall(gravity, vy, (1 - mover.time) * dt)
    mover.uy = drop / (1 - mover.time)
    return True


@inlined
def roll(mover: Record, obstacle: Record, vx: float, vy: float, bounciness: float) -> None:
    """A hop at (vx, vy) would be over within the tick, so it rolls, and keeps the hop for later."""
    nx, ny = mover.nx, mover.ny
    clip_travel(mover, obstacle.dx, obstacle.dy)
    hop = (vx * nx + vy * ny) * bounciness - (mover.vx * nx + mover.vy * ny)
    mover.vx, mover.vy = mover.vx + hop * nx, mover.vy + hop * ny
    if ny <= WALKABLE:
        stand(mover, obstacle)


@helper
def bounce(mover: Record, obstacle: Record, gravity: Record, settings: tuple[float, float, float], dt: float) -> None:
    """`settings` is the bounciness, the speed to leave at (or NaN), and the solid's aim."""
    bounciness, leaving_speed, aim = settings
    nx, ny, vx, before = mover.nx, mover.ny, mover.vx, speed_at_hit(mover, gravity, dt)
    inward = min(0.0, vx * nx + before * ny) * (1 + bounciness)
    vx, vy = vx - inward * nx, before - inward * ny
    if aim:
        vx, vy = _aimed(mover, obstacle, aim, vx, vy)
    vx, vy = at_speed(vx, vy, leaving_speed)
    lag = max(0.0, (obstacle.dx * nx + obstacle.dy * ny) / dt - (vx * nx + vy * ny))
    vx, vy = vx + lag * nx, vy + lag * ny
    mover.energy += min(0.0, vx * vx + vy * vy - mover.vx * mover.vx - before * before)
    mover.elastic &= bounciness == 1
    mover.driven |= leaving_speed > 0
    if ny == 0 and vy == before:
        mover.ux, mover.vx = vx * dt, vx
    elif (
        start_segment(mover, gravity, vx, vy, dt)
        and (mover.ux - obstacle.dx) * nx + (mover.uy - obstacle.dy) * ny < -STILL / 2
    ):
        roll(mover, obstacle, vx, vy, bounciness)
