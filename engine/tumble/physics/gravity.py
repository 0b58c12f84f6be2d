"""The first step of physics: gravity and velocity.

It starts every track, and finishes those that can hit nothing. Bodies, and whatever would reach a wall among its
`edges`, are left waiting for `collision`, which applies their gravity as it sweeps them.
"""

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.store import MASK, REVISION, Header, Records, Rows
from tumble.kernels import helper, kernel
from tumble.physics.clearance import reset_clearance, stays_in
from tumble.physics.components import ANY_BODY, BODY, EDGES, GRAVITY, HITBOX, SOLID, TILE_LAYER
from tumble.physics.free_fall import fall
from tumble.physics.grid import FIXED, build, stage
from tumble.physics.hud import ON_HUD
from tumble.physics.records import (
    IS_BODY,
    IS_HUD,
    IS_MOVING,
    IS_SOLID,
    IS_WAITING,
    LIMIT,
    TOUCHABLE,
    Record,
    Shapes,
    StepBuffers,
)
from tumble.physics.tracks import shape_track
from tumble.physics.world import PhysicsWorld

_HAS_POSITION, _HAS_VELOCITY = POSITION.bit, VELOCITY.bit


def apply_gravity(world: PhysicsWorld) -> None:
    """Applies gravity and velocity to all that can hit nothing, and lists the rest for `resolve_collisions`."""
    space, store = world.space, world.store
    space.begin_step()
    if (row := _integrate(space.buffers, store.header, space.shapes, store.size)) >= 0:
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


@kernel
def _integrate(buffers: StepBuffers, header: Header, shapes: Shapes, size: int) -> int:
    """Fills `buffers.waiting`. Returns the row of an entity that is not finite, or -1."""
    step, tracks, staged = buffers.step[0], buffers.tracks, buffers.grids.staged
    waiting = waiting_solids = moving = fixed = 0
    changed = has_block_filters = open_edges = False
    dt = step.dt
    for row in range(size):
        mask, revision, track = header[MASK, row], header[REVISION, row], tracks[row]
        if not mask & _HAS_POSITION:
            track.id = track.revision = 0
            continue
        position, velocity, clearance = buffers.positions[row], buffers.velocities[row], buffers.clearances[row]
        x, y, dx, dy, final = position.x, position.y, 0.0, 0.0, 0.0
        if mask & (_HAS_VELOCITY | TILE_LAYER) == _HAS_VELOCITY:
            dx, dy, final = velocity.x * dt, velocity.y * dt, velocity.y
            if mask & GRAVITY:
                dy, final = fall(buffers.gravities[row], velocity.y, dt)
        if not abs(x) + abs(y) + abs(dx) + abs(dy) < LIMIT:
            return row
        if track.revision != revision:
            if not shape_track(track, row, header, shapes):
                return row
            if clearance.revision != revision:
                clearance.revision, changed = revision, changed or mask & SOLID != 0
                reset_clearance(clearance, buffers.edges[row], step, track, mask)
        track.x0, track.y0, track.waypoints = x, y, 0

        status = (TOUCHABLE if mask & HITBOX else 0) | (IS_BODY | IS_WAITING if mask & BODY else 0)
        status |= IS_HUD if mask & (HITBOX | ON_HUD) == HITBOX | ON_HUD else 0
        if mask & EDGES:
            open_edges |= clearance.has_open_edge
            if not status & IS_WAITING and stays_in(clearance, x, y, dx, dy):
                buffers.footings[row].on_ground, buffers.footings[row].wall = False, 0
            else:
                status |= IS_WAITING
        if status & IS_WAITING:
            buffers.waiting[waiting], track.x1, track.y1 = row, x, y
            waiting += 1
        else:
            position.x, position.y, velocity.y, track.x1, track.y1 = x + dx, y + dy, final, x + dx, y + dy

        if mask & SOLID:
            has_block_filters |= buffers.solids[row].blocks != ANY_BODY
            status |= IS_SOLID
            if status & IS_WAITING:
                buffers.waiting[waiting - 1], buffers.waiting[waiting_solids] = buffers.waiting[waiting_solids], row
                waiting_solids += 1
            if status & IS_WAITING or dx != 0 or dy != 0:
                status |= IS_MOVING
                buffers.moving[moving] = row
                moving += 1
            else:
                item, left, top = staged[FIXED, fixed], x + track.offset_x, y + track.offset_y
                right, bottom = left + track.width, top + track.height
                if (item.row, item.left, item.top, item.right, item.bottom) != (row, left, top, right, bottom):
                    stage(item, row, left, top, right, bottom)
                    changed = True
                fixed += 1
        track.status = status

    if changed or fixed != step.fixed:
        build(buffers.grids, FIXED, fixed)
        step.fixed_version += 1
    _sort_solids(buffers.waiting, waiting_solids, tracks)
    step.waiting, step.waiting_solids, step.moving, step.fixed = waiting, waiting_solids, moving, fixed
    step.has_block_filters, step.open_edges, step.waypoints, step.crushed = has_block_filters, open_edges, 0, 0
    step.indexed_at = -1
    return -1
