"""Draws quads with OpenGL. Import it only once `display` has opened a window."""

from collections.abc import Callable
from ctypes import byref

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from tumble.core.errors import GameError
from tumble.core.store import Records
from tumble.core.values import CLEAR, Color
from tumble.render import shaders
from tumble.render.atlas import Atlas, Page
from tumble.render.batches import EVERYTHING, LARGE, MULTIPLY, SHARP, SMOOTH, batches
from tumble.render.quads import QUAD, shape
from tumble.window.viewport import Viewport

_TYPES = {"f4": gl.GL_FLOAT, "u4": gl.GL_UNSIGNED_BYTE, "u2": gl.GL_UNSIGNED_SHORT, "u1": gl.GL_UNSIGNED_BYTE}


def _new(make: Callable[..., object]) -> gl.GLuint:
    name = gl.GLuint()
    make(1, byref(name))
    return name


def _vertex_array(instanced: bool) -> gl.GLuint:
    gl.glBindVertexArray(array := _new(gl.glGenVertexArrays))
    assert QUAD.fields
    for location, (name, count) in enumerate(shaders.ATTRIBUTES):
        dtype, offset = QUAD.fields[name][:2]
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, count, _TYPES[dtype.str[1:]], False, QUAD.itemsize, offset)
        gl.glVertexAttribDivisor(location, instanced)
    return array


def _sampler(smoothing: int) -> gl.GLuint:
    sampler = _new(gl.glGenSamplers)
    for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glSamplerParameteri(sampler, setting, smoothing)
    return sampler


class Painter:
    """Belongs to the GL context that was current when it was made."""

    def __init__(self) -> None:
        self.specialise = "llvmpipe" in gl.gl_info.get_renderer()
        """Whether to use the programs that suit Mesa's software renderer. The picture is the same."""
        self._programs: dict[int, ShaderProgram] = {}
        self._textures: dict[Page, gl.GLuint] = {}
        self._buffer, self._frame = _new(gl.glGenBuffers), _new(gl.glGenFramebuffers)
        self._target, self._target_size = _new(gl.glGenRenderbuffers), (0, 0)
        self._viewport: Viewport = (0, 0, 1, 1)
        self._nearest, self._linear = _sampler(gl.GL_NEAREST), _sampler(gl.GL_LINEAR)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        self._points, self._instances = _vertex_array(False), _vertex_array(True)
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glEnable(gl.GL_BLEND)

    def begin(self, viewport: Viewport, background: Color) -> None:
        """Clears the viewport to the background, and what lies around it to black."""
        self._viewport = viewport
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glViewport(*viewport)
        gl.glScissor(*viewport)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(background[0] / 255, background[1] / 255, background[2] / 255, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        # pyglet binds buffers of its own when the window is resized.
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)

    def draw(self, quads: Records, atlas: Atlas) -> None:
        self._upload(atlas)
        for run, needs, page in batches(quads, self.specialise):
            self._draw_batch(run, needs, atlas.pages[page - 1] if page else None)

    def warm_up(self, atlas: Atlas) -> None:
        """Draws a clear quad with every program, since a driver compiles each on first use."""
        if not atlas.pages:
            atlas.add(np.zeros((1, 1, 4), np.uint8))
        self._upload(atlas)
        for needs in shaders.PROGRAMS if self.specialise else [EVERYTHING]:
            self._draw_batch(np.frombuffer(shape((0, 0, 1, 1), CLEAR), QUAD), needs, atlas.pages[0])

    def _draw_batch(self, quads: Records, needs: int, page: Page | None) -> None:
        gl.glBlendFunc(gl.GL_DST_COLOR if needs & MULTIPLY else gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        needs = shaders.program_for(needs)
        if needs not in self._programs:
            vertex, fragment = shaders.sources(needs)
            self._programs[needs] = ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))
        program = self._programs[needs]
        program.use()
        program["viewport"] = self._viewport
        if page:
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
        if page and needs & (SHARP | SMOOTH):
            program["per_texel"] = (1 / page.size[0], 1 / page.size[1])
        gl.glBindSampler(0, self._linear if needs & SMOOTH else self._nearest)
        gl.glBindVertexArray(self._instances if needs & LARGE else self._points)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, quads.nbytes, quads.ctypes.data, gl.GL_STREAM_DRAW)
        if needs & LARGE:
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(quads))
        else:
            gl.glDrawArrays(gl.GL_POINTS, 0, len(quads))

    def _upload(self, atlas: Atlas) -> None:
        pixels = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        for page in self._textures.keys() - atlas.pages:
            gl.glDeleteTextures(1, byref(self._textures.pop(page)))
        for page in atlas.pages:
            if page not in self._textures:
                self._textures[page] = _new(gl.glGenTextures)
                gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
                gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *page.size, 0, *pixels, None)
                gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
            while page.waiting:
                region, image = page.waiting.pop()
                gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures[page])
                gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *region[:4], *pixels, image.ctypes.data)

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
