"""Fills in the record of an obstacle."""

from tumble.kernels import inlined
from tumble.physics.records import Record


@inlined
def place(obstacle: Record, box: tuple[float, float, float, float], row: int, form: int) -> None:
    """Makes it a solid that stands still and stops the mover from every side."""
    obstacle.left, obstacle.top, obstacle.right, obstacle.bottom = box
    obstacle.dx, obstacle.dy, obstacle.row, obstacle.form, obstacle.edge = 0.0, 0.0, row, form, 0
    obstacle.one_way = obstacle.ignored = False
    obstacle.partial = obstacle.is_body = obstacle.planned = obstacle.pushes = False
