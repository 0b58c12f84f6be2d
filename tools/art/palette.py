"""The colours that all the games share."""

from typing import NamedTuple

Color = tuple[int, int, int]


class Ramp(NamedTuple):
    """A material's colour in highlight, in plain light and in shadow."""

    light: Color
    base: Color
    dark: Color

    def toward(self, color: Color, amount: float) -> "Ramp":
        """The same material seen through haze of this colour."""
        return Ramp(*(mix(tone, color, amount) for tone in self))


def rgb(code: int) -> Color:
    return code >> 16, code >> 8 & 255, code & 255


def mix(start: Color, end: Color, amount: float) -> Color:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ramp(light: int, base: int, dark: int) -> Ramp:
    return Ramp(rgb(light), rgb(base), rgb(dark))


INK = rgb(0x231A35)
RED = ramp(0xFF9488, 0xF04C5C, 0xB82F52)
ORANGE = ramp(0xFFC078, 0xFF9138, 0xD9622B)
YELLOW = ramp(0xFFF4B0, 0xFFD447, 0xEBA12F)
GREEN = ramp(0xB6EC6E, 0x66C653, 0x34935A)
TEAL = ramp(0xA4F7E2, 0x3CCFB8, 0x21888F)
BLUE = ramp(0xA8E2FF, 0x48A8F5, 0x306BCF)
PURPLE = ramp(0xD3A8FF, 0x9C62E8, 0x6540B0)
PINK = ramp(0xFFCFDF, 0xFF86B8, 0xCF5295)
WHITE = ramp(0xFFFFFF, 0xF2F5FF, 0xBAC6E8)
STEEL = ramp(0xBCC4DE, 0x8890B5, 0x5B5F88)
WOOD = ramp(0xE0A86C, 0xAD7048, 0x7C4A39)
NIGHT = ramp(0x3D3470, 0x262050, 0x120F2B)
HAZE = rgb(0xD8F2FA)
RAINBOW = (RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE)
