"""Quads for buttons and text inputs. The engine's menus draw their buttons here too."""

from typing import Any

from tumble.core.box import Rect
from tumble.core.values import CLEAR, WHITE, Color, to_color
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.lettering import Style
from tumble.render.nine_slices import nine_slices
from tumble.ui.button import Button, ButtonLook, ButtonState
from tumble.ui.text_input import TextInput
from tumble.ui.theme import ACCENT, BUTTON, DARK, FAINT, INK, WELL, ink_on
from tumble.visuals.measure import LINE_HEIGHT, text_size
from tumble.visuals.panel import border_of
from tumble.visuals.wrap import fitted

_WASHES: dict[ButtonState, Color] = {
    "hover": (255, 255, 255, 56),
    "pressed": (0, 0, 0, 64),
    "disabled": (70, 72, 84, 150),
}
"""Mixed into a button that has no look of its own for the state."""
_PLAIN = ButtonLook()


def color_of(value: Any) -> Color:
    """Nothing checks a write to a ButtonLook, so a system may have put "red" there."""
    return value if type(value) is tuple and len(value) == 4 else to_color(value)


class WidgetPainter:
    def __init__(self, art: Art, font: str | None = None, pixel_art: bool = False) -> None:
        self.art, self.font, self.hard = art, font, pixel_art

    def _corner(self, widget: Button | TextInput, box: Rect) -> float:
        usual = 0.0 if self.hard else min(box[2], box[3], 48) / 4
        return usual if widget.corner_radius is None else widget.corner_radius

    def _line(self, text: str, x: float, middle: float, style: Style, scale: float) -> bytes:
        """Text that is centred on a height, and lies on whole pixels of the screen."""
        made, (_, _, _, height) = self.art.lettering.write(text, style, scale)
        return quads.moved(made, round(x * scale) / scale, round((middle - height / 2) * scale) / scale)

    def button(self, button: Button, box: Rect, state: ButtonState, scale: float, focused: bool = False) -> bytes:
        """`scale` is how many of the screen's pixels make one of the box's."""
        look = getattr(button, state, None) or _PLAIN
        image, fill = look.image or button.image, look.fill or button.fill
        wash = CLEAR if look.fill or look.image else _WASHES.get(state, CLEAR)
        if not (fill or image):
            fill, wash = (BUTTON, wash) if state in ("normal", "disabled") else (ACCENT, wash)
            wash = CLEAR if state == "hover" else wash
        fill, corner = color_of(fill or WHITE), self._corner(button, box)
        if image:
            region, border = self.art.atlas.file(image), border_of(image, button.border)
            face = nine_slices(region, box, border, button.scale, self.hard, fill)
        else:
            outline = button.outline
            face = quads.shape(box, fill, outline, max(1.0, min(box[3], 40) / 20) if outline[3] else 0, corner)
        ink = color_of(look.color or button.color or (INK if image or not fill[3] else ink_on(fill, DARK, INK)))
        if state == "disabled" and not look.color:
            ink = (*ink[:3], ink[3] // 2)
        icon, label = self._content(button, box, ink, scale, sunk=state == "pressed")
        ring = quads.shape(box, CLEAR, INK, max(1.0, min(box[3], 40) / 20), corner) if focused else b""
        return quads.flashed(face + icon, wash) + label + ring

    def _content(self, button: Button, box: Rect, ink: Color, scale: float, sunk: bool) -> tuple[bytes, bytes]:
        """The icon and the label, centred together."""
        gap, font = min(box[2], box[3], 48) / 8, button.font or self.font
        room = [box[2] - 2 * gap, box[3] - gap]
        middle = [box[0] + box[2] / 2, box[1] + box[3] / 2 + sunk * gap / 5]
        region = self.art.atlas.file(button.icon) if button.icon else None
        axis, icon_size = int(box[2] < 2 * box[3]), [0.0, 0.0]
        if region:
            grown = min(button.scale, room[0] / region.width, room[1] / region.height)
            icon_size = [region.width * grown, region.height * grown]
            gap *= bool(button.text)
            room[axis] -= icon_size[axis] + gap
        usual = max(min(box[3], 56) * 0.44, min(box[3] * 0.6, 10.0), 1.0)
        bold = font is None
        text, size = fitted(str(button.text), room[0], room[1], button.text_size or usual, font, bold)
        icon = b""
        if region:
            at = middle[:]
            at[axis] -= (text_size(text, size, font, bold)[axis] + gap) / 2
            middle[axis] += (icon_size[axis] + gap) / 2
            place = (at[0] - icon_size[0] / 2, at[1] - icon_size[1] / 2, icon_size[0], icon_size[1])
            icon = quads.picture(place, region, hard=self.hard)
        return icon, self._line(text, middle[0], middle[1], Style(size, ink, "center", bold, font=font), scale)

    def text_input(self, field: TextInput, box: Rect, text: str, caret: int | None, lit: bool, scale: float) -> bytes:
        """`caret` is None without the focus, and `lit` is whether it is in the bright half of its blink."""
        fill, size, middle = field.fill, field.letter_size, box[1] + box[3] / 2
        ink, line = field.color or ink_on(fill, DARK, INK), max(1.0, min(box[3], 40) / 20)
        made = quads.shape(box, fill, WELL if caret is None else ACCENT, line, self._corner(field, box))
        shown = text or field.placeholder
        places = field.visible_part(shown, caret if text and caret is not None else len(text), self.font)
        first, style = min(places), Style(size, ink if text else FAINT, font=field.font or self.font)
        made += self._line(shown[first : max(places)], box[0] + places[first], middle, style, scale)
        if caret is not None and lit:
            tall = size * LINE_HEIGHT * 0.9
            made += quads.shape(
                (box[0] + places.get(caret, places[first]) - line / 2, middle - tall / 2, line, tall), ink
            )
        return made
