"""Live reload: a saved file shows in the running game, and an error shows over it."""

import sys
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from tumble.core.errors import LevelError, TumbleError
from tumble.levels import describe, read_level
from tumble.window.app import App
from tumble.window.overlay import Overlay
from tumble.window.reload.notice import Notice
from tumble.window.reload.swap import restarted_program, swap_level
from tumble.window.reload.watch import Watch
from tumble.world.level import Level
from tumble.world.world import World

EVERY = 0.05
"""Seconds between looks at the files."""


def _moment(world: World) -> tuple[int, int]:
    """Tells a tick that was left half done from the whole ones on each side."""
    return (world.tick, world.store.now)


class LiveReload(Overlay):
    """It is modal after a failed tick, so an overlay that can rewind from there has to come after it."""

    for_author = True

    def __init__(self) -> None:
        self.notice = Notice()
        self._made_at = time.time_ns()
        # One for each level, so that a level which was edited while the player was in another is noticed on return.
        self._watches: WeakKeyDictionary[Level, Watch] = WeakKeyDictionary()
        self._failed_at = (0, 0)
        self._waited = 0.0

    def start(self, app: App) -> None:
        # Someone may have saved while the window was opening.
        level = app.world.level
        self._watches[level] = Watch(level.files, read_at=self._made_at)

    def _watch(self, level: Level) -> Watch:
        if level not in self._watches:
            self._watches[level] = Watch(level.files)
        return self._watches[level]

    def update(self, app: App, seconds: float) -> None:
        world = app.world
        if self.modal and _moment(world) != self._failed_at:
            self.modal, self.notice.error = False, ""
        self._waited += seconds
        if self._waited >= EVERY:
            self._waited = 0.0
            if changed := self._watch(world.level).saved():
                self._reload(app, changed[0].name)
        self.notice.keep_in_front(app)

    def _reload(self, app: App, name: str) -> None:
        world, old = app.world, app.world.level
        assert old.path
        before, watch = None, self._watch(old)
        try:
            if world.program and old.in_python:
                app.world = restarted_program(world, world.program)
                level = app.world.level
            else:
                level = read_level(old.room if old.room and old.borrows_map else old.path)
                # A game may hold what cannot be copied. It can still be reloaded, but with no way back.
                with suppress(Exception):
                    before = world.snapshot()
                swap_level(world, level)
        except Exception as error:
            if before:
                world.restore(before)
            self._show(app, error, f"{name} did not load", "Mend it and save.")
            return
        self._watches[level] = watch.narrowed(level.files)
        self.modal, self.notice.error = False, ""
        self.notice.announce(f"Reloaded {name}")
        app.resync()
        for overlay in app.overlays:
            overlay.reloaded(app)

    def _show(self, app: App, error: Exception, heading: str, cure: str) -> None:
        notice = self.notice
        notice.heading, notice.error, notice.cure = heading, describe(error), cure
        print(notice.error, file=sys.stderr, flush=True)
        self._watch(app.world.level).add(error.files if isinstance(error, LevelError) else ())

    def failed(self, app: App, error: Exception) -> bool:
        if app.world.level.path is None:
            return False
        # What cannot be drawn fails again in each frame.
        if not self.modal:
            self.modal, self._failed_at = True, _moment(app.world)
            self._show(app, error, "The game has stopped", "Mend it and save to play on. Esc quits.")
        return True

    def key(self, app: App, key: str) -> bool:
        if self.modal and key == "escape":
            app.done = True
        return self.modal

    def close(self, app: App) -> None:
        if self.notice.error and app.next is None and sys.exception() is None:
            raise TumbleError("The game was closed with the error above still showing.")
