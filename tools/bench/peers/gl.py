"""Sets pyglet up as a finished game would, with no display. Import it before anything that draws."""

import ctypes
import os

import pyglet

from ..scenes import SCREEN

os.environ["ARCADE_HEADLESS"] = "True"
pyglet.options["headless"] = True
pyglet.options["debug_gl"] = False


def finish() -> None:
    pyglet.gl.glFinish()


def pixels() -> bytes:
    gl, buffer = pyglet.gl, (ctypes.c_ubyte * (SCREEN[0] * SCREEN[1] * 4))()
    gl.glReadPixels(0, 0, *SCREEN, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, buffer)
    return bytes(buffer)
