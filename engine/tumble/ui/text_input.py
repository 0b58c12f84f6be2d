"""A box that the player types in."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tumble.core.component import component
from tumble.core.events import EventType
from tumble.core.values import Color, Length, Size, VarName
from tumble.core.variable import show
from tumble.ui.button import TextSize
from tumble.ui.editing import stops
from tumble.ui.theme import DARK
from tumble.visuals.measure import pens
from tumble.visuals.panel import Boxed
from tumble.visuals.text import FontFile


@component
class TextInput(Boxed):
    """A line that the player types in. While it has the focus, keys do not reach the game."""

    var: VarName
    """The var that holds its text."""
    size: Size = (240.0, 40.0)
    """Width and height in pixels."""
    max_length: Annotated[int, Field(ge=1, le=1000)] = 100
    """The most letters that it takes."""
    placeholder: str = ""
    """Shown faintly while it is empty."""
    focus: bool = False
    """Takes the focus whenever it appears, and keeps it after Enter."""
    fill: Color = DARK
    """The colour of the box."""
    color: Color | None = None
    """The colour of the letters. By default, one that shows on `fill`."""
    corner_radius: Length | None = None
    """By default a quarter of its height, or 0 with `pixel_art`."""
    text_size: TextSize | None = None
    """The height of the letters. By default half that of the box."""
    font: FontFile | None = None
    """By default, the level's `font`."""

    def text(self, values: Mapping[str, Any]) -> str:
        return "" if values[self.var] is None else show(values[self.var])

    @property
    def letter_size(self) -> float:
        return self.text_size or max(1.0, self.size[1] / 2)

    def visible_part(self, text: str, caret: int, level_font: str | None) -> dict[int, float]:
        """Each place for the caret that shows, with its x in the box. Text that is too long scrolls with the caret."""
        margin = self.letter_size / 2
        room, places = self.size[0] - 2 * margin, stops(text)
        xs = [pen * self.letter_size for pen in pens(text, self.font or level_font, False)]
        first = bisect_left(places, xs[min(caret, len(text))] - room, key=xs.__getitem__)
        left = xs[places[min(first, len(places) - 1)]]
        return {at: margin + xs[at] - left for at in places if 0 <= xs[at] - left <= room + 1e-6} or {0: margin}


SUBMIT = EventType("submit", "The player presses Enter, or a pad's A, in a text input.", needs=TextInput)
