"""Hit tests on plain numbers."""

from collections.abc import Iterable


def point_in_circle(point: Iterable[float], center: Iterable[float], radius: float) -> bool:
    """Whether the point is in the circle or on its edge."""
    (x, y), (center_x, center_y) = point, center
    return (x - center_x) ** 2 + (y - center_y) ** 2 <= radius**2


def point_in_rect(point: Iterable[float], corner: Iterable[float], size: Iterable[float]) -> bool:
    """Whether the point is in the rectangle with this top-left corner, or on its edge."""
    (x, y), (left, top), (width, height) = point, corner, size
    return left <= x <= left + width and top <= y <= top + height
