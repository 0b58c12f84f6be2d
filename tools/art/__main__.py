"""Writes the pictures into FOLDER/art and the sounds into FOLDER/sound."""

import argparse
from pathlib import Path

from . import adventure, asteroids, breakout, effects, flappy, music, platformer, pong, runner, shooter, storm, towers
from .adventure import sound as adventure_sound
from .synth import write_ogg, write_wav
from .towers import sounds as towers_sounds

GAMES = {
    "adventure": adventure.pictures,
    "asteroids": asteroids.pictures,
    "breakout": breakout.pictures,
    "flappy": flappy.pictures,
    "platformer": platformer.pictures,
    "pong": pong.pictures,
    "runner": runner.pictures,
    "shooter": shooter.pictures,
    "storm": storm.pictures,
    "towers": towers.pictures,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.art", description=__doc__)
    levels = Path(__file__).parents[2] / "levels"
    parser.add_argument("folder", nargs="?", type=Path, default=levels, help="default: levels/")
    folder: Path = parser.parse_args().folder

    for game, pictures in GAMES.items():
        (folder / "art" / game).mkdir(parents=True, exist_ok=True)
        for name, picture in pictures().items():
            picture.save(folder / "art" / game / f"{name}.png")
    (folder / "sound").mkdir(exist_ok=True)
    sounds = effects.sounds() | music.sounds() | adventure_sound.sounds() | towers_sounds.effects()
    for name, samples in sounds.items():
        write_wav(folder / "sound" / f"{name}.wav", samples)
    for name, samples in (adventure_sound.tunes() | towers_sounds.music()).items():
        write_ogg(folder / "sound" / f"{name}.ogg", samples)


if __name__ == "__main__":
    main()
