"""A game's icon, as pyglet's `set_icon` reads it."""

from typing import Self

import numpy as np

from tumble.render.icon import icon_picture


class Icon:
    """It stands in for pyglet's ImageData, whose import would load every image library on the system."""

    def __init__(self, file: str | None, title: str, side: int) -> None:
        self.width = self.height = side
        self._pixels = np.asarray(icon_picture(file, title, side))

    def get_image_data(self) -> Self:
        return self

    def get_data(self, channels: str, pitch: int) -> bytes:
        """The top row comes first if `pitch` is negative."""
        rows = self._pixels if pitch < 0 else self._pixels[::-1]
        return rows[:, :, ["RGBA".index(channel) for channel in channels]].tobytes()
