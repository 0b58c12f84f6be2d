"""An export never overwrites what it did not make."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tumble import TumbleError
from tumble.export.output import output


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(out, **files):
    with output(Path(out)) as folder:
        (folder / "art").mkdir()
        for name, text in files.items():
            (folder / "art" / name).write_text(text)


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refused(out):
    before = everything()
    with pytest.raises(TumbleError) as raised:
        make(out, new="new")
    assert everything() == before
    return str(raised.value)


def test_an_earlier_export_is_replaced_whole():
    Path("empty").mkdir()
    for out in ("empty", "deep/new", "game.zip"):
        make(out, old="old")
        make(out, new="new")
    shutil.unpack_archive("game.zip", "unzipped")
    Path("unzipped/.DS_Store").touch()
    make("unzipped", new="new")
    assert sorted(os.listdir()) == ["deep", "empty", "game.zip", "unzipped"]
    assert [os.listdir(f"{out}/art") for out in ("empty", "deep/new", "unzipped")] == [["new"]] * 3
    assert zipfile.ZipFile("game.zip").namelist() == ["art/", "art/new", "tumble-export.json"]


@pytest.mark.parametrize(
    "name", ["out", "out/mine.txt", "out/.git/HEAD", "out/tumble-export.json", "out.zip", "out.zip/a"]
)
def test_what_is_not_an_export_is_left_alone(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("[1]")
    assert "is there already" in refused(Path(name).parts[0])


@pytest.mark.parametrize("name", ["art/old", "art/mine", "CNAME", ".nojekyll"])
def test_an_export_that_has_been_changed_or_added_to_is_left_alone(name):
    make("out", old="old")
    Path("out", name).write_text("odd")
    assert f"since it was exported: {name}." in refused("out")
    shutil.make_archive("out", "zip", "out")
    assert f"since it was exported: {name}." in refused("out.zip")


def test_a_file_that_is_put_there_during_the_build_is_left_alone():
    make("out", old="old")
    with pytest.raises(TumbleError, match="mine"), output(Path("out")):
        Path("out/mine").touch()
    assert sorted(os.listdir("out")) == ["art", "mine", "tumble-export.json"]


@pytest.mark.parametrize("out", ["out", "out.zip"])
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_export_leaves_the_last_one_whole(out, error):
    make(out, old="old")
    before = everything()
    with pytest.raises((KeyboardInterrupt, TumbleError)), output(Path(out)) as folder:
        (folder / "half").touch()
        raise error
    assert everything() == before


def test_the_folder_that_you_are_in_is_not_replaced():
    assert "the folder that you are in" in refused(".")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no executable bit")
def test_a_zip_keeps_the_executable_bit():
    with output(Path("out.zip")) as folder:
        (folder / "Game").touch(0o755)
    assert zipfile.ZipFile("out.zip").getinfo("Game").external_attr >> 16 & 0o100
