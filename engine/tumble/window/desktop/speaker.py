"""Plays voices through pyglet. Importing this opens the sound device."""

from collections.abc import Iterator
from contextlib import suppress

from pyglet.media import Player, Source
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer

from tumble.window.tracks import Track

_FRAME_BYTES = 4
_SHORTEST = 0.6
"""Seconds. PulseAudio starts a stream only once it holds 0.3 s and the device's latency, so silence is added."""

# pyglet repeats or drops samples to keep sound in step with video. Here there is no video, and each would be a click.
AbstractAudioPlayer.audio_desync_time_critical = AbstractAudioPlayer.audio_desync_time_minor = 1e9


class _Blocks(Source):
    """pyglet reads it on a thread of its own."""

    def __init__(self, blocks: Iterator[bytes], rate: int) -> None:
        self.audio_format = AudioFormat(2, 16, rate)  # type: ignore[assignment]
        self._blocks, self._missing = blocks, round(_SHORTEST * rate) * _FRAME_BYTES

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        """pyglet keeps what it did not ask for."""
        data = next(filter(None, self._blocks), None) or bytes(max(0, self._missing))
        self._missing -= len(data)
        return AudioData(data, len(data)) if data else None


class Channel(Player):
    """Each sound system fails in its own way when its device goes, and none is a reason to stop the game."""

    ended = False

    def on_eos(self) -> None:
        self.ended = True

    def set_gain(self, gain: float) -> None:
        with suppress(Exception):
            self.volume = gain

    def delete(self) -> None:
        with suppress(Exception):
            super().delete()


def start(track: Track, loop: bool, gain: float) -> Channel | None:
    channel = Channel()
    try:
        channel.set_gain(gain)
        channel.queue(_Blocks(track.blocks(loop), track.rate))
        channel.play()
    except Exception:
        channel.delete()
        return None
    return channel
