"""Aseprite's blend modes. Most are those of the W3C's Compositing and Blending. Colours run from 0 to 1."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tumble.visuals.aseprite.document import Pixels

Colors = Any
"""An array with a row of channels for each pixel."""
_TINY = 1e-9
_BAND = 128
"""Rows that are blended at once, which bounds the memory that it takes."""


def _screen(back: Colors, front: Colors) -> Colors:
    return back + front - back * front


def _hard_light(back: Colors, front: Colors) -> Colors:
    return np.where(front <= 0.5, 2 * back * front, _screen(back, 2 * front - 1))


def _soft_light(back: Colors, front: Colors) -> Colors:
    lighter = np.where(back <= 0.25, ((16 * back - 12) * back + 4) * back, np.sqrt(back))
    return back + (2 * front - 1) * np.where(front <= 0.5, back * (1 - back), lighter - back)


def _divide(back: Colors, front: Colors) -> Colors:
    return np.minimum(1, back / np.maximum(front, _TINY))


def _luminosity(color: Colors) -> Colors:
    return (color * (0.3, 0.59, 0.11)).sum(axis=-1, keepdims=True)


def _with_luminosity(color: Colors, model: Colors) -> Colors:
    wanted = _luminosity(model)
    spread = color - _luminosity(color)
    # The colour fades toward grey until each channel is in range.
    limit = np.where(spread < 0, wanted, 1 - wanted) / np.maximum(abs(spread), _TINY)
    return wanted + spread * np.minimum(1, limit.min(axis=-1, keepdims=True))


def _with_saturation(color: Colors, model: Colors) -> Colors:
    has, wanted = (np.ptp(each, axis=-1, keepdims=True) for each in (color, model))
    return (color - color.min(axis=-1, keepdims=True)) * wanted / np.maximum(has, _TINY)


MODES: dict[str, Callable[[Colors, Colors], Colors]] = {
    "normal": lambda back, front: front,
    "multiply": np.multiply,
    "screen": _screen,
    "overlay": lambda back, front: _hard_light(front, back),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color dodge": lambda back, front: _divide(back, 1 - front),
    "color burn": lambda back, front: 1 - _divide(1 - back, front),
    "hard light": _hard_light,
    "soft light": _soft_light,
    "difference": lambda back, front: abs(back - front),
    "exclusion": lambda back, front: back + front - 2 * back * front,
    "hue": lambda back, front: _with_luminosity(_with_saturation(front, back), back),
    "saturation": lambda back, front: _with_luminosity(_with_saturation(back, front), back),
    "color": lambda back, front: _with_luminosity(front, back),
    "luminosity": _with_luminosity,
    "addition": lambda back, front: np.minimum(1, back + front),
    "subtract": lambda back, front: np.maximum(0, back - front),
    "divide": _divide,
}
"""In the order of their numbers in a file."""
_BY_NUMBER = tuple(MODES.values())


def _blended(under: Pixels, over: Pixels, mode: int, opacity: float) -> Colors:
    back, front = under / np.float32(255), over / np.float32(255)
    back_alpha, alpha, back, front = back[:, 3:], front[:, 3:] * opacity, back[:, :3], front[:, :3]
    if mode:
        # Aseprite fades a mode in twice: by the backdrop's alpha, and by that of both together.
        share = 1 - (1 - back_alpha) * (1 - back_alpha * alpha)
        front = front + (_BY_NUMBER[mode](back, front) - front) * share
    total = _screen(back_alpha, alpha)
    return (np.hstack([back + (front - back) * alpha / total, total]) * 255).round().clip(0, 255)


def blend(canvas: Pixels, picture: Pixels, mode: int, opacity: float) -> None:
    """Draws RGBA pixels on a canvas of the same size."""
    for top in range(0, len(canvas) if opacity else 0, _BAND):
        under, over = canvas[top : top + _BAND], picture[top : top + _BAND]
        mixed = over[..., 3] > 0
        if mode == 0 and opacity == 1:
            covered = over[..., 3] == 255
            np.copyto(under, over, where=covered[..., None])
            mixed &= ~covered
        if mixed.any():
            under[mixed] = _blended(under[mixed], over[mixed], mode, opacity)
