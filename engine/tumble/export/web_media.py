"""Measures a game's images and sounds as the desktop does, and converts those that a browser would read otherwise."""

import io
import json
import wave
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from tumble.core.values import Asset
from tumble.visuals import pillow_images
from tumble.visuals.font_file import FontFace, NotAFont
from tumble.visuals.page_media import MEDIA_FILE
from tumble.visuals.sound_file import Decoder, UnreadableSound, playable
from tumble.window.tracks import Clip, file_track

_PEAKS_OF_A_CLIP = 32
_COMMON_IMAGES = {"PNG": ("1", "L", "LA", "P", "RGB", "RGBA"), "JPEG": ("L", "RGB"), "WEBP": ("RGB", "RGBA")}
"""Each format's modes that all browsers decode as Pillow does."""
_COMMON_SOUNDS = {
    *(("WAV", "PCM_16"), ("FLAC", "PCM_16"), ("FLAC", "PCM_24")),
    *(("OGG", "VORBIS"), ("OGG", "OPUS"), ("MP3", "MPEG_LAYER_III")),
}


def _image(file: Path) -> tuple[bytes, Any]:
    """Raises ValueError if it is none."""
    size = pillow_images.file_size(str(file))
    with Image.open(file) as image:
        common = image.mode in _COMMON_IMAGES.get(image.format or "", ()) and not getattr(image, "is_animated", False)
        if common and pillow_images.orientation(image) is None:
            return file.read_bytes(), size
    # It keeps its name, since a browser goes by what is in a file.
    Image.fromarray(pillow_images.file_pixels(str(file))).save(png := io.BytesIO(), "PNG")
    return png.getvalue(), size


def _sound(file: Path) -> tuple[bytes, Any]:
    """Raises ValueError if it is none."""
    if (track := file_track(playable(Asset(file)))) is None:
        raise ValueError
    with closing(Decoder(str(file))) as decoder:
        common = (decoder.format, decoder.subtype) in _COMMON_SOUNDS and decoder.channels <= 2
        common = common and decoder.rate == track.rate
    with wave.open(converted := io.BytesIO(), "wb") as writer:
        writer.setparams((2, 2, track.rate, 0, "NONE", ""))
        for block in track.blocks(loop=False):  # A long track knows its peak once it has been read.
            writer.writeframes(b"" if common else block)
    starts = np.linspace(0, track.seconds, _PEAKS_OF_A_CLIP if isinstance(track, Clip) else 1, endpoint=False)
    peaks = [round(track.peak(start) + 0.0005, 3) for start in starts.tolist()]
    return file.read_bytes() if common else converted.getvalue(), (track.seconds, peaks)


def for_the_browser(files: dict[str, Path]) -> dict[str, bytes]:
    """The bytes of each file, by its path in the browser, and the list of media that `visuals.page_media` reads.

    A file counts for what is in it, so those that only the game's Python names are as ready as the others.
    """
    media: dict[str, Any] = {"images": {}, "sounds": {}, "fonts": []}
    contents = {}
    for path, file in files.items():
        with suppress(ValueError):
            contents[path], media["images"][path] = _image(file)
            continue
        with suppress(NotAFont):
            FontFace(str(file))
            contents[path] = file.read_bytes()
            media["fonts"].append(path)
            continue
        with suppress(ValueError, UnreadableSound):
            contents[path], media["sounds"][path] = _sound(file)
            continue
        contents[path] = file.read_bytes()
    return contents | {MEDIA_FILE: json.dumps(media).encode()}
