"""A game's icon, for its window, its program and its page."""

import colorsys
import zlib

from PIL import Image, ImageDraw, ImageFont

from tumble.visuals.images import image_pixels

_SMOOTHING = 4
"""Pillow's shapes have hard edges, so they are drawn this much larger and scaled down."""


def icon_picture(file: str | None, title: str, side: int) -> Image.Image:
    """Square. With no file, the title's first letter on a tile whose colour the title chooses."""
    return _fitted(Image.fromarray(image_pixels(file)), side) if file else _monogram(title, side)


def _fitted(image: Image.Image, side: int) -> Image.Image:
    scale = side / max(image.size)
    width, height = (max(1, round(length * scale)) for length in image.size)
    # A picture that small is pixel art.
    image = image.resize((width, height), Image.Resampling.NEAREST if scale >= 2 else Image.Resampling.LANCZOS)
    icon = Image.new("RGBA", (side, side))
    icon.paste(image, ((side - width) // 2, (side - height) // 2))
    return icon


def _monogram(title: str, side: int) -> Image.Image:
    hue = zlib.crc32(title.encode(errors="replace")) % 360 / 360
    color = tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.38, 0.62))
    large = side * _SMOOTHING
    icon = Image.new("RGBA", (large, large), (*color, 0))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((large * 0.04, large * 0.04, large * 0.96, large * 0.96), large * 0.2, color)
    letter = title.strip()[:1].upper()
    if letter.isascii() and letter.isalnum():  # Pillow's own font has few others.
        font = ImageFont.load_default(large * 0.72)
        left, top, right, bottom = font.getbbox(letter)
        corner = ((large - left - right) / 2, (large - top - bottom) / 2)
        pen.text(corner, letter, "white", font, stroke_width=round(large * 0.025))
    else:
        pen.regular_polygon((large * 0.47, large / 2, large * 0.28), 3, 270, "white")
    return icon.reduce(_SMOOTHING)
