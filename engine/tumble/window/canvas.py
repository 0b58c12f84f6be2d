"""What an overlay draws on. It is defined in `render`, since a world's own drawing uses it too."""

from tumble.render.canvas import Canvas

__all__ = ["Canvas"]
