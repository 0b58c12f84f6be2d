import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

ROOT = Path(__file__).parents[2]
LEVELS = ROOT / "levels"
LOOPS = ("meadow", "space")
SCROLLING = ("backdrop", "space", "stars", "sky", "far", "near", "ground")


def assets(folder):
    return sorted(path.relative_to(folder) for path in [*folder.glob("art/*/*"), *folder.glob("sound/*")])


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA").convert("RGBa"), float)


def samples(path):
    sound, rate = soundfile.read(path, dtype="int16")
    assert (sound.ndim, rate) == (1, 22_050)
    return sound.astype(float)


def test_the_bundled_files_are_what_the_generator_makes(tmp_path):
    subprocess.run([sys.executable, "-m", "tools.art", tmp_path], cwd=ROOT, check=True)
    assert assets(tmp_path) == assets(LEVELS)
    for name in assets(LEVELS):
        read = pixels if name.suffix == ".png" else samples
        fresh, bundled = read(tmp_path / name), read(LEVELS / name)
        assert fresh.shape == bundled.shape, name
        # Another processor may round a sine the other way, and flip a hard-edged pixel. Vorbis encoders differ more.
        assert np.mean(np.abs(fresh - bundled) > (1_000 if name.suffix == ".ogg" else 2)) < 0.0005, name


@pytest.mark.parametrize(
    "name", [str(name) for name in assets(LEVELS) if name.suffix == ".png" and name.stem.endswith(SCROLLING)]
)
def test_a_backdrop_changes_no_more_at_its_seam_than_elsewhere(name):
    picture = pixels(LEVELS / name)
    # Rows are counted, not summed, so that one bright star lying across the seam is no fault.
    broken_rows = (np.abs(picture - np.roll(picture, 1, axis=1)).max(axis=2) > 4).sum(axis=0)
    assert broken_rows[0] <= broken_rows[1:].max()


def test_effects_start_and_end_in_silence_and_music_loops_without_a_click():
    for path in LEVELS.glob("sound/*"):
        sound = samples(path)
        assert 3_000 < np.abs(sound).max() < 20_000, path.name
        if path.stem in LOOPS or path.suffix == ".ogg":
            assert abs(sound[0] - sound[-1]) < np.percentile(np.abs(np.diff(sound)), 90), path.name
        else:
            assert sound[0] == sound[-1] == 0, path.name
