"""Two loops of eight bars. In a score each word is an eighth note, and `-` holds the one before."""

import re
from collections.abc import Sequence

import numpy as np

from .synth import BELL, FLUTE, RATE, SINE, STRING, Parts, Samples, hertz, level, mix, noise, tone

STEPS = 64

# A bass note, then the three notes above it.
CHORDS = {
    "C": ("C3", "G3", "C4", "E4"),
    "Dm": ("D3", "A3", "D4", "F4"),
    "Em": ("E3", "G3", "B3", "E4"),
    "F": ("F2", "A3", "C4", "F4"),
    "G": ("G2", "G3", "B3", "D4"),
    "Am": ("A2", "A3", "C4", "E4"),
}
MEADOW_CHORDS = "C Am F G C Am Dm G"
MEADOW_TUNE = """
    E5 -  G5 E5 C5 -  D5 E5   A5 -  -  G5 E5 -  C5 -    F5 -  A5 F5 C5 -  F5 E5   D5 -  -  B4 G4 -  C5 D5
    E5 -  G5 E5 C6 -  B5 G5   A5 -  E5 -  C5 D5 E5 -    F5 -  E5 D5 A5 -  F5 -    G5 -  D5 -  B4 -  D5 -
"""
SPACE_CHORDS = "Am Am F F C C G Em"
SPACE_TUNE = """
    E5 -  -  -  -  -  A5 -    B5 -  -  C6 -  -  B5 -    A5 -  -  -  -  -  F5 -    C5 -  -  E5 -  -  F5 -
    G5 -  -  -  -  -  E5 -    C5 -  -  D5 -  -  E5 -    D5 -  -  -  G5 -  -  -    B4 -  -  -  D5 -  -  -
"""


def sounds() -> dict[str, Samples]:
    return {"meadow": level(meadow(step=0.21), 0.4), "space": level(space(step=0.2), 0.4)}


def melody(score: str, step: float, timbre: Sequence[float], decay: float) -> Parts:
    parts, time = [], 0.0
    for note, holds in re.findall(r"(\w\d)([\s-]*)", score):
        seconds = step * (1 + holds.count("-"))
        parts.append((time, tone([hertz(note)], seconds + 0.06, timbre, decay, attack=0.012)))
        time += seconds
    return parts


def bars(chords: str, step: float) -> list[tuple[float, list[float]]]:
    """When each bar starts, and the pitches of its chord."""
    return [(bar * 8 * step, [hertz(note) for note in CHORDS[name]]) for bar, name in enumerate(chords.split())]


def echoed(loop: Samples, delay: float, strength: float) -> Samples:
    return loop + sum(np.roll(loop, round(delay * RATE) * n) * strength**n for n in (1, 2, 3))


def meadow(step: float) -> Samples:
    parts, shaker = melody(MEADOW_TUNE, step, FLUTE, decay=1.6), 0.14 * noise(0.05, 6000)
    for start, (bass, *chord) in bars(MEADOW_CHORDS, step):
        for beat in range(4):
            time = start + 2 * beat * step
            parts.append((time, 0.7 * tone([bass * (1.5 if beat % 2 else 1)], 1.7 * step, STRING)))
            parts += [(time + step, 0.22 * tone([pitch], step, STRING)) for pitch in chord]
            parts.append((time + step, shaker))
    return echoed(mix(parts, loop=STEPS * step), 2 * step, 0.14)


def space(step: float) -> Samples:
    parts, kick = melody(SPACE_TUNE, step, BELL, decay=2.5), 0.7 * tone([130, 60, 45], 0.14, SINE)
    for start, (bass, *chord) in bars(SPACE_CHORDS, step):
        parts += [(start - step, 0.16 * tone([pitch], 10 * step, FLUTE, 0, attack=0.4)) for pitch in chord]
        parts += [(start, kick), (start + 4 * step, kick)]
        for eighth, index in enumerate((0, 1, 2, 1, 0, 2, 1, 2)):
            time = start + eighth * step
            parts.append((time, 0.25 * tone([2 * chord[index]], 1.4 * step, STRING, decay=5)))
            parts.append((time, 0.45 * tone([bass], step, STRING, decay=2)))
    return echoed(mix(parts, loop=STEPS * step), 3 * step, 0.3)
