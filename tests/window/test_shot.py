import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from tumble import TumbleError
from tumble.cli.shot import command
from tumble.window import shot

MOVER = "entities: [{hitbox: [5, 5], shape: red, move: {speed: 60, right: right}}]"


def tumble_without(variables, *arguments, before=""):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    code = f"{before}\nfrom tumble.cli import main; main()"
    return subprocess.run([sys.executable, "-c", code, *arguments], env=env, capture_output=True, text=True)


def test_a_png_needs_no_display(level_file, screenshot, tmp_path):
    options = ("--ticks", "10", "--hold", "right", "-o", tmp_path / "new" / "a.png")
    result = tumble_without({}, "shot", level_file(MOVER), *options)
    assert result.returncode == 0, result.stderr
    with Image.open(options[-1]) as image:
        assert (image.size, image.getbbox()) == ((100, 80), (10, 0, 15, 5))


def test_a_gif_plays_at_the_speed_of_the_game(level_file, screenshot, tmp_path):
    options = ["--ticks", "58", "--hold", "right", "-o", str(tmp_path / "a.gif")]
    CliRunner().invoke(command, [str(level_file(MOVER)), *options], catch_exceptions=False)
    lefts, milliseconds = [], 0
    with Image.open(tmp_path / "a.gif") as gif:
        for number in range(gif.n_frames):
            gif.seek(number)
            lefts.append(gif.convert("RGB").getbbox()[0])
            milliseconds += gif.info["duration"]
    assert (lefts, milliseconds) == (list(range(0, 60, 2)), 1000)


def test_a_gif_too_long_to_hold_is_refused_at_its_first_frame(tmp_path):
    with pytest.raises(TumbleError, match="can have 1,000 frames"):
        shot.write_gif([Image.new("RGB", (1000, 1000))], tmp_path / "a.gif", 0.04, 5000)
    assert not list(tmp_path.iterdir())


def test_a_file_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TumbleError, match="cannot write"):
        shot.save(Image.new("RGB", (1, 1)), tmp_path / "file" / "a.png")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")
def test_a_missing_display_or_library_gets_one_line(level_file, tmp_path):
    no_display = tumble_without({}, "play", level_file(""))
    no_libraries = "import pyglet.lib as lib; lib.load_library = lambda *names, **k: __import__('lib' + names[0])"
    no_gl = tumble_without({}, "shot", level_file(""), "-o", tmp_path / "a.png", before=no_libraries)
    for result, cure in ((no_display, "tumble run"), (no_gl, "apt install libgl1")):
        (line,) = result.stderr.splitlines()
        assert result.returncode == 1 and cure in line


def test_a_png_can_show_the_title_screen(level_file, screenshot, tmp_path):
    path, options = level_file("size: [400, 300]\nmenu: true"), ["--title", "-o", str(tmp_path / "a.png")]
    CliRunner().invoke(command, [str(path), *options], catch_exceptions=False)
    with Image.open(tmp_path / "a.png") as image:
        assert len(image.getcolors(1 << 16)) > 10
    with pytest.raises(TumbleError, match="no title screen"):
        CliRunner().invoke(command, [str(level_file(MOVER)), *options], catch_exceptions=False)
