"""Turns drawings typed as text into outlined pixel art."""

import numpy as np
from PIL import Image

from ..palette import BLUE, GREEN, INK, ORANGE, PINK, PURPLE, RED, STEEL, TEAL, WHITE, WOOD, YELLOW, Color

# Each material's three letters are its light, base and dark tones.
MATERIALS = {
    "1rR": RED,
    "2oO": ORANGE,
    "3yY": YELLOW,
    "4gG": GREEN,
    "5bB": BLUE,
    "6pP": PURPLE,
    "7sS": STEEL,
    "8dD": WOOD,
    "9tT": TEAL,
    "0iI": PINK,
    "*wW": WHITE,
}
LEGEND: dict[str, Color] = {"#": INK} | {
    letter: tone for letters, ramp in MATERIALS.items() for letter, tone in zip(letters, ramp, strict=True)
}


def sprite(drawing: str, size: tuple[int, int] = (16, 16), lift: int = 0) -> Image.Image:
    """Centre the drawing (`.` is clear), stand it `lift` pixels above the bottom, and outline it."""
    rows, (width, height) = drawing.split(), size
    left, top = (width - len(rows[0])) // 2, height - 1 - lift - len(rows)
    pixels = np.zeros((height + 1, width, 4), np.uint8)
    for y, row in enumerate(rows, top):
        for x, letter in enumerate(row, left):
            if letter != ".":
                pixels[y, x] = (*LEGEND[letter], 255)
    filled = np.pad(pixels[..., 3] > 0, 1)
    beside = filled[:-2, 1:-1] | filled[2:, 1:-1] | filled[1:-1, :-2] | filled[1:-1, 2:]
    pixels[beside & ~filled[1:-1, 1:-1]] = (*INK, 255)
    return Image.fromarray(pixels[:height])


def frames(drawings: str) -> list[str]:
    """Split drawings that are typed side by side."""
    rows = [row.split() for row in drawings.strip().splitlines()]
    return [" ".join(column) for column in zip(*rows, strict=True)]
