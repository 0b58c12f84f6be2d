"""Draws a world off screen as the window does, and stops short of reading the pixels back."""

from tumble import World
from tumble.render.scene import projection_for
from tumble.window.shot import studio


def draw(world: World) -> None:
    _, scene, painter = studio()
    size = world.view.window_size
    # Between two ticks, as nearly every frame in a window is.
    quads = scene.quads(world, projection_for(world, size, 0.5))
    painter.off_screen(size)
    painter.begin((0, 0, *size), world.level.background)
    painter.draw(quads, scene.art.atlas)


def finish() -> None:
    from pyglet import gl

    gl.glFinish()
