"""Runs of frames, as a level or a sheet gives them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema, WrapValidator

from tumble.core.component import component
from tumble.core.values import MAX_COUNT, Count, Duration

MAX_FRAMES = 10_000
Ending = Literal["loop", "hold", "destroy", "resume"]


class Unwritten(int):
    """Marks a default, to tell it from the same number written in a level."""


def _number_or_name(frame: Any, as_number: Callable[[Any], int]) -> Any:
    if isinstance(frame, str) and not frame.isdecimal():
        return str(frame)
    return frame if isinstance(frame, Unwritten) else as_number(frame)


_FRAME_SCHEMA = {"anyOf": [{"type": "integer", "minimum": 0, "maximum": MAX_COUNT}, {"type": "string"}]}
FrameNumber = Annotated[Count, WrapValidator(_number_or_name), WithJsonSchema(_FRAME_SCHEMA)]
"""A name passes too, for its sheet to turn into a number."""


def _counted(frames: Any) -> Any:
    if isinstance(frames, int) and frames > MAX_FRAMES:
        raise ValueError(f"an animation can have {MAX_FRAMES:,} frames at most")
    return range(frames) if isinstance(frames, int) else [frames] if isinstance(frames, str) else frames


Frames = Annotated[
    tuple[FrameNumber, ...], BeforeValidator(_counted, json_schema_input_type=Count | str | list[FrameNumber])
]


def has_names(frames: tuple[int | str, ...]) -> bool:
    return any(isinstance(frame, str) for frame in frames)


@component
@dataclass(frozen=True)
class Clip:
    """A run of frames."""

    frames: Frames
    """The frames' numbers or names, or how many to take from the start of the sheet."""
    every: Duration | tuple[Duration, ...] = 0.1
    """How long each frame shows, or a list with a time for each."""
    then: Ending = "loop"
    """What happens after the last frame. `resume` ends `play`, so that movement chooses the clip again."""

    def __post_init__(self) -> None:
        # One name may stand for several frames.
        counted = isinstance(self.every, tuple) and not has_names(self.frames)
        if not self.frames or (counted and len(self.every) != len(self.frames)):  # type: ignore[arg-type]
            raise ValueError("a clip needs at least one frame, and one time in `every` or one for each frame")


@dataclass(frozen=True)
class ClipChange:
    """Fields to set in one of a sheet's clips."""

    fields: tuple[tuple[str, Any], ...]


def _clip_or_change(written: Any, as_clip: Callable[[Any], Clip]) -> Clip | ClipChange:
    if isinstance(written, ClipChange):
        return written
    if isinstance(written, list | tuple | int | str):
        written = {"frames": written}
    if not isinstance(written, Mapping) or "frames" in written:
        return as_clip(written)
    checked = as_clip({**written, "frames": "any"})
    return ClipChange(tuple((name, getattr(checked, name)) for name in written))


WrittenClip = Annotated[Clip, WrapValidator(_clip_or_change)]
"""With no `frames`, it becomes a ClipChange."""
