"""The bounds that an entity's `edges` apply to, and what each side does."""

import math

from tumble.kernels import inlined
from tumble.physics.components import WRAP
from tumble.physics.hud import ON_HUD
from tumble.physics.records import Record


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


@inlined
def is_open(edges: Record) -> bool:
    """Whether any side is no wall."""
    return max(sides_of(edges)) >= WRAP
