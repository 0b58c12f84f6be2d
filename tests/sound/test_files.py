"""Sound files of every format, and what the mixer asks an output to play."""

import os
import tracemalloc
from itertools import islice

import numpy as np
import pytest
import soundfile

import tumble
from tumble.window.mixer import CEILING, MOST_VOICES, Mixer


class Channel:
    def __init__(self, blocks, rate, gain):
        self.blocks, self.rate, self.gain, self.ended, self.playing = blocks, rate, gain, False, True

    def set_gain(self, gain):
        self.gain = gain

    def delete(self):
        self.playing = False

    def samples(self, blocks=None):
        return np.frombuffer(b"".join(islice(self.blocks, blocks)), np.int16).reshape(-1, 2) / 32767


class Output(list):
    """The channels that a mixer has started."""

    def __init__(self):
        self.now = 0.0
        self.mixer = Mixer(self.start, lambda: self.now)

    def start(self, track, loop, gain):
        self.append(Channel(track.blocks(loop), track.rate, gain))
        return self[-1]

    def frame(self, world, volume=1, seconds=1 / 60):
        self.now += seconds
        self.mixer.update(world, volume)


@pytest.fixture
def output():
    return Output()


def sine(seconds, rate=44_100, pitch=441, level=0.5):
    return level * np.sin(2 * np.pi * pitch / rate * np.arange(round(seconds * rate)))


def pitch_of(samples, rate):
    return abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


@pytest.mark.parametrize(
    ("name", "format", "subtype", "rate", "channels"),
    [
        ("a.ogg", "OGG", "VORBIS", 44_100, 2),
        ("a.opus", "OGG", "OPUS", 48_000, 1),
        ("a.mp3", "MP3", "MPEG_LAYER_III", 32_000, 1),
        ("a.flac", "FLAC", "PCM_24", 96_000, 2),
        ("a.wav", "WAV", "PCM_U8", 11_025, 1),
        ("a.wav", "WAV", "PCM_24", 2_000, 2),
        ("a.wav", "WAV", "FLOAT", 384_000, 1),
        ("звук.wav", "WAVEX", "PCM_16", 48_000, 6),
    ],
)
def test_every_ordinary_file_plays_at_its_pitch(name, format, subtype, rate, channels, level_file, tmp_path, output):
    soundfile.write(tmp_path / name, np.tile(sine(0.5, rate, 200), (channels, 1)).T, rate, subtype, format=format)
    output.frame(tumble.load(level_file(f"rules: [{{when: start, do: {{play: {name}}}}}]")))
    (channel,) = output
    samples = channel.samples()
    assert 8_000 <= channel.rate <= 192_000 and len(samples) / channel.rate == pytest.approx(0.5, abs=0.002)
    assert pitch_of(samples[:, 1], channel.rate) == pytest.approx(200, abs=2)
    assert samples.std() == pytest.approx(0.5 / 2**0.5, rel=0.05)


def test_left_stays_left_and_floats_out_of_range_are_clipped(level_file, tmp_path, output):
    soundfile.write(tmp_path / "a.wav", [[3, 0], [np.nan, 0], [-np.inf, 0]], 44_100, "FLOAT")
    output.frame(tumble.load(level_file("rules: [{when: start, do: {play: a.wav}}]")))
    assert output[0].samples().tolist() == [[1, 0], [0, 0], [-1, 0]]


@pytest.mark.parametrize(
    ("name", "seconds", "kept"),
    [("a.wav", 1, 0.0002), ("a.ogg", 1, 0.8), ("a.mp3", 1, 0.5), ("a.flac", 1, 0.5), ("a.flac", 15, 0.9)],
)
def test_a_damaged_file_is_a_fault_and_prints_nothing_else(name, seconds, kept, level_file, tmp_path, capfd):
    soundfile.write(tmp_path / name, sine(seconds), 44_100)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: int(len(data) * kept)])
    with pytest.raises(
        tumble.LevelError, match=f"level.yaml:2:8: music: '{name}' cannot be played.*WAV, OGG, MP3 or FLAC"
    ):
        tumble.load(level_file(f"title: x\nmusic: {name}"))
    assert not capfd.readouterr().err


@pytest.mark.parametrize(("name", "seconds"), [("a.wav", 0.01), ("a.flac", 6), ("a.mp3", 6), ("a.ogg", 6)])
def test_music_loops_with_no_sample_lost_or_added(name, seconds, level_file, tmp_path, output):
    soundfile.write(tmp_path / name, sine(seconds, pitch=400), 44_100)
    output.frame(tumble.load(level_file(f"music: {name}")))
    heard = output[0].samples(80)[:, 0]
    assert len(heard) > 2 * seconds * 44_100
    assert abs(heard - sine(len(heard) / 44_100, pitch=400)).max() < 0.05


def test_long_music_is_never_in_memory_whole(level_file, tmp_path, output):
    soundfile.write(tmp_path / "long.flac", np.zeros(300 * 44_100, np.int16), 44_100)
    path = level_file("music: long.flac")
    tumble.load(level_file("title: x", "other.yaml"))
    tracemalloc.start()
    try:
        output.frame(tumble.load(path))
        played = sum(map(len, islice(output[0].blocks, 500)))
        assert tracemalloc.get_traced_memory()[1] < 5e6 < played / 3
    finally:
        tracemalloc.stop()


def test_a_file_that_is_spoilt_during_play_is_only_silent(level_file, tmp_path, output):
    soundfile.write(tmp_path / "tune.flac", sine(7), 44_100)
    soundfile.write(tmp_path / "hit.wav", sine(0.1), 44_100)
    world = tumble.load(level_file("{music: tune.flac, rules: [{when: start, do: {play: hit.wav}}]}"))
    (tmp_path / "hit.wav").write_bytes(b"RIFF")
    output.frame(world)
    (music,) = output
    (tmp_path / "tune.flac").write_bytes(b"")
    assert len(music.samples(1000)) < 7 * 44_100


@pytest.mark.parametrize("tone", ["square", "sine", "triangle", "sawtooth"])
def test_a_beep_has_its_pitch_and_does_not_click(tone, output):
    world = tumble.World()
    world.play(beep=440, duration=0.5, wave=tone)
    output.frame(world)
    samples = output[0].samples()[:, 0]
    assert len(samples) == output[0].rate / 2 and samples[0] == samples[-1] == 0
    assert pitch_of(samples, output[0].rate) == 440


def test_sounds_overlap_and_the_nearest_to_its_end_gives_way(output):
    world = tumble.World()
    for pitch in (300, 300, 400):
        world.play(beep=pitch, duration=10)
    output.frame(world, 0.5)
    assert [channel.gain for channel in output] == [0.5, 0.5]
    for pitch in range(100, 130):
        world.play(beep=pitch)
        output.frame(world)
    playing = [channel for channel in output if channel.playing]
    assert len(output) == 32 and playing == output[:2] + output[2 - MOST_VOICES :]
    output[0].ended = True
    output.frame(world, 0)
    assert not output[0].playing and output[1].gain == 0
    output.mixer.close()
    assert not any(channel.playing for channel in output)


def test_music_carries_on_into_the_next_level_until_it_is_edited(level_file, tmp_path, output):
    soundfile.write(tmp_path / "tune.wav", sine(1), 44_100)
    level_file("music: {file: tune.wav, volume: 0.25}", "next.yaml")
    world = tumble.load(level_file("music: tune.wav"))
    output.frame(world)
    world.goto("next.yaml")
    output.frame(world)
    assert [(channel.playing, channel.gain) for channel in output] == [(True, 0.25)]
    os.utime(tmp_path / "tune.wav", (0, 0))
    world.goto("level.yaml")
    output.frame(world)
    assert [channel.playing for channel in output] == [False, True]


def test_music_plays_on_through_a_door_and_its_fade(level_file, tmp_path, output):
    soundfile.write(tmp_path / "tune.wav", sine(1), 44_100)
    room = "music: tune.wav\nentities: [{name: player, hitbox: [8, 8]}, {name: door, hitbox: [8, 8], %s}]"
    level_file(room % "tag: shut", "next.yaml")
    world = tumble.load(level_file(room % "portal: {level: next.yaml, at: door}"))
    for _ in range(60):
        world.step()
        output.frame(world)
    assert world.level.path.name == "next.yaml"
    assert [(channel.playing, channel.gain) for channel in output] == [(True, 0.5)]


def test_loud_sounds_make_room_for_each_other_and_the_music_comes_back(level_file, tmp_path, output):
    for name in ("tune", "a", "b"):
        soundfile.write(tmp_path / f"{name}.wav", sine(0.5, level=0.9), 44_100)
    world = tumble.load(level_file("music: tune.wav"))
    for name in ("a.wav", "b.wav"):
        world.play(name)
        output.frame(world)
        assert sum(0.9 * channel.gain for channel in output) == pytest.approx(CEILING, abs=0.01)
    output.frame(world, seconds=2)
    assert output[0].gain == 0.5


def test_the_music_deed_cross_fades_without_a_dip_and_a_restart_undoes_it(output, level_file, tmp_path):
    for name in ("calm", "boss"):
        soundfile.write(tmp_path / f"{name}.wav", sine(1), 44_100)
    world = tumble.load(level_file("music: calm.wav"))
    output.frame(world)
    world.do({"music": {"file": "boss.wav", "fade": 1}})
    output.frame(world)
    (calm, boss), gains = output, []
    for _ in range(3):
        output.frame(world, seconds=0.25)
        gains.append(boss.gain)
        assert calm.playing and calm.gain**2 + boss.gain**2 == pytest.approx(0.25)
    assert 0 < gains[0] < gains[1] < gains[2] < 0.5
    output.frame(world, seconds=0.3)
    assert (calm.playing, boss.gain) == (False, 0.5)
    world.restart()
    output.frame(world)
    assert [channel.playing for channel in output] == [False, False, True]
    world.do("music")
    for _ in range(2):
        output.frame(world, seconds=0.6)
    assert not any(channel.playing for channel in output)
