"""Checks and decodes sound files. Nothing else uses soundfile."""

import os
import re
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.browser import IN_BROWSER
from tumble.core.values import Asset
from tumble.visuals.page_media import measures
from tumble.visuals.stderr import stderr_hidden

Samples = NDArray[np.float32]
"""A row for each frame: left and right, from -1 to 1."""
_BLOCK = 2**16
_CHECKED_FRAMES = 2**19
"""A longer file is checked at its start and its end, so that loading a level does not decode all its music."""
_MP3_LENGTH_TAG = re.compile(rb"(Xing|Info)\0\0\0")


class UnreadableSound(Exception):
    """The file is damaged, has gone, or is in no known format."""


@cache
def _file_class() -> Any:
    import soundfile  # type: ignore[import-untyped]

    class Sequential(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            # Or soundfile seeks after every read, and an MP3 loses some sound at each seek.
            return False

    return Sequential


class Decoder:
    """An open sound file. Each method may raise UnreadableSound."""

    def __init__(self, path: str) -> None:
        # The MP3 decoder prints warnings to stderr.
        with stderr_hidden():
            self._file = self._call(_file_class(), str(path))
        self.rate: int = self._file.samplerate
        self.frames: int = self._file.frames
        self.format: str = self._file.format
        self.subtype: str = self._file.subtype
        self.channels: int = self._file.channels

    @staticmethod
    def _call(function: Any, *arguments: Any) -> Any:
        try:
            return function(*arguments)
        # The TypeError is for a name that ends in .raw.
        except (RuntimeError, TypeError) as error:
            raise UnreadableSound from error

    def read(self, frames: int) -> Samples:
        """Fewer than were asked for at the end of the file. More than two channels are mixed to mono."""
        samples = np.nan_to_num(self._call(self._file.read, frames, "float32", True)).clip(-1, 1)
        if samples.shape[1] != 2:
            samples = samples.mean(axis=1, keepdims=True).repeat(2, axis=1)
        return samples  # type: ignore[no-any-return]

    def seek(self, frame: int) -> None:
        self._call(self._file.seek, frame)

    def close(self) -> None:
        self._file.close()


def _length_is_exact(path: str, decoder: Decoder) -> bool:
    """That of an MP3 with no length tag is estimated from its size."""
    if decoder.format != "MP3":
        return True
    with open(path, "rb") as file:
        return bool(_MP3_LENGTH_TAG.search(file.read(2**20)))


@lru_cache(maxsize=1024)
@stderr_hidden()
def _is_intact(path: str, modified: int, size: int) -> bool:
    decoder = Decoder(path)
    try:
        exact, reached = _length_is_exact(path, decoder), 0
        while reached < decoder.frames and (count := len(decoder.read(_BLOCK))):
            reached += count
            if reached == _BLOCK and decoder.frames > _CHECKED_FRAMES:
                if not exact:
                    break
                decoder.seek(reached := decoder.frames - _BLOCK)
        # An Ogg file that was cut off in its first page claims to be empty.
        return (reached > 0 or decoder.format == "WAV") and (reached == decoder.frames or not exact)
    finally:
        decoder.close()


def playable(path: Asset) -> Asset:
    """Raises ValueError if the file cannot be decoded."""
    if IN_BROWSER:
        if path not in measures()["sounds"]:
            raise ValueError(f"{path!r} cannot be played: a browser plays only the sounds that were exported.")
        return path
    try:
        status = os.stat(path)
        intact = _is_intact(path, status.st_mtime_ns, status.st_size)
    except (UnreadableSound, FileNotFoundError, PermissionError):
        intact = False
    if not intact:
        raise ValueError(
            f"{path!r} cannot be played: it is damaged, or is not a sound. Export it as WAV, OGG, MP3 or FLAC."
        )
    return path
