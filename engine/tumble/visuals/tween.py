"""Eases an entity's place and look from where they are to somewhere else."""

from typing import Literal

from tumble.core.basics import Position
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.store import Rows, Store
from tumble.core.values import WHITE, Color, Duration, Factors, Fraction, Pair
from tumble.core.world import BaseWorld
from tumble.kernels import helper, kernel
from tumble.visuals.look import Look

LINEAR, IN, OUT, IN_OUT, BACK, BOUNCE = range(6)
HOLD, LOOP, REVERSE, DESTROY = range(4)


@column(
    bit=20,
    age=float,
    done=float,
    from_angle=float,
    from_scale=Pair,
    from_opacity=float,
    from_tint=Color,
)
class Tween:
    """Changes the entity smoothly over time. Setting any of its fields starts it again."""

    NEEDS = (Position, Look)
    duration: Duration = 1.0
    """How long it takes."""
    move: Pair = (0.0, 0.0)
    """How far the entity is moved. It passes through solids: a platform needs a `path`."""
    angle: float | None = None
    """The angle that it turns to."""
    scale: Factors | None = None
    """The scale that it reaches."""
    opacity: Fraction | None = None
    """The opacity that it reaches."""
    tint: Color = (*WHITE[:3], 0)
    """The tint that it reaches."""
    ease: Literal["linear", "in", "out", "in_out", "back", "bounce"] = "in_out"
    """How its speed changes on the way."""
    then: Literal["hold", "loop", "reverse", "destroy"] = "hold"
    """What happens at the end. `reverse` goes back and forth."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        tween = store.record(row, TWEEN)
        tween.age = tween.done = 0


TWEEN = column_of(Tween)


@helper
def _eased(ease: int, t: float) -> float:
    rest = 1 - t
    if ease == IN:
        return t * t
    if ease == OUT:
        return 1 - rest * rest
    if ease == IN_OUT:
        return t * t * (3 - 2 * t)
    if ease == BACK:
        return 1 + rest * rest * (2 - 3 * rest)
    if ease == BOUNCE:
        # A fall that takes 0.4, then hops of a quarter and a sixteenth of the height.
        if t < 0.4:
            return t * t / 0.16
        return 1 - ((t - 0.4) * (0.8 - t) if t < 0.8 else (t - 0.8) * rest) / 0.16
    return t


@helper
def _mix(start: float, end: float, done: float) -> float:
    return start * (1 - done) + end * done


@helper
def _mix_channel(start: int, end: int, done: float) -> int:
    return int(min(255.0, max(0.0, _mix(start * 1.0, end * 1.0, done))) + 0.5)


@kernel
def _tween(rows: Rows, born: Rows, now: int, rate: int, columns: Columns[Tween, Look, Position], ended: Rows) -> int:
    tweens, looks, positions = columns
    count = 0
    for row in rows:
        tween, look = tweens[row], looks[row]
        length = max(1, int(tween.duration * rate + 0.5))
        if born[row] == now or (tween.then == HOLD and tween.age >= length):
            continue
        if tween.age == 0:
            tween.from_angle, tween.from_opacity = look.angle, look.opacity
            tween.from_scale_x, tween.from_scale_y = look.scale_x, look.scale_y
            tween.from_tint_r, tween.from_tint_g, tween.from_tint_b = look.tint_r, look.tint_g, look.tint_b
        lap, t = int(tween.age) // length, (int(tween.age) % length + 1) / length
        tween.age += 1
        done = _eased(tween.ease, 1 - t if tween.then == REVERSE and lap % 2 else t)
        positions[row].x += tween.move_x * (done - tween.done)
        positions[row].y += tween.move_y * (done - tween.done)
        tween.done = done
        # An unset target is NaN, which is the one value that is not equal to itself.
        if tween.angle == tween.angle:
            look.angle = _mix(tween.from_angle, tween.angle, done)
        if tween.scale_x == tween.scale_x:
            look.scale_x = _mix(tween.from_scale_x, tween.scale_x, done)
            look.scale_y = _mix(tween.from_scale_y, tween.scale_y, done)
        if tween.opacity == tween.opacity:
            look.opacity = min(1.0, max(0.0, _mix(tween.from_opacity, tween.opacity, done)))
        if tween.tint_a:
            look.tint_r = _mix_channel(tween.from_tint_r, tween.tint_r, done)
            look.tint_g = _mix_channel(tween.from_tint_g, tween.tint_g, done)
            look.tint_b = _mix_channel(tween.from_tint_b, tween.tint_b, done)
        if tween.then == DESTROY and t == 1:
            ended[count] = row
            count += 1
    return count


def run_tweens(world: BaseWorld) -> None:
    store = world.store
    rows, columns = store.having(TWEEN.bit), store.columns(Tween, Look, Position)
    if count := _tween(rows, store.born, store.now, world.tick_rate, columns, store.picked):
        store.destroy_picked(count)
