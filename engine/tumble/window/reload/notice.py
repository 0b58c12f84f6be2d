"""What live reload shows: an error, or a word that all went well."""

import os
import re
import textwrap

from tumble.core.values import Color
from tumble.render.canvas import Canvas
from tumble.render.lettering import MONOSPACE
from tumble.ui.theme import ACCENT, DARK, FAINT, GLOW, INK
from tumble.window.app import App
from tumble.window.overlay import Overlay

RED: Color = (255, 107, 107, 255)
GREEN: Color = (110, 231, 160, 255)
ANNOUNCE_FOR = 1.5
MOST_LINES = 18
_SIZE, _PITCH = 12, 16
_FOLDERS = re.compile(rf'^(\s*File ")?(?:\w:)?(?:{re.escape(os.sep)}[^{re.escape(os.sep)}:"\n]+)+[/\\]', re.MULTILINE)


def lines_of(error: str, columns: int) -> list[tuple[str, Color]]:
    """The error as it fits on the card. The terminal has it whole, with its folders."""
    lines: list[tuple[str, Color]] = []
    for line in _FOLDERS.sub(r"\1", error[:20_000]).splitlines():
        if line.startswith(" "):
            # Wrapping would part a source line from its marker.
            lines.append((line[:columns], FAINT if line.strip("^~ ") else ACCENT))
        else:
            lines += [(part, INK) for part in textwrap.wrap(line, columns, subsequent_indent="  ")]
    if len(lines) > MOST_LINES:
        # The first fault and a traceback's last line are the ones that matter.
        lines[MOST_LINES - 6 : -5] = [("... the terminal has the rest", ACCENT)]
    return lines


class Notice(Overlay):
    def __init__(self) -> None:
        self.heading = self.error = self.cure = ""
        self._news, self._news_left = "", 0.0

    def announce(self, news: str) -> None:
        self._news, self._news_left = news, ANNOUNCE_FOR

    def keep_in_front(self, app: App) -> None:
        """Of the menus too, which would dim it."""
        if app.overlays[-1] is not self:
            app.overlays[:] = [*(overlay for overlay in app.overlays if overlay is not self), self]

    def update(self, app: App, seconds: float) -> None:
        self._news_left -= seconds

    def draw(self, app: App, canvas: Canvas) -> None:
        if self.error:
            self._draw_error(canvas.menu)
        elif self._news_left > 0:
            self._draw_news(canvas.menu)

    def _draw_news(self, canvas: Canvas) -> None:
        width = canvas.measure(self._news, 12)[0] + 38
        left = (canvas.size[0] - width) / 2
        canvas.rect((left, 10, width, 26), DARK, GLOW, corner=13)
        canvas.circle((left + 15, 23), 4, GREEN)
        canvas.text(self._news, (left + 26, 15.5), 12, INK)

    def _draw_error(self, canvas: Canvas) -> None:
        width = min(720, canvas.size[0] - 20)
        letter = canvas.measure("m" * 20, _SIZE, font=MONOSPACE)[0] / 20
        lines = lines_of(self.error, max(20, int((width - 32) / letter)))
        left, top, height = (canvas.size[0] - width) / 2, 10, 74 + _PITCH * len(lines)
        canvas.rect((left, top, width, height), DARK, RED, 1.5, corner=8)
        canvas.text(self.heading, (left + 16, top + 12), 15, RED, bold=True, fit=width - 32)
        for number, (line, color) in enumerate(lines):
            canvas.text(line, (left + 16, top + 40 + _PITCH * number), _SIZE, color, font=MONOSPACE)
        canvas.text(self.cure, (left + 16, top + height - 26), 12, FAINT)
