"""Finds what is around the body being moved, and what it would hit first."""

from tumble.core.store import Records
from tumble.kernels import helper, inlined
from tumble.physics.components import ANY_BODY, BOX, CLAMP, EDGES, ONE_WAY, TILES
from tumble.physics.flight import bounds_of, sides_of
from tumble.physics.geometry import NEVER, SKIN, SLACK, WALKABLE, Figure, grown, separation, sweep
from tumble.physics.grid import FIXED, MOVING, search
from tumble.physics.legs import add_moving
from tumble.physics.records import IS_BODY, IS_HUD, IS_MOVING, IS_WAITING, LIMIT, Record, Scene
from tumble.physics.tile_search import add_tiles

MARGIN = 0.01
LONG_MOVE = 64.0
_FAR = 4 * LIMIT
_CREEP = 1e-13
"""Pixels a tick. A body that is already a hair too far in something may go no faster than this into it."""


@helper
def _add_edges(edges: Record, step: Record, mask: int, mover: Record, pieces: Records, count: int) -> int:
    """An edge that is a wall is a solid that fills all that lies past it."""
    left, top, right, bottom = bounds_of(edges, step, mask)
    sides = sides_of(edges)
    near = (mover.left <= left, mover.top <= top, mover.right >= right, mover.bottom >= bottom)
    for side in range(4):
        if near[side] and 0 < sides[side] <= CLAMP:
            piece = pieces[count]
            piece.left, piece.top = right if side == 2 else -_FAR, bottom if side == 3 else -_FAR
            piece.right, piece.bottom = left if side == 0 else _FAR, top if side == 1 else _FAR
            piece.dx, piece.dy, piece.row, piece.form = 0.0, 0.0, -1, BOX
            piece.one_way, piece.ignored, piece.edge = False, False, sides[side]
            piece.is_leg = piece.peer = piece.planned = piece.firm = False
            count += 1
    return count


@inlined
def _is_peer(scene: Scene, mover: Record, row: int) -> bool:
    """Whether it is a solid body, and it and the mover stop each other."""
    if not (mover.is_peer and scene.tracks[row].role & IS_BODY) or scene.solids[row].kind == ONE_WAY:
        return False
    blocks = scene.solids[mover.row].blocks
    return bool(blocks == ANY_BODY or scene.blocks[blocks, row])


@inlined
def _blocks(scene: Scene, mover: Record, row: int, peer: bool) -> bool:
    solid, track = scene.solids[row], scene.tracks[row]
    if row == mover.row or (solid.kind == ONE_WAY and mover.dropping):
        return False
    if (track.role ^ scene.tracks[mover.row].role) & IS_HUD:
        return False
    # A crate that rests on this one, and has yet to move, will be pushed along: it is no ceiling.
    above = track.y0 + track.offset_y + track.height <= mover.y + mover.offset_y + SKIN
    if track.role & IS_WAITING and above and not peer:
        return False
    return bool(solid.blocks == ANY_BODY or scene.blocks[solid.blocks, mover.row])


@helper
def gather(scene: Scene, mover: Record, dx: float, dy: float) -> None:
    """Makes sure that `scene.pieces` holds all that the mover could meet in moving by (dx, dy)."""
    left, top = mover.x + mover.offset_x - MARGIN, mover.y + mover.offset_y - MARGIN
    box = (left, top, left + mover.width + 2 * MARGIN, top + mover.height + 2 * MARGIN)
    left, top, right, bottom = (left + min(0.0, dx), top + min(0.0, dy), box[2] + max(0.0, dx), box[3] + max(0.0, dy))
    if left >= mover.left and top >= mover.top and right <= mover.right and bottom <= mover.bottom:
        return
    left, top, right, bottom = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
    mover.left, mover.top, mover.right, mover.bottom, mover.region_left = left, top, right, bottom, left
    step, pieces, count, found = scene.step[0], scene.pieces, 0, 0
    if scene.masks[mover.row] & EDGES:
        count = _add_edges(scene.edges[mover.row], step, scene.masks[mover.row], mover, pieces, count)
    for grid in range(FIXED, (MOVING + 1 if step.moving else FIXED + 1) if mover.has_body else FIXED):
        found = search(scene.grids, grid, left, top, right, bottom, found)
    for index in range(found):
        row, first = scene.grids.found[index], count
        track, peer = scene.tracks[row], _is_peer(scene, mover, row)
        if not _blocks(scene, mover, row, peer):
            continue
        moves = track.role & IS_MOVING != 0 and track.form != TILES
        if moves:
            count = add_moving(scene, mover, row, peer, count)
        elif track.form != TILES:
            piece = pieces[count]
            piece.left, piece.top = track.x0 + track.offset_x, track.y0 + track.offset_y
            piece.right, piece.bottom = piece.left + track.width, piece.top + track.height
            piece.dx, piece.dy, piece.row, piece.form = 0.0, 0.0, row, track.form
            count += 1
        elif min(abs(dx), abs(dy)) < LONG_MOVE:
            count = add_tiles(scene.tiles, row, track, (left, top, right, bottom), 0.0, 0.0, pieces, count)
        else:
            count = add_tiles(scene.tiles, row, track, box, dx, dy, pieces, count)
            mover.left = NEVER
        if count == len(pieces):
            mover.short_of_room, count = True, 0
            break
        for new in range(first, count):
            piece = pieces[new]
            piece.one_way, piece.edge = scene.solids[row].kind == ONE_WAY, 0
            piece.ignored = step.moving != 0 and scene.ignored[row] == step.stamp
            if not moves:
                piece.is_leg = piece.peer = piece.planned = piece.firm = False
    mover.pieces = count


@inlined
def _figure_from(piece: Record, mover: Record, x: float, y: float) -> Figure:
    x, y = x + mover.offset_x - piece.dx * mover.time, y + mover.offset_y - piece.dy * mover.time
    return grown(
        piece.left - x, piece.top - y, piece.right - x, piece.bottom - y,
        piece.form, mover.width, mover.height, mover.radius,
    )  # fmt: skip


@inlined
def figure_of(piece: Record, mover: Record) -> Figure:
    """The piece where it is at the mover's time, grown by the mover's shape."""
    return _figure_from(piece, mover, mover.x, mover.y)


@helper
def first_hit(pieces: Records, mover: Record, ux: float, uy: float, limit: float, clock: float) -> float:
    """When, within `limit`, the mover would first hit a piece. Sets its `hit`, `nx` and `ny`; or returns NEVER.

    `clock` is 1 if the pieces move meanwhile and 0 if not. One that it is already in only sets `inside`.
    """
    best, best_rank = NEVER, 0.0
    for index in range(mover.pieces):
        piece = pieces[index]
        x, y, rx, ry, wait, span = mover.x, mover.y, ux - piece.dx * clock, uy - piece.dy * clock, 0.0, limit
        if piece.is_leg:
            wait = max(0.0, piece.start - mover.time)
            if wait > limit * clock or (piece.end <= mover.time and piece.end < 1):
                continue
            x, y, span = x + rx * wait, y + ry * wait, min(limit, piece.end - mover.time) - wait if clock else limit
        elif piece.planned and not clock and not piece.firm:
            continue
        figure = _figure_from(piece, mover, x, y)
        if (
            piece.ignored
            or figure.left > max(0.0, rx * span) + SKIN
            or figure.right < min(0.0, rx * span) - SKIN
            or figure.top > max(0.0, ry * span) + SKIN
            or figure.bottom < min(0.0, ry * span) - SKIN
            or (ry <= 0 and figure.top >= -SKIN)
        ):
            continue
        impact = sweep(figure, rx, ry)
        if impact.overlap_time < 0:
            # In a crowd, rounding can leave a body a hair too far in something. That is still a surface.
            barely = mover.is_peer and not piece.one_way and separation(figure, 0.0, 0.0)[0] >= -SLACK
            mover.inside |= not (piece.one_way or (barely and piece.peer)) and wait == 0
            if not barely or rx * impact.nx + ry * impact.ny > -_CREEP:
                continue
        if impact.time == NEVER or (piece.one_way and impact.ny > WALKABLE):
            continue
        speed = abs(rx) + abs(ry)
        if (impact.time - span) * speed > SKIN:
            continue
        # Of hits at one moment, a face comes before a corner, which may only be the seam in that face.
        # A peer that is pushing comes before the place that it starts from.
        rank = impact.ny + (4.0 if impact.at_corner else 0.0) - (1e-6 if piece.firm else 0.0)
        sooner = (best - (wait + impact.time)) * speed
        if sooner > SKIN or (sooner >= -SKIN and rank < best_rank):
            best, best_rank = min(best, wait + impact.time), rank
            mover.hit, mover.nx, mover.ny = index, impact.nx, impact.ny
    return best if best == NEVER else min(best, limit)


@helper
def probe(scene: Scene, mover: Record, dx: float, dy: float) -> float:
    """The share of an instant move by (dx, dy) after which the mover would hit something, or NEVER."""
    gather(scene, mover, dx, dy)
    return first_hit(scene.pieces, mover, dx, dy, 1.0, 0.0)
