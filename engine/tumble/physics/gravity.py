"""The first step of physics: gravity and velocity.

It starts every track, and finishes those that can hit nothing. The solids go first, since that depends on them. What
would leave its clearance is left waiting for `collision`, which applies its gravity as it sweeps it.
"""

from tumble.core.basics import POSITION
from tumble.core.store import MASK, REVISION, Header, Records, Rows
from tumble.kernels import helper, inlined, kernel
from tumble.kernels.intrinsics import prefetch
from tumble.physics.bounds import is_open
from tumble.physics.clearance import forget_clearance, reset_clearance
from tumble.physics.components import ANY_BODY, BODY, EDGES, HITBOX, SOLID
from tumble.physics.free_fall import free_travel
from tumble.physics.free_move import keep_going, move_in_clearance, parts_of
from tumble.physics.grid import FIXED, build, stage
from tumble.physics.hud import ON_HUD
from tumble.physics.records import (
    IS_BODY,
    IS_HUD,
    IS_MOVING,
    IS_SOLID,
    IS_WAITING,
    LIMIT,
    RESTING,
    TOUCHABLE,
    Record,
    Shapes,
    StepBuffers,
)
from tumble.physics.tracks import shape_track
from tumble.physics.world import PhysicsWorld

_HAS_POSITION = POSITION.bit


def apply_gravity(world: PhysicsWorld) -> None:
    """Applies gravity and velocity to all that can hit nothing, and lists the rest for `resolve_collisions`."""
    space, store = world.space, world.store
    space.begin_step()
    if (row := _integrate(space.buffers, store.header, space.shapes, store.size, space.solids)) >= 0:
        raise space.not_finite(row)


@helper
def _goes_after(first: Record, second: Record) -> bool:
    """Solids with no body move first, then the lowest, so that each body's floor has moved before it does."""
    if first.status != second.status:
        return bool(first.status > second.status)
    higher = second.y0 + second.offset_y + second.height - (first.y0 + first.offset_y + first.height)
    return bool(higher > 0 or (higher == 0 and first.id > second.id))


@helper
def _sort_solids(rows: Rows, count: int, tracks: Records) -> None:
    gap = count
    while gap > 1:
        gap = max(1, gap * 2 // 5)
        for index in range(gap, count):
            row, place = rows[index], index
            while place >= gap and _goes_after(tracks[rows[place - gap]], tracks[row]):
                rows[place] = rows[place - gap]
                place -= gap
            rows[place] = row


@helper
def _reshape(buffers: StepBuffers, header: Header, shapes: Shapes, row: int) -> bool:
    """Catches up with a change to the entity's components. Returns whether its box is finite."""
    mask, track, clearance = header[MASK, row], buffers.tracks[row], buffers.clearances[row]
    if not shape_track(track, row, header, shapes):
        return False
    if buffers.revisions[row] != track.revision:
        buffers.revisions[row] = track.revision
        reset_clearance(buffers, row, mask)
        clearance.status = (IS_BODY if mask & BODY else 0) | (IS_SOLID if mask & SOLID else 0)
        if mask & HITBOX:
            clearance.status |= TOUCHABLE | (IS_HUD if mask & ON_HUD else 0)
    return True


@inlined
def _waiters(step: Record) -> int:
    """The mask of those that must wait: while any solid moves, a body has yet to learn whether that comes near it."""
    return BODY if step.moving else 0


@inlined
def _start_track(buffers: StepBuffers, header: Header, shapes: Shapes, row: int) -> bool:
    """Moves the entity, or lists it as waiting. Returns False if it is found not to be finite."""
    mask, track, position = header[MASK, row], buffers.tracks[row], buffers.positions[row]
    if track.revision != header[REVISION, row] and not _reshape(buffers, header, shapes, row):
        return False
    step = buffers.step[0]
    if not mask & _waiters(step) and move_in_clearance(buffers, row, mask):
        return True
    (x, y), (dx, dy, final) = (position.x, position.y), free_travel(buffers, row, mask, step.dt)
    if not abs(x) + abs(y) + abs(dx) + abs(dy) < LIMIT:
        return False
    track.x0, track.y0, track.waypoints, track.status = x, y, 0, buffers.clearances[row].status
    if mask & (BODY | EDGES):
        track.x1, track.y1 = x, y
        track.status |= IS_WAITING
        buffers.waiting[step.waiting] = row
        step.waiting += 1
    else:
        position.x, position.y, buffers.velocities[row].y, track.x1, track.y1 = x + dx, y + dy, final, x + dx, y + dy
    return True


@inlined
def _start_solids(buffers: StepBuffers, header: Header, shapes: Shapes, size: int, solids: Rows) -> int:
    """Starts their tracks, lists those that move, and indexes the rest. Returns a row that is not finite, or -1."""
    step, fixed, changed = buffers.step[0], 0, False
    for index in range(len(solids)):
        row = int(solids[index])
        mask, track = header[MASK, row], buffers.tracks[row]
        if not mask & _HAS_POSITION:
            continue
        changed |= buffers.revisions[row] != header[REVISION, row]
        dx, dy, _ = free_travel(buffers, row, mask, step.dt)
        if not _start_track(buffers, header, shapes, row):
            return row
        step.has_block_filters |= buffers.solids[row].blocks != ANY_BODY
        if track.status & IS_WAITING or dx != 0 or dy != 0:
            track.status |= IS_MOVING
            buffers.moving[step.moving] = row
            step.moving += 1
            continue
        item, left, top = buffers.grids.staged[FIXED, fixed], track.x0 + track.offset_x, track.y0 + track.offset_y
        right, bottom = left + track.width, top + track.height
        if (item.row, item.left, item.top, item.right, item.bottom) != (row, left, top, right, bottom):
            stage(item, row, left, top, right, bottom)
            changed = True
        fixed += 1
    if changed or fixed != step.fixed:
        build(buffers.grids, FIXED, fixed)
        for row in range(size):
            if header[MASK, row] & BODY:
                forget_clearance(buffers.clearances[row])
    step.fixed, step.waiting_solids = fixed, step.waiting
    _sort_solids(buffers.waiting, step.waiting_solids, buffers.tracks)
    return -1


@helper
def _move_the_clear(buffers: StepBuffers, header: Header, size: int) -> int:
    """Moves all that are unchanged and stay in their clearances. Lists the rest, but for solids, and counts them."""
    step, parts, tracks, unsettled, count = buffers.step[0], parts_of(buffers), buffers.tracks, buffers.unsettled, 0
    dt, tested = step.dt, _HAS_POSITION | SOLID | _waiters(step)
    for row in range(size):
        mask, track = header[MASK, row], tracks[row]
        unchanged = mask & tested == _HAS_POSITION and track.revision == header[REVISION, row]
        if unchanged and keep_going(parts, row, mask, dt):
            continue
        if not mask & _HAS_POSITION:
            track.id = track.revision = 0
        elif not mask & SOLID:
            unsettled[count] = row
            count += 1
    return count


@helper
def _has_open_edges(buffers: StepBuffers, size: int) -> bool:
    row = 0
    while row < size and not (buffers.masks[row] & EDGES and is_open(buffers.edges[row])):
        row += 1
    return row < size


@kernel
def _integrate(buffers: StepBuffers, header: Header, shapes: Shapes, size: int, solids: Rows) -> int:
    """Fills `buffers.waiting`. Returns the row of an entity that is not finite, or -1."""
    step = buffers.step[0]
    step.waiting = step.moving = step.has_block_filters = step.crushed = 0
    step.waypoints, step.indexed_at = RESTING + 1, -1
    bad = _start_solids(buffers, header, shapes, size, solids)
    if bad >= 0:
        return bad
    count = _move_the_clear(buffers, header, size)
    # Nothing has read these records for many ticks, and a loop with no branches fetches them all at once.
    for index in range(count):
        row = int(buffers.unsettled[index])
        prefetch(buffers.gravities[row])
        prefetch(buffers.edges[row])
    for index in range(count):
        row = int(buffers.unsettled[index])
        if not _start_track(buffers, header, shapes, row):
            return row
    step.open_edges = step.had_open_edges != 0 and _has_open_edges(buffers, size)
    return -1
