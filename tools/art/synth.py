"""A small synthesiser: soft tones, filtered noise and a mixer."""

import wave
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import soundfile  # type: ignore[import-untyped]
from numpy.typing import NDArray

RATE = 22_050
Samples = NDArray[np.float64]
Parts = list[tuple[float, Samples]]

# A timbre is the strength of each harmonic, from the first.
SINE = (1.0,)
FLUTE = (1.0, 0.25, 0.12)
BELL = (1.0, 0.1, 0.0, 0.2)
REED = (1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.06)
STRING = (1.0, 0.45, 0.25, 0.12, 0.06)

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The pitch of a white key, such as "A4"."""
    return float(440 * 2 ** (int(note[1]) - 4 + (SEMITONES[note[0]] - 9) / 12))


def envelope(count: int, decay: float, attack: float = 0.004) -> Samples:
    """Starts and ends at zero, so nothing clicks, and falls by a factor e**decay on the way."""
    time, last = np.arange(count) / RATE, (count - 1) / RATE
    ramps = np.minimum(time / attack, 1) * np.minimum((last - time) / max(attack, last / 5), 1)
    return np.asarray(ramps * np.exp(-decay * time / last))


def tone(
    pitches: Sequence[float], seconds: float, timbre: Sequence[float], decay: float = 3, attack: float = 0.004
) -> Samples:
    """A note that glides through these pitches, in hertz."""
    count = round(seconds * RATE)
    glide = np.exp(np.interp(np.linspace(0, len(pitches) - 1, count), range(len(pitches)), np.log(pitches)))
    phase = 2 * np.pi * np.cumsum(glide) / RATE
    partials = [
        strength * np.sin(phase * harmonic)
        for harmonic, strength in enumerate(timbre, 1)
        if harmonic * max(pitches) < RATE / 2
    ]
    return np.asarray(np.sum(partials, axis=0) * envelope(count, decay, attack))


def noise(seconds: float, cutoff: float, decay: float = 4, attack: float = 0.004) -> Samples:
    """Hiss with little above `cutoff` hertz."""
    count, rng = round(seconds * RATE), Random(1)
    spectrum = np.fft.rfft([rng.uniform(-1, 1) for _ in range(count)])
    hiss = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(count, 1 / RATE) / cutoff) ** 2), count)
    return np.asarray(hiss / np.abs(hiss).max() * envelope(count, decay, attack))


def mix(parts: Parts, loop: float | None = None) -> Samples:
    """Add sounds that start at these times. What outlasts `loop` seconds rings over the start."""
    placed = [(round(time * RATE), sound) for time, sound in parts]
    result = np.zeros(round(loop * RATE) if loop else max(start + len(sound) for start, sound in placed))
    for start, sound in placed:
        result[np.arange(start, start + len(sound)) % len(result)] += sound
    return result


def level(samples: Samples, peak: float) -> Samples:
    return np.asarray(samples * peak / np.abs(samples).max())


def write_wav(path: Path, samples: Samples) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes((samples * 32767).round().astype(np.int16).tobytes())


def write_ogg(path: Path, samples: Samples) -> None:
    soundfile.write(path, samples, RATE)
