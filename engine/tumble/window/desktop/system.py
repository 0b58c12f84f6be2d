"""What a window needs from the operating system, where pyglet differs between them."""

from abc import ABC, abstractmethod
from typing import Any


class System(ABC):
    """Making one sets the window's key events to go by place: its symbols are those of a US keyboard.

    Text events still follow the player's layout.
    """

    ICON_SIDES: tuple[int, ...] = (16, 32, 64)

    def __init__(self, window: Any) -> None:
        self.window = window

    @abstractmethod
    def typed_by(self, key: str) -> str:
        """What a key types with no modifier in the present layout, or ""."""

    @property
    def scale(self) -> float:
        """How many units of `window.set_size` make one of a level's pixels."""
        return float(self.window.scale)

    def show(self) -> None:
        self.window.set_visible(True)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.window.set_fullscreen(fullscreen)

    def forget_keys(self) -> None:  # noqa: B027
        """Called when the keys that are down will send no release."""
