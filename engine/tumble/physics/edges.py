"""Leaving the level: wrapping, being destroyed, and the `exit` event."""

from tumble.core.basics import Anchor, Extent, Position, Velocity
from tumble.core.column import ColumnOf, Columns
from tumble.core.entity import Entity
from tumble.core.store import ID, MASK, REVISION, Header, Rows
from tumble.core.values import Bounds
from tumble.kernels import helper, inlined, kernel
from tumble.kernels.intrinsics import get_pair, within
from tumble.physics.bounds import bounds_of, sides_of, usual_bounds
from tumble.physics.boxes import local_box
from tumble.physics.components import DESTROY, EDGES, WRAP, Edges, Hitbox
from tumble.physics.records import OPEN_EDGES, Record, Steps, TrackArray
from tumble.physics.world import PhysicsWorld

SIDES = ("left", "top", "right", "bottom")
_Columns = Columns[Position, Velocity, Edges, Hitbox, Extent, Anchor]


def apply_edges(world: PhysicsWorld) -> None:
    """Wraps or destroys those that are past an edge that says so. Edges that are walls are part of collision."""
    space, store = world.space, world.store
    if space.counters[OPEN_EDGES]:
        columns = store.columns(Position, Velocity, Edges, Hitbox, Extent, Anchor)
        space.fit()
        steps = (space.step, space.latest[0], space.earlier[0], space.revisions)
        if count := _wrap_or_pick(store.size, store.header, columns, steps, store.picked):
            store.destroy_picked(count)


def exits(world: PhysicsWorld, who: str) -> list[tuple[Entity, str]]:
    """Those that left the level in the latest step, in id order, each with its side."""
    space, store = world.space, world.store
    space.fit()
    columns = (space.latest[0], space.earlier[0], store[Edges], space.step)
    if count := _find_exits(store.matching(who), store.header, columns, store.picked):
        found = [(store.entity(code // 4), SIDES[code % 4]) for code in store.picked[:count].tolist()]
        return sorted(found, key=lambda exit: exit[0].id)
    return []


@inlined
def _past(x: float, y: float, width: float, height: float, bounds: Bounds) -> tuple[bool, bool, bool, bool]:
    return x + width < bounds[0], y + height < bounds[1], x > bounds[2], y > bounds[3]


@helper
def _wrap(row: int, header: Header, columns: _Columns, step: Record, track: Record, last: Record) -> bool:
    """Wraps it, if it should wrap. Returns whether it is to be destroyed instead."""
    positions, velocities, all_edges, hitboxes, extents, anchors = columns
    position, velocity, edges = positions[row], velocities[row], all_edges[row]
    x, y, width, height, _ = local_box(header[MASK, row], hitboxes[row], extents[row], anchors[row])
    bounds = bounds_of(edges, step, header[MASK, row])
    left, top, right, bottom = _past(position.x + x, position.y + y, width, height, bounds)
    if not (left | top | right | bottom):
        return False
    on_left, on_top, on_right, on_bottom = sides_of(edges)
    # One with no speed of its own may still be carried, pushed, or moved along by a system.
    dx, dy = velocity.x, velocity.y
    if last.id == header[ID, row]:
        dx, dy = dx or position.x - last.x1, dy or position.y - last.y1
    if track.id == header[ID, row] and track.waypoints:
        dx, dy = track.x1 - track.x0 or dx, track.y1 - track.y0 or dy
    across = on_left if left and dx < 0 else on_right if right and dx > 0 else 0
    down = on_top if top and dy < 0 else on_bottom if bottom and dy > 0 else 0
    if across == DESTROY or down == DESTROY:
        return True
    if across == WRAP:
        position.x = (bounds[2] if left else bounds[0] - width) - x
    if down == WRAP:
        position.y = (bounds[3] if top else bounds[1] - height) - y
    return False


@kernel
def _wrap_or_pick(
    size: int, header: Header, columns: _Columns, steps: tuple[Steps, TrackArray, TrackArray, Rows], picked: Rows
) -> int:
    """Wraps those that should wrap, and lists those to destroy."""
    positions, (all_steps, tracks, earlier, revisions) = columns[0], steps
    step, suspects, count = all_steps[0], 0, 0
    low, high = get_pair(step, "inner_left"), get_pair(step, "inner_right")
    for row in range(size):
        inside = within((get_pair(positions[row], "x"),), low, high)
        # The inner bounds do not yet allow for an entity that has changed since the step.
        if not (inside and revisions[row] == header[REVISION, row]) and header[MASK, row] & EDGES:
            picked[suspects] = row
            suspects += 1
    for index in range(suspects):
        row = picked[index]
        if _wrap(row, header, columns, step, tracks[row], earlier[row]):
            picked[count] = row
            count += 1
    return count


@kernel
def _find_exits(
    rows: Rows, header: Header, columns: tuple[TrackArray, TrackArray, ColumnOf[Edges], Steps], found: Rows
) -> int:
    """Lists 4 * row + side for each that went wholly out of bounds in the latest step."""
    tracks, earlier, all_edges, steps = columns
    count = 0
    for row in rows:
        track, step = tracks[row], steps[0]
        if track.id != header[ID, row]:
            continue
        bounds = usual_bounds(step, header[MASK, row])
        if header[MASK, row] & EDGES:
            bounds = bounds_of(all_edges[row], step, header[MASK, row])
        now = _past(track.x1 + track.offset_x, track.y1 + track.offset_y, track.width, track.height, bounds)
        if not (now[0] | now[1] | now[2] | now[3]):
            continue
        # It was out already if it was so both when this step began and when the one before ended.
        # One that is new, and starts outside, has left only if it is going away.
        start = _past(track.x0 + track.offset_x, track.y0 + track.offset_y, track.width, track.height, bounds)
        last = earlier[row]
        before = _past(last.x1 + last.offset_x, last.y1 + last.offset_y, last.width, last.height, bounds)
        outward = (track.x1 < track.x0, track.y1 < track.y0, track.x1 > track.x0, track.y1 > track.y0)
        for side in range(4):
            if now[side] and not (start[side] and (before[side] if last.id == track.id else not outward[side])):
                found[count] = 4 * row + side
                count += 1
                break
    return count
