"""The arrays that a search for routes works on."""

from typing import Annotated, NamedTuple

import numpy as np

from tumble.core.store import Records
from tumble.kernels import Array
from tumble.physics.nav_mesh import Mesh
from tumble.physics.node_heap import NODE
from tumble.physics.records import record

CONE = record(f8="x y cost low high", i4="node cell way next")
"""What a node sees of a cell: between two slopes, in x for each y, going `way`: 1 down, -1 up, or 0 for all of it."""
VISIT = record(i8="stamp island_stamp open_stamp", i4="last_cone", bool="cut_off")
"""Of a cell. Each stamp says in which search it last had a cone, had a goal in its island, or was an open dead end.

An island is `cut_off` if its goal is only the nearest place to one.
"""
PROGRESS = record(f8="toward_x toward_y", i8="stamp queued cones reserved goals", bool="directed overflowed")
"""Raising `stamp` forgets a search. One that is `directed` is A*, and answers only for the point that it is toward."""


class Search(NamedTuple):
    progress: Annotated[Records, PROGRESS]
    nodes: Annotated[Records, NODE]
    """The left and right end of each portal, and then the goals."""
    heap: Array[np.int32]
    visits: Annotated[Records, VISIT]
    cones: Annotated[Records, CONE]
    order: Array[np.int32]
    """Of the cones, as they were cast."""


def search_with_room(search: Search | None, mesh: Mesh, goals: int, overflowed: bool) -> Search:
    """The same search, if it is large enough for this mesh and has not run out of cones."""
    nodes, cells = 2 * len(mesh.portals) + goals + len(mesh.cells), len(mesh.cells)
    if search and not overflowed and nodes <= len(search.nodes) and cells <= len(search.visits):
        return search
    cones = max(4 * cells + goals, len(search.cones) * (3 if overflowed else 1) if search else 0)
    nodes, cells = nodes + nodes // 4, cells + cells // 4
    return Search(
        np.zeros(1, PROGRESS),
        np.zeros(nodes, NODE),
        np.zeros(nodes, np.int32),
        np.zeros(cells, VISIT),
        np.zeros(cones, CONE),
        np.zeros(cones, np.int32),
    )
