"""Writes a game's save while it is played."""

from pathlib import Path

from tumble.core.values import WHITE
from tumble.levels import launch
from tumble.render.canvas import Canvas
from tumble.window.app import App
from tumble.window.overlay import Overlay
from tumble.window.save_file import PATIENCE, SaveFile
from tumble.world.level import Level
from tumble.world.save import Save
from tumble.world.world import World

EVERY = 1.0
"""Seconds between looks for something new to write."""
WARNING_SECONDS = 8.0


def players_save(level: Level) -> Save:
    return SaveFile(level).loaded


def load_saved(level: str | Path, seed: int = 0) -> World:
    """As `tumble.load`, but started from the player's save."""
    return launch(level, seed, players_save)


class Saves(Overlay):
    """A game may reach further levels by `goto`. They all share the first one's save."""

    def __init__(self, world: World) -> None:
        self._file = SaveFile(world.first_level)
        self._waited = self._shown_for = 0.0
        self._warnings = 0
        if self._file.loaded != world.first_save:
            world.use_save(self._file.loaded)
        if world.level.in_python:
            world.prepare()

    def start(self, app: App) -> None:
        app.volume = self._file.loaded.volume

    def update(self, app: App, seconds: float) -> None:
        self._waited += seconds
        self._shown_for += seconds
        if self._waited >= EVERY:
            self._write(app, 0.0)

    def hidden(self, app: App) -> None:
        self._write(app, 0.0)

    def close(self, app: App) -> None:
        self._write(app, PATIENCE)

    def _write(self, app: App, patience: float) -> None:
        self._waited = 0.0
        # A var that cannot be saved has stopped the game with an error. The others must still be written.
        save = app.world.save(otherwise=self._file.written)
        self._file.write(save.model_copy(update={"volume": app.volume}), patience)

    def draw(self, app: App, canvas: Canvas) -> None:
        """A player may have no terminal to read a warning in."""
        if self._warnings != len(self._file.warnings):
            self._warnings, self._shown_for = len(self._file.warnings), 0.0
        if self._warnings and self._shown_for < WARNING_SECONDS:
            text = self._file.warnings[-1].replace(str(self._file.path.parent / "_")[:-1], "")
            menu = canvas.menu
            width, height = menu.size
            menu.rect((0, height - 26, width, 26), (120, 30, 30, 230))
            menu.text(f"{text[0].upper()}{text[1:]}", (8, height - 21), 13, WHITE, fit=width - 16)
