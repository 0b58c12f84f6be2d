import pytest

import tumble
from tumble.testing import relaunch
from tumble.window.play import game
from tumble.window.saves import load_saved


class Headless:
    """A game as a test plays it."""

    def __init__(self, level):
        self.level, self.world = level, tumble.load(level)

    def tap(self, *keys):
        for key in keys:
            self.world.tap(key)
            self.world.step()
        return self.world.vars

    def relaunch(self):
        self.world = relaunch(self.world)
        return self.world.vars


class Windowed:
    """A game as `tumble play` runs it, with its save on disk. Only the drawing is left out."""

    load = staticmethod(load_saved)

    def __init__(self, level):
        self.level = level
        self.app = game(self.load(level))

    @property
    def world(self):
        return self.app.world

    def tap(self, *keys):
        for key in keys:
            self.app.press(key)
            self.app.release(key)
            self.app.update(1 / 60)
        return self.world.vars

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.app.update(1 / 60)

    def quit(self):
        self.app.close()

    def relaunch(self):
        self.quit()
        self.app = game(self.load(self.level))
        return self.world.vars


class FromPython(Windowed):
    """As `play(tumble.load(level))` runs it: the world is made before the save is read."""

    load = staticmethod(tumble.load)


@pytest.fixture(params=[Headless, Windowed, FromPython])
def launch(request):
    """Each way of starting a game."""
    return request.param


@pytest.fixture
def window():
    return Windowed


@pytest.fixture
def headless():
    return Headless


@pytest.fixture
def from_python():
    return FromPython
