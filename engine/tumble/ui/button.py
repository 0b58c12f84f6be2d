"""Buttons."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from tumble.core.component import component
from tumble.core.values import CLEAR, Asset, Color, Length, Positive, Size, Truthy
from tumble.rules.conditions import Condition, holds
from tumble.visuals.panel import Border, Boxed, border_of
from tumble.visuals.sprite import ImageFile
from tumble.visuals.text import FontFile

ButtonState = Literal["normal", "hover", "pressed", "disabled"]
TextSize = Annotated[float, Field(gt=0, le=512)]


@component
class ButtonLook:
    """How a button differs in one of its states."""

    fill: Color | None = None
    """Its colour, or the tint of its image."""
    color: Color | None = None
    """The colour of its label."""
    image: ImageFile | None = None
    """Another image, with the same border."""


@component
class Button(Boxed):
    """A box with a label, which the pointer, a finger, the keys or a pad can press. That is a `click` on it."""

    ANY_TEXT = True
    PLAIN_FIELDS = ("text", "enabled", "fill", "color")
    text: str = ""
    """Its label, which wraps and shrinks to fit. `{name}` shows a var or setting."""
    size: Size = (160.0, 40.0)
    """Width and height in pixels."""
    enabled: Truthy | Condition = True
    """Whether it can be pressed: `"{rich}"`, or a test written like `if`, such as `{gold: {at_least: 10}}`."""
    focus: bool = False
    """Takes the focus whenever it appears, so that Enter presses it."""
    fill: Color | None = None
    """Its colour, or the tint of its image. By default, that of the engine's menus."""
    color: Color | None = None
    """The colour of its label. By default, one that shows on `fill`."""
    outline: Color = CLEAR
    """The colour of a line just inside its edge."""
    corner_radius: Length | None = None
    """By default a quarter of its height, or 0 with `pixel_art`."""
    image: ImageFile | None = None
    """Drawn in place of the plain box, from nine slices."""
    border: Border | None = None
    """The edge of the image that does not stretch, as for a `panel`."""
    scale: Positive = 1.0
    """Enlarges the border and the icon, as for pixel art."""
    icon: ImageFile | None = None
    """An image beside the label, or above it on a button that is not wide."""
    text_size: TextSize | None = None
    """The height of the letters. By default, one that suits the button."""
    font: FontFile | None = None
    """By default, the level's `font`."""
    hover: ButtonLook | None = None
    """Its look under the pointer or with the focus. By default it is lit."""
    pressed: ButtonLook | None = None
    """Its look while it is held down. By default it is darker."""
    disabled: ButtonLook | None = None
    """Its look while it cannot be pressed. By default it is greyed."""

    def __post_init__(self) -> None:
        for look in (self, self.hover, self.pressed, self.disabled):
            if look and isinstance(look.image, Asset):
                border_of(look.image, self.border)

    def is_enabled(self, values: Mapping[str, Any]) -> bool:
        if not isinstance(self.enabled, dict):
            return bool(self.enabled)
        # Text here has had its vars filled in already, and may be a player's, so it must not be filled again.
        return all(
            values[name] == wanted if isinstance(wanted, str) else holds({name: wanted}, values)
            for name, wanted in self.enabled.items()
        )
