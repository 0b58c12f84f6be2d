"""What a game keeps from one launch to the next. A world is started from a Save, and can give a newer one."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, TypeAdapter

from tumble.core.errors import GameError
from tumble.core.handles import holds_an_entity
from tumble.core.serialize import decode, encode
from tumble.core.values import Fraction, Key, is_number
from tumble.core.world import BaseWorld
from tumble.world.level import Level
from tumble.world.saved_game import Encoded, Record, SavedGame

MAX_VAR_BYTES = 1_000_000


class SavedVar(Record):
    value: Encoded
    start: Encoded = None
    """Its starting value in the latest level to list it."""
    level: str = ""
    """The first level to list it. With none, the var waits until a level lists it."""


class _Choices(Record):
    """Only what differs from the level, so that a new default reaches players who never changed it."""

    volume: Fraction = 1.0
    settings: dict[str, JsonValue] = {}
    keys: dict[str, tuple[Key, ...]] = {}


class _Format1(_Choices):
    version: Literal[1]
    vars: dict[str, JsonValue] = {}


class Save(_Choices):
    version: Literal[2] = 2
    vars: dict[str, SavedVar] = {}
    game: SavedGame | None = None

    @staticmethod
    def parse(text: str | bytes) -> Save:
        """Reads any format. Raises ValueError."""
        formats: Any = Annotated[Save | _Format1, Field(discriminator="version")]
        save = TypeAdapter(formats).validate_json(text)
        if isinstance(save, Save):
            return save
        values = {name: encode(value) for name, value in save.vars.items()}
        saved = {name: SavedVar(value=value, start=value) for name, value in values.items()}
        return Save(volume=save.volume, settings=save.settings, keys=save.keys, vars=saved)

    def dump(self) -> str:
        return self.model_dump_json()


def encoded_var(name: str, value: Any) -> Any:
    """Raises GameError for a value that cannot be saved."""
    try:
        data = encode(value)
        if len(json.dumps(data, ensure_ascii=False, separators=(",", ":"))) > MAX_VAR_BYTES:
            raise GameError(f"it takes more than the limit of {MAX_VAR_BYTES:,} characters")
    except ValueError as error:
        raise GameError(f"{name} is a saved var, and {error}.") from None
    return data


def game_vars(values: Mapping[str, Any]) -> dict[str, Any]:
    """For a saved game. Entities do not outlast a launch, so a var that holds one is left out."""
    return {name: encoded_var(name, value) for name, value in values.items() if not holds_an_entity(value)}


def loaded_vars(game: SavedGame, level: Level) -> dict[str, Any]:
    """Without those that the author has since changed to a number or from one."""
    return {
        name: decode(data)
        for name, data in game.vars.items()
        if data is None or _still_fits(SavedVar(value=data, start=data), level.vars.get(name))
    }


def _still_fits(saved: SavedVar, start: Any) -> bool:
    """False if the author has since changed the var to a number or from one. Text and null stand in for anything."""
    if start is None or isinstance(start, str):
        return True
    return _is_numeric(start) in (_is_numeric(decode(saved.value)), _is_numeric(decode(saved.start)))


def _is_numeric(value: Any) -> bool:
    return is_number(value) or isinstance(value, float)


@dataclass(frozen=True)
class Progress:
    """A world's save, as of when it entered its level. A var that any level has listed is saved in all of them."""

    save: Save
    folder: Path
    """That of the first level."""
    live: Mapping[str, SavedVar] = field(default_factory=dict)
    """The saved vars that this level has. Their present values are the world's."""

    def entering(self, level: Level, carried: Mapping[str, Any]) -> tuple[Progress, dict[str, Any]]:
        """For a level that begins with these vars from the last one. Also gives the saved values to begin with."""
        here = Path(os.path.relpath(level.path, self.folder)).as_posix() if level.path else "."
        saved, live, values = dict(self.save.vars), {}, {}
        for name, var in self.save.vars.items():
            if var.level == here and name not in level.saved:
                # The author has taken it off the list.
                saved[name] = var = var.model_copy(update={"level": ""})
            wanted = name in level.saved or (var.level and (name in level.vars or name in carried))
            if wanted and (name in self.live or _still_fits(var, level.vars.get(name))):
                live[name], values[name] = var, decode(var.value)
        for name in level.saved:
            first = saved[name].level if name in saved else ""
            live[name] = SavedVar(value=None, start=encode(level.vars[name]), level=first or here)
        return Progress(self.save.model_copy(update={"vars": saved}), self.folder, live), values

    def saved(self, world: BaseWorld, level: Level, otherwise: Save | None) -> Save:
        """The save, brought up to date. A var that cannot be saved raises GameError, or is as in `otherwise`."""
        settings, keys, saved = dict(self.save.settings), dict(self.save.keys), dict(self.save.vars)
        for name, setting in level.settings.items():
            settings.pop(name, None)
            if (value := world.settings.get(name, setting.default)) != setting.default:
                settings[name] = list(value) if isinstance(value, tuple) else value
        for action in level.controls.keys() & world.rebound:
            keys.pop(action, None)
            if world.rebound[action] != level.controls[action]:
                keys[action] = world.rebound[action]
        for name in (name for name in self.live if name in world.vars):
            try:
                saved[name] = self.live[name].model_copy(update={"value": encoded_var(name, world.vars[name])})
            except GameError:
                if otherwise is None:
                    raise
                saved |= {name: otherwise.vars[name]} if name in otherwise.vars else {}
        return self.save.model_copy(update={"settings": settings, "keys": keys, "vars": saved})
