import textwrap
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tumble

SAMPLES = Path(__file__).parents[4] / "shared" / "maps"


class Studio:
    """A folder with a sheet of 4 x 2 tiles of 16 px, no two pixels alike, to write maps in."""

    def __init__(self, folder):
        self.folder = folder
        self.paint("tiles.png", 64, 32)

    def paint(self, name, width, height):
        pixels = np.random.default_rng(width + height).integers(0, 256, (height, width, 3), np.uint8)
        Image.fromarray(pixels).save(self.folder / name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def tmx(self, body, size=(4, 2), tiles="", more="", tileset=None):
        """Writes map.tmx. The body starts on line 3."""
        sheet = 'name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/>'
        more += "" if "orientation" in more else ' orientation="orthogonal"'
        head = f'<map version="1.8" width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16" {more}>'
        tileset = tileset or f'<tileset firstgid="1" {sheet}{tiles}</tileset>'
        return self.write("map.tmx", f"{head}\n{tileset}\n{body}\n</map>")

    @staticmethod
    def layer(rows, name="Ground", more=""):
        numbers = ",".join(str(number) for row in rows for number in row)
        size = f'width="{len(rows[0])}" height="{len(rows)}"'
        return f'<layer name="{name}" {size} {more}><data encoding="csv">{numbers}</data></layer>'

    def load(self, level="map: {file: map.tmx}"):
        return tumble.load(self.write("level.yaml", level))

    def faults(self, level="map: {file: map.tmx}"):
        with pytest.raises(tumble.LevelError) as raised:
            self.load(level)
        return [f"{f.place.file.name}:{f.place.line}:{f.place.column}: {f.message}" for f in raised.value.faults]


@pytest.fixture
def studio(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Studio(tmp_path)


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the editors' own sample maps are not beside this checkout")
    return SAMPLES
