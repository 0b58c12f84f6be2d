"""Pictures from image files."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, WrapValidator

from tumble.core.basics import WIDGET, Extent, Position
from tumble.core.column import column_of
from tumble.core.component import column, component
from tumble.core.errors import LevelError
from tumble.core.store import Rows, Store
from tumble.core.values import Asset, File, Pair, Size
from tumble.visuals.clip import FrameNumber, Unwritten
from tumble.visuals.images import MAX_IMAGE_SIDE as MAX_IMAGE_SIDE
from tumble.visuals.images import image_size as image_size
from tumble.visuals.images import is_aseprite
from tumble.visuals.sheets.load import is_sheet, load_sheet
from tumble.visuals.sheets.sheet import Piece, Sheet, no_names

Frame = tuple[int, int, int, int, int, int]
"""x, y, width and height in the image, then the x and y of that piece within the whole frame."""
ON_NEW_SHEET: list[Callable[[Store, int, bool], None]] = []
"""Told when a row gets a sprite or another sheet, and whether that should start to play."""
_FIRST = Unwritten(0)


class SheetFrames(tuple[Frame, ...]):
    """The `frames` of a sprite whose image was a sheet."""

    sheet: Sheet
    plays: bool

    def __hash__(self) -> int:
        return hash((self.sheet, self.plays))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SheetFrames) and (self.sheet, self.plays) == (other.sheet, other.plays)


@lru_cache(maxsize=256)
def _frames_of(sheet: Sheet, plays: bool) -> SheetFrames:
    frames = SheetFrames(piece[:6] for piece in sheet.pieces)
    frames.sheet, frames.plays = sheet, plays
    return frames


def sheet_in(frames: object) -> Sheet | None:
    return frames.sheet if isinstance(frames, SheetFrames) else None


def _drawable(path: Asset) -> Asset:
    image_size(path)
    return path


def _drawable_or_sheet(path: Asset) -> Asset:
    return path if is_sheet(path) else _drawable(path)


def _unless_from_sheet(frames: Any, check: Callable[[Any], Any]) -> Any:
    return frames if isinstance(frames, SheetFrames) else check(frames)


def sheet_for(image: str, frame_size: Any, frames: Any) -> Sheet | None:
    """The sheet that a sprite's fields name. An Aseprite file that they cut up is only an image. Raises LevelError."""
    if not is_sheet(image):
        return None
    if is_aseprite(image) and frames:
        return None
    sheet = load_sheet(image)
    whole = frame_size in (None, sheet.largest, list(sheet.largest))
    return sheet if whole or not is_aseprite(image) else None


def _cells(whole: tuple[int, int], cut: tuple[float, float] | None) -> int:
    return int(whole[0] // cut[0] * (whole[1] // cut[1])) if cut else 1


ImageFile = Annotated[File, AfterValidator(_drawable)]


@column(bit=28, width=float, height=float, sheet=object, resizes=bool, alike=int)
class Sprite:
    """An image, or one frame of a sheet."""

    NEEDS = (Position,)
    PLAIN_FIELDS = ("offset",)
    JOINT_FIELDS = ("image", "frame_size", "frame", "frames")
    DIGEST_KEYS = {"sheet": None, "resizes": None, "alike": None}  # noqa: RUF012
    # `alike` is how many frames it has, or 0 if showing another would change its size.
    MAY_STORE: ClassVar = {"frame": lambda sprite, frame: type(frame) is int and 0 <= frame < sprite.alike}
    ACTUAL: ClassVar = {"size": lambda store, row: store[Sprite][["width", "height"]].item(row)}
    image: Annotated[File, AfterValidator(_drawable_or_sheet)]
    """A PNG, JPEG, GIF, BMP, WebP or Aseprite file, or a sheet's JSON or XML."""
    frame_size: Size | None = None
    """Cuts the image into frames of this size, counted from 0 left to right and then down."""
    frame: FrameNumber = _FIRST
    """Which frame shows: its number, or its name in the sheet."""
    size: Size | None = None
    """The size to draw it at. By default, that of the frame."""
    offset: Pair = (0.0, 0.0)
    """How far it is shifted from the entity's position."""
    frames: Annotated[tuple[Frame, ...], WrapValidator(_unless_from_sheet)] = ()
    """For a sheet that is not a grid: each frame's x, y, width and height, then its x and y in `frame_size`."""

    def __post_init__(self) -> None:
        if not isinstance(self.image, Asset):
            return
        had_sheet = self._leave_sheet()
        self._take_sheet()
        width, height = image_size(self.image)
        cut = None if self.frames else self.frame_size
        if cut and not (1 <= cut[0] <= width and 1 <= cut[1] <= height):
            raise ValueError(f"frame_size must fit in the image, which is {width} x {height}")
        count = len(self.frames) or _cells((width, height), cut)
        written: int | str = self.frame
        if isinstance(written, str):
            if not (sheet := sheet_in(self.frames)):
                raise no_names(written)
            self.frame = sheet.number(written)
        elif written >= count and had_sheet:
            self.frame = 0
        elif written >= count:
            raise ValueError(f"there is no frame {self.frame}. This sheet has frames 0 to {count - 1}.")

    def _leave_sheet(self) -> bool:
        """Drops a sheet's frames once the image has changed, unless to one of the same size, such as a recolouring."""
        sheet = sheet_in(self.frames)
        if not sheet:
            return False
        same_cut = self.frame_size == sheet.largest
        fits = self.image == sheet.image or (not is_sheet(self.image) and image_size(self.image) == sheet.image_size)
        if same_cut and fits:
            return False
        self.frames, self.frame_size = (), None if same_cut else self.frame_size
        return True

    def _take_sheet(self) -> None:
        try:
            sheet = sheet_for(self.image, self.frame_size, self.frames)
        except LevelError as error:
            raise ValueError(str(error)) from None
        if sheet:
            self.image, self.frame_size = sheet.image, sheet.largest
            self.frames = _frames_of(sheet, sheet.plays and self.frame is _FIRST)

    def piece(self) -> Piece:
        """The part of the image that shows."""
        if sheet := sheet_in(self.frames):
            return sheet.pieces[self.frame]
        whole = image_size(self.image)
        width, height = self.frame_size or whole
        if self.frames:
            return Piece(*self.frames[self.frame], width, height)
        row, column = divmod(self.frame, int(whole[0] // width))
        return Piece(int(column * width), int(row * height), int(width), int(height), 0, 0, width, height)

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        record, frames = store.record(row, SPRITE), SPRITE.read(store, row, "frames")
        sheet, is_new = sheet_in(frames), not record.width
        record.resizes = bool(sheet and sheet.mixed and not record.size_x >= 0)
        cut = (record.frame_size_x, record.frame_size_y) if record.frame_size_x >= 0 else None
        key = image_size, SPRITE.read(store, row, "image")
        whole = store.scope.remembered.get(key) or store.scope.remember(key, image_size(key[1]))
        record.alike = 0 if record.resizes else len(frames) or _cells(whole, cut)
        size = (record.size_x, record.size_y) if record.size_x >= 0 else cut or whole
        if sheet and record.resizes:
            size = tuple(sheet.sizes[record.frame % len(frames)].tolist())
        record.width, record.height = size
        if not store.mask_at[row] & WIDGET.bit:
            store.set_extent(row, size)
        if is_new or ((sheet or record.sheet) and sheet is not SPRITE.read(store, row, "sheet")):
            SPRITE.write(store, row, "sheet", sheet)
            for listener in ON_NEW_SHEET:
                listener(store, row, bool(sheet and frames.plays))


def with_first_frame(written: Mapping[str, Any]) -> Mapping[str, Any]:
    """A `sprite` that names a sheet and no frame starts from the first. It comes before what may need its clips."""
    fields = SPRITE.expand(written.get("sprite", False))
    if not (fields and is_sheet(str(fields.get("image", "")))):
        return written
    rest = {key: value for key, value in written.items() if key != "sprite"}
    return {"sprite": {"frame": 0 if written.get("animation") is False else _FIRST, **fields}, **rest}


def fit_frames(store: Store, rows: Rows) -> None:
    """Gives sprites that have `resizes` set the size of the frame that they now show."""
    sprites, extents = store.columns(Sprite, Extent)
    numbers = sprites["sheet"][rows]
    for number in np.unique(numbers):
        group = rows[numbers == number]
        sizes = SPRITE.read(store, int(group[0]), "sheet").sizes.take(sprites["frame"][group], axis=0, mode="wrap")
        sprites["width"][group], sprites["height"][group] = extents["size_x"][group], extents["size_y"][group] = sizes.T
    store.revise(rows)


@component
class Backdrop:
    """An image that repeats across the view, behind the other things on its layer."""

    NEEDS = (Position,)
    image: ImageFile
    """The image file."""
    scroll: Pair = (0.0, 0.0)
    """Pixels a second."""
    repeat: Literal["x", "y", "both", "none"] = "both"
    """Which ways it repeats."""

    def shift(self, seconds: float) -> tuple[float, float]:
        """How far it has scrolled after this much play: `world.age * world.dt`."""
        return (self.scroll[0] * seconds, self.scroll[1] * seconds)


SPRITE = column_of(Sprite)
