"""Lines up the corners of solid shapes that were drawn by hand, so that they leave no lip to stop a walker."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from tumble.levels.maps.outlines import TOLERANCE, Outline, Point

_MOST_AREA_CHANGE = 0.25
"""A shape that would change more is small on purpose."""


def _is_exact(value: float) -> bool:
    return value % TOLERANCE == 0


def _targets(values: Iterable[float]) -> dict[float, float]:
    """The value that each becomes. The closest are joined first, into runs that are narrower than the tolerance."""
    ordered = sorted(set(values))
    other_end = list(range(len(ordered)))
    for index in sorted(range(len(ordered) - 1), key=lambda index: ordered[index + 1] - ordered[index]):
        first, last = other_end[index], other_end[index + 1]
        if ordered[last] - ordered[first] < TOLERANCE:
            other_end[first], other_end[last] = last, first
    targets: dict[float, float] = {}
    first = 0
    while first < len(ordered):
        run = ordered[first : other_end[first] + 1]
        targets |= dict.fromkeys(run, next(filter(_is_exact, run), run[len(run) // 2]))
        first += len(run)
    return targets


def _area(outline: Outline) -> float:
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(outline.points + outline.points[:1]))) / 2


class Snap:
    """Moves a corner into line with any of these points, or any line of a grid, that it nearly meets."""

    def __init__(self, points: Iterable[Point], cell: Point | None = None) -> None:
        self._points, self._cell = points, cell

    @cached_property
    def _axes(self) -> list[dict[float, float]]:
        axes = [list(values) for values in zip(*self._points, strict=True)] or [[], []]
        for values, side in zip(axes, self._cell or (), strict=False):
            values += [round(value / side) * side for value in values]
        return [_targets(values) for values in axes]

    def __call__(self, outline: Outline, at: Point = (0.0, 0.0)) -> Outline:
        """The outline is measured from `at`."""

        def moved(value: float, axis: int) -> float:
            whole = at[axis] + value
            target = whole if _is_exact(whole) else self._axes[axis].get(whole, whole)
            return value if target == whole else target - at[axis]

        outline = outline.closed()
        snapped = outline.mapped(lambda x, y: (moved(x, 0), moved(y, 1))) if outline.kind == "polygon" else outline
        if snapped == outline or abs(_area(snapped) - _area(outline)) > _MOST_AREA_CHANGE * _area(outline):
            return outline
        # Lining up a narrow notch can make two sides cross.
        return outline if snapped.approximated() is None else snapped
