"""What an export does to images and sounds. That a browser then reads them right is checked in .ci/browser."""

import io
import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageColor

from tumble.core.values import to_color
from tumble.export.web_media import for_the_browser


def exported(file):
    files = for_the_browser({"/file": file})
    return files["/file"], json.loads(files["/media.json"])


@pytest.mark.parametrize(("name", "kept"), [("a.png", True), ("a.jpg", True), ("a.webp", True), ("a.bmp", False)])
def test_an_image_that_browsers_read_is_left_as_it_is(tmp_path, name, kept):
    Image.new("RGB", (3, 2), "red").save(file := tmp_path / name)
    data, media = exported(file)
    assert (data == file.read_bytes()) == kept and media["images"] == {"/file": [3, 2]}


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    Image.new("RGB", (3, 2)).save(tmp_path / "a.jpg", exif=exif)
    data, media = exported(tmp_path / "a.jpg")
    assert list(Image.open(io.BytesIO(data)).size) == media["images"]["/file"] == [2, 3]


@pytest.mark.parametrize(("name", "kept"), [("a.wav", True), ("a.ogg", True), ("a.aiff", False)])
@pytest.mark.parametrize("seconds", [1, 40])
def test_a_sound_is_measured_for_the_mixer(tmp_path, name, kept, seconds):
    soundfile.write(file := tmp_path / name, 0.5 * np.sin(np.arange(8000 * seconds) / 4), 8000)
    data, media = exported(file)
    length, peaks = media["sounds"]["/file"]
    assert (data == file.read_bytes()) == kept
    assert length == soundfile.info(io.BytesIO(data)).duration == seconds
    assert peaks[0] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("data", [b"", b"words: [a, b]", b"\x89PNG\r\n\x1a\nhalf", b"\xff\xfb" * 99, b"true"])
def test_any_other_file_is_left_as_it_is(tmp_path, data):
    (tmp_path / "a.png").write_bytes(data)
    assert exported(tmp_path / "a.png") == (data, {"images": {}, "sounds": {}, "fonts": []})


def test_colours_are_read_as_pillow_reads_them():
    calls = ["rgb(1, 2,3)", "RGBA(1,2,3,4)", "rgb(10%, 50%, 100%)", "hsl(200.5, 40%, 30.5%)", "hsv(10, 20%, 90%)"]
    for text in (*ImageColor.colormap, *calls, "#abc", "#abcd", "#A1b2C3", "#a1b2c3d4", "Teal"):
        assert to_color(text) == (*ImageColor.getrgb(text), 255)[:4]
    for text in ("rgb(1, 2)", "rgb(300, 0, 0)", "rgb(1.5, 0, 0)", "hsl(0, 900%, 40%)", "#abcde", "hsl(1, 2, 3)", ""):
        with pytest.raises(ValueError, match="colour"):
            to_color(text)


def test_the_engine_imports_nothing_that_a_browser_lacks():
    """So that this is found here, and not only by the slow checks."""
    program = """if True:
        import pkgutil, sys, numpy, pydantic, yaml, platformdirs
        from unittest.mock import MagicMock
        from tumble.core import browser
        from tumble.export.web_modules import can_import
        browser.IN_BROWSER = True
        sys.modules |= dict.fromkeys(["PIL", "click", "pyglet", "soundfile"])
        sys.modules |= {name: MagicMock() for name in ("js", "pyodide", "pyodide.ffi", "tumble_page")}

        def load(name):
            for module in pkgutil.iter_modules(getattr(__import__(name, fromlist="_"), "__path__", []), f"{name}."):
                if can_import(module.name) and "__" not in module.name:
                    load(module.name)
        load("tumble")
        assert "tumble.window.web.start" in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], check=True)
