"""Kernel helpers that round a moving platform and its riders to pixels as one, so that no gap flickers."""

from tumble.core.store import MASK, Header, Records, Rows
from tumble.kernels import inlined
from tumble.physics.boxes import local_box
from tumble.render.projection import Bits, Projection, screen_origin, to_pixel
from tumble.visuals.areas import DrawnColumns

MOST_PLATFORMS = 256
"""How many moving platforms in view are searched for each rider."""


@inlined
def is_platform(mask: int, bits: Bits, projection: Projection) -> bool:
    """Whether it is a solid that is drawn on whole pixels even as it moves."""
    return mask & (bits.solid | bits.body) == bits.solid and (projection.pixel_art > 0 or not mask & bits.sprite)


@inlined
def list_platforms(
    rows: Rows, travel: Records, header: Header, bits: Bits, projection: Projection, listed: Rows
) -> int:
    """Lists the indexes of those that move. Returns how many."""
    count = 0
    for index in range(len(rows)):
        if not is_platform(header[MASK, rows[index]], bits, projection):
            continue
        if count < len(listed) and (travel[index, 0] != 0 or travel[index, 1] != 0):
            listed[count] = index
            count += 1
    return count


@inlined
def moves_with(travel: float, platform_travel: float) -> bool:
    return travel != 0 and abs(travel - platform_travel) < 1e-6


@inlined
def rounding(position: float, travel: float, camera: float, scale: float, lag: float) -> float:
    """How far a thing's origin is from the whole pixel that it is drawn on."""
    origin = screen_origin(position, travel, camera, scale, lag)
    return to_pixel(origin) - origin


@inlined
def platform_under(
    index: int, rows: Rows, travel: Records, header: Header, columns: DrawnColumns, listed: Rows, platforms: int
) -> int:
    """The index of a listed platform that is under this one of the rows and moves as it does, or else -1."""
    positions, hitboxes, extents, anchors = columns[0], columns[1], columns[2], columns[3]
    row, found = rows[index], -1
    box = local_box(header[MASK, row], hitboxes[row], extents[row], anchors[row])
    for number in range(platforms):
        other = listed[number]
        if moves_with(travel[index, 0], travel[other, 0]) or moves_with(travel[index, 1], travel[other, 1]):
            under = rows[other]
            platform = local_box(header[MASK, under], hitboxes[under], extents[under], anchors[under])
            across = positions[row].x + box[0] - positions[under].x - platform[0]
            down = positions[row].y + box[1] - positions[under].y - platform[1]
            if -box[2] <= across <= platform[2] and down <= platform[3]:
                found = other
                break
    return found
