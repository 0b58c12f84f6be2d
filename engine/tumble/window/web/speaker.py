"""Plays the mixer's voices through Web Audio."""

from typing import Any
from weakref import WeakKeyDictionary

import tumble_page

from tumble.window.tracks import PageFile, Track

_buffers: WeakKeyDictionary[Track, object] = WeakKeyDictionary()


class Channel:
    def __init__(self, voice: Any) -> None:
        self._voice = voice

    @property
    def ended(self) -> bool:
        return bool(self._voice.ended)

    def set_gain(self, gain: float) -> None:
        self._voice.setGain(gain)

    def delete(self) -> None:
        self._voice.stop()


def start(track: Track, loop: bool, gain: float) -> Channel | None:
    if not isinstance(track, PageFile) and track not in _buffers:
        _buffers[track] = tumble_page.sound.bufferOf(b"".join(track.blocks(False)), track.rate)
    voice = tumble_page.sound.play(track.path if isinstance(track, PageFile) else _buffers[track], loop, gain)
    return Channel(voice) if voice else None
