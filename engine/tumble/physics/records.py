"""The records that the physics kernels work on, besides the components' own columns."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Extent, Footing, Position, Velocity
from tumble.core.component import ColumnOf, Columns
from tumble.core.store import Records, Rows
from tumble.kernels import Array, Array2D
from tumble.physics.components import Body, Edges, Gravity, Hitbox, Solid

Record = Any
LIMIT = 1e15
"""No position or velocity may reach this."""


def record(**fields: str) -> np.dtype[Any]:
    """A dtype from names by type: `record(f8="x y", i4="row")`."""
    slots = [(name, dtype) for dtype, names in fields.items() for name in names.split()]
    return np.dtype((np.record, np.dtype(slots, align=True)))


TOUCHABLE, IS_SOLID, IS_MOVING, IS_BODY, IS_WAITING, IS_YIELDING, FOLLOWS_TURNS = 1, 2, 4, 8, 16, 32, 64
IS_HUD = 128
TRACK = record(
    f8="x0 y0 x1 y1 offset_x offset_y width height", i8="id revision", i4="first_bend", i2="bends", u1="form role"
)
"""Where an entity went in one tick: from position 0 to position 1, by way of its bends."""
BEND = record(f8="time x y nx ny", i8="peer")
"""A turn in a track, with the normal of the surface that caused it. Between solid bodies, `peer` is the other's id."""
PIECE = record(
    f8="left top right bottom dx dy start end",
    i4="row cell",
    u1="form one_way edge ignored",
    bool="is_leg peer planned firm",
)
"""Something near a mover: a solid, one collider of a tile, or an edge. `dx` and `dy` are its travel in the tick.

One that `is_leg` is there only from `start` to `end`. One that is `planned` is where a peer has yet to go.
"""
PLAN = record(f8="left top right bottom ux uy until", bool="firm has_deferred")
"""The bounds that a moving solid is filed under, and the travel that it means to make while it waits for a peer.

A `firm` plan pushes, as a platform does.
"""
KICK = record(f8="vx vy until", i8="row")
"""What a peer had before the mover struck it, in case the move is undone."""
ROOM = record(f8="left top right bottom", i8="revision scenery", bool="has_floor feels_ledges has_open_edge")
"""Where a mover's position can be without its meeting anything. See `room`."""
TOUCH = record(f8="time", i8="id_a id_b row_a row_b cell_a cell_b", float64="nx ny", int64="question")
QUESTION = record(i8="first second earlier only_new grid filed")
"""Which touches to find: between two lists of rows, in the latest step or the `earlier` one.

`only_new` leaves out pairs that touched in the other step too. The shorter list is filed in `grid`, unless `filed` is
0 or more: then it is the second, and if `filed` is 1, it is there already.
"""
ITEM = record(f8="left top right bottom", i8="band", i4="row bucket")
SHELF = record(f8="width height per_x per_y", i8="count first table mask stride pick shelves")
LAYER = record(f8="width height overhang", i8="first_cell first_type columns rows")
COLLIDER = record(f8="x y width height", i8="form")

STEP = record(
    f8="dt left top right bottom shove window_width window_height",
    i8="bends waiting waiting_solids moving yielding fixed scenery stamp picky open_edges crushed filed_at",
)
"""The figures of the step under way."""
MOVER = record(
    f8="x y time ux uy vx vy offset_x offset_y width height radius "
    "left top right bottom nx ny leg_y leg_vy leg_time ground_nx ground_ny ground_dx ground_dy "
    "ground_left ground_right ground_top region_left turn_time turn_ux turn_uy start_y energy",
    i8="row pieces hit wall pusher leader kicks meetings",
    bool="has_body falls bounces dropping inside short_of_room grounded on_slope crushed follows_turns "
    "is_peer cautious refused struck driven elastic overdrawn escaped pushed_by_peer pushed_by_plan overtaken",
)
"""The body being moved. `u` is its travel a tick, along its present leg; `v` the velocity that it will end with.

`left` to `bottom` is the region that `pieces` were gathered from; `n` is the normal of the latest hit.
At `turn_time` its travel becomes `turn_u`. `energy` is the square of the speed that it would have at `start_y`.
"""

Steps = Annotated[Records, STEP]
TrackArray = Annotated[Records, TRACK]
Shapes = Columns[Hitbox, Extent, Anchor]
RowLists = Array2D[np.int32]
"""A list of rows on each line."""


class Grids(NamedTuple):
    """The broad phase. The first index of each array says which grid."""

    staged: Annotated[Array2D[Any], ITEM]
    items: Annotated[Array2D[Any], ITEM]
    shelves: Annotated[Array2D[Any], SHELF]
    starts: Array2D[np.int32]
    found: Array[np.int32]


class TileTables(NamedTuple):
    """Every tile layer of a world, end to end."""

    layer_of: Array[np.int32]
    layers: Annotated[Records, LAYER]
    cells: Array[np.uint16]
    first_collider: Array[np.int64]
    colliders: Annotated[Records, COLLIDER]


class Scene(NamedTuple):
    """What moving a body needs."""

    step: Steps
    mover: Annotated[Records, MOVER]
    masks: Rows
    positions: ColumnOf[Position]
    velocities: ColumnOf[Velocity]
    gravities: ColumnOf[Gravity]
    solids: ColumnOf[Solid]
    bodies: ColumnOf[Body]
    edges: ColumnOf[Edges]
    footings: ColumnOf[Footing]
    rooms: Annotated[Records, ROOM]
    tracks: TrackArray
    bends: Annotated[Records, BEND]
    pieces: Annotated[Records, PIECE]
    plans: Annotated[Records, PLAN]
    kicks: Annotated[Records, KICK]
    waiting: Rows
    moving: Rows
    ignored: Rows
    yielding: Rows
    blocks: Array2D[np.bool_]
    grids: Grids
    tiles: TileTables
