"""Two marches, scored as in `music`, and the sounds of the siege."""

from ..effects import run
from ..music import bars, echoed, melody
from ..synth import BELL, FLUTE, REED, SINE, STRING, Parts, Samples, level, mix, noise, tone

WATCH_CHORDS = "Dm Dm C C Dm F G Am   F C Dm Am F C G Dm"
WATCH_TUNE = """
    D5 -  -  A4 D5 E5 F5 -    A5 -  G5 F5 E5 -  D5 -    E5 -  -  C5 G4 -  C5 D5   E5 -  G5 -  E5 -  -  -
    D5 -  -  A4 D5 E5 F5 -    A5 -  C6 -  A5 -  F5 -    G5 -  B5 -  G5 F5 E5 D5   E5 -  -  -  A4 -  -  -
    A5 -  -  G5 A5 -  C6 -    G5 -  -  E5 C5 -  E5 -    F5 -  -  E5 F5 -  A5 -    E5 -  -  C5 A4 -  -  -
    F5 G5 A5 -  C6 -  A5 -    G5 -  E5 -  G5 -  C6 -    B5 -  G5 -  D5 -  E5 -    D5 -  -  -  -  -  -  -
"""
KING_CHORDS = "Am Am F Em Am Am Dm Em"
KING_TUNE = """
    A4 -  A4 C5 A4 -  E5 -    D5 C5 B4 C5 A4 -  -  -    F5 -  F5 E5 F5 -  C5 -    E5 -  B4 -  G4 -  B4 -
    A4 -  A4 C5 E5 -  A5 -    G5 E5 G5 B5 A5 -  -  -    F5 -  A5 -  F5 E5 D5 -    E5 -  F5 -  E5 -  B4 -
"""


def music() -> dict[str, Samples]:
    return {
        "towers_watch": march(WATCH_TUNE, WATCH_CHORDS, 0.22, FLUTE),
        "towers_king": march(KING_TUNE, KING_CHORDS, 0.17, REED),
    }


def march(tune: str, chords: str, step: float, timbre: tuple[float, ...]) -> Samples:
    parts, drum, snare = melody(tune, step, timbre, decay=1.5), tone([140, 65, 50], 0.16, SINE), noise(0.08, 4000)
    for start, (bass, *chord) in bars(chords, step):
        parts += [(start + eighth * step, 0.7 * drum) for eighth in (0, 4)]
        parts += [(start + eighth * step, 0.22 * snare) for eighth in (2, 6, 7, 7.5)]
        parts += [(start + eighth * step, 0.55 * tone([bass], 1.8 * step, STRING)) for eighth in (0, 3, 4, 6)]
        for eighth, index in enumerate((0, 1, 2, 1) * 2):
            parts.append((start + eighth * step, 0.2 * tone([chord[index]], 1.5 * step, STRING, decay=4)))
    return level(echoed(mix(parts, loop=8 * len(chords.split()) * step), 3 * step, 0.16), 0.4)


def effects() -> dict[str, Samples]:
    # Each is its peak and its layers. The towers' are quiet, as they never stop.
    recipes: dict[str, tuple[float, Parts]] = {
        "build": (0.4, [(0, tone([190, 90], 0.1, STRING)), (0, noise(0.08, 900)), (0.09, tone([260, 130], 0.1, SINE))]),
        "refuse": (0.35, [(0, tone([150, 140], 0.11, REED, 1)), (0.13, tone([120, 105], 0.18, REED, 1))]),
        "upgrade": (0.35, [(0, run("D5 F5 A5 D6", 0.05, 0.25, BELL))]),
        "horn": (0.4, [(0, tone([220, 220], 0.22, STRING, 0.5, 0.04)), (0.22, tone([294, 294], 0.7, STRING, 1, 0.04))]),
        "arrow": (0.1, [(0, noise(0.07, 3000, attack=0.015)), (0, 0.6 * tone([620, 380], 0.06, FLUTE))]),
        "boom": (0.2, [(0, noise(0.25, 400)), (0, tone([110, 45], 0.2, SINE))]),
        "chill": (0.1, [(0, run("A6 E7 D7", 0.04, 0.16, SINE))]),
        "zap": (0.12, [(0, tone([1800, 500, 1300, 250], 0.14, REED)), (0, 0.5 * noise(0.1, 6000))]),
        "pop": (0.2, [(0, tone([300, 800], 0.07, FLUTE)), (0.06, 0.5 * tone([1760, 1760], 0.1, BELL))]),
    }
    return {f"towers_{name}": level(mix(layers), peak) for name, (peak, layers) in recipes.items()}
