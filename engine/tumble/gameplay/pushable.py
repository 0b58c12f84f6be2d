"""Crates. A push only sets the crate's velocity, so it stops at solids and other crates as any solid body does."""

import math

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import ColumnOf, Columns, column_of
from tumble.core.component import column
from tumble.core.store import Row, Rows, Store
from tumble.core.values import Positive, Whos
from tumble.core.world import BaseWorld
from tumble.gameplay.move import MOVE
from tumble.kernels import inlined, kernel
from tumble.physics.box_index import index_boxes
from tumble.physics.boxes import boxes, local_box
from tumble.physics.components import BODY, GRAVITY, Body, Hitbox, Solid
from tumble.physics.geometry import SLACK
from tumble.physics.grid import search
from tumble.physics.records import Grids, Record


@column(bit=47, way=int, asked=int, force=float, lean=int, home_x=float, home_y=float, goal=float, to_go=float)
class Pushable:
    """Moves when it is walked into: straight left, right, up or down, or with `gravity`, only left or right."""

    NEEDS = (Solid, Body)
    speed: Positive = 60.0
    """Pixels a second. Without `step`, it goes no faster than what pushes it."""
    step: Positive | None = None
    """Makes each push move it this far, such as one tile. By default it moves for as long as it is pushed."""
    by: Whos = ()
    """The names or tags of the bodies that can push it. By default, those with `move`."""

    @staticmethod
    def on_remove(store: Store, row: int) -> None:
        if way := store[Pushable][row].way:
            store.velocities[row, abs(way) - 1] = 0.0


PUSHABLE = column_of(Pushable)
_X, _Y = 1, 2
"""A way is one of these, with a sign, or 0 for none."""
_LEAN = 0.1
"""Seconds of pushing before a step, so that brushing past does not spoil a puzzle."""
_GRIP = 1 / 3
"""The share of the narrower one's side that the two must have in common."""
Placed = Columns[Pushable, Position, Velocity, Hitbox, Extent, Anchor]


@inlined
def _box(columns: Placed, masks: Rows, row: Row) -> tuple[float, float, float, float]:
    x, y, width, height, _ = local_box(masks[row], columns[3][row], columns[4][row], columns[5][row])
    return columns[1][row].x + x, columns[1][row].y + y, width, height


@inlined
def _presses(start: float, size: float, speed: float, crate_start: float, crate_size: float) -> bool:
    gap = crate_start - (start + size) if speed > 0 else start - (crate_start + crate_size)
    return speed != 0 and abs(gap) <= SLACK


@inlined
def _grips(start: float, size: float, crate_start: float, crate_size: float) -> bool:
    return min(start + size, crate_start + crate_size) - max(start, crate_start) >= _GRIP * min(size, crate_size)


@kernel
def _find_pushes(crates: Rows, grids: Grids, pushers: Rows, by: int, masks: Rows, columns: Placed) -> None:
    """Sets `asked` and `force` of the crates with this `by`."""
    for pusher in pushers:
        vx, vy = columns[2][pusher].x, 0.0 if masks[pusher] & GRAVITY else columns[2][pusher].y
        if not (masks[pusher] & BODY and (vx or vy)):
            continue
        x, y, width, height = _box(columns, masks, pusher)
        for index in range(search(grids, 0, x - SLACK, y - SLACK, x + width + SLACK, y + height + SLACK, 0)):
            row = crates[grids.found[index]]
            crate = columns[0][row]
            left, top, across, down = _box(columns, masks, row)
            if crate.by != by or crate.asked:
                continue
            if abs(vx) >= abs(vy) and _presses(x, width, vx, left, across) and _grips(y, height, top, down):
                crate.asked, crate.force = _X if vx > 0 else -_X, abs(vx)
            elif abs(vy) >= abs(vx) and _presses(y, height, vy, top, down) and _grips(x, width, left, across):
                crate.asked, crate.force = 0 if masks[row] & GRAVITY else _Y if vy > 0 else -_Y, abs(vy)


@inlined
def _go_a_step(crate: Record, position: Record, dt: float) -> float:
    """Its speed. Steps are counted from `home`, so one that was cut short does not put it off its grid."""
    if crate.way:
        to_go = abs(crate.goal - (position.x if abs(crate.way) == _X else position.y))
        if SLACK < to_go < crate.to_go and to_go >= crate.to_go - crate.speed * dt - SLACK:
            crate.to_go = to_go
            return float(min(crate.speed, to_go / dt))
        if to_go <= SLACK:
            position.x, position.y = (crate.goal, position.y) if abs(crate.way) == _X else (position.x, crate.goal)
        crate.lean *= crate.asked == crate.way
        crate.way = 0
    crate.lean = crate.lean + 1 if crate.asked else 0
    if not crate.asked or crate.lean * dt < _LEAN:
        return 0.0
    if not (crate.to_go or crate.goal):
        crate.home_x, crate.home_y = position.x, position.y
    at, home = (position.x, crate.home_x) if abs(crate.asked) == _X else (position.y, crate.home_y)
    sign = 1 if crate.asked > 0 else -1
    crate.goal = home + sign * crate.step * (math.floor(sign * (at - home) / crate.step + 1e-6) + 1)
    crate.way, crate.to_go, crate.lean = crate.asked, abs(crate.goal - at), crate.lean - 1
    return float(min(crate.speed, crate.to_go / dt))


@kernel
def _move_crates(rows: Rows, crates: ColumnOf[Pushable], columns: Columns[Position, Velocity], dt: float) -> None:
    positions, velocities = columns
    for row in rows:
        crate, velocity = crates[row], velocities[row]
        before = abs(crate.way)
        if crate.step > 0:
            speed = _go_a_step(crate, positions[row], dt)
        else:
            crate.way, speed = crate.asked, min(crate.speed, crate.force)
        now, speed, crate.asked, crate.force = abs(crate.way), speed if crate.way > 0 else -speed, 0, 0.0
        velocity.x = speed if now == _X else 0.0 if before == _X else velocity.x
        velocity.y = speed if now == _Y else 0.0 if before == _Y else velocity.y


def push_crates(world: BaseWorld) -> None:
    store = world.store
    rows, columns = store.having(PUSHABLE.bit), store.columns(Pushable, Position, Velocity, Hitbox, Extent, Anchor)
    places = boxes(store, rows)
    places[:, 2:] += places[:, :2]
    grids = index_boxes(places)
    for number, whos in enumerate(PUSHABLE.pool(store, "by").values):
        for pushers in [store.having(MOVE.bit)] if whos == () else map(store.matching, whos or ()):
            _find_pushes(rows, grids, pushers, number, store.mask, columns)
    _move_crates(rows, store[Pushable], store.columns(Position, Velocity), world.dt)
