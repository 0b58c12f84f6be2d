"""Keeps a player's settings, keys and saved vars in their data folder."""

import json
import os
import re
import sys
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from tumble.core.errors import GameError
from tumble.core.values import Fraction, Key, is_number
from tumble.gameplay.level import Level
from tumble.levels.disk import replacing
from tumble.window.app import App
from tumble.window.overlay import Overlay

MAX_BYTES = 1_000_000
EVERY = 1.0
"""Seconds between looks for something new to write."""


class Save(BaseModel):
    """Only what differs from the level, so that a new default reaches players who never changed it."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    version: Literal[1]
    volume: Fraction = 1.0
    settings: dict[str, JsonValue] = {}
    keys: dict[str, tuple[Key, ...]] = {}
    vars: dict[str, JsonValue] = {}


def save_path(level: Level) -> Path:
    """Named for the first level's folder, file and title, so it outlasts moving or reinstalling the game."""
    assert level.path
    folder = Path(os.environ.get("TUMBLE_DATA") or platformdirs.user_data_dir("tumble", appauthor=False))
    name = f"{level.path.resolve().parent.name}/{level.path.name}/{level.title}"
    stem = re.sub(r"[^\w-]", "_", level.path.stem)[:40]
    return folder / "saves" / f"{stem}-{zlib.crc32(name.encode(errors='replace')):08x}.json"


def _warn(message: str) -> None:
    print(f"Tumble: {message}", file=sys.stderr)


class Saves(Overlay):
    """A game may reach further levels by `goto`. They all share the first one's save."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._save = Save(version=1)
        self._written = ""
        self._writable = True
        self._waited = 0.0
        self._level: Level | None = None
        self._met: set[tuple[str, str]] = set()
        """The level's settings, actions and saved vars. A `goto` carries these on by itself."""

    def start(self, app: App) -> None:
        try:
            with self.path.open("rb") as file:
                self._save = Save.model_validate_json(file.read(MAX_BYTES))
        except FileNotFoundError:
            pass
        except ValidationError:
            self._set_aside()
        except OSError as error:
            self._give_up(error)
        self._written, app.volume = self._save.model_dump_json(indent=1), self._save.volume
        self._apply(app)

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError as error:
            self._give_up(error)
        else:
            _warn(f"the save is damaged, or from a newer Tumble. It has been kept as {aside}")

    def _give_up(self, error: OSError) -> None:
        self._writable = False
        _warn(f"cannot use {self.path} ({error.strerror}), so nothing will be saved")

    def _apply(self, app: App) -> None:
        """Sends what the level before did not have. What no longer fits the level is left out."""
        world, save = app.world, self._save
        self._level = level = world.level
        parts: tuple[tuple[str, Any, dict[str, Any]], ...] = (
            ("setting", level.settings, save.settings),
            ("bind", level.controls, save.keys),
            ("var", [name for name in level.saved if name in world.vars], save.vars),
        )
        for sort, names, saved in parts:
            for name in (name for name in names if name in saved and (sort, name) not in self._met):
                if sort != "var" or is_number(saved[name]) == is_number(world.vars[name]):
                    with suppress(GameError):
                        world.send((sort, name, saved[name]))
        self._met = {(sort, name) for sort, names, _ in parts for name in names}

    def _collect(self, app: App) -> None:
        world, level, save = app.world, app.world.level, self._save
        save.volume = app.volume
        for name, setting in level.settings.items():
            save.settings.pop(name, None)
            if (value := world.settings[name]) != setting.default:
                save.settings[name] = list(value) if isinstance(value, tuple) else value
        for action, keys in level.controls.items():
            save.keys.pop(action, None)
            if world.input.controls[action] != keys:
                save.keys[action] = world.input.controls[action]
        for name in level.saved:
            # A system can put anything in a var. What JSON cannot hold keeps its last good value.
            with suppress(TypeError, ValueError, KeyError):
                save.vars[name] = json.loads(json.dumps(world.vars[name], allow_nan=False, default=_plain))

    def update(self, app: App, seconds: float) -> None:
        if app.world.level is not self._level:
            self._apply(app)
        self._collect(app)
        self._waited += seconds
        if self._waited >= EVERY:
            self._flush()

    def close(self, app: App) -> None:
        self.update(app, EVERY)

    def _flush(self) -> None:
        self._waited = 0.0
        if self._writable and (text := self._save.model_dump_json(indent=1)) != self._written:
            self._written = text
            self._write(text.encode())

    def _write(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            self._writable = False
            return _warn(f"the saved vars take more than {MAX_BYTES:,} bytes, so the last save stays as it was")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path) as draft, draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self._give_up(error)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays."""
    if not hasattr(value, "tolist"):
        raise TypeError
    return value.tolist()
