"""Plays one clip of an animation once."""

from collections.abc import Collection, Iterable

from tumble.core.errors import GameError, unknown
from tumble.core.store import Store
from tumble.visuals.animation import ANIMATION, Animation
from tumble.visuals.clip_table import DIRECTIONS, clip_named, played_once


def clip_for(name: str, clips: Collection[str], facing: Iterable[str] = ()) -> str | None:
    names = (*(f"{name}_{way}" for way in facing), name, *(f"{name}_{way}" for way in ("down", *DIRECTIONS)))
    return next(filter(None, (clip_named(each, clips) for each in names)), None)


def play_once(store: Store, row: int, name: str) -> None:
    """It prefers the clip for the way that the entity last moved."""
    clips, record = ANIMATION.read(store, row, "clips") or {}, store[Animation][row]
    if (clip := clip_for(name, clips, [DIRECTIONS[record.direction - 1]] if record.direction else [])) is None:
        raise GameError(unknown("clip", name, clips))
    ANIMATION.write(store, row, "play", clip)
    store.written(row, ANIMATION)
    ANIMATION.write(store, row, "table", played_once(ANIMATION.read(store, row, "table")))
    record.step = record.shown = record.carried = 0
    record.once = True
