"""The components that the store itself knows about."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, cast

from tumble.core.column import column_of
from tumble.core.component import column
from tumble.core.pools import PoolKey
from tumble.core.values import Size, Words
from tumble.core.vector import Vec


@column(bit=1)
class Position(Vec):
    """The top-left corner of the entity's box (its centre with `anchor: center`), in pixels."""

    __slots__ = ()

    if TYPE_CHECKING:  # pyright would take it for a dataclass with no fields.

        def __init__(self, x: float = 0.0, y: float = 0.0) -> None: ...


@column(bit=2)
class Velocity(Vec):
    """Pixels a second. y points down."""

    __slots__ = ()
    NEEDS = (Position,)

    if TYPE_CHECKING:  # pyright would take it for a dataclass with no fields.

        def __init__(self, x: float = 0.0, y: float = 0.0) -> None: ...


@column(bit=3)
class Tag:
    """Words that rules and systems find the entity by."""

    names: Words = ()
    """One tag or a list. They add to those of the entity's prefab."""

    def __init__(self, *names: str | Iterable[str]) -> None:
        self.names = tuple(word for name in names for word in ([name] if isinstance(name, str) else name))

    def __post_init__(self) -> None:
        self.names = tuple(sorted(set(self.names)))

    def __contains__(self, name: str) -> bool:
        return name in self.names


@column(bit=4)
class Anchor:
    """Which point of the entity its position is."""

    point: Literal["top_left", "center"] = "top_left"
    """The top-left corner of its box, or the centre."""


@column(bit=5)
class Extent:
    """The size of what an entity shows, which is its box where it has no hitbox. Kept up by the visuals."""

    size: Size = (0.0, 0.0)


@column(bit=6, on_ground=bool, on_slope=bool, at_ledge=bool, crushed=bool, wall=int)
class Footing:
    """What a moving thing met in the last tick. `wall` is -1 for one on its left, 1 on its right, else 0."""


@column(bit=38)
class Widget:
    """Marks a panel, button or text input. Its size is the entity's Extent, and the pointer does not go through it."""


POSITION, VELOCITY, TAG = column_of(Position), column_of(Velocity), column_of(Tag)
ANCHOR, EXTENT, FOOTING = column_of(Anchor), column_of(Extent), column_of(Footing)
WIDGET = column_of(Widget)
TAG_SETS = cast(PoolKey, TAG.codecs["names"].pool)
