"""Which way a thing faces, and the swords and shots that turn with it."""

import math
from typing import Literal

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.store import Row, Rows, Store
from tumble.core.world import BaseWorld
from tumble.kernels import helper, inlined, kernel, trig
from tumble.physics.boxes import local_box
from tumble.physics.components import GRAVITY, HITBOX, Hitbox
from tumble.visuals.look import Look
from tumble.visuals.shape import SHAPE, Shape


@column(bit=45)
class Facing:
    """Remembers the way that it last went. Its spawner fires that way, and what is `oriented` turns with it."""

    NEEDS = (Velocity,)
    angle: float = 0.0
    """Degrees clockwise: 0 is right, 90 down, 180 left and 270 up."""
    ways: Literal[2, 4, 8, 360] = 4
    """How many ways it can face. With `gravity` there are two, left and right."""


@column(bit=46, angle=float, upright=bool)
class Oriented:
    """Turns it the way that its owner faces or aims: what it is attached to, spawned `at`, or fired by.

    Write it as it is when the owner faces right, with its position or offset from centre to centre. Its velocity and
    picture turn too, and its hitbox by quarter turns. For left, it is mirrored.
    """

    NEEDS = (Position, Look)


FACING, ORIENTED = column_of(Facing), column_of(Oriented)
TURNING = (Facing, Oriented, Position, Velocity, Hitbox, Extent, Anchor, Shape, Look)
Turning = Columns[Facing, Oriented, Position, Velocity, Hitbox, Extent, Anchor, Shape, Look]
FACES, IS_ORIENTED = FACING.bit, ORIENTED.bit
_HAS_SHAPE = SHAPE.bit
_WAYS = (2, 4, 8, 360)
_STICKINESS = 1.0
"""Degrees. On a diagonal it keeps the way that it faced."""


@helper
def direction(degrees: float) -> tuple[float, float]:
    # Rounded, as in Vec.polar.
    x, y = trig.cos(math.radians(degrees)), trig.sin(math.radians(degrees))
    return math.floor(x * 1e12 + 0.5) / 1e12, math.floor(y * 1e12 + 0.5) / 1e12


@helper
def bearing(x: float, y: float) -> float:
    """In degrees, to a millionth. The exact arctangent is needed only where the rough one could round the other way."""
    millionths = math.degrees(trig.rough_atan2(y, x)) * 1e6 + 0.5 if 0 < abs(x) + abs(y) < math.inf else 0.0
    if not 0.01 < millionths - math.floor(millionths) < 0.99:
        millionths = math.degrees(trig.atan2(y, x)) * 1e6 + 0.5
    return math.floor(millionths) / 1e6


@helper
def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    """A vector that was written for facing right."""
    if degrees % 360 == 180:
        return -x, y
    cos, sin = direction(degrees)
    return x * cos - y * sin, x * sin + y * cos


@inlined
def to_center(columns: Turning, mask: int, row: Row) -> tuple[float, float]:
    """From its position."""
    x, y, width, height, _ = local_box(mask, columns[4][row], columns[5][row], columns[6][row])
    return x + width / 2, y + height / 2


@inlined
def heading(columns: Turning, mask: int, row: Row) -> float:
    return float(columns[1][row].angle if mask & IS_ORIENTED else columns[0][row].angle if mask & FACES else 0.0)


@helper
def orient(columns: Turning, mask: int, row: Row, degrees: float) -> bool:
    """Turns its look and hitbox about its centre. Returns whether the hitbox changed, which the store must be told."""
    _, states, _, _, hitboxes, extents, anchors, shapes, looks = columns
    state, hitbox, shape, look, degrees = states[row], hitboxes[row], shapes[row], looks[row], degrees % 360
    look.angle += (0.0 if degrees == 180 else degrees) - (0.0 if state.angle == 180 else state.angle)
    look.flip_x ^= (degrees == 180) != (state.angle == 180)
    state.angle, upright = degrees, 45 < degrees % 180 < 135
    if upright == state.upright or not mask & HITBOX or hitbox.radius > 0:
        return False
    x, y, width, height, _ = local_box(mask, hitbox, extents[row], anchors[row])
    if mask & _HAS_SHAPE and not (shape.size_x >= 0 or shape.radius > 0):
        # A shape that followed the hitbox would be turned twice.
        shape.size_x, shape.size_y = width, height
        shape.offset_x, shape.offset_y = shape.offset_x + hitbox.offset_x, shape.offset_y + hitbox.offset_y
    hitbox.size_x, hitbox.size_y, state.upright = height, width, upright
    new_x, new_y, _, _, _ = local_box(mask, hitbox, extents[row], anchors[row])
    hitbox.offset_x += x + width / 2 - (new_x + height / 2)
    hitbox.offset_y += y + height / 2 - (new_y + width / 2)
    return True


@helper
def place_from(columns: Turning, masks: Rows, row: Row, owner: Row, degrees: float) -> None:
    """Takes a new thing's position as being from its owner's centre to its own, when facing right."""
    position, origin = columns[2][row], columns[2][owner]
    x, y = turned(position.x, position.y, degrees)
    (own_x, own_y), (owner_x, owner_y) = to_center(columns, masks[row], row), to_center(columns, masks[owner], owner)
    position.x, position.y = origin.x + owner_x + x - own_x, origin.y + owner_y + y - own_y
    if masks[row] & IS_ORIENTED:
        columns[3][row].x, columns[3][row].y = turned(columns[3][row].x, columns[3][row].y, degrees)


@kernel
def _place_oriented(row: int, owner: int, masks: Rows, columns: Turning) -> None:
    degrees = heading(columns, masks[owner], owner)
    place_from(columns, masks, row, owner, degrees)
    orient(columns, masks[row], row, degrees)


def place_oriented(store: Store, row: int, owner: int) -> None:
    _place_oriented(row, owner, store.mask, store.columns(*TURNING))
    store.revise(row)


@kernel
def _face(rows: Rows, masks: Rows, columns: Columns[Facing, Velocity]) -> None:
    facings, velocities = columns
    for row in rows:
        facing, x, y = facings[row], velocities[row].x, velocities[row].y
        if facing.ways == 0 or masks[row] & GRAVITY:
            facing.angle = 0.0 if x > 0 else 180.0 if x < 0 else facing.angle
        elif x or y:
            degrees, step = bearing(x, y), 360 / _WAYS[facing.ways]
            if abs((degrees - facing.angle + 180) % 360 - 180) > step / 2 + _STICKINESS * (step > 1):
                facing.angle = math.floor(degrees / step + 0.5) * step % 360


def face(world: BaseWorld) -> None:
    _face(world.store.having(FACES), world.store.mask, world.store.columns(Facing, Velocity))
