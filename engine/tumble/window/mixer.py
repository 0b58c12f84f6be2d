"""Decides what is playing and how loud each voice is.

The output sums the voices, and holds over half a second of each. Samples summed in Python would have to be either that
late, or lost whenever a frame keeps the interpreter busy.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from tumble.core.files import Stamp, stamp_of
from tumble.visuals.sound import Music, MusicCue, Sound
from tumble.window.tracks import Track, file_track, sound_track
from tumble.world.world import World

MOST_VOICES = 16
"""Besides the music."""
_MOST_FADING = 2
"""Tracks of music that may fade out at once."""
CEILING = 0.95
"""The most that the voices may add up to. Resampling overshoots a little."""
_LATENCY = 0.06
"""Seconds that an output is taken to lag by."""
_RECOVERY = 0.5
"""The gain that a long sound gets back in a second, after making room for others."""


class Channel(Protocol):
    """An output's hold on one voice."""

    @property
    def ended(self) -> bool: ...
    def set_gain(self, gain: float) -> None: ...
    def delete(self) -> None: ...


Output = Callable[[Track, bool, float], Channel | None]
"""Starts to play a track, in a loop or once, at a gain. It gives None if it cannot."""


@dataclass(eq=False)
class Voice:
    track: Track
    volume: float
    loop: bool
    started: float
    channel: Channel | None = None
    limit: float = 1.0
    """How far it is turned down so that the sum does not clip."""
    gain: float = 0.0
    """What the output was last told."""
    share: float = 1.0
    """Of its full power, while it fades. Two that cross add up to 1, so the music does not dip."""
    fading: float = 0.0
    """The change in that share each second."""

    @property
    def loudness(self) -> float:
        return self.volume * math.sqrt(self.share)

    def seconds_left(self, now: float) -> float:
        return float("inf") if self.loop else self.started + self.track.seconds - now

    def peak(self, now: float) -> float:
        return self.loudness * self.track.peak(0 if self.loop else max(0, now - self.started - _LATENCY))


class Mixer:
    def __init__(self, output: Output, clock: Callable[[], float] = time.monotonic) -> None:
        self._output, self._clock, self._now = output, clock, clock()
        self._effects: list[Voice] = []
        self._music: Voice | None = None
        self._music_file: tuple[str, Stamp] | None = None
        self._old_music: list[Voice] = []
        """It is fading out."""
        self._cue: MusicCue | None = None

    def update(self, world: World, volume: float) -> None:
        """Takes the world's new sounds. Call it in every frame."""
        before, self._now = self._now, self._clock()
        # The same sound many times in one frame would only be the same sound, distorted.
        sounds: dict[object, Sound] = {s.file or (s.beep, s.to, s.duration, s.wave): s for s in world.sounds}
        world.sounds.clear()
        self._fade(self._now - before)
        if world.music is not self._cue:
            self._cue = world.music
            self._change_music(*world.music)
        for sound in sounds.values():
            if volume * sound.volume and (track := sound_track(sound)):
                self._effects.append(Voice(track, sound.volume, False, self._now))
        self._drop_effects()
        self._set_gains(volume, self._now - before)

    def _change_music(self, music: Music | None, fade: float) -> None:
        file = (music.file, stamp_of(music.file)) if music else None
        if file != self._music_file:
            if self._music:
                self._old_music.append(self._music)
            for voice in self._old_music[:]:
                if fade and voice in self._old_music[-_MOST_FADING:]:
                    voice.fading = -1 / fade
                else:
                    self._stop(voice)
            track = file_track(music.file) if music else None
            self._music_file, self._music = file, Voice(track, 0, True, self._now) if track else None
            if self._music and fade:
                self._music.share, self._music.fading = 0.0, 1 / fade
        if music and self._music:
            self._music.volume = music.volume

    def _fade(self, seconds: float) -> None:
        for voice in filter(None, (self._music, *self._old_music)):
            voice.share = max(0.0, min(1.0, voice.share + voice.fading * seconds))
            if voice.fading < 0 and not voice.share:
                self._stop(voice)

    def _drop_effects(self) -> None:
        """Those that have ended go, and if there are still too many, those with the least left to play."""
        for voice in [voice for voice in self._effects if voice.channel and voice.channel.ended]:
            self._stop(voice)
        while len(self._effects) > MOST_VOICES:
            self._stop(min(self._effects, key=lambda voice: (not voice.channel, voice.seconds_left(self._now))))

    def _set_gains(self, volume: float, seconds: float) -> None:
        """Starts the new voices too, after the older ones have made room."""
        peaks = {
            voice: voice.peak(self._now) for voice in filter(None, (self._music, *self._old_music, *self._effects))
        }
        limit = CEILING / max(CEILING, volume * sum(peaks.values()))
        for voice, peak in peaks.items():
            if voice.channel and not peak and not voice.loop:
                continue
            # A change of gain is a call to the sound server, so a short sound is not turned up again.
            recovery = _RECOVERY * seconds if voice.seconds_left(self._now) > 1 else 0
            voice.limit = min(limit, voice.limit + recovery)
            gain = volume * voice.loudness * voice.limit
            if voice.channel is None:
                voice.channel = self._output(voice.track, voice.loop, gain)
                voice.started = self._clock()
                if voice.channel is None:
                    self._stop(voice)
            elif gain != voice.gain:
                voice.channel.set_gain(gain)
            voice.gain = gain

    def _stop(self, voice: Voice | None) -> None:
        if voice and voice.channel:
            voice.channel.delete()
        if voice is self._music:
            self._music = None
        elif voice:
            (self._old_music if voice.loop else self._effects).remove(voice)

    def close(self) -> None:
        for voice in (self._music, *self._old_music, *self._effects):
            self._stop(voice)
