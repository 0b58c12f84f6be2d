"""Short sound effects."""

from collections.abc import Sequence

from .synth import BELL, FLUTE, REED, SINE, STRING, Parts, Samples, hertz, level, mix, noise, tone

PEAK = 0.42
# These are heard so often that they would tire the ear at full level.
QUIET = {"shoot": 0.2, "jump": 0.3, "coin": 0.3, "flap": 0.3}


def sounds() -> dict[str, Samples]:
    # Each is layers with their start times.
    recipes: dict[str, Parts] = {
        "jump": [(0, tone([260, 480, 640], 0.16, REED, decay=2))],
        "coin": [(0, run("E6 A6", 0.06, 0.22, BELL))],
        "stomp": [(0, tone([340, 110, 190], 0.16, FLUTE)), (0, 0.5 * noise(0.06, 900))],
        "hurt": [(0, tone([440, 300, 350, 200, 130], 0.3, REED, 2)), (0, 0.6 * noise(0.12, 1800))],
        "key": [(0, run("G5 C6 E6 G6", 0.06, 0.3, BELL))],
        "door": [(0, noise(0.1, 500)), (0, tone([120, 80], 0.14, STRING)), (0.12, run("C4 G4", 0.1, 0.3))],
        "win": [(0, run("G4 C5 E5 G5 E5", 0.1, 0.18, REED)), (0.52, 0.6 * run("E5 G5 C6", 0.01, 0.65))],
        "lose": [(0, run("E4 D4 C4", 0.18, 0.24, REED)), (0.54, tone([220, 220, 196], 0.5, REED))],
        "shoot": [(0, tone([1200, 560, 300], 0.11, REED))],
        "explode": [(0, noise(0.5, 600)), (0, noise(0.15, 2500) / 2), (0, tone([130, 45], 0.35, SINE) / 2)],
        "flap": [(0, noise(0.12, 1200, 2, attack=0.03)), (0, 0.4 * tone([220, 440], 0.1, SINE))],
        "brick": [(0, tone([700, 660], 0.12, BELL, 5)), (0, 0.4 * noise(0.03, 3500))],
    }
    return {name: level(mix(layers), QUIET.get(name, PEAK)) for name, layers in recipes.items()}


def run(notes: str, gap: float, seconds: float, timbre: Sequence[float] = FLUTE) -> Samples:
    """Notes that start `gap` seconds apart."""
    return mix([(i * gap, tone([hertz(note)], seconds, timbre)) for i, note in enumerate(notes.split())])
