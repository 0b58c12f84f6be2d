"""Sounds, as descriptions for the window to play."""

import wave
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tumble.core.component import component
from tumble.core.values import Asset, Duration, File, Fraction

MAX_BEEP_SECONDS = 10


def _playable(path: Asset) -> Asset:
    try:
        with wave.open(path) as sound:
            fits = sound.getsampwidth() <= 2 and sound.getnchannels() <= 2 and sound.getframerate() > 0
    except (wave.Error, EOFError, OSError, RuntimeError):
        fits = False
    if not fits:
        raise ValueError(f"{path!r} cannot be played. Export it as an 8- or 16-bit PCM WAV, mono or stereo.")
    return path


SoundFile = Annotated[File, AfterValidator(_playable)]
Pitch = Annotated[float, Field(ge=20, le=20_000)]


@component
class Sound:
    """A WAV file or a synthesised beep. Sounds overlap."""

    file: SoundFile | None = None
    """An 8- or 16-bit WAV file."""
    beep: Pitch | None = None
    """The pitch of a beep, in hertz."""
    to: Pitch | None = None
    """The pitch that the beep slides to."""
    duration: Duration = 0.08
    """How long the beep lasts."""
    wave: Literal["square", "sine", "triangle", "sawtooth", "noise"] = "square"
    """The beep's tone."""
    volume: Fraction = 1.0
    """From 0 to 1."""

    def __post_init__(self) -> None:
        if (self.file is None) == (self.beep is None):
            raise ValueError("a sound is a `file` or a `beep`: `play: coin.wav` or `play: {beep: 440}`")
        if self.duration > MAX_BEEP_SECONDS:
            raise ValueError(f"a beep can last {MAX_BEEP_SECONDS} seconds at most")


@component
class Music:
    """Loops while the level plays, and carries on into a level with the same file."""

    file: SoundFile
    """An 8- or 16-bit WAV file."""
    volume: Fraction = 0.5
    """From 0 to 1."""
