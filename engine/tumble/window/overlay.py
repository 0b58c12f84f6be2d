"""The way to add something to the window: a menu, an inspector, a recorder.

An overlay and the app call each other, so both are defined in `app`.
"""

from tumble.window.app import App, Overlay

__all__ = ["App", "Overlay"]
