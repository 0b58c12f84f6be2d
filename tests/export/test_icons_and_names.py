import subprocess
from importlib.metadata import distribution

import pytest
from PIL import Image

import tumble
from tumble.export.desktop import program_name
from tumble.export.game import gather
from tumble.export.icon import icon_image
from tumble.export.licences import python_licence, write_licences


def test_an_icon_keeps_its_shape_and_its_hard_pixels(folder):
    folder({"level.yaml": "icon: art/icon.png"}, "art/icon.png")
    Image.frombytes("L", (2, 1), b"\x00\xff").save("art/icon.png")
    icon = icon_image(gather("level.yaml", "web"), 32)
    assert sorted(icon.getcolors()) == [(256, (0, 0, 0, 255)), (256, (255, 255, 255, 255)), (512, (0, 0, 0, 0))]


def test_an_icon_that_is_no_picture_is_a_fault_of_the_level(folder):
    folder({"level.yaml": "title: A\nicon: icon.png", "icon.png": "words"})
    with pytest.raises(tumble.LevelError, match=r"level\.yaml:2:.*not an image"):
        tumble.load("level.yaml")


def test_the_window_has_the_level_s_icon_the_right_way_up(folder, desktop):
    folder({"level.yaml": "title: Badge\nicon: icon.png"})
    Image.frombytes("RGB", (1, 2), bytes([255, 0, 0, 0, 0, 255])).save("icon.png")
    _, window = desktop.launch("-m", "tumble", "play", "level.yaml", title="Badge")
    command = ["xprop", "-id", window, "-notype", "32c", "_NET_WM_ICON"]
    width, height, *pixels = map(int, subprocess.check_output(command, env=desktop.env).split(b"=")[1].split(b","))
    assert (pixels[width // 2], pixels[width * height - width // 2]) == (0xFFFF0000, 0xFF0000FF)


@pytest.mark.parametrize(
    "title, name",
    [("Zoë's Quest 2", "Zoë's Quest 2"), ("../A: B?", "A B"), ("", "Game"), ("Con", "Con game"), ("-rf", "rf")],
)
def test_a_program_has_its_game_s_name_as_far_as_every_system_allows(title, name):
    assert program_name(title) == name


def test_the_licences_cover_the_libraries_inside_a_package_too(tmp_path):
    write_licences(tmp_path, map(distribution, ["esper", "soundfile"]), {"Python": python_licence()})
    text = (tmp_path / "LICENCES.txt").read_text("utf-8")
    assert all(words in text for words in ("Permission is hereby granted", "LESSER GENERAL", "PYTHON SOFTWARE FOUND"))
