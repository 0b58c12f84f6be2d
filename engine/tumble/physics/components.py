"""What an entity's motion and collisions depend on."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tumble.core.basics import EXTENT, Footing, Position, Velocity
from tumble.core.column import column_of
from tumble.core.component import column
from tumble.core.pools import Pools
from tumble.core.store import Store
from tumble.core.values import Bounds, Fraction, Pair, Positive, Size, Whos, is_number

Slope = Literal["up", "down", "ceiling_up", "ceiling_down"]
Edge = Literal["bounce", "clamp", "wrap", "destroy", "open"]

# Kernels see a Literal as its index, with 0 for None.
BOX, UP, DOWN, CEILING_UP, CEILING_DOWN, CIRCLE, TILES = range(7)
BOUNCE, CLAMP, WRAP, DESTROY = 1, 2, 3, 4
ONE_WAY = BOUNCES = CENTER = 1


def own_hitbox_size(store: Store, row: int) -> tuple[float, float] | None:
    """None if it has no hitbox, or one that takes its size from what it shows."""
    column = column_of(Hitbox)
    if not store.has(row, column):
        return None
    hitbox = store.record(row, column)
    if hitbox.radius > 0:
        return 2 * hitbox.radius, 2 * hitbox.radius
    return (hitbox.size_x, hitbox.size_y) if hitbox.size_x >= 0 else None


def hitbox_size(store: Store, row: int) -> tuple[float, float]:
    """Its own, or else that of what the entity shows."""
    if size := own_hitbox_size(store, row):
        return size
    return EXTENT.read(store, row, "size") if store.has(row, EXTENT) else (0.0, 0.0)


@column(bit=7)
class Hitbox:
    """The area that touches and collides. It is also the default size of a shape."""

    NEEDS = (Position,)
    RIVALS = (("size", "radius"), ("radius", "size"), ("slope", "radius"), ("radius", "slope"))
    JOINT_FIELDS = ("radius", "slope")
    ACTUAL: ClassVar = {"size": hitbox_size}
    size: Size | None = None
    """Width and height in pixels. By default, the size of the entity's sprite or shape."""
    offset: Pair = (0.0, 0.0)
    """How far it is shifted from the entity's position."""
    radius: Positive | None = None
    """Makes it a circle. The position is still the top-left corner of the box around it."""
    slope: Slope | None = None
    """Makes it half of its box: a floor or ceiling that goes up or down from left to right."""

    def __post_init__(self) -> None:
        if is_number(self.size) and is_number(self.offset):  # Hitbox(16, 16)
            self.size, self.offset = (self.size, self.offset), (0.0, 0.0)
        if self.radius and self.slope:
            raise ValueError("a hitbox is a circle or a slope, not both")


@column(bit=8, rising=bool)
class Gravity:
    """Pulls the entity down."""

    NEEDS = (Velocity,)
    RIVALS = (("pull", "speed"),)
    pull: float = 900.0
    """Pixels a second squared. Free flight follows the exact parabola."""
    max_speed: Positive | None = None
    """The fastest that it falls, in pixels a second."""
    speed: Positive | None = None
    """Makes it fall at this constant speed instead, except during a jump."""


@column(bit=9)
class Solid:
    """Bodies stop against it. With a velocity it is a moving platform, which carries and pushes them."""

    NEEDS = (Hitbox,)
    TRUE_MEANS = "full"
    kind: Literal["full", "one_way"] = "full"
    """A one-way solid only stops bodies that come down on top of it."""
    blocks: Whos = ()
    """The names or tags of the bodies that it stops. By default, all."""
    aim: Annotated[float, Field(ge=0, le=85)] = 0.0
    """Makes it a paddle: a ball leaves the middle of a long side straight, and its ends at this many degrees."""


@column(bit=10, dropping=bool, feels_ledges=bool, nudge=float)
class Body:
    """Stops at solids. Without one, an entity passes through them and only touches."""

    NEEDS = (Hitbox, Velocity, Footing)
    response: Literal["slide", "bounce"] = "slide"
    """What it does on meeting a solid."""
    bounciness: Fraction = 1.0
    """How much of its speed into a solid a bounce gives back."""
    speed: Positive | None = None
    """Makes it leave every bounce at this speed, even after a fast paddle has sped it up."""


@column(bit=11)
class Edges:
    """What happens at the bounds of the level.

    `bounce` and `clamp` act when the entity's box reaches a bound; `wrap` and `destroy` once it is wholly past
    and moving outward; `open` does nothing.
    """

    NEEDS = (Velocity, Footing)
    JOINT_FIELDS = ("bounds",)
    default: Edge | None = None
    """What happens on the sides that are not given their own."""
    left: Edge | None = None
    """What happens on the left."""
    right: Edge | None = None
    """What happens on the right."""
    top: Edge | None = None
    """What happens at the top."""
    bottom: Edge | None = None
    """What happens at the bottom."""
    bounds: Bounds | None = None
    """Left, top, right and bottom, to use in place of the level's."""

    def __post_init__(self) -> None:
        if self.bounds and (self.bounds[0] >= self.bounds[2] or self.bounds[1] >= self.bounds[3]):
            raise ValueError("bounds are [left, top, right, bottom], so right must exceed left and bottom top")


@column(bit=12)
class IsTileLayer:
    """Marks the entity of a tile layer, whose hitbox only stands for its tiles."""

    DIGEST_NAME = "Tiled"
    NEEDS = (Hitbox,)


HITBOX, GRAVITY, SOLID, BODY = (column_of(cls).bit for cls in (Hitbox, Gravity, Solid, Body))
EDGES, TILE_LAYER = column_of(Edges).bit, column_of(IsTileLayer).bit
(ANY_BODY,) = column_of(Solid).codecs["blocks"].scalars((), Pools())
