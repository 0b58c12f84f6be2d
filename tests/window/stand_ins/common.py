"""Runs pyglet's own code for another system on Linux, with that system's libraries faked and EGL to draw with."""

import importlib
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pyglet

import tumble
from tumble.window import play
from tumble.window.desktop import display
from tumble.window.overlay import Overlay

pyglet.options.headless = True
pyglet.options.shadow_window = False
pyglet.options.audio = ("silent",)
for name in ("app", "window", "media"):
    importlib.import_module(f"pyglet.{name}")
HeadlessWindow = pyglet.window.Window
sys.modules["pyglet.input"] = MagicMock()


def fake(name, **attributes):
    """Puts a mock in a module's place. The files of a package that are not faked themselves stay real."""
    folder = Path(pyglet.__file__).parent.joinpath(*name.split(".")[1:])
    module = sys.modules[name] = MagicMock(__name__=name, __path__=[str(folder)], __spec__=None, **attributes)
    return module


def callback(function, *arguments):
    """Calls as the system does, through ctypes, which lets no exception out."""
    try:
        return function(*arguments)
    except BaseException:
        return None


def become(platform, window_class):
    pyglet.compat_platform, pyglet.window.Window = platform, window_class

    def open_window(size, title):
        window_class._enable_event_queue = True  # As before pyglet has run its loop for the first time.
        return window_class(*size, title, resizable=True, visible=False)

    display.open_window = open_window


class Script(Overlay):
    """Takes one step of a generator in each frame, and closes the window after the last."""

    def __init__(self, steps):
        self.steps, self.finished = steps, False

    def start(self, app):
        (window,) = pyglet.app.windows
        self.steps = self.steps(app, window)

    def update(self, app, seconds):
        if next(self.steps, "end") == "end":
            app.done = self.finished = True


def in_game(steps):
    """Plays a level of 400 x 300 with this script."""
    Path("level.yaml").write_text("size: [400, 300]")
    script = Script(steps)
    play.play(tumble.load("level.yaml"), [script])
    assert script.finished
