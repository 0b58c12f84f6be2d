"""Panels, and what they share with buttons and text inputs: a box of a given size."""

from typing import Annotated

from pydantic import BeforeValidator

from tumble.core.basics import EXTENT, WIDGET, Position, Widget
from tumble.core.component import component
from tumble.core.store import Store
from tumble.core.values import Asset, Count, Positive, Size, is_number
from tumble.visuals.images import image_size
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE, ImageFile

Sides = tuple[int, int, int, int]
Border = Annotated[
    tuple[Count, Count, Count, Count],
    BeforeValidator(lambda value: (value,) * 4 if is_number(value) else value, json_schema_input_type=int | Sides),
]
"""Left, top, right and bottom, or one number for all."""


def border_of(image: str, border: Sides | None) -> Sides:
    """By default a third of the image on each side. Raises ValueError if it leaves no middle."""
    width, height = image_size(image)
    left, top, right, bottom = border or (width // 3, height // 3) * 2
    if left + right >= width or top + bottom >= height:
        raise ValueError(f"the border leaves nothing to stretch, as the image is {width} x {height}. Make it thinner.")
    return left, top, right, bottom


class Boxed:
    """A component whose `size` is its entity's box."""

    NEEDS = (Position, Widget)
    size: tuple[float, float]

    @classmethod
    def on_write(cls, store: Store, row: int) -> None:
        store.set_extent(row, store.objects[cls][row].size)

    @classmethod
    def on_remove(cls, store: Store, row: int) -> None:
        others = [kind for kind in Boxed.__subclasses__() if kind is not cls and row in store.objects.get(kind, ())]
        if others:
            others[0].on_write(store, row)
            return
        store.remove(row, WIDGET)
        store.remove(row, EXTENT)
        for picture in (SHAPE, SPRITE):
            if store.has(row, picture):
                store.written(row, picture)


@component
class Panel(Boxed):
    """An image stretched to any size from nine slices, so that its corners keep their shape.

    It keeps the pointer from what is behind it.
    """

    image: ImageFile
    """The image file."""
    size: Size = (160.0, 80.0)
    """Width and height in pixels."""
    border: Border | None = None
    """The edge that does not stretch, in pixels: one number, or left, top, right, bottom. By default a third."""
    scale: Positive = 1.0
    """Enlarges the border, as for pixel art."""

    def __post_init__(self) -> None:
        if isinstance(self.image, Asset):
            border_of(self.image, self.border)
