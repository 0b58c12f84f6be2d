import io
import os
import wave

import numpy as np
import pytest

from tumble.window.audio import MOST_VOICES, RATE, Audio, synthesise


@pytest.mark.parametrize("tone", ["square", "sine", "triangle", "sawtooth"])
def test_a_beep_has_its_pitch_and_does_not_click(tone):
    with wave.open(io.BytesIO(synthesise(440, None, 0.5, tone))) as file:
        samples = np.frombuffer(file.readframes(RATE), np.int16)
    assert len(samples) == RATE / 2 and samples[0] == samples[-1] == 0
    assert abs(np.fft.rfft(samples)).argmax() * 2 == 440


def test_sounds_overlap_and_music_carries_on_until_it_is_edited(level_file, make, screenshot, tmp_path, monkeypatch):
    monkeypatch.setattr("pyglet.options.audio", ("silent",))
    (tmp_path / "tune.wav").write_bytes(synthesise(200, 400, 1, "sine"))
    level_file("music: tune.wav", "next.yaml")
    world, audio = make("music: tune.wav"), Audio()
    for pitch in (300, 300, 400):
        world.play(beep=pitch, duration=10)
    audio.update(world, 0.5)
    music = audio.music
    assert [voice.volume for voice in audio.voices] == [0.5, 0.5] and music.loop and music.playing
    for pitch in range(100, 130):
        world.play(beep=pitch)
    world.goto("next.yaml")
    audio.update(world, 1)
    assert len(audio.voices) <= MOST_VOICES and audio.music is music and music.volume == 0.5
    os.utime(tmp_path / "tune.wav", (0, 0))
    world.goto("level.yaml")
    audio.update(world, 1)
    assert audio.music is not music and audio.music.playing
    audio.close()
