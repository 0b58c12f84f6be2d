"""The fields of an entity's components, to JSON and back."""

import dataclasses
import enum
import os
from pathlib import Path
from typing import Any

from tumble.core.basics import POSITION, VELOCITY
from tumble.core.column import Column
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.kind import Kind
from tumble.core.serialize import MAX_DEPTH, decode, encode
from tumble.core.store import Store
from tumble.core.values import Asset
from tumble.core.world import BaseWorld
from tumble.gameplay.chase import CHASE
from tumble.gameplay.health import Health
from tumble.gameplay.path import PATH
from tumble.gameplay.walk import WALKING
from tumble.visuals.animation import ANIMATION
from tumble.visuals.look import LOOK
from tumble.visuals.sprite import SPRITE, sheet_in
from tumble.visuals.tween import TWEEN
from tumble.world.saved_game import relative

Fields = dict[str, Any]
_FILE, _ENTITY = "$file", "$entity"
_UNDER_WAY = WALKING.bit | CHASE.bit | PATH.bit | TWEEN.bit
_NUMBERS = (int, float, bool)
_TWEENED = ("angle", "scale", "opacity", "tint")


def fields_of(store: Store, row: int, kind: Kind) -> Fields:
    """As a level could write them, without what the engine works out or counts in ticks."""
    if isinstance(kind, Column):
        fields = {name: kind.read(store, row, name) for name in kind.fields}
    else:
        fields = {name: getattr(store.objects[kind.type][row], name) for name in kind.fields}
    if kind is SPRITE:
        if sheet := sheet_in(fields["frames"]):
            fields |= {"image": Asset(sheet.file), "frames": (), "frame_size": None}
        if store.has(row, ANIMATION):
            fields["frame"] = 0
    elif kind is ANIMATION and getattr(fields["clips"], "written", None) is not None:
        fields["clips"] = dict(fields["clips"].written) or None
    elif kind.type is Health:
        del fields["safe_until"]
    return fields


def settle(store: Store, row: int, parts: dict[Kind, Fields | None]) -> None:
    """A path or a tween is measured from its start. So one that ends is taken to its end, and any other back.

    A walk or a chase is not kept, so nor is the velocity that it gave.
    """
    if not store.mask_at[row] & _UNDER_WAY:
        return
    x, y = store.vector(row, POSITION)
    if store.has(row, WALKING) or (store.has(row, CHASE) and CHASE.read(store, row, "to_go")):
        parts[VELOCITY] = {"x": 0.0, "y": 0.0}
    if store.has(row, PATH) and PATH.read(store, row, "started"):
        (x, y), parts[VELOCITY] = PATH.read(store, row, "start"), {"x": 0.0, "y": 0.0}
        if PATH.read(store, row, "then") == "stop":
            across, down = PATH.read(store, row, "points")[-1]
            x, y, parts[PATH] = x + across, y + down, None
        parts[POSITION] = {"x": x, "y": y}
    if store.has(row, TWEEN) and TWEEN.read(store, row, "age"):
        tween = {name: TWEEN.read(store, row, name) for name in TWEEN.codecs}
        ends = tween["then"] == "hold"
        share, (across, down) = ends - tween["done"], tween["move"]
        parts[POSITION] = {"x": x + across * share, "y": y + down * share}
        moving = (name for name in _TWEENED if tween[name] != getattr(TWEEN.type, name))
        parts[LOOK] = fields_of(store, row, LOOK) | {n: tween[n if ends else f"from_{n}"] for n in moving}
        if ends:
            parts[TWEEN] = None


def to_json(value: Any, folder: Path) -> Any:
    """Files are named from the folder, and entities by their names. Raises GameError."""
    if type(value) in _NUMBERS:
        return encode(value)

    def plain(part: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise GameError(f"it holds itself, or is nested more than {MAX_DEPTH} deep")
        if isinstance(part, Asset):
            return {_FILE: relative(part, folder)} if os.path.isabs(part) else str(part)
        if isinstance(part, Entity):
            return {_ENTITY: part.name} if part.alive and part.name else None
        if isinstance(part, enum.Enum):
            return plain(part.value, depth + 1)
        if dataclasses.is_dataclass(part):
            part = {field.name: getattr(part, field.name) for field in dataclasses.fields(part) if field.init}
        if isinstance(part, dict):
            return {key: plain(item, depth + 1) for key, item in part.items()}
        if isinstance(part, list | tuple):
            return (list if isinstance(part, list) else tuple)(plain(item, depth + 1) for item in part)
        return part

    return encode(plain(value, 0))


def from_json(data: Any, folder: Path, world: BaseWorld) -> Any:
    """Raises ValueError."""
    if type(data) in _NUMBERS:
        return data

    def live(part: Any) -> Any:
        if type(part) in (list, tuple):
            return type(part)(map(live, part))
        if type(part) is not dict:
            return part
        if isinstance(part.get(_FILE), str):
            return Asset(os.path.normpath(folder / part[_FILE]))
        if isinstance(part.get(_ENTITY), str):
            row = world.store.named.get(part[_ENTITY])
            return None if row is None else world.store.entity(row)
        return {key: live(item) for key, item in part.items()}

    return live(decode(data))
