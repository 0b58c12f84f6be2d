"""Images show as they do in a viewer, and are found alike on every system."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tumble import TumbleError


def test_16_bit_grey_keeps_its_shades_and_its_clear_value(folder, screenshot):
    Image.fromarray(np.array([[0x2000, 0x8000, 0xFFFF, 0x8001]], np.uint16)).save(
        folder.path / "grey.png", transparency=0x8001
    )
    picture = np.asarray(screenshot(folder.load("{sprite: grey.png}")))
    assert picture[0, :4, 0].tolist() == [0x20, 0x80, 0xFF, 0]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_stands_as_its_exif_data_says(folder, screenshot, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (8, 16, 3), np.uint8)).save(
        folder.path / "photo.jpg", exif=exif
    )
    with Image.open(folder.path / "photo.jpg") as stored:
        upright = ImageOps.exif_transpose(stored)
    world = folder.load("{name: p, sprite: photo.jpg}")
    assert world.center("p") * 2 == upright.size
    assert screenshot(world).crop((0, 0, *upright.size)).tobytes() == upright.tobytes()


@pytest.fixture(params=["case matters", "case is ignored"])
def file_system(request, monkeypatch, tmp_path):
    """The second finds a file by a name in any case, and lists it as it was made, as Windows and macOS do."""
    list_folder = os.listdir

    def found(path):
        if not isinstance(path, str | Path) or not Path(path).is_relative_to(tmp_path):
            return path
        real = tmp_path
        for part in Path(path).relative_to(tmp_path).parts:
            real /= next((name for name in list_folder(real) if name.lower() == part.lower()), part)
        return real

    if request.param == "case is ignored":
        for name in ("stat", "lstat", "listdir"):
            call = getattr(os, name)
            monkeypatch.setattr(os, name, lambda path=".", *, call=call, **more: call(found(path), **more))


@pytest.mark.parametrize("written", ["art/Hero.PNG", "Art/hero.png", "ART\\HERO.png"])
def test_a_name_in_the_wrong_case_is_a_fault_that_names_the_file(folder, file_system, written):
    folder.sheet("art/hero")
    sheet = folder.sheet("sheet", image=written)
    for image in (written, sheet.name):
        assert "Did you mean 'art/hero.png'? Capital letters must match." in folder.fault(f"{{sprite: '{image}'}}")
    assert folder.load("{name: p, sprite: art/hero.png}").center("p") == (16, 4)


def test_python_gets_the_same_verdict_on_a_name_in_the_wrong_case(folder, file_system, tmp_path):
    folder.sheet()
    (tmp_path / "cave.yaml").write_text("title: Cave")
    world = folder.load()
    with pytest.raises(TumbleError, match=r"Did you mean 'hero\.png'"):
        world.spawn(sprite="Hero.PNG")
    with pytest.raises(TumbleError, match=r"Did you mean 'cave\.yaml'"):
        world.goto("Cave.yaml")


def test_accents_match_however_they_are_encoded(folder):
    folder.write("zoe\u0308.png", np.zeros((2, 2, 3), np.uint8))
    assert folder.load("{name: p, sprite: zo\u00eb.png}").center("p") == (1, 1)
