"""The records that the physics kernels work on, besides the components' own columns."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from tumble.core.basics import Anchor, Extent, Footing, Position, Velocity
from tumble.core.column import ColumnOf, Columns
from tumble.core.store import Records, Rows
from tumble.kernels import Array, Array2D, by_address
from tumble.physics.components import Body, Edges, Gravity, Hitbox, Solid

Record = Any
LIMIT = 1e15
"""No position or velocity may reach this."""
MOST_HITS = 1000
"""In one tick. A body that has had this many waits out the rest of it."""
MOST_BODY_HITS = 16
"""The same, for one solid body against others. It bounds the cost of a body in a crowd."""


def record(**fields: str) -> np.dtype[Any]:
    """A dtype from names by type: `record(f8="x y", i4="row")`."""
    slots = [(name, dtype) for dtype, names in fields.items() for name in names.split()]
    return np.dtype((np.record, np.dtype(slots, align=True)))


TOUCHABLE, IS_SOLID, IS_MOVING, IS_BODY, IS_HUD = 1, 2, 4, 8, 128
"""Bits of a track's `status`, as are the next three."""
IS_WAITING = 16
"""It has yet to be moved in this step."""
IS_YIELDING = 32
"""It is waiting, and has let a solid in its way move first."""
FOLLOWS_TURNS = 64
"""It was swept against each segment of a solid's track, and not against one straight line."""
UNMOVED = IS_WAITING | IS_YIELDING
TRACK = record(
    f8="x0 y0 x1 y1 offset_x offset_y width height",
    i8="id revision",
    i4="first_waypoint",
    i2="waypoints",
    u1="form status",
)
"""Where an entity went in one tick: from position 0 to position 1, by way of its waypoints."""
WAYPOINT = record(f8="time x y nx ny", i8="other_id")
"""A turn in a track, with the normal of the surface that caused it. `other_id` is set when solid bodies meet."""
RESTING = 0
"""The waypoint that all bodies share which rest on a floor for a whole tick. Its place is their track's start."""
OBSTACLE = record(
    f8="left top right bottom dx dy start end",
    i4="row cell",
    u1="form one_way edge ignored",
    bool="partial is_body planned pushes",
)
"""A solid, one collider of a tile, or an edge, near the mover. `dx` and `dy` are its travel in the tick.

`partial`: it is there only from time `start` to `end`. `is_body`: it is a solid body that the mover stops too.
`planned`: it is a move that such a body has yet to make. `pushes`: that move pushes, as a platform does.
"""
PLAN = record(f8="left top right bottom ux uy until", bool="pushes has_deferred")
"""The bounds that a moving solid is indexed by, and its intended travel `u`, up to time `until`, while it yields."""
IMPULSE = record(f8="vx vy until", i8="row")
"""The velocity and plan of a solid body before the mover hit it, kept in case the move is undone."""
CLEARANCE = record(f8="left top right bottom gain slowest fastest", u1="status has_floor")
"""The range of positions in which an entity can hit nothing fixed, and the `status` that its tracks start with.

There, its downward speed rises by `gain` in a tick, for as long as it ends from `slowest` to `fastest`.
"""
TOUCH = record(f8="time", i8="id_a id_b row_a row_b cell_a cell_b", float64="nx ny", int64="filter_index")
TOUCH_FILTER = record(i8="first second earlier only_new grid indexed")
"""Which touches to find: between two lists of rows, in the latest step or the `earlier` one.

`only_new` leaves out pairs that touched in the other step too. `indexed` says which list goes in `grid`: -1 for the
shorter, 0 for the second, and 1 if the second is there already.
"""
ITEM = record(f8="left top right bottom", i8="band", i4="row bucket")
TIER = record(f8="width height per_x per_y", i8="count first table mask stride pick tiers")
LAYER = record(f8="width height per_x per_y overhang", i8="first_cell first_type columns rows")
COLLIDER = record(f8="x y width height", i8="form")

STEP = record(
    f8="dt left top right bottom padding window_width window_height inner_left inner_top inner_right inner_bottom",
    i8="waypoints waiting waiting_solids moving yielding fixed stamp has_block_filters open_edges crushed indexed_at "
    "had_open_edges",
)
"""The level's bounds, and the counts of the step under way. A `fixed` of -1 has the fixed solids indexed again.

No entity whose position is within the `inner` bounds is past an open edge. `had_open_edges` is set once
any has had one, and `open_edges` if any has one now.
"""
WAYPOINTS, WAITING, HAS_BLOCK_FILTERS, OPEN_EDGES, CRUSHED = (
    STEP.fields[name][1] // 8  # type: ignore[index]
    for name in ("waypoints", "waiting", "has_block_filters", "open_edges", "crushed")
)
"""Indexes into `Space.counters`."""
MOVER = record(
    f8="x y time ux uy vx vy offset_x offset_y width height radius "
    "left top right bottom nx ny segment_y segment_vy segment_time ground_nx ground_ny ground_dx ground_dy "
    "ground_left ground_right ground_top region_left turn_time turn_ux turn_uy start_y energy",
    i8="row obstacles hit wall pusher waits_for impulses body_hits",
    bool="has_body falls bounces dropping inside overflowed grounded on_slope crushed follows_turns is_solid "
    "conservative refused struck driven elastic lacks_energy depenetrated pushed_by_body pushed_by_plan overtaken",
)
"""The body being moved.

    u                 its travel a tick, along its present segment. At `turn_time` it becomes `turn_u`
    v                 the velocity that it will end the tick with
    hit, n            the obstacle of the latest hit, and the normal
    left to bottom    the region that its obstacles were gathered from. A `left` of NEVER has them gathered again
    overflowed        the obstacles did not fit in their buffer
    energy            the square of the speed that it would have at `start_y`
    driven            a platform or a fixed `speed` is doing work on it, so its energy may rise
    conservative      it is on its second try, which takes other solid bodies as standing still
    refused           another solid body would squeeze it, so this try has failed
    overtaken         the solid body that it `waits_for` is running into it from behind
"""

Steps = Annotated[Records, STEP]
TrackArray = Annotated[Records, TRACK]
Clearances = Annotated[Records, CLEARANCE]
Shapes = Columns[Hitbox, Extent, Anchor]
Tracks = tuple[TrackArray, Annotated[Records, WAYPOINT]]
"""The tracks of a step, and their waypoints."""
RowLists = Array2D[np.int32]
"""A list of rows on each line."""


class Grids(NamedTuple):
    """The broad phase. The first index of each array says which grid."""

    staged: Annotated[Array2D[Any], ITEM]
    items: Annotated[Array2D[Any], ITEM]
    tiers: Annotated[Array2D[Any], TIER]
    starts: Array2D[np.int32]
    found: Array[np.int32]


class TileTables(NamedTuple):
    """Every tile layer of a world, end to end."""

    layer_of: Array[np.int32]
    layers: Annotated[Records, LAYER]
    cells: Array[np.uint16]
    filled: Array[np.int64]
    """A word for every 32 cells, with a bit for each of the 63 from there on. Its last bit is always set."""
    first_collider: Array[np.int64]
    colliders: Annotated[Records, COLLIDER]


@by_address
class StepBuffers(NamedTuple):
    """The arrays that a step reads and writes."""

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
    clearances: Clearances
    revisions: Rows
    """The revision of each row when its clearance was reset."""
    tracks: TrackArray
    waypoints: Annotated[Records, WAYPOINT]
    obstacles: Annotated[Records, OBSTACLE]
    plans: Annotated[Records, PLAN]
    impulses: Annotated[Records, IMPULSE]
    unsettled: Rows
    """Those that have changed, or would leave their clearances."""
    waiting: Rows
    moving: Rows
    ignored: Rows
    yielding: Rows
    blocks: Array2D[np.bool_]
    grids: Grids
    tiles: TileTables
