"""How a game's dialogue box looks and is worked."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from tumble.core.component import component
from tumble.core.values import Asset, Color, Keys, Length, Positive
from tumble.ui.theme import ACCENT, FAINT, INK, PANEL
from tumble.visuals.panel import Border, border_of
from tumble.visuals.sound import Sound
from tumble.visuals.sprite import ImageFile
from tumble.visuals.text import FontFile


@component
class DialogueStyle:
    """The box that `say` and `ask` show. Lengths are in the window's pixels."""

    size: Annotated[Positive, Field(le=1000)] | None = None
    """The height of the letters. By default it suits the window."""
    font: FontFile | None = None
    """A TrueType or OpenType file. By default, the level's."""
    color: Color = INK
    """Of the text."""
    accent: Color = ACCENT
    """Of the speaker's name and the selected choice."""
    fill: Color = PANEL
    """Of the box."""
    outline: Color = FAINT
    """Of the box's edge."""
    image: ImageFile | None = None
    """A picture for the box, stretched as a `panel` is, in place of `fill` and `outline`."""
    border: Border | None = None
    """The edge of the image that does not stretch. By default a third."""
    scale: Positive = 1.0
    """Enlarges that edge, as for pixel art."""
    lines: Annotated[int, Field(ge=1, le=100)] = 3
    """How many lines a page has, if the window has room."""
    place: Literal["auto", "top", "bottom"] = "auto"
    """Where the box is. `auto` is the bottom, unless it would hide `player`, or what `camera` went to."""
    speed: Length = 50.0
    """Letters typed out in a second. 0 shows each page at once."""
    sound: Sound | None = None
    """Played again and again while it types."""
    portraits: dict[str, ImageFile] = field(default_factory=dict)
    """The portrait of each speaker, by name."""
    keys: Keys = ()
    """Keys that go on, besides Enter, Space, a click and a pad's A."""

    def __post_init__(self) -> None:
        if isinstance(self.image, Asset):
            border_of(self.image, self.border)
