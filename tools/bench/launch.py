"""How long a program takes from its start to its first frame. It imports as little as it can."""

import sys
import time
from typing import Any

from .worker import answer


class FlipWatcher:
    """Answers when a pyglet window has first been flipped.

    It sits among the import hooks because importing pyglet early would overrule the program's own options.
    """

    def __init__(self, started: float) -> None:
        self.started = started

    def find_spec(self, *arguments: Any, **keywords: Any) -> None:
        window = getattr(sys.modules.get("pyglet.window.xlib"), "XlibWindow", None)
        if window is None or window.flip.__module__ == __name__:
            return
        flip = window.flip

        def flip_once(window: Any) -> None:
            flip(window)
            answer({"ms": 1000 * (time.monotonic() - self.started)})

        window.flip = flip_once


class LoopWatcher(FlipWatcher):
    """Answers when pyglet's loop starts. Tumble shows a frame before that."""

    def find_spec(self, *arguments: Any, **keywords: Any) -> None:
        app: Any = sys.modules.get("pyglet.app")
        if hasattr(app, "run"):
            app.run = lambda *_: answer({"ms": 1000 * (time.monotonic() - self.started)})


def tumble(started: float, playing: bool = False) -> None:
    sys.meta_path.insert(0, (LoopWatcher if playing else FlipWatcher)(started))
    from tumble.cli import main

    sys.argv = ["tumble", "play", "pong"]
    main()


def headless(started: float) -> dict[str, float]:
    from tumble.cli import main

    from .measure import memory

    main(["run", "pong"], standalone_mode=False)
    return {"peak": memory("VmHWM")}


def arcade(started: float) -> None:
    sys.meta_path.insert(0, FlipWatcher(started))
    import arcade

    arcade.Window(800, 600, antialiasing=False)
    arcade.run()
