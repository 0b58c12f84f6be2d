"""Tracks: where each entity went in a step, as straight segments between waypoints."""

import numpy as np

from tumble.core.store import ID, MASK, REVISION, Header, Records
from tumble.kernels import helper, inlined
from tumble.physics.boxes import local_box
from tumble.physics.geometry import FLUSH
from tumble.physics.records import LIMIT, RESTING, TRACK, WAYPOINT, Record, Shapes, StepBuffers, Tracks

CONTACT_DEPTH = 0.75 * FLUSH
"""A body is tested this far into each surface that it hit, so that it touches what it only rests on."""
Segment = tuple[float, float, float, float, float, float]
"""Its start and end times, the top left of the box at its start, and its travel a tick."""


def no_tracks() -> Tracks:
    waypoints = np.zeros(RESTING + 1, WAYPOINT)
    waypoints[RESTING].ny = -1.0
    return np.zeros(0, TRACK), waypoints


@helper
def shape_track(track: Record, row: int, header: Header, shapes: Shapes) -> bool:
    """Gives the track its entity's id and box, and returns whether that box is finite."""
    x, y, width, height, form = local_box(header[MASK, row], shapes[0][row], shapes[1][row], shapes[2][row])
    if not abs(x) + abs(y) + width + height < LIMIT:
        return False
    track.offset_x, track.offset_y, track.width, track.height, track.form = x, y, width, height, form
    track.id, track.revision = header[ID, row], header[REVISION, row]
    return True


@inlined
def add_waypoint(buffers: StepBuffers, mover: Record, track: Record, nx: float, ny: float) -> None:
    waypoint = buffers.waypoints[track.first_waypoint + track.waypoints]
    waypoint.time, waypoint.x, waypoint.y, waypoint.nx, waypoint.ny = mover.time, mover.x, mover.y, nx, ny
    waypoint.other_id = -1
    track.waypoints += 1


@inlined
def _turn_of(track: Record, waypoints: Records, index: int) -> tuple[float, float, float]:
    """The time and place of one of its waypoints."""
    if track.first_waypoint == RESTING:
        return 0.0, track.x0, track.y0
    waypoint = waypoints[track.first_waypoint + index]
    return waypoint.time, waypoint.x, waypoint.y


@inlined
def segment_of(track: Record, waypoints: Records, segment: int, last: int) -> Segment:
    start, x, y, end, end_x, end_y = 0.0, track.x0, track.y0, 1.0, track.x1, track.y1
    if segment > 0:
        start, x, y = _turn_of(track, waypoints, segment - 1)
    if segment < last:
        end, end_x, end_y = _turn_of(track, waypoints, segment)
    per_tick = 1 / (end - start) if end > start else 0.0
    return start, end, x + track.offset_x, y + track.offset_y, (end_x - x) * per_tick, (end_y - y) * per_tick


@inlined
def swept_bounds(track: Record, waypoints: Records) -> tuple[float, float, float, float]:
    """The bounds of the whole path of its box."""
    left, top = min(track.x0, track.x1), min(track.y0, track.y1)
    right, bottom = max(track.x0, track.x1), max(track.y0, track.y1)
    for index in range(track.waypoints):
        _, x, y = _turn_of(track, waypoints, index)
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    x, y = track.offset_x - CONTACT_DEPTH, track.offset_y - CONTACT_DEPTH
    return left + x, top + y, right + x + track.width + 2 * CONTACT_DEPTH, bottom + y + track.height + 2 * CONTACT_DEPTH
