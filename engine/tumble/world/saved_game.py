"""Where a player has got to, as plain data. Play keeps it in the same form that a save does."""

import hashlib
import os
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue

from tumble.core.serialize import decode
from tumble.gameplay.portal import PLAYER
from tumble.world.room import Room


def _decodable(data: JsonValue) -> JsonValue:
    decode(data)
    return data


Encoded = Annotated[JsonValue, AfterValidator(_decodable)]
RelativePath = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]
Fields = dict[str, JsonValue]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)


class _Hashed(Record):
    """Make a changed one afresh: `model_copy` would copy the digest."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()


class SavedEntity(Record):
    """How an entity differs from what made it, so that the author's later edits show through."""

    prefab: str | None = None
    name: str | None = None
    changed: dict[str, Fields | None] = {}
    """By component. None for one that was taken away."""
    added: dict[str, Fields] = {}
    bound: dict[str, Fields] = {}
    """The fields that have come to follow vars, as written."""


class RoomMemory(_Hashed):
    own: dict[str, SavedEntity | None] = {}
    """The level's own entities that have changed, by identity. None for one that has gone."""
    spawned: tuple[SavedEntity, ...] = ()
    started: dict[str, int] = {}
    """How many of each sort its start has spawned. It is not to make them again."""


class Arrival(_Hashed):
    who: str = PLAYER
    at: str | None = None
    travellers: tuple[SavedEntity, ...] = ()


class SavedGame(_Hashed):
    level: RelativePath
    map: RelativePath | None = None
    """Like `level`, from the first level's folder."""
    part: str | None = None
    arrival: Arrival = Arrival.model_construct()
    vars: dict[str, Encoded] = {}
    rooms: dict[str, RoomMemory] = {}


def relative(path: str | Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def room_key(room: Room, folder: Path) -> str:
    files = [relative(file, folder) for file in (room.file, room.map) if file]
    return "#".join([*files, room.part] if room.part else files)
