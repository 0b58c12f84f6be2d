"""Has the window open sooner, by starting its slowest steps while the engine is still being imported."""

import gc
import locale
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from tumble.window.desktop.display import set_up_pyglet


@contextmanager
def preloading() -> Iterator[None]:
    """The block is to import the engine, and must run none of a game's code, which might use X or the environment."""
    gc.disable()  # Starting makes many objects and little garbage. The window turns it on again.
    # NumPy's BLAS would otherwise keep every other core spinning for its first tenth of a second.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would look through every installed package for them.
    # NumPy's import sets a variable of the environment, which is not safe while a driver reads them.
    import_module("numpy")
    thread = None
    if sys.platform == "linux" and os.environ.get("DISPLAY"):
        with suppress(Exception):  # `open_window` meets the same fault, and says what to do.
            thread = _start_x11()
    try:
        yield
    finally:
        if thread:
            thread.join()


def _start_x11() -> threading.Thread:
    set_up_pyglet()
    from pyglet.display import get_display
    from pyglet.gl import glx
    from pyglet.libs.x11 import xlib

    display: Any = get_display()
    connection, screen = display._display, display.x_screen

    def load() -> None:
        """Each call is long, and leaves the interpreter free."""
        # The first such call loads the graphics driver.
        glx.glXQueryExtensionsString(connection, screen)  # type: ignore[has-type]
        # As pyglet's first window would. It reads the locale's table of composed letters.
        if locale.getlocale()[1] == "UTF-8" and not display._x_im:
            xlib.XSetLocaleModifiers(b"@im=none")
            display._x_im = xlib.XOpenIM(connection, None, None, None)

    thread = threading.Thread(target=load, name="graphics driver")
    thread.start()
    return thread
