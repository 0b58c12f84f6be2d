"""How a tile in a tile layer is drawn."""

from dataclasses import dataclass

from tumble.physics.components import BOX
from tumble.visuals.shape import Shape


@dataclass(frozen=True)
class TilePicture:
    image: str
    region: tuple[int, int, int, int]
    """x, y, width and height in the image."""
    seconds: float = 0.0
    """How long it shows, in an animated tile."""


@dataclass(frozen=True)
class TileLook:
    box: tuple[float, float, float, float]
    """Where it is drawn: x, y, width and height, from the top left of its cell, after any flips."""
    pictures: tuple[TilePicture, ...] = ()
    """More than one makes an animation, which loops."""
    flip_diagonal: bool = False
    """Swaps x and y, before the other two flips."""
    flip_x: bool = False
    flip_y: bool = False
    opacity: float = 1.0
    shape: Shape | None = None
    """Colours and corners, for a tile with no picture. Its size and offset are those of `box`."""
    form: int = BOX
    """Of that shape: BOX, CIRCLE or a slope."""
    trimmed: float = 0.0
    """For a tile with no collider, the height of the clear border that a sheet has cut from under `box`."""
