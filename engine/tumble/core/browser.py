"""Whether this is an export for the web, where the page does the work of pyglet, Pillow and soundfile."""

import sys

IN_BROWSER = sys.platform == "emscripten"
