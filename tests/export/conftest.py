import io
import textwrap
import wave

import pytest
from click.testing import CliRunner
from PIL import Image

from tumble.cli import main


def contents(name):
    """A real picture or sound, going by the name."""
    data = io.BytesIO()
    if name.endswith(".png"):
        Image.new("RGBA", (8, 8), "red").save(data, "PNG")
    elif name.endswith(".wav"):
        with wave.open(data, "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(800))
    return data.getvalue() or b"title: Other\nentities: []\n" * name.endswith(".yaml")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Fills the folder that the test runs in: with these texts by name, and with the other files named."""
    (home := tmp_path / "Desktop").mkdir()
    monkeypatch.chdir(home)

    def fill(texts, others=""):
        files = {name: contents(name) for name in others.split()}
        for name, data in (files | {name: textwrap.dedent(text).encode() for name, text in texts.items()}).items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(data)
        return home

    return fill


@pytest.fixture
def export(monkeypatch):
    """Runs `tumble export`, with a build that only copies the game. The real builds are tested in .ci."""
    for target in ("web", "desktop"):
        monkeypatch.setattr(f"tumble.export.{target}.export_{target}", lambda game, into: game.copy_to(into))

    def run(level, *more, to="web", out="../out"):
        return CliRunner().invoke(main, ["export", level, "--to", to, "-o", out, *more], catch_exceptions=False)

    return run
