"""Opens pyglet's windows, and says what is missing when it cannot."""

import os
import sys
from ctypes.util import find_library
from typing import Any

import pyglet
from pyglet import lib

from tumble.core.errors import TumbleError
from tumble.window.desktop.system import System

_PACKAGES = "libgl1 libegl1 libgl1-mesa-dri libx11-6 libxrender1 libfontconfig1 fonts-dejavu-core"
_VERSIONS = {"GL": 1, "X11": 6, "Xext": 6, "Xi": 6, "Xinerama": 1, "Xrandr": 2, "Xrender": 1, "Xxf86vm": 1}
_SONAMES = {name: f"lib{name}.so.{version}" for name, version in (_VERSIONS | {"openal": 1, "pulse": 0}).items()}
"""The same on every Linux. pyglet would run `ldconfig` to find each, and a compiler for any that is missing."""
_NO_DISPLAY = (
    "there is no display to open a window on. Run this on a desktop (check DISPLAY), "
    "or use `tumble run` or `tumble shot`, which need none."
)


class NoDisplay(TumbleError):
    """This machine cannot show a window, or cannot draw at all."""


def set_up_pyglet() -> None:
    """Before any of its modules that load a library is imported."""
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    if sys.platform == "linux":
        loader: Any = lib.loader
        loader.find_library = lambda name: _SONAMES.get(name) or type(loader).find_library(loader, name)


def _open(**options: Any) -> Any:
    set_up_pyglet()
    try:
        from pyglet import gl, window

        config = gl.Config(major_version=3, minor_version=3, double_buffer=True)  # type: ignore[abstract]
        return window.Window(config=config, **options)
    # Each platform and each missing library has an exception of its own.
    except Exception as error:
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoDisplay(_NO_DISPLAY) from None
        cure = "Update your graphics driver."
        if sys.platform == "linux":
            cure = f"On Debian or Ubuntu: sudo apt install {_PACKAGES}"
        cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise NoDisplay(f"cannot start OpenGL 3.3 ({cause}). {cure}") from None


def open_window(size: tuple[int, int], title: str) -> Any:
    """A window that has yet to be made visible."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplay(_NO_DISPLAY)
    if pyglet.options.headless:
        raise NoDisplay("this process has already drawn with no display. Open the window before any screenshot.")
    return _open(width=size[0], height=size[1], caption=title, resizable=True, visible=False)


def system_for(window: Any) -> System:
    """Each system's module loads that system's libraries, so only one can be imported."""
    if pyglet.compat_platform == "darwin":
        from tumble.window.desktop.macos import MacOS

        return MacOS(window)
    if pyglet.compat_platform in ("win32", "cygwin"):
        from tumble.window.desktop.windows import Windows

        return Windows(window)
    from tumble.window.desktop.x11 import X11

    return X11(window)


def open_hidden() -> Any:
    """For drawing off screen. pyglet settles on EGL or the display once, for the whole process."""
    if sys.platform == "linux" and "pyglet.gl" not in sys.modules:
        pyglet.options.headless = not os.environ.get("DISPLAY") or bool(find_library("EGL"))
    return _open(width=16, height=16, visible=False)
