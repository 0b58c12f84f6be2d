"""`world.draw`: marks that show until the next tick, and are no part of the state."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from tumble.core.errors import GameError
from tumble.core.store import Store
from tumble.core.values import Color, to_color
from tumble.core.variable import show
from tumble.core.vector import Vec
from tumble.physics.world import Spot

_LARGEST = 1e30
"""Quads hold 32-bit numbers."""
_named_color = lru_cache(maxsize=256)(to_color)
_USAGES = {
    "line": "line(a, b, color, width)",
    "circle": "circle(center, radius, color, width)",
    "rect": "rect(box, color, width)",
    "text": "text(text, at, color, size)",
}
Mark = tuple[str, tuple[Any, ...], Color, bool, str]
"""The name of the method that made it; that method's numbers, in order; its colour; whether it is on the HUD; text."""


class Drawing:
    """A point may also be an entity or a name, for its centre. With `hud`, points are in the window's pixels."""

    def __init__(self, store: Store, point_in: Callable[[bool, Spot], Vec]) -> None:
        self._store, self._point_in = store, point_in
        self._marks: list[Mark] = []
        self._tick = 0

    @property
    def marks(self) -> list[Mark]:
        """Those made in the latest tick or since, back to front."""
        if self._tick != self._store.now:
            self._marks, self._tick = [], self._store.now
        return self._marks

    def clear(self) -> None:
        self._marks = []

    def line(self, a: Spot, b: Spot, color: Any = "white", width: float = 1, *, hud: bool = False) -> None:
        self._add("line", (*self._point(a, hud), *self._point(b, hud), width), color, hud)

    def circle(self, center: Spot, radius: float, color: Any = "white", width: float = 0, *, hud: bool = False) -> None:
        """Filled, or with a `width`, an outline."""
        self._add("circle", (*self._point(center, hud), radius, width), color, hud)

    def rect(self, box: Any, color: Any = "white", width: float = 0, *, hud: bool = False) -> None:
        """`box` is left, top, width and height. It is filled, or with a `width`, an outline."""
        if not (isinstance(box, tuple | list | np.ndarray) and len(box) == 4):
            raise GameError(f"draw.rect takes a box (left, top, width, height), not {box!r}")
        self._add("rect", (*box, width), color, hud)

    def text(self, text: object, at: Spot, color: Any = "white", size: float = 16, *, hud: bool = False) -> None:
        """`at` is its top left."""
        self._add("text", (*self._point(at, hud), size), color, hud, show(text))

    def _point(self, spot: Spot, hud: bool) -> Any:
        if type(spot) is tuple and len(spot) == 2:
            return spot
        point = spot if isinstance(spot, Vec) else self._point_in(hud, spot)
        return point.x, point.y

    def _add(self, sort: str, numbers: tuple[Any, ...], color: Any, hud: bool, text: str = "") -> None:
        try:
            color = _named_color(color) if type(color) is str else to_color(color)
        except ValueError as error:
            raise GameError(f"draw.{_USAGES[sort]}: {error}") from None
        try:
            # It also refuses text, which `float` would take.
            fits = math.hypot(*numbers) < _LARGEST
        except (TypeError, ValueError):
            raise GameError(f"draw.{_USAGES[sort]} takes numbers for its points and sizes, not {numbers!r}") from None
        except OverflowError:
            return
        if fits:
            self.marks.append((sort, numbers, color, hud, text))
