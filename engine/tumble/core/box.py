"""An entity's box, and its centre."""

from typing import Any, NamedTuple

from tumble.core.vector import Vec

Rect = tuple[float, float, float, float]
"""Left, top, width and height."""


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


class Center(Vec):
    """A write to it moves the entity, which is what `entity.center.x = 0` means."""

    __slots__ = ("_entity",)
    _entity: Any

    def __init__(self, x: float, y: float, entity: object) -> None:
        _set_x(self, x)
        _set_y(self, y)
        _set_entity(self, entity)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        self._entity.center = (value, self._entity.center.y) if name == "x" else (self._entity.center.x, value)

    # `point += way` makes a new point, and `entity.center += way` then sets it.
    __iadd__, __isub__, __imul__, __itruediv__ = Vec.__add__, Vec.__sub__, Vec.__mul__, Vec.__truediv__  # type: ignore[assignment]

    def __reduce__(self) -> tuple[type[Vec], tuple[float, float]]:
        return Vec, (self.x, self.y)

    def __repr__(self) -> str:
        return repr(self.copy())


_set_x, _set_y, _set_entity = (getattr(Center, name).__set__ for name in ("x", "y", "_entity"))
