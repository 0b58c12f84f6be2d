"""Sounds, as descriptions for the window to play."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tumble.core.component import component
from tumble.core.values import Duration, File, Fraction
from tumble.visuals.sound_file import playable

MAX_BEEP_SECONDS = 10

SoundFile = Annotated[File, AfterValidator(playable)]
Pitch = Annotated[float, Field(ge=20, le=20_000)]


@component
class Sound:
    """A sound file or a synthesised beep. Sounds overlap."""

    file: SoundFile | None = None
    """A WAV, OGG, MP3 or FLAC file."""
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
    """A WAV, OGG, MP3 or FLAC file."""
    volume: Fraction = 0.5
    """From 0 to 1."""


class MusicCue(NamedTuple):
    """What should be playing, and how many seconds the change to it takes."""

    music: Music | None = None
    fade: float = 0.0
