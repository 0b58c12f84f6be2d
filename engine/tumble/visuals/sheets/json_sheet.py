"""The JSON that Aseprite and TexturePacker export, as a hash or an array."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from tumble.core.errors import Fault, LevelError, Place
from tumble.core.files import linked_file
from tumble.core.values import Asset
from tumble.visuals.clip import MAX_FRAMES
from tumble.visuals.images import MAX_IMAGE_SIDE
from tumble.visuals.sheets.sheet import Piece, Sheet, Tag

Pixels = Annotated[int, Field(ge=0, le=MAX_IMAGE_SIDE)]
_USUAL_MILLISECONDS = 100


class Box(BaseModel):
    x: Pixels = 0
    y: Pixels = 0
    w: Pixels
    h: Pixels


class Frame(BaseModel):
    filename: str = ""
    frame: Box
    """Its size is that before any rotation."""
    rotated: bool = False
    within: Box | None = Field(None, alias="spriteSourceSize")
    whole: Box | None = Field(None, alias="sourceSize")
    duration: Annotated[int, Field(ge=0, le=10**7)] = _USUAL_MILLISECONDS

    def piece(self) -> Piece:
        box, whole = self.frame, self.whole or self.frame
        left, top = (self.within.x, self.within.y) if self.within else (0, 0)
        return Piece(box.x, box.y, box.w, box.h, left, top, whole.w, whole.h, self.rotated)


class FrameTag(BaseModel):
    name: str
    first: Annotated[int, Field(alias="from", ge=0)]
    last: Annotated[int, Field(alias="to", ge=0)]
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: Annotated[int, Field(ge=0)] = 0


class Meta(BaseModel):
    image: str = ""
    tags: Annotated[tuple[FrameTag, ...], Field(fail_fast=True, alias="frameTags")] = ()


def _as_array(frames: Any) -> Any:
    if not isinstance(frames, dict):
        return frames
    return [frame | {"filename": name} if isinstance(frame, dict) else frame for name, frame in frames.items()]


class Export(BaseModel):
    frames: Annotated[
        list[Frame], Field(min_length=1, max_length=MAX_FRAMES, fail_fast=True), BeforeValidator(_as_array)
    ]
    meta: Meta = Meta()


def _parsed(data: bytes, path: Path) -> Export:
    try:
        return Export.model_validate(json.loads(data))
    except json.JSONDecodeError as error:
        place = Place(path, error.lineno, error.colno)
        raise LevelError(Fault(place, f"this is not JSON: {error.msg}. Export the sheet again.")) from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        if first["type"] == "too_long":
            raise ValueError(f"{where} is past the limit of {MAX_FRAMES:,}. Use fewer.") from None
        problem = "should be a mapping" if first["type"] == "model_type" else first["msg"].removeprefix("Input ")
        raise ValueError(f"this is not a sheet's JSON: {where}: {problem}. Export it as a hash or an array.") from None
    except (ValueError, RecursionError):
        raise ValueError("this cannot be read as JSON. Export the sheet again.") from None


def read_json(data: bytes, path: Path) -> Sheet:
    export = _parsed(data, path)
    frames, tags = export.frames, tuple(Tag(**tag.model_dump()) for tag in export.meta.tags)
    pieces = tuple(frame.piece() for frame in frames)
    timed = any("duration" in frame.model_fields_set for frame in frames)
    alike = len({(piece.whole_width, piece.whole_height) for piece in pieces}) == 1
    seconds = tuple(frame.duration / 1000 for frame in frames) if timed or tags or alike else ()
    names = tuple(frame.filename for frame in frames)
    image = Asset(linked_file(export.meta.image or f"{path.stem}.png", path))
    return Sheet(image, pieces, names if any(names) else (), seconds, tags)
