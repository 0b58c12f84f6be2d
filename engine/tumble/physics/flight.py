"""The first pass of a step: starts every track, and finishes those that nothing can get in the way of."""

import math

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.store import ID, MASK, REVISION, Header, Records, Rows
from tumble.kernels import helper, inlined, kernel
from tumble.physics.boxes import local_box
from tumble.physics.components import ANY_BODY, BODY, CLAMP, EDGES, GRAVITY, HITBOX, SOLID, TILED, WRAP
from tumble.physics.geometry import NEVER, SKIN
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
    Scene,
    Shapes,
)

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
def usual_bounds(step: Record, mask: int) -> tuple[float, float, float, float]:
    """The level's, or for a thing on the HUD, the window's."""
    if mask & ON_HUD:
        return 0.0, 0.0, step.window_width, step.window_height
    return step.left, step.top, step.right, step.bottom


@inlined
def bounds_of(edges: Record, step: Record, mask: int) -> tuple[float, float, float, float]:
    if math.isnan(edges.bounds_left):
        return usual_bounds(step, mask)
    return edges.bounds_left, edges.bounds_top, edges.bounds_right, edges.bounds_bottom


@inlined
def sides_of(edges: Record) -> tuple[int, int, int, int]:
    usual = edges.default
    return edges.left or usual, edges.top or usual, edges.right or usual, edges.bottom or usual


@helper
def _start_room(room: Record, edges: Record, step: Record, track: Record, mask: int) -> None:
    """Makes the room that of something with only its edges to mind."""
    left, top, right, bottom = bounds_of(edges, step, mask)
    on_left, on_top, on_right, on_bottom = sides_of(edges)
    room.left = left - track.offset_x + 2 * SKIN if 0 < on_left <= CLAMP else -NEVER
    room.top = top - track.offset_y + 2 * SKIN if 0 < on_top <= CLAMP else -NEVER
    room.right = right - track.offset_x - track.width - 2 * SKIN if 0 < on_right <= CLAMP else NEVER
    room.bottom = bottom - track.offset_y - track.height - 2 * SKIN if 0 < on_bottom <= CLAMP else NEVER
    room.scenery, room.has_open_edge = -1, mask & EDGES != 0 and max(on_left, on_top, on_right, on_bottom) >= WRAP


@inlined
def stays_in(room: Record, x: float, y: float, dx: float, dy: float) -> bool:
    across = (min(x, x + dx) >= room.left) & (max(x, x + dx) <= room.right)
    return bool(across & (min(y, y + dy) >= room.top) & (max(y, y + dy) <= room.bottom))


@helper
def shape_track(track: Record, row: int, header: Header, shapes: Shapes) -> bool:
    """Gives the track its entity's id and box, and returns whether that box is finite."""
    x, y, width, height, form = local_box(header[MASK, row], shapes[0][row], shapes[1][row], shapes[2][row])
    if not abs(x) + abs(y) + width + height < LIMIT:
        return False
    track.offset_x, track.offset_y, track.width, track.height, track.form = x, y, width, height, form
    track.id, track.revision = header[ID, row], header[REVISION, row]
    return True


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
def launch(scene: Scene, header: Header, shapes: Shapes, size: int) -> int:
    """Returns how many are left in `scene.waiting` for the second pass, or -1 - the row of one that is not finite."""
    step, tracks, staged = scene.step[0], scene.tracks, scene.grids.staged
    waiting = waiting_solids = moving = fixed = 0
    changed = picky = open_edges = False
    dt = step.dt
    for row in range(size):
        mask, revision, track = header[MASK, row], header[REVISION, row], tracks[row]
        if not mask & _HAS_POSITION:
            track.id = track.revision = 0
            continue
        position, velocity, room = scene.positions[row], scene.velocities[row], scene.rooms[row]
        x, y, dx, dy, final = position.x, position.y, 0.0, 0.0, 0.0
        if mask & (_HAS_VELOCITY | TILED) == _HAS_VELOCITY:
            dx, dy, final = velocity.x * dt, velocity.y * dt, velocity.y
            if mask & GRAVITY:
                dy, final = fall(scene.gravities[row], velocity.y, dt)
        if not abs(x) + abs(y) + abs(dx) + abs(dy) < LIMIT:
            return -1 - row
        if track.revision != revision:
            if not shape_track(track, row, header, shapes):
                return -1 - row
            if room.revision != revision:
                room.revision, changed = revision, changed or mask & SOLID != 0
                _start_room(room, scene.edges[row], step, track, mask)
        track.x0, track.y0, track.bends = x, y, 0

        role = (TOUCHABLE if mask & HITBOX else 0) | (IS_BODY | IS_WAITING if mask & BODY else 0)
        role |= IS_HUD if mask & (HITBOX | ON_HUD) == HITBOX | ON_HUD else 0
        if mask & EDGES:
            open_edges |= room.has_open_edge
            if not role & IS_WAITING and stays_in(room, x, y, dx, dy):
                scene.footings[row].on_ground, scene.footings[row].wall = False, 0
            else:
                role |= IS_WAITING
        if role & IS_WAITING:
            scene.waiting[waiting], track.x1, track.y1 = row, x, y
            waiting += 1
        else:
            position.x, position.y, velocity.y, track.x1, track.y1 = x + dx, y + dy, final, x + dx, y + dy

        if mask & SOLID:
            picky |= scene.solids[row].blocks != ANY_BODY
            role |= IS_SOLID
            if role & IS_WAITING:
                scene.waiting[waiting - 1], scene.waiting[waiting_solids] = scene.waiting[waiting_solids], row
                waiting_solids += 1
            if role & IS_WAITING or dx != 0 or dy != 0:
                role |= IS_MOVING
                scene.moving[moving] = row
                moving += 1
            else:
                item, left, top = staged[FIXED, fixed], x + track.offset_x, y + track.offset_y
                right, bottom = left + track.width, top + track.height
                if (item.row, item.left, item.top, item.right, item.bottom) != (row, left, top, right, bottom):
                    stage(item, row, left, top, right, bottom)
                    changed = True
                fixed += 1
        track.role = role

    if changed or fixed != step.fixed:
        build(scene.grids, FIXED, fixed)
        step.scenery += 1
    _sort_solids(scene.waiting, waiting_solids, tracks)
    step.waiting, step.waiting_solids, step.moving, step.fixed = waiting, waiting_solids, moving, fixed
    step.picky, step.open_edges, step.bends, step.crushed = picky, open_edges, 0, 0
    step.filed_at = -1
    return waiting
