"""Paints shapes in the house style: a dark outline, a shadow low and right, a highlight high and left."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from .palette import INK, WHITE, Color, Ramp
from .shapes import Field, Shape, circle, ellipse


class Canvas:
    """A sprite, painted at several samples a pixel and averaged down."""

    samples = 3

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        columns, rows = width * self.samples, height * self.samples
        self.x: Field = (np.arange(columns, dtype=np.float32)[None, :] + 0.5) / self.samples
        self.y: Field = (np.arange(rows, dtype=np.float32)[:, None] + 0.5) / self.samples
        # Premultiplied by alpha, so that averaging leaves no dark fringe.
        self.pixels = np.zeros((rows, columns, 4), np.float32)

    def coverage(self, distance: Field, blur: float) -> Field:
        cover = np.clip(0.5 - distance / max(blur, 1 / self.samples), 0, 1)
        return np.asarray(cover * cover * (3 - 2 * cover) if blur else cover)

    def fill(self, shape: Shape, color: Color, alpha: float = 1, blur: float = 0) -> None:
        size = [self.width, self.height] * 2
        left, top, right, bottom = (np.clip(shape.grown(blur / 2 + 1).box, 0, size) * self.samples).astype(int)
        if left < right and top < bottom:
            distance = shape.distance(self.x[:, left:right], self.y[top:bottom])
            area = self.pixels[top:bottom, left:right]
            area += (np.array([*color, 255], np.float32) - area) * (self.coverage(distance, blur)[..., None] * alpha)

    def shade(self, shape: Shape, ramp: Ramp, depth: float = 2.5) -> None:
        """Paint a rounded form whose shadow is `depth` pixels thick."""
        self.fill(shape, ramp.dark)
        self.fill(shape & shape.moved(-depth / 2, -depth), ramp.base)
        self.fill(shape - shape.moved(depth / 4, depth / 2), ramp.light)

    def solid(self, shape: Shape, ramp: Ramp, depth: float = 2.5, outline: float = 1.8) -> None:
        self.fill(shape.grown(outline), INK)
        self.shade(shape, ramp, depth)

    def eye(self, x: float, y: float, radius: float, look: float) -> None:
        """A cartoon eye that looks left (-1), ahead (0) or right (1)."""
        self.solid(circle(x, y, radius), WHITE, depth=radius / 5, outline=1.2)
        x += look * radius * 0.35
        self.fill(ellipse(x, y, radius * 0.48, radius * 0.6), INK)
        self.fill(circle(x - radius * 0.15, y - radius * 0.25, radius * 0.2), WHITE.light)

    def image(self) -> Image.Image:
        pixels = self.pixels.reshape(self.height, self.samples, self.width, self.samples, 4).mean(axis=(1, 3))
        pixels[..., :3] *= 255 / np.maximum(pixels[..., 3:], 1e-3)
        image = Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))
        return image.convert("RGB") if pixels[..., 3].min() > 254.5 else image


class Backdrop(Canvas):
    """A canvas on which whatever leaves one side comes in at the other."""

    samples = 1

    def fill(self, shape: Shape, color: Color, alpha: float = 1, blur: float = 0) -> None:
        endless = math.isinf(shape.box[0])
        for shift in (0,) if endless else (-self.width, 0, self.width):
            super().fill(shape.moved(shift, 0), color, alpha, blur)

    def heights(self) -> Field:
        """How far down each row is, from 0 to 1."""
        return self.y / self.height

    def gradient(self, *colors: Color) -> None:
        """Cover everything with evenly spaced colours, from top to bottom."""
        stops = np.linspace(0, 1, len(colors))
        for channel, values in enumerate(zip(*colors, strict=True)):
            self.pixels[..., channel] = np.interp(self.heights(), stops, values)
        self.pixels[..., 3] = 255


class PixelBackdrop(Backdrop):
    """A backdrop with hard edges and a banded sky, to go behind pixel art."""

    def coverage(self, distance: Field, blur: float) -> Field:
        return (distance < 0).astype(np.float32)

    def heights(self) -> Field:
        checks = (self.x + self.y) % 2
        return np.asarray((self.y + 3 * checks) // 19 * 19 / self.height)


def sheet(frames: Sequence[Image.Image], columns: int | None = None) -> Image.Image:
    """Equal frames in a grid, left to right and then down. One row unless `columns` is given."""
    columns = columns or len(frames)
    width, height = frames[0].size
    result = Image.new("RGBA", (width * columns, height * math.ceil(len(frames) / columns)))
    for index, frame in enumerate(frames):
        result.paste(frame, (index % columns * width, index // columns * height))
    return result
