"""The spatial grid that the hand-written peers share."""

from ..scenes import Box

CELL = 32


def grid_of(boxes: list[Box], mover: float) -> dict[tuple[int, int], list[Box]]:
    """For each cell, the boxes that a mover with its top left in that cell could overlap.

    The boxes never move, so the grid is built once and a mover needs a single look-up.
    """
    grid: dict[tuple[int, int], list[Box]] = {}
    for box in boxes:
        x, y, width, height = box
        for column in range(int((x - mover) // CELL), int((x + width) // CELL) + 1):
            for row in range(int((y - mover) // CELL), int((y + height) // CELL) + 1):
                grid.setdefault((column, row), []).append(box)
    return grid
