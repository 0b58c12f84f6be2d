"""Plays frames of a game through the App, in the same way on the desktop and in a browser."""

import random
from collections.abc import Callable
from time import process_time

import tumble
from tumble.window.app import App

from ..measure import Result

WARM_UP, FRAMES = 1800, 1200
"""A browser goes on optimising the interpreter through the first half minute of play."""
SECONDS = 1 / 60
_KEYS = ("left", "right", "up", "down", "w", "s", "space", "enter", "mouse_left")


class Session:
    """`frame` runs a frame of the app that this makes."""

    def __init__(self, level: str, frame: Callable[[App], object]) -> None:
        self.app, self._frame, self._chance = App(tumble.load(level, seed=1)), frame, random.Random(1)

    def play(self, frames: int) -> None:
        app, chance = self.app, self._chance
        for number in range(frames):
            if number % 10 == 0:
                app.point(*(chance.uniform(0, side) for side in app.world.view.window_size))
                (app.press if chance.random() < 0.6 else app.release)(chance.choice(_KEYS))
            self._frame(app)


def on_desktop(name: str) -> Result:
    from tumble.window.mixer import Mixer
    from tumble.window.shot import studio

    _, scene, painter = studio()
    mixer, painter.specialise = Mixer(lambda track, loop, gain: None), False

    def frame(app: App) -> None:
        app.update(SECONDS)
        layers = app.draw(scene, size)
        painter.begin((0, 0, *size), app.world.level.background)
        for quads in layers:
            painter.draw(quads, scene.art.atlas)
        mixer.update(app.world, app.volume)

    session = Session(name, frame)
    painter.off_screen(size := session.app.world.view.window_size)
    session.play(WARM_UP)
    start = process_time()
    session.play(FRAMES)
    return {"ms": 1000 * (process_time() - start) / FRAMES, "digest": session.app.world.digest()}
