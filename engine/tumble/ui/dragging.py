"""Things that move with the pointer."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tumble.core.basics import Position
from tumble.core.column import column_of
from tumble.core.component import column
from tumble.core.entity import Entity
from tumble.core.values import Positive
from tumble.visuals.areas import Point
from tumble.visuals.world import Click


@column(bit=39)
class Draggable:
    """The pointer can pick it up and carry it. Letting go of it is a `drop`."""

    NEEDS = (Position,)
    back: Literal["never", "on_miss", "always"] = "never"
    """When it goes back to where it was picked up. A miss is a drop that no rule runs for."""


@column(bit=40)
class FollowPointer:
    """Keeps the entity at the pointer: a cursor, a tooltip, or the outline of what a click would build."""

    NEEDS = (Position,)
    grid: Positive | None = None
    """Snaps it to the square of this size that the pointer is in: its corner, or its middle with `anchor: center`."""


DRAGGABLE, FOLLOW_POINTER = column_of(Draggable), column_of(FollowPointer)


class Drag(NamedTuple):
    id: int
    start: Point
    """The entity's position when it was picked up."""
    grip: Point
    """Where the pointer was then, in the same space."""
    was_front: bool | None
    """Its layer's `front`, which is set while it is carried, or None if it had no layer."""
    moved: bool = False
    """Until it has, letting go is only the end of a click."""


@dataclass
class Drop:
    entity: Entity
    start: Point
    end: Point
    targets: Click
    taken: bool = False
    """Whether a rule ran for it."""
