"""A pytest plugin for Pyodide, which lacks Pillow's core and soundfile. A replay needs only the sizes of its PNGs."""

import struct
import sys
from pathlib import Path
from unittest.mock import MagicMock


class Silence:
    samplerate, frames, format = 44100, 0, "WAV"

    def __init__(self, path):
        pass

    def close(self):
        pass


def open_png(path, **options):
    image = MagicMock(size=struct.unpack(">II", Path(path).read_bytes()[16:24]))
    image.__enter__.return_value = image
    image.getexif.return_value = {}
    return image


sys.modules["PIL.Image"] = MagicMock(open=open_png)
sys.modules["PIL.ImageFont"] = MagicMock()
sys.modules["soundfile"] = MagicMock(SoundFile=Silence)
