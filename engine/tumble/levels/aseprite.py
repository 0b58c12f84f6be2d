"""The JSON that Aseprite exports with a sheet, as the fields of Sprite and Animation."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from tumble.core.errors import Place
from tumble.levels.faults import refuse
from tumble.levels.maps.files import Files, checked
from tumble.levels.maps.limits import Many
from tumble.visuals.animation import MAX_FRAMES
from tumble.visuals.sprite import MAX_IMAGE_SIDE, image_size

Fields = dict[str, Any]
Pixels = Annotated[int, Field(ge=0, le=MAX_IMAGE_SIDE)]


class Box(BaseModel):
    x: Pixels = 0
    y: Pixels = 0
    w: Pixels
    h: Pixels


class Frame(BaseModel):
    frame: Box
    rotated: bool = False
    within: Box | None = Field(None, alias="spriteSourceSize")
    whole: Box | None = Field(None, alias="sourceSize")
    duration: Annotated[int, Field(ge=0, le=10**7)] = 100
    """Milliseconds."""


class FrameTag(BaseModel):
    name: str
    first: Annotated[int, Field(alias="from", ge=0)]
    last: Annotated[int, Field(alias="to", ge=0)]
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: Annotated[int, Field(ge=0)] = 0
    """How many passes it makes, where there and back is two. 0 is for ever."""

    def frames(self) -> list[int]:
        run = list(range(self.first, self.last + 1))[:: -1 if "reverse" in self.direction else 1]
        if "pingpong" not in self.direction:
            return run * (self.repeat or 1)
        there_and_back = run + run[-2:0:-1]
        if not self.repeat:
            return there_and_back
        return (there_and_back * self.repeat)[: 1 + self.repeat * (len(run) - 1)]


class Meta(BaseModel):
    image: str
    tags: Many[FrameTag] = Field((), alias="frameTags")


class Sheet(BaseModel):
    frames: Annotated[
        list[Frame],
        Field(min_length=1, max_length=MAX_FRAMES, fail_fast=True),
        BeforeValidator(lambda frames: list(frames.values()) if isinstance(frames, dict) else frames),
    ]
    meta: Meta


def _clips(sheet: Sheet, place: Place) -> Fields:
    def clip(frames: list[int], then: str = "loop") -> Fields:
        return {"frames": frames, "every": [sheet.frames[f].duration / 1000 for f in frames], "then": then}

    clips: Fields = {}
    steps = 0
    for tag in sheet.meta.tags:
        if not tag.first <= tag.last < len(sheet.frames):
            refuse(place, f"the tag {tag.name!r} names frames that the sheet lacks. Export it again.")
        steps += (tag.last - tag.first + 1) * (tag.repeat or 1)
        if steps > MAX_FRAMES:
            refuse(place, f"the tags add up to more than {MAX_FRAMES:,} frames. Lower their repeats.")
        clips.setdefault(tag.name, clip(tag.frames(), "hold" if tag.repeat else "loop"))
    return clips or {"all": clip(list(range(len(sheet.frames))))}


class _Merged(dict[str, Any]):
    """Clips that remember which the level wrote, for when an entity swaps its prefab's sheet for another."""

    written: Mapping[str, Any]


def _animation(clips: Fields, written: Mapping[str, Any]) -> Fields:
    """The sheet's clips under the level's fields. `every` and `then` with no `frames` apply to each clip."""
    shared = {} if "frames" in written else {k: written[k] for k in ("every", "then") if k in written}
    merged = _Merged({name: clip | shared for name, clip in clips.items()})
    own = written.get("clips") or {}
    own = merged.written = own.written if isinstance(own, _Merged) else own
    if not isinstance(own, Mapping):
        return dict(written)
    for name, clip in own.items():
        partial = isinstance(clip, Mapping) and name in merged and "frames" not in clip
        merged[name] = merged[name] | clip if partial else clip
    return {**written, "clips": merged}


def expand(
    sprite: Mapping[str, Any], animation: Mapping[str, Any] | None, path: Path
) -> tuple[Fields, Fields | None, list[Path]]:
    """The fields of a sprite whose image is Aseprite's JSON and of its animation, and the files read.

    A sprite that names a `frame` and has no animation stays still. Raises LevelError.
    """
    files, place = Files(), Place(path)
    sheet = checked(Sheet, files.json(path, place), place, "a sheet's JSON from Aseprite")
    image = files.image(sheet.meta.image, place)
    width, height = image_size(image)
    for number, frame in enumerate(sheet.frames):
        if frame.rotated:
            refuse(place, f"frame {number} is rotated. Export the sheet without rotation.")
        if frame.frame.x + frame.frame.w > width or frame.frame.y + frame.frame.h > height:
            refuse(place, f"frame {number} lies outside {sheet.meta.image}. Export the sheet again.")
    wholes = [frame.whole or frame.frame for frame in sheet.frames]
    fields = {
        **sprite,
        "frame_size": (max(box.w for box in wholes), max(box.h for box in wholes)),
        "image": image,
        "frames": tuple(
            (f.frame.x, f.frame.y, f.frame.w, f.frame.h, *((f.within.x, f.within.y) if f.within else (0, 0)))
            for f in sheet.frames
        ),
    }
    clips = _clips(sheet, place)
    still = animation is None and ("frame" in sprite or len(sheet.frames) == 1)
    return fields, None if still else _animation(clips, animation or {}), files.paths
