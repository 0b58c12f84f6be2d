"""A sheet, whatever file it came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tumble.core.errors import unknown
from tumble.core.values import Asset
from tumble.visuals.clip import MAX_FRAMES, Clip
from tumble.visuals.images import file_of, image_size

_EXTENSION = re.compile(r"\.[A-Za-z]{3,8}$")
_NUMBERED = re.compile(r"(.*?)([ _/-]?)(\d{1,9})")
MAX_NAME = 500


class Piece(NamedTuple):
    """The part of an image that a frame shows."""

    x: int
    y: int
    width: int
    height: int
    """These two are as it shows, and so are swapped in the image if it is rotated."""
    left: int
    top: int
    """Where it lies in the whole frame, which is larger if its clear edges were trimmed."""
    whole_width: float
    whole_height: float
    rotated: bool = False
    """Whether the image holds it turned a quarter clockwise."""

    @property
    def region(self) -> tuple[int, int, int, int]:
        width, height = (self.height, self.width) if self.rotated else (self.width, self.height)
        return self.x, self.y, width, height


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str
    repeat: int
    """How many passes it makes, where there and back is two. 0 is for ever."""

    def frames(self) -> list[int]:
        run = list(range(self.first, self.last + 1))[:: -1 if "reverse" in self.direction else 1]
        if "pingpong" not in self.direction:
            return run * (self.repeat or 1)
        there_and_back = run + run[-2:0:-1]
        if not self.repeat:
            return there_and_back
        return (there_and_back * self.repeat)[: 1 + self.repeat * (len(run) - 1)]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Making one raises ValueError if its parts do not fit each other."""

    image: Asset
    pieces: tuple[Piece, ...]
    names: tuple[str, ...] = ()
    seconds: tuple[float, ...] = ()
    """How long each frame shows. Empty for a collection of pictures, which does not play by itself."""
    tags: tuple[Tag, ...] = ()
    file: str = field(default="", repr=False)
    """What a level calls it by."""

    def __post_init__(self) -> None:
        if not 0 < len(self.pieces) <= MAX_FRAMES:
            raise ValueError(f"a sheet has from 1 to {MAX_FRAMES:,} frames, and this has {len(self.pieces):,}.")
        if any(len(name) > MAX_NAME for name in self.names):
            raise ValueError(f"a frame's name is past the limit of {MAX_NAME} letters. Shorten it.")
        for number, (x, y, width, height) in enumerate(piece.region for piece in self.pieces):
            if x + width > self.image_size[0] or y + height > self.image_size[1]:
                raise ValueError(f"frame {number} lies outside {self.image_file.name}. Export the sheet again.")
        for tag in self.tags:
            if not tag.first <= tag.last < len(self.pieces):
                raise ValueError(f"the tag {tag.name!r} names frames that the sheet lacks. Export it again.")
        if sum((tag.last - tag.first + 1) * (tag.repeat or 1) for tag in self.tags) > MAX_FRAMES:
            raise ValueError(f"the tags add up to more than {MAX_FRAMES:,} frames. Lower their repeats.")

    @property
    def image_file(self) -> Path:
        return Path(file_of(self.image))

    @cached_property
    def image_size(self) -> tuple[int, int]:
        return image_size(self.image)

    @property
    def plays(self) -> bool:
        """Whether a sprite that names no frame is animated."""
        return len(self.seconds) > 1

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        """The width and height of each frame."""
        return np.array([(piece.whole_width, piece.whole_height) for piece in self.pieces], float)

    @cached_property
    def largest(self) -> tuple[float, float]:
        return tuple(self.sizes.max(axis=0).tolist())

    @cached_property
    def mixed(self) -> bool:
        """Whether its frames differ in size."""
        return bool((self.sizes != self.largest).any())

    @cached_property
    def clips(self) -> dict[str, Clip]:
        clips: dict[str, Clip] = {}
        for tag in self.tags or [Tag("all", 0, len(self.pieces) - 1, "forward", 0)]:
            frames = tuple(tag.frames())
            every = tuple(self.seconds[frame] for frame in frames) if self.seconds else Clip.every
            clips.setdefault(tag.name, Clip(frames, every, "hold" if tag.repeat else "loop"))
        return clips

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """Packers name a frame after its file, so the extension may be left out."""
        named = list(enumerate(self.names))[::-1]
        return {_EXTENSION.sub("", name): n for n, name in named} | {name: n for n, name in named}

    @cached_property
    def _series(self) -> dict[str, list[int]]:
        """The frames `walk_1`, `walk_2` and so on, in order, under `walk` and `walk_`."""
        series: dict[str, list[int]] = {}
        found = ((_NUMBERED.fullmatch(_EXTENSION.sub("", name)), n) for n, name in enumerate(self.names))
        for _, number, stem, gap in sorted((int(match[3]), n, match[1], match[2]) for match, n in found if match):
            for name in {stem, stem + gap}:
                series.setdefault(name, []).append(number)
        return series

    def number(self, name: str) -> int:
        if name not in self._numbers:
            if not self._numbers:
                raise no_names(name)
            raise ValueError(unknown("frame", name, {_EXTENSION.sub("", name) for name in self.names}))
        return self._numbers[name]

    def numbers(self, frames: Iterable[int | str]) -> tuple[int, ...]:
        """An animation's frames, with numbers in place of names."""
        numbers: list[int] = []
        for frame in frames:
            if frame in self._series and frame not in self._numbers:
                numbers += self._series[frame]
            else:
                numbers.append(self.number(frame) if isinstance(frame, str) else frame)
            if len(numbers) > MAX_FRAMES:
                raise ValueError(f"an animation can have {MAX_FRAMES:,} frames at most")
        return tuple(numbers)


def no_names(name: str) -> ValueError:
    return ValueError(f"there is no frame {name!r}: this image's frames have no names. Write a number, from 0.")
