"""The colours of the engine's menus, which a game's widgets have until it gives them others."""

from tumble.core.values import BLACK, WHITE, Color

INK: Color = (240, 242, 250, 255)
FAINT: Color = (156, 164, 190, 255)
ACCENT: Color = (255, 196, 77, 255)
DARK: Color = (17, 19, 32, 255)
PANEL: Color = (22, 25, 42, 236)
VEIL: Color = (10, 11, 22, 175)
WELL: Color = (58, 64, 94, 255)
BUTTON: Color = (48, 54, 82, 255)
GLOW: Color = (255, 255, 255, 24)


def ink_on(background: Color, dark: Color = BLACK, light: Color = WHITE) -> Color:
    """Whichever of the two shows on it."""
    red, green, blue, _ = background
    return dark if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else light
