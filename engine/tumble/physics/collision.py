"""The second step of physics: moves the waiting bodies, each after the solids that are in its way."""

from tumble.core.events import event
from tumble.core.store import Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.free_move import move_among_moving_solids
from tumble.physics.geometry import NEVER
from tumble.physics.grid import MOVING, build, stage
from tumble.physics.motion import travel
from tumble.physics.mover import check_peak, load_mover, store_mover
from tumble.physics.records import (
    CRUSHED,
    HAS_BLOCK_FILTERS,
    IS_SOLID,
    IS_WAITING,
    IS_YIELDING,
    MOST_HITS,
    WAITING,
    Record,
    StepBuffers,
)
from tumble.physics.solid_bodies import accept_move, undo_impulses
from tumble.physics.tracks import swept_bounds
from tumble.physics.world import PhysicsWorld

CRUSH = event("crush", "A moving solid starts to squeeze a body against something.")
_PADDING = 4.0
"""Pixels added to the bounds of a solid body that has yet to move, in case it is pushed. It grows as needed."""


def resolve_collisions(world: PhysicsWorld) -> None:
    """Moves those that `apply_gravity` left waiting, stopping or bouncing them at whatever they hit."""
    space, store = world.space, world.store
    waiting = space.counters[WAITING]
    if not waiting:
        return
    if space.counters[HAS_BLOCK_FILTERS]:
        space.update_block_filters()
    done = _move_bodies(space.buffers, 0, store.picked)
    while done < waiting:
        space.grow_full_buffer()
        done = _move_bodies(space.buffers, done, store.picked)
    if crushed := space.counters[CRUSHED]:
        for row in store.by_id(store.picked[:crushed]).tolist():
            world.emit(CRUSH, store.entity(row))


@helper
def _index_moving_solids(buffers: StepBuffers) -> None:
    """Puts the moving solids in the broad phase, with padding for those that have yet to move."""
    step = buffers.step[0]
    for index in range(step.moving):
        row = buffers.moving[index]
        track, spare = buffers.tracks[row], 0.0
        if track.status & IS_WAITING:
            spare = (abs(buffers.velocities[row].x) + abs(buffers.velocities[row].y)) * step.dt + step.padding
        left, top, right, bottom = swept_bounds(track, buffers.waypoints)
        box = buffers.plans[row]
        box.left, box.top, box.right, box.bottom = left - spare, top - spare, right + spare, bottom + spare
        stage(buffers.grids.staged[MOVING, index], row, left - spare, top - spare, right + spare, bottom + spare)
    build(buffers.grids, MOVING, step.moving)


@helper
def _keep_indexed(buffers: StepBuffers, mover: Record, track: Record) -> None:
    """Indexes the moving solids again if this one has left its padded bounds, or others would miss it."""
    box = buffers.plans[mover.row]
    left, top, right, bottom = swept_bounds(track, buffers.waypoints)
    if left < box.left or top < box.top or right > box.right or bottom > box.bottom:
        # Depenetration can be of any length, and says little about how far the others will go.
        step, most = buffers.step[0], track.width + track.height if mover.depenetrated else NEVER
        step.padding = max(step.padding, min(1.5 * step.padding, most))
        _index_moving_solids(buffers)


@inlined
def _cancel_move(buffers: StepBuffers, mover: Record, track: Record) -> None:
    """Leaves a ball where it began, reversed, when even a conservative move needs more energy than it has."""
    velocity = buffers.velocities[mover.row]
    mover.x, mover.y, mover.vx, mover.vy, track.waypoints = track.x0, track.y0, -velocity.x, -velocity.y, 0


@inlined
def _move(buffers: StepBuffers, mover: Record, row: int, crushed: Record) -> None:
    """Moves one body, unless a buffer overflows or it must first let `mover.waits_for` move."""
    step, track, was_crushed = buffers.step[0], buffers.tracks[row], buffers.footings[row].crushed
    x, y, mover.conservative, mover.impulses = track.x0, track.y0, False, 0
    while True:
        track.first_waypoint, track.waypoints = step.waypoints, 0
        load_mover(buffers, mover, row)
        travel(buffers, mover, track)
        if not mover.is_solid or mover.waits_for >= 0 or accept_move(buffers, mover) or mover.overflowed:
            break
        undo_impulses(buffers, mover)
        if mover.conservative:
            _cancel_move(buffers, mover, track)
            break
        mover.conservative = True
    if mover.waits_for < 0:
        check_peak(buffers, mover, track)
        store_mover(buffers, mover, track)
    if track.status & IS_WAITING:
        undo_impulses(buffers, mover)
        track.x0, track.y0, track.waypoints = x, y, 0
    else:
        step.waypoints += int(track.waypoints)
        if track.status & IS_SOLID:
            buffers.plans[row].until, buffers.plans[row].has_deferred = 0.0, False
            _keep_indexed(buffers, mover, track)
        if mover.crushed and not was_crushed:
            crushed[step.crushed] = row
            step.crushed += 1


@kernel
def _move_bodies(buffers: StepBuffers, start: int, crushed: Rows) -> int:
    """Moves the waiting from `start` on. Returns where it stopped: short of the end if a buffer must grow.

    Bodies that begin to be crushed are listed in `crushed`, and counted in the step.
    """
    step, mover, tracks, yielding = buffers.step[0], buffers.mover[0], buffers.tracks, buffers.yielding
    mover.overflowed = False
    for index in range(start, step.waiting):
        if step.moving and (index == 0 or index == step.waiting_solids) and index != step.indexed_at:
            step.padding, step.indexed_at = _PADDING, index
            _index_moving_solids(buffers)
        row = buffers.waiting[index]
        # A solid body that runs into another which has yet to move lets that one go first.
        while tracks[row].status & IS_WAITING or step.yielding:
            if mover.overflowed or step.waypoints + MOST_HITS + 4 > len(buffers.waypoints):
                return index
            if step.yielding:
                row = yielding[step.yielding - 1]
            if step.moving and move_among_moving_solids(buffers, row):
                break
            _move(buffers, mover, row, crushed)
            if mover.waits_for >= 0 and not mover.overflowed:
                if mover.overtaken and not (buffers.plans[row].has_deferred or tracks[row].status & IS_YIELDING):
                    # The body that is running into it from behind is tried first, and will yield to this one.
                    buffers.plans[row].has_deferred, step.yielding = True, max(0, step.yielding - 1)
                else:
                    tracks[row].status |= IS_YIELDING
                yielding[step.yielding], step.yielding = mover.waits_for, step.yielding + 1
                row = buffers.waiting[index]
            elif step.yielding and not mover.overflowed:
                step.yielding -= 1
                row = buffers.waiting[index]
    return int(step.waiting)
