"""The way to add something to the window: a menu, an inspector, a recorder."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tumble.window.app import App
    from tumble.window.canvas import Canvas


class Overlay:
    """Override what you need. Later overlays draw in front, and hear of input first."""

    modal = False
    """While true, the game stands still, and neither it nor the overlays behind get any input."""
    hints: Mapping[str, str] = {}
    """Its keys and what each does, for the pause screen. They give way to a level that uses them."""

    def start(self, app: App) -> None:
        """Called when it is added. The world has already started from the save."""

    def update(self, app: App, seconds: float) -> None:
        """Called in every frame, paused or not, before that frame's ticks."""

    def draw(self, app: App, canvas: Canvas) -> None:
        """Called in every frame, after the game is drawn."""

    def key(self, app: App, key: str) -> bool:
        """A key, a button, "wheel_up" or "wheel_down" was pressed. Return True to keep it from the game.

        `app.down` holds the keys that are still down, and `app.pointer` says where a click was.
        """
        return False

    def point(self, app: App) -> None:
        """The pointer has moved."""

    def failed(self, app: App, error: Exception) -> bool:
        """A tick, or drawing the world, raised this. Return True to keep the window open."""
        return False

    def reloaded(self, app: App) -> None:
        """An edited level has taken the place of the one being played, with new entities."""

    def close(self, app: App) -> None:
        """Called when the game ends, even by an exception."""
