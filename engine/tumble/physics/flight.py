"""The first pass of a step: starts every track, and finishes those that nothing can get in the way of."""

import math

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.store import Records, Rows
from tumble.physics.boxes import local_box
from tumble.physics.components import ANY_BODY, BODY, CLAMP, EDGES, GRAVITY, HITBOX, SOLID, TILED, WRAP
from tumble.physics.geometry import SKIN
from tumble.physics.grid import FIXED, build, stage
from tumble.physics.jit import helper, inlined, kernel
from tumble.physics.records import IS_BODY, IS_MOVING, IS_SOLID, IS_WAITING, LIMIT, TOUCHABLE, Record, Scene

_HAS_POSITION, _HAS_VELOCITY = POSITION.bit, VELOCITY.bit


@inlined
def fall(gravity: Record, speed: float, seconds: float) -> tuple[float, float]:
    """How far something falls in this time, and how fast it is then going. It is exact for any time."""
    if gravity.speed > 0:
        speed = speed if gravity.rising else gravity.speed
        return speed * seconds, speed
    final = speed + gravity.pull * seconds
    if final > gravity.max_speed:
        gain = max(0.0, gravity.max_speed - speed)
        lost = gain * gain / (2 * gravity.pull) if gain else 0.0
        return gravity.max_speed * seconds - lost, gravity.max_speed
    return (speed + final) / 2 * seconds, final


@inlined
def bounds_of(edges: Record, step: Record) -> tuple[float, float, float, float]:
    if math.isnan(edges.bounds_left):
        return step.left, step.top, step.right, step.bottom
    return edges.bounds_left, edges.bounds_top, edges.bounds_right, edges.bounds_bottom


@inlined
def sides_of(edges: Record) -> tuple[int, int, int, int]:
    usual = edges.default
    return edges.left or usual, edges.top or usual, edges.right or usual, edges.bottom or usual


@inlined
def _reaches_wall(edges: Record, step: Record, track: Record, dx: float, dy: float) -> bool:
    left, top, right, bottom = bounds_of(edges, step)
    on_left, on_top, on_right, on_bottom = sides_of(edges)
    if max(on_left, on_top, on_right, on_bottom) >= WRAP:
        step.open_edges = 1
    x, y = track.x0 + track.offset_x, track.y0 + track.offset_y
    return (
        (x + min(0.0, dx) <= left + SKIN and 0 < on_left <= CLAMP)
        or (y + min(0.0, dy) <= top + SKIN and 0 < on_top <= CLAMP)
        or (x + track.width + max(0.0, dx) >= right - SKIN and 0 < on_right <= CLAMP)
        or (y + track.height + max(0.0, dy) >= bottom - SKIN and 0 < on_bottom <= CLAMP)
    )


@inlined
def start_track(track: Record, row: int, header: Rows, position: Record, shapes: tuple[Records, ...]) -> None:
    """Makes the track that of an entity standing still."""
    mask = header[0, row]
    box = local_box(mask, shapes[0][row], shapes[1][row], shapes[2][row])
    track.offset_x, track.offset_y, track.width, track.height, track.form = box
    track.x0, track.y0, track.x1, track.y1 = position.x, position.y, position.x, position.y
    track.id, track.bends, track.role = header[1, row], 0, TOUCHABLE if mask & HITBOX else 0


@helper
def _goes_after(first: Record, second: Record) -> bool:
    """Solids with no body move first, then the lowest, so that each body's floor has moved before it does."""
    if first.role != second.role:
        return bool(first.role > second.role)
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
def launch(scene: Scene, header: Rows, shapes: tuple[Records, ...], size: int) -> int:
    """Returns how many are left in `scene.waiting` for the second pass, or -1 - the row of one that is not finite."""
    step, tracks, staged = scene.step[0], scene.tracks, scene.grids.staged
    step.bends = step.crushed = step.picky = step.open_edges = 0
    waiting = waiting_solids = moving = fixed = 0
    changed, dt = False, step.dt
    for row in range(size):
        mask, track = header[0, row], tracks[row]
        if not mask & _HAS_POSITION:
            track.id = 0
            continue
        position, velocity = scene.positions[row], scene.velocities[row]
        start_track(track, row, header, position, shapes)
        dx = dy = final = 0.0
        if mask & _HAS_VELOCITY and not mask & TILED:
            dx, dy, final = velocity.x * dt, velocity.y * dt, velocity.y
            if mask & GRAVITY:
                dy, final = fall(scene.gravities[row], velocity.y, dt)
        left, top = position.x + track.offset_x, position.y + track.offset_y
        if not abs(left) + abs(top) + abs(dx) + abs(dy) + track.width + track.height < LIMIT:
            return -1 - row

        waits = mask & BODY != 0
        if mask & EDGES:
            waits |= _reaches_wall(scene.edges[row], step, track, dx, dy)
            if not waits:
                footing = scene.footings[row]
                footing.on_ground, footing.wall = False, 0
        track.role |= IS_BODY if mask & BODY else 0
        if waits:
            track.role |= IS_WAITING
            scene.waiting[waiting] = row
            waiting += 1
        elif mask & _HAS_VELOCITY:
            track.x1, track.y1 = position.x + dx, position.y + dy
            position.x, position.y, velocity.y = track.x1, track.y1, final

        if mask & SOLID:
            step.picky |= scene.solids[row].blocks != ANY_BODY
            if waits:
                scene.waiting[waiting - 1], scene.waiting[waiting_solids] = scene.waiting[waiting_solids], row
                waiting_solids += 1
            if waits or dx != 0 or dy != 0:
                track.role |= IS_SOLID | IS_MOVING
                scene.moving[moving] = row
                moving += 1
                continue
            track.role |= IS_SOLID
            item, right, bottom = staged[FIXED, fixed], left + track.width, top + track.height
            if (item.row, item.left, item.top, item.right, item.bottom) != (row, left, top, right, bottom):
                stage(item, row, left, top, right, bottom)
                changed = True
            fixed += 1

    if changed or fixed != step.fixed:
        build(scene.grids, FIXED, fixed)
    _sort_solids(scene.waiting, waiting_solids, tracks)
    step.waiting, step.waiting_solids, step.moving, step.fixed = waiting, waiting_solids, moving, fixed
    return waiting
