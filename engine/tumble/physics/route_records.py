"""The arrays that a search for routes works on."""

from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.store import Records
from tumble.kernels import by_address
from tumble.physics.nav_mesh import Mesh
from tumble.physics.node_heap import ENTRY, NODE
from tumble.physics.records import record

CONE = record(f8="x y cost low high", i4="node cell way")
"""What a node sees of a cell: between two slopes, in x for each y, going `way`: 1 down, -1 up, or 0 for all of it."""
KEPT_CONE = record(f8="low high", i4="node")
"""As much of one as a traveller needs."""
BIN = record(i8="stamp", i4="first count")
"""A stretch of a cell's width, with the run of kept cones that cross it."""
BINS_EACH = 4
"""A cell may have this many, and as many again for each portal above it."""
VISIT = record(i8="island_stamp open_stamp", bool="cut_off")
"""Of a cell. Each stamp says in which search it last had a goal in its island, or was an open dead end.

An island is `cut_off` if its goal is only the nearest place to one.
"""
PROGRESS = record(
    f8="toward_x toward_y reach", i8="toward_cell stamp queued cast reserved goals", bool="directed overflowed"
)
"""Raising `stamp` forgets a search. One that is `directed` is A*, and answers only for the point that it is toward.

No cone is followed further than a way of length `reach`.
"""


@by_address
class Search(NamedTuple):
    progress: Annotated[Records, PROGRESS]
    nodes: Annotated[Records, NODE]
    """The left and right end of each portal, and then the goals."""
    heap: Annotated[Records, ENTRY]
    visits: Annotated[Records, VISIT]
    bins: Annotated[Records, BIN]
    cones: Annotated[Records, KEPT_CONE]
    cast: Annotated[Records, CONE]
    """The cones of the node that was settled last."""


def search_with_room(search: Search | None, mesh: Mesh, goals: int, overflowed: bool) -> Search:
    """The same search, if it is large enough for this mesh and has not run out of cones."""
    nodes, cells = 2 * len(mesh.portals) + goals + len(mesh.cells), len(mesh.cells)
    if search and not overflowed and nodes <= len(search.nodes) and cells <= len(search.visits):
        return search
    cones, cast = max(4 * cells, 64), nodes
    if search:
        # The cones of one node are far fewer than those of the whole search, so each array grows by itself.
        cast_is_full = search.progress["cast"][0] == len(search.cast)
        cones = max(cones, len(search.cones) * (3 if overflowed and not cast_is_full else 1))
        cast = max(cast, len(search.cast) * (3 if overflowed and cast_is_full else 1))
    nodes, cells = nodes + nodes // 4, cells + cells // 4
    return Search(
        np.zeros(1, PROGRESS),
        np.zeros(nodes, NODE),
        np.zeros(nodes, ENTRY),
        np.zeros(cells, VISIT),
        np.zeros(BINS_EACH * nodes, BIN),
        np.zeros(cones, KEPT_CONE),
        np.zeros(cast, CONE),
    )
