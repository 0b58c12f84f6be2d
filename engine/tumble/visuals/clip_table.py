"""Joins an animation's clips to its sheet's, and works out which one shows for each state and direction."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from tumble.core.errors import unknown
from tumble.visuals.clip import Clip, ClipChange, has_names
from tumble.visuals.sheets.sheet import Sheet, no_names

IDLE, RUN, JUMP, FALL = range(4)
_FALLBACKS = (
    ("idle", "run"),
    ("run", "idle"),
    ("jump", "fall", "run", "idle"),
    ("fall", "jump", "run", "idle"),
)
DIRECTIONS = ("left", "right", "up", "down")
ClipTable = tuple[Clip | None, ...]
"""A clip for each of the four states. With directional clips, four more for each direction, or None if it has none."""


class Clips(dict[str, Clip]):
    """An animation's clips. They remember what was written, for when the sprite is given another sheet."""

    def __init__(self, clips: Mapping[str, Any], written: "Clips | None" = None, sheet: Sheet | None = None) -> None:
        super().__init__(clips)
        self.written, self.sheet = written, sheet
        self.shared: tuple[str, ...] = ()
        """Which of `every` and `then` were written beside them, and so hold for a sheet's clips even as defaults."""

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return tuple(self.items()), self.written, self.sheet, self.shared

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Clips) else super().__eq__(other)


def clip_named(name: str, clips: Iterable[str]) -> str | None:
    """The name as the clips have it, in any letter case."""
    return name if name in clips else next((known for known in clips if known.lower() == name.lower()), None)


@lru_cache(maxsize=256)
def joined(written: Clips, sheet: Sheet | None, shared: tuple[tuple[str, Any], ...], strict: bool) -> Clips:
    """The sheet's clips, with the `shared` fields, under those written.

    If `strict`, a change to a clip that the sheet lacks raises ValueError.
    """
    clips = {name: replace(clip, **dict(shared)) for name, clip in sheet.clips.items()} if sheet else {}
    own: Mapping[str, Clip | ClipChange] = written
    for name, clip in own.items():
        if isinstance(clip, Clip):
            clips[name] = clip
        elif known := clip_named(name, clips):
            clips[known] = replace(clips[known], **dict(clip.fields))
        elif strict:
            cause = unknown("clip", name, clips) + " A new" if sheet else f"the clip {name!r} has no frames. A"
            raise ValueError(f"{cause} clip needs `frames`.")
    return Clips(clips, written, sheet)


def numbered(clip: Clip, sheet: Sheet | None) -> Clip:
    if not has_names(clip.frames):
        return clip
    if sheet is None:
        raise no_names(next(str(frame) for frame in clip.frames if has_names((frame,))))
    return replace(clip, frames=sheet.numbers(clip.frames))


def _first(clips: Mapping[str, Clip], names: Iterable[str | None], usual: Clip) -> Clip:
    return next((clips[name] for name in names if name and name in clips), usual)


def _directions_in(name: str) -> list[str]:
    return [
        direction
        for direction in DIRECTIONS
        if name == direction or name in [f"{names[0]}_{direction}" for names in _FALLBACKS]
    ]


def _directed(clips: Mapping[str, Clip], state: int, direction: str, usual: Clip) -> Clip:
    """`left` means `run_left`. With no idle clip, it stands on the first frame of its run."""
    names = [
        n for name in _FALLBACKS[state] for n in (f"{name}_{direction}", direction if name == "run" else None, name)
    ]
    clip = _first(clips, names, usual)
    return _first(clips, names[:3], Clip(clip.frames[:1])) if state == IDLE else clip


@lru_cache(maxsize=256)
def clip_table(own: Clip | None, named: Clips, play: str | None) -> ClipTable:
    """`own` is made of the animation's `frames`. Raises ValueError."""
    if not own and not named:
        raise ValueError("an animation needs `frames` or `clips`")
    clips = {name: numbered(clip, named.sheet) for name, clip in named.items()}
    usual = numbered(own, named.sheet) if own else next(iter(clips.values()))
    if play is not None:
        if (known := clip_named(play, clips)) is None:
            raise ValueError(unknown("clip", play, clips))
        return (clips[known],) * 4
    clips |= {name.lower(): clip for name, clip in clips.items() if name.lower() not in clips}
    if directions := [direction for name in clips for direction in _directions_in(name)]:
        return tuple(
            _directed(clips, state, direction, usual) if direction in directions else None
            for direction in (directions[0], *DIRECTIONS)
            for state in range(4)
        )
    return tuple(_first(clips, names[:1] if own else names, usual) for names in _FALLBACKS)


@lru_cache(maxsize=256)
def played_once(table: ClipTable) -> ClipTable:
    """With clips that end. One that destroys its entity still does."""
    return tuple(clip if clip is None or clip.then == "destroy" else replace(clip, then="resume") for clip in table)
