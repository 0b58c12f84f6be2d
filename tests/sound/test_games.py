"""Each bundled game is played in a window with real input, and what a sound server plays is searched for its sounds."""

import json
from itertools import cycle

import numpy as np
import pytest
import soundfile

import tumble
from tumble.levels import bundled
from tumble.visuals.sound import Sound
from tumble.window.tracks import sound_track

RATE = 44_100
SPY = """
import json, sys
import tumble.cli
from tumble.window.desktop.audio import Audio

update = Audio.update

def noting(audio, world, volume):
    fields = ("beep", "to", "duration", "wave")
    sounds = [{"file": s.file} if s.file else {name: getattr(s, name) for name in fields} for s in world.sounds]
    clickable = [e for r in world.level.rules if r.when.event.name == "click" for e in world.tagged(r.when.subject)]
    target = [round(part) for part in world.center(clickable[0])] if clickable else [20, 20]
    with open(sys.argv[1], "a") as log:
        print(json.dumps({"tick": world.tick, "sounds": sounds, "target": target}), file=log)
    update(audio, world, volume)

Audio.update = noting
tumble.cli.main(["play", sys.argv[2], "--seed", "0"])
"""
X_NAMES = {"left": "Left", "right": "Right", "up": "Up", "down": "Down", "enter": "Return"}
SILENT = {"hover_ball"}


def wave_of(sound):
    """Its first second, as one channel at the server's rate."""
    if "file" in sound:
        samples, rate = soundfile.read(sound["file"], always_2d=True)
        return np.interp(np.arange(0, min(rate, len(samples)), rate / RATE), np.arange(len(samples)), samples[:, 0])
    return np.frombuffer(b"".join(sound_track(Sound(**sound)).blocks(loop=False)), np.int16)[: 2 * RATE : 2] / 32767


def likeness(heard, wave):
    """The highest correlation of the wave with any stretch of the recording: 1 for a copy, near 0 for none."""
    heard = np.concatenate([heard[:, 0].astype(float), np.zeros(len(wave))])
    size = 1 << len(heard).bit_length()
    products = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(wave, size).conj())[: len(heard) - len(wave)]
    energy = np.cumsum(heard**2)
    return (products / np.sqrt((energy[len(wave) :] - energy[: -len(wave)] + 0.01) * (wave @ wave))).max(initial=0)


@pytest.mark.parametrize("driver", ["pulse"], indirect=True)
@pytest.mark.parametrize("name", bundled())
def test_a_bundled_game_is_heard(name, driver, sound_server, desktop, tmp_path):
    level, log, start = tumble.load(name).level, tmp_path / "frames.txt", sound_server.position()
    process, window = desktop.launch("-c", SPY, log, name, title=level.title)
    first_keys = (keys[0] for keys in level.controls.values())
    keys = cycle([X_NAMES.get(key, key) for key in first_keys if "_" not in key] or ["x"])

    def frames():
        return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    def is_heard(sound):
        # One of these games' sounds reaches 0.57 against another, and 0.75 or more against itself over music.
        return likeness(sound_server.heard(start), wave_of(sound)) > 0.65

    def play():
        key, target = next(keys), frames()[-1]["target"]
        desktop.xdotool(
            "mousemove", "--window", window, *target, "click", 1, "keydown", key, "sleep", 0.1, "keyup", key
        )
        asked = [sound for frame in frames() for sound in frame["sounds"]]
        return frames()[-1]["tick"] > 60 and not asked if name in SILENT else asked and is_heard(asked[0])

    desktop.wait_for(frames)
    if level.music:
        desktop.wait_for(lambda: is_heard({"file": level.music.file}), 30)
    if level.menu:
        desktop.xdotool("key", "Return")
    desktop.wait_for(play)
    loudest = abs(sound_server.heard(start)).max()
    assert process.poll() is None and (loudest == 0 if name in SILENT else 0.05 < loudest < 1)
