"""What export says of a Python program that a page could not run."""

import pytest

from tumble import LevelError
from tumble.export.game import gather

START = "import tumble\nfrom tumble.window.play import play\n"


@pytest.mark.parametrize(
    ("rest", "fault"),
    [
        ("play(tumble.World())\nplay(tumble.World())", "main.py:4:1: in a browser `play` never returns"),
        ("def main():\n  while True:\n    play(tumble.World())\nmain()", "main.py:5:5: in a browser `play` never"),
        ("import threading\nplay(tumble.World())", "'threading' has no browser build"),
        ("from urllib import parse, request\nplay(tumble.World())", "'urllib.request' has no browser build"),
    ],
)
def test_what_a_page_cannot_do_is_named(tmp_path, rest, fault):
    (tmp_path / "main.py").write_text(START + rest)
    with pytest.raises(LevelError, match=fault):
        gather(tmp_path / "main.py", "web")


def test_one_of_two_worlds_can_be_played_and_sounds_can_be_played_in_a_loop(tmp_path):
    rest = "w = tumble.World()\nfor n in ():\n  w.play(n)\nif w.tick:\n  play(tumble.World())\nelse:\n  play(w)"
    (tmp_path / "main.py").write_text(START + rest)
    assert gather(tmp_path / "main.py", "web").start.name == "main.py"
