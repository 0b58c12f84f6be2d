"""The adventure's tunes and effects. Scores are written as in `music.py`."""

from collections.abc import Sequence

from ..effects import run
from ..music import STEPS, bars, echoed, melody
from ..synth import BELL, FLUTE, REED, SINE, STRING, Parts, Samples, level, mix, noise, tone

VILLAGE_CHORDS = "C F C G Am F G C  F G Em Am F C Dm G"
VILLAGE_TUNE = """
    G4 -  C5 -  E5 -  D5 C5   A4 -  C5 -  F5 -  -  -    E5 -  G5 -  E5 D5 C5 -    D5 -  -  -  G4 -  -  -
    A4 -  C5 -  E5 -  A5 -    A5 -  G5 F5 C5 -  F5 -    D5 -  E5 F5 D5 -  B4 -    C5 -  -  -  -  -  -  -
    A5 -  -  G5 F5 -  A5 -    G5 -  -  F5 D5 -  G5 -    E5 -  G5 -  B5 -  G5 -    A5 -  -  -  E5 -  -  -
    F5 -  A5 -  C6 -  A5 -    G5 -  E5 -  C5 -  E5 -    F5 -  E5 -  D5 -  A4 -    B4 -  D5 -  G4 -  -  -
"""
WILDS_CHORDS = "Dm Dm C G Dm F G Am  F C G Dm F C Am Am"
WILDS_TUNE = """
    D5 -  -  A4 D5 E5 F5 -    A5 -  -  -  F5 E5 D5 -    E5 -  -  C5 G5 -  E5 -    D5 -  B4 -  G4 -  -  -
    D5 -  -  A4 D5 E5 F5 -    A5 -  -  -  C6 -  A5 -    B5 -  -  G5 D5 -  B5 -    A5 -  -  -  -  -  E5 -
    F5 -  F5 G5 A5 -  F5 -    E5 -  E5 F5 G5 -  E5 -    D5 -  G5 -  B5 -  G5 -    A5 -  F5 -  D5 -  -  -
    C6 -  -  A5 F5 -  A5 -    G5 -  -  E5 C5 -  G5 -    A5 -  E5 -  C5 -  E5 -    A4 -  -  -  C5 -  E5 -
"""
DEPTHS_CHORDS = "Am Am F Em Am Dm F Em"
DEPTHS_TUNE = """
    A4 -  -  E5 -  -  B4 -    C5 -  -  -  -  -  -  -    A4 -  -  F5 -  -  E5 -    B4 -  -  -  -  -  -  -
    E5 -  -  A5 -  -  B5 -    F5 -  -  -  D5 -  -  -    C5 -  -  A4 -  -  F5 -    E5 -  -  -  -  -  G4 -
"""
DUCHESS_CHORDS = "Em F Em Dm Em F G F"
DUCHESS_TUNE = """
    E5 -  E5 F5 E5 -  B4 -    F5 -  F5 G5 A5 -  F5 -    G5 F5 E5 -  B5 -  G5 -    A5 G5 F5 E5 D5 -  F5 -
    E5 G5 B5 -  E5 G5 B5 -    C6 -  B5 A5 F5 -  A5 -    B5 -  D6 -  B5 A5 G5 -    A5 -  F5 -  C5 D5 F5 -
"""


def tune(score: str, chords: str, step: float, voice: Sequence[float], drums: float, echo: float) -> Samples:
    """The melody over a bass, a harp, and drums of this loudness."""
    parts = melody(score, step, voice, decay=2)
    kick, snare = drums * tone([140, 60, 45], 0.13, SINE), 0.4 * drums * noise(0.09, 3500)
    for start, (bass, *chord) in bars(chords, step):
        for eighth, index in enumerate((0, 1, 2, 1, 0, 2, 1, 2)):
            parts.append((start + eighth * step, 0.3 * tone([chord[index]], 2 * step, STRING, decay=4)))
        for eighth, pitch in ((0, bass), (3, bass), (4, 1.5 * bass)):
            parts.append((start + eighth * step, 0.6 * tone([pitch], 2.6 * step, FLUTE)))
        parts += [(start + 2 * beat * step, snare if beat % 2 else kick) for beat in range(4)]
    return level(echoed(mix(parts, loop=len(chords.split()) / 8 * STEPS * step), 3 * step, echo), 0.4)


def tunes() -> dict[str, Samples]:
    return {
        "village": tune(VILLAGE_TUNE, VILLAGE_CHORDS, 0.25, FLUTE, drums=0.1, echo=0.18),
        "wilds": tune(WILDS_TUNE, WILDS_CHORDS, 0.2, REED, drums=0.6, echo=0.15),
        "depths": tune(DEPTHS_TUNE, DEPTHS_CHORDS, 0.36, BELL, drums=0, echo=0.42),
        "duchess": tune(DUCHESS_TUNE, DUCHESS_CHORDS, 0.15, STRING, drums=1.1, echo=0.12),
    }


def sounds() -> dict[str, Samples]:
    clucks = ((0, 520), (0.1, 560), (0.2, 500))
    recipes: dict[str, Parts] = {
        "swish": [(0, noise(0.13, 3000, 2, attack=0.04)), (0, 0.2 * tone([900, 300], 0.12, SINE))],
        "rustle": [(0, noise(0.09, 4500)), (0.06, 0.7 * noise(0.14, 2500))],
        "scrape": [(0, noise(0.26, 350, 1, attack=0.02)), (0, 0.3 * tone([70, 80, 66], 0.26, REED, 1))],
        "cluck": [
            *((time, tone([pitch, 1.3 * pitch, pitch], 0.07, REED)) for time, pitch in clucks),
            (0.32, tone([600, 1000, 940, 760], 0.24, REED, 1.5)),
        ],
        "kindle": [(0, noise(0.45, 900, 2, attack=0.08)), (0.05, 0.6 * run("A4 E5 A5", 0.08, 0.4, BELL))],
        "screech": [(0, tone([500, 1300, 900, 1400, 800, 1200, 400], 0.7, STRING, 1.5)), (0, 0.4 * noise(0.7, 2000))],
    }
    return {name: level(mix(layers), 0.22 if name == "swish" else 0.36) for name, layers in recipes.items()}
