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


_BATCH = 1024


class CrowdGrid(NamedTuple):
    """A hashed grid, whose cells are as large as the largest distance."""

    listed: Annotated[Records, MEMBER]
    members: Annotated[Records, MEMBER]
    starts: Array[np.int32]
    firsts: Array[np.int32]
    seconds: Array[np.int32]
    """With `firsts`, a batch of pairs of members that may be too near."""


@helper
def _sort(crowd: CrowdGrid, count: int, cell: float, stride: int) -> None:
    starts, mask, per_pixel = crowd.starts, len(crowd.starts) - 2, 1 / cell
    for index in range(count):
        member = crowd.listed[index]
        member.bucket = (math.floor(member.x * per_pixel) + (math.floor(member.y * per_pixel) & mask) * stride) & mask
        starts[member.bucket] += 1
    total = 0
    for index in range(len(starts)):
        total += starts[index]
        starts[index] = total
    for index in range(count - 1, -1, -1):
        bucket = crowd.listed[index].bucket
        starts[bucket] -= 1
        crowd.members[starts[bucket]] = crowd.listed[index]


@inlined
def _part(first: Record, second: Record) -> None:
    """Adds to each one's move its share of parting two that are too near.

    Of two chasers, only the one behind gives way. So no pressure builds up in a horde, and a doorway cannot jam.
    """
    dx, dy, apart = first.x - second.x, first.y - second.y, first.half + second.half
    squared, chasers = dx * dx + dy * dy, min(first.rank, second.rank) > 0
    share = 0.5 + chasers * (1.5 * (first.rank > second.rank) - 0.5)
    other_share = 1 + 0.5 * chasers - share
    if squared < 1e-12:
        # Two in one spot part along a line of their own.
        dx, dy = 1e-7 * ((first.row + second.row) * 7 % 13 - 6.5), 1e-7 * ((first.row + second.row) * 5 % 11 - 5.5)
        squared = dx * dx + dy * dy
    depth = apart / math.sqrt(squared) - 1
    first.move_x, first.move_y = first.move_x + dx * depth * share, first.move_y + dy * depth * share
    second.move_x, second.move_y = second.move_x - dx * depth * other_share, second.move_y - dy * depth * other_share


@helper
def _part_pairs(crowd: CrowdGrid, count: int) -> None:
    """Sifts the batch first, since a branch on which pairs are too near could not be predicted."""
    members, firsts, seconds, near = crowd.members, crowd.firsts, crowd.seconds, 0
    for index in range(count):
        first, second = members[firsts[index]], members[seconds[index]]
        firsts[near], seconds[near] = firsts[index], seconds[index]
        dx, dy, apart = first.x - second.x, first.y - second.y, first.half + second.half
        near += dx * dx + dy * dy < apart * apart
    for index in range(near):
        _part(members[firsts[index]], members[seconds[index]])


@inlined
def _add_pairs(crowd: CrowdGrid, count: int, member: int, first: int, end: int) -> int:
    """Pairs one member with a run of others. It writes past the end of a short run, to have no branch on its length."""
    if end - first > _MOST_SEEN:
        first += member % (end - first - _MOST_SEEN + 1)
        end = first + _MOST_SEEN
    for index in range(_MOST_SEEN):
        crowd.firsts[count + index] = member
    for index in range(_MOST_SEEN):
        crowd.seconds[count + index] = first + index
    return count + end - first


@helper
def _part_all(crowd: CrowdGrid, count: int, stride: int) -> None:
    """Meets each pair once: each looks at the rest of its cell, the next one, and the three below."""
    starts, buckets, pairs = crowd.starts, len(crowd.starts) - 1, 0
    for index in range(count):
        bucket = int(crowd.members[index].bucket)
        below = (bucket + stride - 1) & (buckets - 1)
        pairs = _add_pairs(crowd, pairs, index, index + 1, int(starts[min(bucket + 2, buckets)]))
        pairs = _add_pairs(crowd, pairs, index, int(starts[below]), int(starts[min(below + 3, buckets)]))
        if max(bucket + 2, below + 3) > buckets:
            pairs = _add_pairs(crowd, pairs, index, 0, int(starts[max(bucket + 2, below + 3) - buckets]))
        if pairs + 3 * _MOST_SEEN > _BATCH or index == count - 1:
            _part_pairs(crowd, pairs)
            pairs = 0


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
        spacing, velocity = spacings[member.row], velocities[member.row]
        x, y = member.move_x, 0.0 if masks[member.row] & GRAVITY else member.move_y
        most = _FASTEST * spacing.distance + abs(velocity.x) + abs(velocity.y)
        rate = min(_STIFFNESS, 0.4 / dt, most / (abs(x) + abs(y) + 1e-30))
        spacing.own_x, spacing.own_y, spacing.push_x, spacing.push_y = velocity.x, velocity.y, x * rate, y * rate
        velocity.x, velocity.y = velocity.x + spacing.push_x, velocity.y + spacing.push_y


@inlined
def _without_push(speed: float, own: float, push: float, bounces: bool) -> float:
    """Along one axis, its speed after the physics, less the push."""
    if speed == own + push:
        return own
    if push == 0:
        return speed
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
        members, pairs = np.empty((2, len(rows)), MEMBER), np.empty((2, _BATCH), np.int32)
        crowd = CrowdGrid(members[0], members[1], starts, pairs[0], pairs[1])
        columns = store.columns(Spacing, Chase, Position, Velocity, Hitbox, Extent, Anchor)
        _spread(rows, store.mask, columns, crowd, world.dt)


def end_spread(world: BaseWorld) -> None:
    _end_pushes(world.store.having(SPACING.bit), world.store.columns(Spacing, Velocity, Body))
