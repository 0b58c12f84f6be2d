"""Turns a beep or a sound file into blocks of samples for an output to play."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import repeat
from typing import Protocol

import numpy as np

from tumble.core.browser import IN_BROWSER
from tumble.core.files import Stamp, stamp_of
from tumble.visuals.page_media import measures
from tumble.visuals.sound import Sound
from tumble.visuals.sound_file import Decoder, Samples, UnreadableSound

BEEP_RATE = 44_100
LOWEST_RATE, HIGHEST_RATE = 8_000, 192_000
"""Every output resamples from any rate between these."""
LONGEST_CLIP = 2**18
"""Frames. A longer file is decoded as it plays."""
_BLOCK = 8192
_PEAK_SECONDS = 0.02
_LOUDNESS = {"square": 0.16, "sawtooth": 0.22, "noise": 0.22, "sine": 0.35, "triangle": 0.35}
_RAMP = 0.004
"""Seconds that a beep takes to start and to stop, so that it does not click."""


class Track(Protocol):
    rate: int
    seconds: float

    def blocks(self, loop: bool) -> Iterator[bytes]:
        """16-bit stereo. A loop has no seam, as it is one run of blocks that never ends."""

    def peak(self, start: float) -> float:
        """The most that it reaches from this many seconds on, from 0 to 1."""


def _output_rate(rate: int) -> tuple[int, int, int]:
    """A rate that outputs take, and the whole numbers to multiply and divide by to get there."""
    up, down = math.ceil(LOWEST_RATE / rate), math.ceil(rate / HIGHEST_RATE)
    return round(rate * up / down), up, down


def _encode(samples: Samples, rate: int) -> bytes:
    _, up, down = _output_rate(rate)
    if down > 1:
        samples = samples[: len(samples) // down * down].reshape(-1, down, 2).mean(axis=1)
    return np.rint(samples * 32767).astype(np.int16).repeat(up, axis=0).tobytes()


class Clip:
    """A short sound, held in memory."""

    def __init__(self, samples: Samples, rate: int) -> None:
        self.rate, self.seconds = _output_rate(rate)[0], len(samples) / rate
        self._data = _encode(samples, rate)
        starts = (np.arange(math.ceil(self.seconds / _PEAK_SECONDS)) * _PEAK_SECONDS * rate).astype(int)
        peaks = np.maximum.reduceat(np.abs(samples).ravel(), 2 * starts.clip(max=len(samples) - 1))
        self._peaks: list[float] = np.maximum.accumulate(peaks[::-1])[::-1].tolist()

    def blocks(self, loop: bool) -> Iterator[bytes]:
        if loop and self._data:
            return repeat(self._data * math.ceil(4 * _BLOCK / len(self._data)))
        return iter([self._data])

    def peak(self, start: float) -> float:
        index = int(start / _PEAK_SECONDS)
        return self._peaks[index] if index < len(self._peaks) else 0.0


class Stream:
    """A long file, of which only a block is in memory. It plays once."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._peak = decoder, 0.0
        self.rate, self.seconds = _output_rate(decoder.rate)[0], decoder.frames / decoder.rate

    def blocks(self, loop: bool) -> Iterator[bytes]:
        decoder = self._decoder
        with closing(decoder), suppress(UnreadableSound):
            while (yield from self._to_the_end()) and loop:
                decoder.seek(0)

    def _to_the_end(self) -> Generator[bytes, None, bool]:
        """Or as far as any damage. Returns whether there was a sound."""
        decoder, heard = self._decoder, False
        _, up, down = _output_rate(decoder.rate)
        with suppress(UnreadableSound):
            while len(samples := decoder.read(math.ceil(_BLOCK / up) * down)):
                self._peak, heard = max(self._peak, float(np.abs(samples).max())), True
                yield _encode(samples, decoder.rate)
        return heard

    def peak(self, start: float) -> float:
        """The most so far, which is known early as outputs read ahead."""
        return self._peak if start < self.seconds else 0.0


class PageFile:
    """A file that the browser decodes and plays. The export has found the peaks of equal parts of it."""

    rate = 0

    def __init__(self, path: str) -> None:
        self.path = path
        self.seconds: float
        self._peaks: list[float]
        self.seconds, self._peaks = measures()["sounds"][path]

    def blocks(self, loop: bool) -> Iterator[bytes]:
        """None, as its samples never reach Python."""
        return iter(())

    def peak(self, start: float) -> float:
        return self._peaks[int(start / self.seconds * len(self._peaks))] if start < self.seconds else 0.0


@lru_cache(maxsize=64)
def _beep(pitch: float, to: float | None, seconds: float, tone: str) -> Clip:
    count = max(2, round(seconds * BEEP_RATE))
    cycles = np.cumsum(np.geomspace(pitch, to or pitch, count)) / BEEP_RATE
    phase = cycles % 1
    if tone == "noise":
        levels = np.random.default_rng(0).uniform(-1, 1, 4096)[(8 * cycles).astype(int) % 4096]
    else:
        levels = {
            "square": np.where(phase < 0.5, 1.0, -1.0),
            "sine": np.sin(2 * np.pi * phase),
            "triangle": 4 * abs(phase - 0.5) - 1,
            "sawtooth": 2 * phase - 1,
        }[tone]
    steps = np.arange(count)
    envelope = np.minimum(1, np.minimum(steps, steps[::-1]) / (_RAMP * BEEP_RATE)) * (1 - 0.6 * steps / count)
    mono = (levels * envelope * _LOUDNESS[tone]).astype(np.float32)
    return Clip(np.column_stack([mono, mono]), BEEP_RATE)


@lru_cache(maxsize=64)
def _clip(path: str, stamp: Stamp) -> Clip | None:
    with closing(Decoder(path)) as decoder:
        if decoder.frames * _output_rate(decoder.rate)[1] > LONGEST_CLIP:
            return None
        return Clip(decoder.read(LONGEST_CLIP), decoder.rate)


def file_track(path: str) -> Track | None:
    """None if the file cannot be read now, as when an editor has half saved it."""
    if IN_BROWSER:
        return PageFile(path)
    try:
        return _clip(path, stamp_of(path)) or Stream(Decoder(path))
    except UnreadableSound:
        return None


def sound_track(sound: Sound) -> Track | None:
    return file_track(sound.file) if sound.file else _beep(sound.beep, sound.to, sound.duration, sound.wave)
