"""The dialogue box, as quads over everything else."""

import math

from tumble.core.box import Rect
from tumble.core.values import CLEAR, Color
from tumble.render import quads
from tumble.render.art import Art
from tumble.render.lettering import Style
from tumble.render.nine_slices import nine_slices
from tumble.render.projection import Projection
from tumble.ui.dialogue import Dialogue
from tumble.visuals.measure import LINE_HEIGHT, text_size
from tumble.visuals.panel import border_of


class DialogueBox:
    def __init__(self, dialogue: Dialogue, art: Art, projection: Projection) -> None:
        self._dialogue, self._layout, self._style = dialogue, dialogue.layout, dialogue.layout.style
        self._art, self._scale, self._hard = art, projection.hud_scale, bool(projection.pixel_art)
        self._seconds = projection.now / projection.tick_rate

    def quads(self) -> bytes:
        dialogue, layout = self._dialogue, self._layout
        parts = [self._panel(layout.box), self._page()]
        if dialogue.portrait:
            parts.append(self._portrait(dialogue.portrait))
        if dialogue.speaker:
            box = layout.speaker(dialogue.speaker)
            parts += [self._panel(box), self._label(dialogue.speaker, box, self._style.accent, bold=True)]
        if not dialogue.is_typing:
            parts.append(self._choices() if dialogue.choices else self._mark())
        return b"".join(parts)

    def _pixels(self, box: Rect) -> Rect:
        left, top = round(box[0] * self._scale), round(box[1] * self._scale)
        return (left, top, round((box[0] + box[2]) * self._scale) - left, round((box[1] + box[3]) * self._scale) - top)

    def _rect(self, box: Rect, fill: Color, outline: Color, corner: float) -> bytes:
        em = self._layout.size * self._scale
        return quads.shape(self._pixels(box), fill, outline, max(1, round(em / 10)), 0 if self._hard else corner * em)

    def _panel(self, box: Rect) -> bytes:
        style = self._style
        if not style.image:
            # A name plate lies over the box's edge, which must not show through it.
            fill = style.fill if box == self._layout.box or not style.fill[3] else (*style.fill[:3], 255)
            return self._rect(box, fill, style.outline, 0.45)
        region, border = self._art.atlas.file(style.image), border_of(style.image, style.border)
        return nine_slices(region, self._pixels(box), border, style.scale * self._scale, self._hard)

    def _text(self, text: str, x: float, y: float, style: Style) -> bytes:
        made = self._art.lettering.write(text, style, self._scale).quads
        return quads.moved(made, round(x * self._scale), round(y * self._scale), self._scale)

    def _page(self) -> bytes:
        dialogue, layout = self._dialogue, self._layout
        left, shown = int(dialogue.typed) if dialogue.is_typing else dialogue.letters, []
        for line in dialogue.pages[dialogue.page].lines:
            shown.append(line[: max(0, left)])
            left -= len(line)
        return self._text("\n".join(shown), *layout.text[:2], Style(layout.size, self._style.color, font=layout.font))

    def _label(self, text: str, box: Rect, color: Color, bold: bool = False) -> bytes:
        """One line, which shrinks to fit the box."""
        layout, (left, top, width, height) = self._layout, box
        text = " ".join(text.splitlines())
        needed = text_size(text, layout.size, layout.font, bold)[0]
        size = layout.size * min(1, max(1, width - 2 * layout.margin + 1) / max(1, needed))
        style = Style(size, color, bold=bold, font=layout.font)
        return self._text(text, left + layout.margin, top + (height - size * LINE_HEIGHT) / 2, style)

    def _portrait(self, image: str) -> bytes:
        region, (left, top, side, _) = self._art.atlas.file(image), self._pixels(self._layout.portrait)
        zoom = side / max(region.width, region.height)
        zoom = math.floor(zoom) if self._hard and zoom >= 1 else zoom
        width, height = region.width * zoom, region.height * zoom
        box = (left + (side - width) // 2, top + (side - height) // 2, width, height)
        return quads.picture(box, region, hard=self._hard)

    def _choices(self) -> bytes:
        dialogue, style, labels = self._dialogue, self._style, self._dialogue.choices
        panel, rows = self._layout.choices(labels, dialogue.selected)
        parts = [self._panel(panel), self._rect(rows[dialogue.selected], (*style.accent[:3], 56), CLEAR, 0.25)]
        for index, box in rows.items():
            parts.append(self._label(labels[index], box, style.accent if index == dialogue.selected else style.color))
        left, top, width, height = panel
        if min(rows) > 0:
            parts.append(self._arrow(left + width / 2, top + 0.4 * self._layout.size, -1))
        if max(rows) < len(labels) - 1:
            parts.append(self._arrow(left + width / 2, top + height - 0.4 * self._layout.size, 1))
        return b"".join(parts)

    def _mark(self) -> bytes:
        """Says that a press goes on."""
        layout, (left, top, width, height) = self._layout, self._layout.box
        bob = 0.12 * layout.size * (self._seconds % 0.8 < 0.4)
        return self._arrow(left + width - 1.2 * layout.padding, top + height - 1.3 * layout.padding + bob, 1)

    def _arrow(self, x: float, y: float, way: int) -> bytes:
        """Steps that narrow to a point: down for a `way` of 1, and up for -1."""
        em = self._layout.size * self._scale
        step = max(1, round(em / 10)) if self._hard else 1
        count, x, y = max(2, round(0.36 * em / step)), round(x * self._scale), round(y * self._scale)
        rows = ((x - (count - n) * step, y + way * n * step, 2 * (count - n) * step, step) for n in range(count))
        return b"".join(quads.shape(row, self._style.accent) for row in rows)
