"""What touches and rays report."""

from typing import Literal, NamedTuple

from tumble.core.entity import Entity
from tumble.core.vector import Vec


class Contact(NamedTuple):
    a: Entity
    b: Entity
    normal: tuple[float, float]
    """A unit vector out of `b`, toward `a`."""
    time: float
    """When in the tick they met, 0 to 1."""

    @property
    def side(self) -> Literal["left", "right", "top", "bottom"]:
        """The side of `b` that `a` met. A slope that can be stood on is a top."""
        x, y = self.normal
        if abs(y) >= 0.5:
            return "top" if y < 0 else "bottom"
        return "left" if x < 0 else "right"


class Hit(NamedTuple):
    entity: Entity
    point: Vec
    normal: Vec
    distance: float
