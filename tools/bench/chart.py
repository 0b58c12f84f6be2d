"""Draws each scene's times against its size, on logarithmic axes."""

import math
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from .races import COUNTS

Times = Mapping[str, Mapping[int, float]]
COLORS = {
    "Tumble": "#d9480f",
    "esper": "#1971c2",
    "pygame-ce": "#2f9e44",
    "NumPy": "#b8a000",
    "pymunk": "#9c36b5",
    "Arcade": "#495057",
    "pyglet": "#0c8599",
}
INK, FAINT, GRID = "#212529", "#868e96", "#e9ecef"
PANEL, ACROSS, TOP = (400, 310), 3, 10
FINE = 3
"""Pillow does not smooth lines, so the chart is drawn this many times larger and scaled down."""
DECADES = range(-3, 4)


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width * FINE, height * FINE), "white")
        self.pen = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, text: str, anchor: str, size: int = 12, color: str = FAINT) -> None:
        self.pen.text((x * FINE, y * FINE), text, color, ImageFont.load_default(size * FINE), anchor)

    def line(self, points: list[tuple[float, float]], color: str, width: float = 1) -> None:
        self.pen.line([(x * FINE, y * FINE) for x, y in points], color, round(width * FINE), "curve")

    def series(self, points: list[tuple[float, float]], who: str) -> None:
        width = 3.0 if who == "Tumble" else 1.6
        self.line(points, COLORS[who], width)
        for x, y in points:
            self.pen.circle((x * FINE, y * FINE), (width + 1) * FINE, COLORS[who])


def _panel(sheet: Sheet, left: int, top: int, title: str, times: Times) -> None:
    def place(count: float, ms: float) -> tuple[float, float]:
        up = (math.log10(ms) - DECADES[0]) / (len(DECADES) - 1)
        return (left + 70 + 300 * math.log10(count / COUNTS[0]) / 3, top + 275 - 235 * up)

    def level(ms: float, color: str) -> float:
        y = place(COUNTS[0], ms)[1]
        sheet.line([(left + 62, y), (left + 378, y)], color)
        return y

    sheet.text(left + 62, top + 18, title, "lm", 16, INK)
    for decade in DECADES:
        sheet.text(left + 56, level(10.0**decade, GRID), f"{10.0**decade:,g}", "rm")
    sheet.text(left + 64, level(1000 / 60, "#ced4da") - 8, "a frame at 60 Hz", "lm", 11)
    for count in COUNTS:
        sheet.text(place(count, 1)[0], top + 290, f"{count:,}", "mm")
    for who in reversed(list(times)):
        sheet.series([place(count, ms) for count, ms in times[who].items()], who)


def draw_chart(scenes: Mapping[str, Times], path: Path) -> None:
    """A panel for each scene, and then one for the key."""
    cells = [(n % ACROSS * PANEL[0], TOP + n // ACROSS * PANEL[1]) for n in range(len(scenes) + 1)]
    sheet = Sheet(max(x for x, _ in cells) + PANEL[0] + 10, cells[-1][1] + PANEL[1] + TOP)
    for (left, top), (title, times) in zip(cells, scenes.items(), strict=False):
        _panel(sheet, left, top, title, times)
    left, top = cells[-1][0] + 62, cells[-1][1]
    sheet.text(left, top + 18, "Milliseconds, by number of movers", "lm", 16, INK)
    sheet.text(left, top + 44, "Lower is faster. Each grid line is ten times the last.", "lm", 13)
    for number, who in enumerate(COLORS):
        y = top + 80 + 24 * number
        sheet.series([(left + 4, y), (left + 36, y)], who)
        sheet.text(left + 50, y, who, "lm", 14, INK)
    sheet.text(left, top + 260, "In Crowd and Bullets, pymunk is its C step alone.", "lm", 13)
    path.parent.mkdir(parents=True, exist_ok=True)
    size = (sheet.image.width * 3 // (2 * FINE), sheet.image.height * 3 // (2 * FINE))
    sheet.image.resize(size, Image.Resampling.LANCZOS).save(path, optimize=True)
