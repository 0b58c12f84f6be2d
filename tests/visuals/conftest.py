import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import tumble


class Aseprite:
    """Writes the chunks of an Aseprite file, by its published format."""

    @staticmethod
    def text(words):
        return struct.pack("<H", len(words.encode())) + words.encode()

    def layer(self, flags=1, sort=0, depth=0, blend=0, opacity=255):
        tileset = struct.pack("<I", 0) if sort == 2 else b""
        return 0x2004, struct.pack("<3H4xHB3x", flags, sort, depth, blend, opacity) + self.text("Layer") + tileset

    @staticmethod
    def cel(layer, pixels=None, x=0, y=0, opacity=255, z=0, link=None, raw=False):
        head = struct.pack("<H2hBHh5x", layer, x, y, opacity, 1 if pixels is None else 0 if raw else 2, z)
        if pixels is None:
            return 0x2005, head + struct.pack("<H", link)
        pixels = np.array(pixels, np.uint8)
        data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
        return 0x2005, head + struct.pack("<2H", pixels.shape[1], pixels.shape[0]) + data

    @staticmethod
    def tilemap(layer, cells):
        masks = (0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
        head = struct.pack("<H2hBHh5x3H4I10x", layer, 0, 0, 255, 3, 0, len(cells[0]), len(cells), 32, *masks)
        return 0x2005, head + zlib.compress(np.array(cells, "<u4").tobytes())

    def tileset(self, tiles):
        tiles = np.array(tiles, np.uint8)
        data = zlib.compress(tiles.tobytes())
        head = struct.pack("<3I2Hh14x", 0, 6, len(tiles), tiles.shape[2], tiles.shape[1], 1)
        return 0x2023, head + self.text("Tiles") + struct.pack("<I", len(data)) + data

    @staticmethod
    def palette(*colors):
        head = struct.pack("<3I8x", len(colors), 0, len(colors) - 1)
        return 0x2019, head + b"".join(struct.pack("<H4B", 0, *color) for color in colors)

    def tags(self, *tags):
        entries = (struct.pack("<2HBH10x", *numbers) + self.text(name) for name, *numbers in tags)
        return 0x2018, struct.pack("<H8x", len(tags)) + b"".join(entries)

    @staticmethod
    def file(size, *frames, depth=32, flags=1, clear=0, milliseconds=100):
        body = b""
        for chunks in frames:
            data = b"".join(struct.pack("<IH", 6 + len(chunk), sort) + chunk for sort, chunk in chunks)
            body += struct.pack("<I3H2xI", 16 + len(data), 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
        head = struct.pack("<I5HIH8xB99x", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, clear)
        return head + body


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(content).save(path)
        else:
            content = json.dumps(content) if isinstance(content, dict) else content
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, *entities, more="size: [32, 32]"):
        text = f"background: black\npixel_art: true\nentities: [{', '.join(entities)}]\n{more}"
        return tumble.load(self.write("level.yaml", text))

    def fault(self, *entities, **more):
        with pytest.raises(tumble.LevelError) as raised:
            self.load(*entities, **more)
        (fault,) = raised.value.faults
        return f"{fault.place.file.name}:{fault.place.line}: {fault.message}"

    def sheet(self, name="hero", tags=(), image=None, frames=4):
        """A row of frames of 8 x 8, each shown for three ticks, as Aseprite exports them."""
        self.write(f"{name}.png", np.zeros((8, 8 * frames, 3), np.uint8))
        boxes = [{"frame": {"x": 8 * n, "y": 0, "w": 8, "h": 8}, "duration": 50} for n in range(frames)]
        tags = [{"name": tag, "from": first, "to": last} for tag, first, last in tags]
        return self.write(
            f"{name}.json", {"frames": boxes, "meta": {"image": image or f"{name}.png", "frameTags": tags}}
        )


@pytest.fixture
def ase():
    return Aseprite()


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def shown():
    """The frames that an entity shows over the next ticks."""
    return lambda world, entity, ticks: [(world.step(), entity[tumble.Sprite].frame)[1] for _ in range(ticks)]
