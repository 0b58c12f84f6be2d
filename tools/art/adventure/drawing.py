"""What the adventure's pictures are drawn with."""

import numpy as np
from PIL.Image import Image

from ..canvas import Canvas, sheet
from ..palette import INK, Color, Ramp, ramp
from ..platformer.pixels import frames, sprite
from ..shapes import Field, Shape, ellipse, rect

GRASS = ramp(0x86C765, 0x6AB45C, 0x579F58)
LEAF = ramp(0x63BA5E, 0x368A55, 0x24604F)
SAND = ramp(0xF0D9A0, 0xE2C088, 0xC9A271)
WATER = ramp(0xA8E2FF, 0x4F9FDD, 0x3F7FC4)
ROCK = ramp(0x8C84AE, 0x665E8C, 0x463F69)
PLASTER = ramp(0xFFF6DE, 0xF5E3BE, 0xD4B894)


class Pixels(Canvas):
    """A canvas with hard edges."""

    samples = 1

    def coverage(self, distance: Field, blur: float) -> Field:
        return (distance < 0).astype(np.float32)

    def box(self, left: float, top: float, width: float, height: float, color: Color, alpha: float = 1) -> None:
        self.fill(rect(left, top, width, height), color, alpha)

    def form(self, shape: Shape, tones: Ramp, depth: float = 2) -> None:
        self.solid(shape, tones, depth, outline=1)

    def shadow(self, x: float, y: float, across: float, down: float) -> None:
        self.fill(ellipse(x, y, across, down), INK, 0.28)


def standing(drawing: str, lift: int = 0) -> Image:
    """A typed drawing on its shadow, in a frame of 16 x 20."""
    ground = Pixels(16, 20)
    ground.shadow(8, 17.5, 6, 2.5)
    picture = ground.image()
    picture.alpha_composite(sprite(drawing, (16, 20), lift + 1))
    return picture


def strip(drawings: str, size: tuple[int, int] = (16, 16)) -> Image:
    """Drawings that are typed side by side, as a sheet."""
    return sheet([sprite(drawing, size) for drawing in frames(drawings)])


def doubled(half: str) -> str:
    """A whole drawing from its left half."""
    return " ".join(row + row[::-1] for row in half.split())
