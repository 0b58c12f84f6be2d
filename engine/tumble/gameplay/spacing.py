"""Keeps a crowd from standing in one spot.

The push is added to the velocity for the physics step alone, so walls stop it as they stop any other motion.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import Columns, column_of
from tumble.core.component import column
from tumble.core.store import Records, Rows
from tumble.core.values import Positive
from tumble.core.world import BaseWorld
from tumble.gameplay.chase import CHASE, Chase
from tumble.kernels import Array, helper, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import BOUNCES, GRAVITY, Body, Hitbox
from tumble.physics.hud import ON_HUD
from tumble.physics.records import LIMIT, Record, record


@column(bit=43, own_x=float, own_y=float, push_x=float, push_y=float)
class Spacing:
    """Keeps its centre apart from others that have this, softly. It is never pushed into a solid."""

    NEEDS = (Body,)
    distance: Positive = 16.0
    """About how far, in pixels. For two that differ, it is the mean."""


SPACING = column_of(Spacing)
MEMBER = record(f8="x y half rank move_x move_y", i4="row bucket")
"""`rank` is how far a chaser has to go, and 0 for any other."""
_CHASES = CHASE.bit
_STIFFNESS = 20.0
"""The share of an overlap that is undone in a second."""
_FASTEST = 8.0
"""The greatest push, in distances a second, on top of what cancels its own speed."""
_MOST_SEEN = 12
"""Of three cells side by side. It bounds the cost of a heap."""


class CrowdGrid(NamedTuple):
    """A hashed grid, whose cells are as large as the largest distance."""

    listed: Annotated[Records, MEMBER]
    members: Annotated[Records, MEMBER]
    starts: Array[np.int32]


@helper
def _sort(crowd: CrowdGrid, count: int, cell: float, stride: int) -> None:
    starts, mask, per_pixel = crowd.starts, len(crowd.starts) - 2, 1 / cell
    for index in range(count):
        member = crowd.listed[index]
        member.bucket = (math.floor(member.x * per_pixel) + (math.floor(member.y * per_pixel) & mask) * stride) & mask
        starts[member.bucket] += 1
    for index in range(1, len(starts)):
        starts[index] += starts[index - 1]
    for index in range(count - 1, -1, -1):
        bucket = crowd.listed[index].bucket
        starts[bucket] -= 1
        crowd.members[starts[bucket]] = crowd.listed[index]


@inlined
def _part(first: Record, second: Record) -> None:
    """Adds to each one's move its share of parting the two.

    Of two chasers, only the one behind gives way. So no pressure builds up in a horde, and a doorway cannot jam.
    """
    dx, dy, apart = first.x - second.x, first.y - second.y, first.half + second.half
    squared, share, other_share = dx * dx + dy * dy, 0.5, 0.5
    if squared >= apart * apart:
        return
    if first.rank and second.rank:
        share = 1.5 * (first.rank > second.rank)
        other_share = 1.5 - share
    if squared < 1e-12:
        # Two in one spot part along a line of their own.
        dx, dy = 1e-7 * ((first.row + second.row) * 7 % 13 - 6.5), 1e-7 * ((first.row + second.row) * 5 % 11 - 5.5)
        squared = dx * dx + dy * dy
    depth = apart / math.sqrt(squared) - 1
    first.move_x, first.move_y = first.move_x + dx * depth * share, first.move_y + dy * depth * share
    second.move_x, second.move_y = second.move_x - dx * depth * other_share, second.move_y - dy * depth * other_share


@inlined
def _part_from(members: Records, index: int, first: int, end: int) -> None:
    if end - first > _MOST_SEEN:
        first += index % (end - first - _MOST_SEEN + 1)
        end = first + _MOST_SEEN
    for other in range(first, end):
        _part(members[index], members[other])


@helper
def _part_all(crowd: CrowdGrid, count: int, stride: int) -> None:
    """Meets each pair once: each looks at the rest of its cell, the next one, and the three below."""
    members, starts, buckets = crowd.members, crowd.starts, len(crowd.starts) - 1
    for index in range(count):
        bucket = int(members[index].bucket)
        below = (bucket + stride - 1) & (buckets - 1)
        _part_from(members, index, index + 1, int(starts[min(bucket + 2, buckets)]))
        _part_from(members, index, int(starts[below]), int(starts[min(below + 3, buckets)]))
        if max(bucket + 2, below + 3) > buckets:
            _part_from(members, index, 0, int(starts[max(bucket + 2, below + 3) - buckets]))


@kernel
def _spread(
    rows: Rows,
    masks: Rows,
    columns: Columns[Spacing, Chase, Position, Velocity, Hitbox, Extent, Anchor],
    crowd: CrowdGrid,
    dt: float,
) -> None:
    spacings, chases, positions, velocities, hitboxes, extents, anchors = columns
    count, cell, mask = 0, 1.0, len(crowd.starts) - 2
    for row in rows:
        member, spacing = crowd.listed[count], spacings[row]
        x, y, width, height, _ = local_box(masks[row], hitboxes[row], extents[row], anchors[row])
        member.x, member.y, member.row = positions[row].x + x + width / 2, positions[row].y + y + height / 2, row
        member.half, member.rank = spacing.distance / 2, chases[row].to_go if masks[row] & _CHASES else 0.0
        member.move_x = member.move_y = 0.0
        if abs(member.x) + abs(member.y) < LIMIT and not masks[row] & ON_HUD:
            count, cell = count + 1, max(cell, spacing.distance)
    stride = int(mask * 0.618) | 1
    _sort(crowd, count, cell, stride)
    _part_all(crowd, count, stride)
    for index in range(count):
        member = crowd.members[index]
        x, y = member.move_x, member.move_y
        if x or y:
            spacing, velocity, rate = spacings[member.row], velocities[member.row], min(_STIFFNESS, 0.4 / dt)
            y = 0.0 if masks[member.row] & GRAVITY else y
            most = _FASTEST * spacing.distance + abs(velocity.x) + abs(velocity.y)
            rate = min(rate, most / (abs(x) + abs(y) + 1e-30))
            spacing.own_x, spacing.own_y, spacing.push_x, spacing.push_y = velocity.x, velocity.y, x * rate, y * rate
            velocity.x, velocity.y = velocity.x + spacing.push_x, velocity.y + spacing.push_y


@inlined
def _without_push(speed: float, own: float, push: float, bounces: bool) -> float:
    """Along one axis, its speed after the physics, less the push."""
    if push == 0:
        return speed
    if speed == own + push:
        return own
    if bounces:
        return math.copysign(own, speed)
    return min(max(speed, min(own, 0.0)), max(own, 0.0))


@kernel
def _end_pushes(rows: Rows, columns: Columns[Spacing, Velocity, Body]) -> None:
    spacings, velocities, bodies = columns
    for row in rows:
        spacing, velocity, bounces = spacings[row], velocities[row], bodies[row].response == BOUNCES
        velocity.x = _without_push(velocity.x, spacing.own_x, spacing.push_x, bounces)
        velocity.y = _without_push(velocity.y, spacing.own_y, spacing.push_y, bounces)
        spacing.own_x = spacing.own_y = spacing.push_x = spacing.push_y = 0.0


def spread(world: BaseWorld) -> None:
    store = world.store
    rows = store.having(SPACING.bit)
    if len(rows) > 1:
        starts = np.zeros(max(256, 2 << len(rows).bit_length()) + 1, np.int32)
        crowd = CrowdGrid(np.empty(len(rows), MEMBER), np.empty(len(rows), MEMBER), starts)
        columns = store.columns(Spacing, Chase, Position, Velocity, Hitbox, Extent, Anchor)
        _spread(rows, store.mask, columns, crowd, world.dt)


def end_spread(world: BaseWorld) -> None:
    _end_pushes(world.store.having(SPACING.bit), world.store.columns(Spacing, Velocity, Body))
