import struct
import textwrap

import pytest

import tumble


def block_font(widths):
    """A TrueType file in which each of these letters is a block of its width, in thousandths of an em."""
    letters, count = sorted(widths), len(widths) + 1
    glyphs = [b""]
    for width in map(widths.get, letters):
        steps = (0, 0, width, 0, 0, 700, 0, -700)
        glyphs.append(struct.pack(">5h2H4B8hxx", 1, 0, 0, width, 700, 3, 0, 1, 1, 1, 1, *steps))
    groups = b"".join(struct.pack(">3I", ord(c), ord(c), glyph) for glyph, c in enumerate(letters, 1))
    tables = {
        b"cmap": struct.pack(">4HIH2xI4xI", 0, 1, 3, 10, 12, 12, 16 + len(groups), len(letters)) + groups,
        b"glyf": b"".join(glyphs),
        b"head": struct.pack(">I8xI2H16x4h6xh2x", 1 << 16, 0x5F0F3CF5, 0, 1000, 0, 0, 2000, 700, 1),
        b"hhea": struct.pack(">I2h26xH", 1 << 16, 800, -200, count),
        b"hmtx": b"".join(struct.pack(">H2x", width) for width in (500, *map(widths.get, letters))),
        b"loca": struct.pack(f">{count + 1}I", 0, *(len(glyphs[1]) * n for n in range(count))),
        b"maxp": struct.pack(">I3H22x", 1 << 16, count, 4, 1),
    }
    directory, body = struct.pack(">IH6x", 1 << 16, len(tables)), b""
    for tag, data in tables.items():
        directory += struct.pack(">4s4x2I", tag, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return directory + body


@pytest.fixture
def write_font(tmp_path):
    def write(name, widths):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(block_font(widths))

    return write


@pytest.fixture
def level_file(tmp_path, write_font):
    """Writes a level. Beside it is blocks.ttf, where "a" is half an em wide, "b" an em, and "1" a quarter."""
    write_font("blocks.ttf", {"a": 500, "b": 1000, "1": 250})

    def write(text, name="level.yaml"):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def make(level_file):
    return lambda text: tumble.load(level_file(text))


@pytest.fixture
def install_font(tmp_path, monkeypatch, write_font):
    """Leaves the system with only the fonts that are given to this."""
    monkeypatch.setattr("tumble.render.system_fonts._folders", lambda: (str(tmp_path / "fonts"),))
    return lambda name, widths: write_font(f"fonts/{name}", widths)
