import textwrap

import pytest
from PIL import Image

import tumble


@pytest.fixture
def level_file(tmp_path):
    """Writes a level. Beside it is sheet.png: 8 px squares of red, green, blue and yellow, two by two."""
    sheet = Image.new("RGB", (2, 2))
    sheet.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)])
    sheet.resize((16, 16), Image.Resampling.NEAREST).save(tmp_path / "sheet.png")

    def write(text, name="level.yaml"):
        text = textwrap.dedent(text)
        for line in ("size: [100, 80]", "background: black"):
            text += "" if f"\n{line.split()[0]}" in f"\n{text}" else f"\n{line}"
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def make(level_file):
    return lambda text: tumble.load(level_file(text))
