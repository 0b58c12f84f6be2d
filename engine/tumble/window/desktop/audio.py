"""Plays a world's sounds and its level's music. With no audio device there is only silence."""

import sys

from tumble.visuals.stderr import stderr_hidden
from tumble.window.mixer import Mixer, Output

_DECODERS = ("ffmpeg_lib", "gstreamer", "pyogg")
"""Importing pyglet's sound would load each of these, which is slow. Tumble gives it only decoded samples."""


def _open_output() -> Output:
    for name in _DECODERS:
        sys.modules.setdefault(f"pyglet.media.codecs.{name}", None)  # type: ignore[arg-type]
    try:
        # ALSA prints an error for each device that OpenAL tries and does not find.
        with stderr_hidden():
            from tumble.window.desktop.speaker import start
    # Each broken sound system fails in its own way, and none is a reason to stop the game.
    except Exception:
        return lambda track, loop, gain: None
    return start


class Audio(Mixer):
    def __init__(self) -> None:
        super().__init__(_open_output())
