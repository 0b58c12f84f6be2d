"""pyglet Sprites in one Batch, moved with one write of `position` each."""

from typing import Any

import pyglet

from ..measure import Painter, Reading
from ..scenes import BOX, DT, GRAVITY, SCREEN, TEXTURE, Mover, Scene
from . import gl


class Dot:
    __slots__ = ("sprite", "vx", "vy", "x", "y")

    def __init__(self, mover: Mover, image: Any, batch: Any) -> None:
        self.x, self.y, self.vx, self.vy = mover
        self.sprite = pyglet.sprite.Sprite(image, self.x, self.y, batch=batch)


class Frame(Painter):
    def __init__(self, scene: Scene) -> None:
        self.window, self.batch = pyglet.window.Window(*SCREEN, vsync=False), pyglet.graphics.Batch()
        image = pyglet.image.ImageData(BOX, BOX, "RGBA", TEXTURE).get_texture()
        self.dots = [Dot(mover, image, self.batch) for mover in scene.movers]

    def step(self) -> None:
        right, bottom, dt, pull = float(SCREEN[0] - BOX), float(SCREEN[1] - BOX), DT, GRAVITY * DT
        for dot in self.dots:
            dot.vy += pull
            x, y = dot.x + dot.vx * dt, dot.y + dot.vy * dt
            if x < 0.0 or x > right:
                x, dot.vx = 0.0 if x < 0.0 else right, -dot.vx
            if y < 0.0 or y > bottom:
                y, dot.vy = 0.0 if y < 0.0 else bottom, -dot.vy
            dot.x, dot.y, dot.sprite.position = x, y, (x, y, 0)

    def read(self) -> Reading:
        return {dot: (dot.sprite.x, dot.sprite.y, dot.vx, dot.vy) for dot in self.dots}

    def draw(self) -> None:
        self.window.clear()
        self.batch.draw()

    def finish(self) -> None:
        gl.finish()

    def pixels(self) -> bytes:
        return gl.pixels()
