"""Draws quads with OpenGL. Import it only once `display` has opened a window."""

from ctypes import byref
from itertools import pairwise

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from tumble.core.errors import GameError
from tumble.core.store import Records
from tumble.core.values import Color
from tumble.window import shaders
from tumble.window.atlas import Atlas, Page
from tumble.window.quads import QUAD

Viewport = tuple[int, int, int, int]
"""Left, bottom, width and height, in the framebuffer's pixels."""
_TYPES = {"f4": gl.GL_FLOAT, "u4": gl.GL_UNSIGNED_BYTE, "u2": gl.GL_UNSIGNED_SHORT, "u1": gl.GL_UNSIGNED_BYTE}


class Painter:
    """Belongs to the GL context that was current when it was made."""

    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(shaders.VERTEX, "vertex"), Shader(shaders.FRAGMENT, "fragment"))
        self._textures: dict[Page, gl.GLuint] = {}
        self._array, self._buffer, self._frame, self._target = (gl.GLuint() for _ in range(4))
        self._target_size = (0, 0)
        gl.glGenVertexArrays(1, byref(self._array))
        gl.glGenBuffers(1, byref(self._buffer))
        gl.glGenFramebuffers(1, byref(self._frame))
        gl.glGenRenderbuffers(1, byref(self._target))
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        assert QUAD.fields
        for location, (name, count) in enumerate(shaders.ATTRIBUTES):
            dtype, offset = QUAD.fields[name][:2]
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, count, _TYPES[dtype.str[1:]], False, QUAD.itemsize, offset)
            gl.glVertexAttribDivisor(location, 1)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    def begin(self, viewport: Viewport, background: Color) -> None:
        """Clears the viewport to the background, and what lies around it to black."""
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glViewport(*viewport)
        gl.glScissor(*viewport)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(background[0] / 255, background[1] / 255, background[2] / 255, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        # pyglet binds buffers of its own when the window is resized.
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        self._program.use()
        self._program["screen"] = viewport[2:]

    def draw(self, quads: Records, atlas: Atlas) -> None:
        """One draw call, or one for each change of page where the art needs several."""
        self._upload(atlas)
        if not len(quads):
            return
        starts, pages = [0], [1]
        if len(atlas.pages) > 1 and len(pictures := quads["page"].nonzero()[0]):
            used = quads["page"][pictures]
            changes = np.diff(used, prepend=0).nonzero()[0]
            starts, pages = [0, *pictures[changes[1:]].tolist()], used[changes].tolist()
        for (start, end), number in zip(pairwise([*starts, len(quads)]), pages, strict=True):
            if atlas.pages:
                page = atlas.pages[number - 1]
                gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
                self._program["atlas_size"] = page.size
            run = quads[start:end]
            gl.glBufferData(gl.GL_ARRAY_BUFFER, run.nbytes, run.ctypes.data, gl.GL_STREAM_DRAW)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(run))

    def _upload(self, atlas: Atlas) -> None:
        pixels = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        for page in self._textures.keys() - atlas.pages:
            gl.glDeleteTextures(1, byref(self._textures.pop(page)))
        for page in atlas.pages:
            if page not in self._textures:
                self._textures[page] = gl.GLuint()
                gl.glGenTextures(1, byref(self._textures[page]))
                gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
                gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *page.size, 0, *pixels, None)
                gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
            while page.waiting:
                region, image = page.waiting.pop()
                gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
                gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *region[:4], *pixels, image.tobytes())

    def off_screen(self, size: tuple[int, int]) -> None:
        """From now on, draws to a picture of this size and not to the window."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._frame)
        if size != self._target_size:
            self._target_size = (0, 0)
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._target)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
            attachment = (gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, self._target)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, *attachment)
            if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
                raise GameError(f"OpenGL cannot draw a picture of {size[0]} x {size[1]}. Make it smaller.")
            self._target_size = size

    def read(self) -> Image.Image:
        """What has been drawn off screen."""
        width, height = self._target_size
        pixels = np.empty(width * height * 4, np.uint8)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return Image.frombytes("RGB", (width, height), pixels.data, "raw", "RGBX", 0, -1)
