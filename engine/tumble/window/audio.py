"""Plays a world's sounds and its level's music. With no audio device there is only silence."""

import io
import wave
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tumble.gameplay.world import World
from tumble.visuals.sound import Music, Sound

RATE = 44_100
MOST_VOICES = 16
_LOUDNESS = {"square": 0.16, "sawtooth": 0.22, "noise": 0.22, "sine": 0.35, "triangle": 0.35}
_RAMP = 0.004
"""Seconds that a beep takes to start and to stop, so that it does not click."""


def synthesise(pitch: float, to: float | None, seconds: float, tone: str) -> bytes:
    """A beep, as a WAV file."""
    count = max(2, round(seconds * RATE))
    cycles = np.cumsum(np.geomspace(pitch, to or pitch, count)) / RATE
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
    envelope = np.minimum(1, np.minimum(steps, steps[::-1]) / (_RAMP * RATE)) * (1 - 0.6 * steps / count)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, count, "NONE", ""))
        writer.writeframes((levels * envelope * _LOUDNESS[tone] * 32767).astype(np.int16).tobytes())
    return file.getvalue()


class Audio:
    def __init__(self) -> None:
        self.voices: list[Any] = []
        self.music: Any = None
        self._tune: tuple[str, int] | None = None
        """The music's file, and when that was last written."""
        self._level: object = None
        self._source = lru_cache(maxsize=256)(self._load)
        self._media: Any = None
        try:
            from pyglet import media

            self._media = media if media.get_audio_driver() else None  # type: ignore[no-untyped-call]
        # Each broken sound system fails in its own way, and none is a reason to stop the game.
        except Exception:
            return

    def _load(self, what: str | tuple[float, float | None, float, str]) -> Any:
        from pyglet.media.codecs.wave import WaveDecoder

        data = Path(what).read_bytes() if isinstance(what, str) else synthesise(*what)
        # A streaming source could play only once.
        return WaveDecoder().decode("sound.wav", io.BytesIO(data), streaming=False)  # type: ignore[no-untyped-call]

    def _start(self, what: object, volume: float, loop: bool = False) -> Any:
        player = self._media.Player()
        try:
            player.volume, player.loop = volume, loop
            player.queue(self._source(what))
            player.play()
        # The file may be half saved, or the device unplugged.
        except Exception:
            player.delete()
            return None
        return player

    def update(self, world: World, volume: float) -> None:
        # The same sound many times in one frame would only be the same sound, distorted.
        sounds: dict[object, Sound] = {s.file or (s.beep, s.to, s.duration, s.wave): s for s in world.sounds}
        world.sounds.clear()
        if self._media is None:
            return
        if world.level is not self._level:
            self._level = world.level
            self._source.cache_clear()
            self._change_music(world.level.music, volume)
        for what, sound in sounds.items() if volume else ():
            if voice := self._start(what, sound.volume * volume):
                self.voices.append(voice)
        for voice in self.voices[:]:
            if voice.source is None or len(self.voices) > MOST_VOICES:
                self.voices.remove(voice)
                voice.delete()

        music = world.level.music
        if music and self.music and self.music.volume != music.volume * volume:
            self.music.volume = music.volume * volume

    def _change_music(self, music: Music | None, volume: float) -> None:
        tune = None
        with suppress(OSError):  # An editor may be replacing the file, which is then reloaded.
            tune = (music.file, Path(music.file).stat().st_mtime_ns) if music else None
        if tune != self._tune:
            if self.music:
                self.music.delete()
            self._tune, self.music = tune, music and self._start(music.file, music.volume * volume, loop=True)

    def close(self) -> None:
        for player in filter(None, (*self.voices, self.music)):
            player.delete()
        self.voices, self.music = [], None
