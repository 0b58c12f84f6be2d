"""The inspector's panels. Each is drawn on a `menu` canvas."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tumble.core.box import Rect
from tumble.core.values import Color
from tumble.render.canvas import Canvas
from tumble.render.lettering import MONOSPACE
from tumble.ui.theme import ACCENT, DARK, FAINT, GLOW, INK, PANEL, WELL
from tumble.window.inspector.marks import COLORS
from tumble.window.inspector.readout import Line
from tumble.window.menus.page import middle

MARGIN, PAD = 8, 10
CARD_WIDTH, TIMES_WIDTH, BAR_HEIGHT = 216, 160, 52
SIZE, PITCH = 10, 13
MOST_STEPS = 20
_METER: Color = (96, 175, 255, 70)


class Button(NamedTuple):
    key: str
    does: str
    lit: bool = False


def _panel(canvas: Canvas, box: Rect, title: str, aside: str) -> None:
    left, top, width, _ = box
    canvas.rect(box, PANEL, GLOW, corner=7)
    title_width = width - 2 * PAD - canvas.measure(aside, SIZE)[0] - 6
    canvas.text(title[:28], (left + PAD, top + 7), 12, INK, bold=True, fit=title_width)
    canvas.text(aside, (left + width - PAD, top + 9), SIZE, FAINT, "right")


def _columns(canvas: Canvas, width: float) -> int:
    return int((width - 2 * PAD) * 20 / canvas.measure("m" * 20, SIZE, font=MONOSPACE)[0])


def _cut(text: str, length: int) -> str:
    """Keeps the end of a file's path, and the start of anything else."""
    if len(text) <= length:
        return text
    return f"…{text[1 - length :]}" if "/" in text or "\\" in text else f"{text[: length - 1]}…"


def _row(canvas: Canvas, box: Rect, y: float, line: Line, color: Color) -> None:
    left, _, width, _ = box
    columns = _columns(canvas, width)
    name = _cut(line.name, columns - 1 - min(len(line.value), 10))
    canvas.text(name, (left + PAD, y), SIZE, color, font=MONOSPACE)
    value = _cut(line.value, columns - len(name) - 1)
    canvas.text(value, (left + width - PAD, y), SIZE, INK, "right", font=MONOSPACE)


def lines_that_fit(canvas: Canvas) -> int:
    return int((canvas.size[1] - BAR_HEIGHT - 3 * MARGIN - 36) // PITCH)


def draw_card(canvas: Canvas, left: float, title: str, aside: str, lines: Sequence[Line], scroll: int) -> Rect:
    visible = lines_that_fit(canvas)
    box = (left, MARGIN, CARD_WIDTH, 36 + PITCH * min(visible, len(lines)) if lines else 30)
    _panel(canvas, box, title, aside)
    for number, line in enumerate(lines[scroll : scroll + visible]):
        y = MARGIN + 28 + PITCH * number
        if line.heads:
            canvas.rect((left + 5, y, CARD_WIDTH - 10, PITCH - 1), (255, 255, 255, 14), corner=3)
        named = line if line.heads else line._replace(name=f" {line.name}")
        _row(canvas, box, y, named, ACCENT if line.heads else FAINT)
    if len(lines) > visible:
        each = PITCH * visible / len(lines)
        canvas.rect((left + CARD_WIDTH - 4, MARGIN + 28 + each * scroll, 2, each * visible), FAINT, corner=1)
    return box


def draw_times(canvas: Canvas, left: float, times: Mapping[str, float], entities: int) -> Rect:
    """`times` is the seconds that each step takes in a tick, in the order that they run."""
    slowest = sorted(times, key=times.__getitem__)[-MOST_STEPS:]
    names, total = [name for name in times if name in slowest], sum(times.values())
    box = (left, MARGIN, TIMES_WIDTH, 102 + PITCH * len(names))
    _panel(canvas, box, f"{total * 1000:.2f} ms", "a tick")
    y: float = MARGIN + 28
    for name in names:
        if (length := (TIMES_WIDTH - 10) * times[name] / (total or 1)) >= 1:
            canvas.rect((left + 5, y, length, PITCH - 1), _METER, corner=3)
        _row(canvas, box, y, Line(name, f"{times[name] * 1000:.3f}"), FAINT)
        y += PITCH
    canvas.rect((left + PAD, y + 4, TIMES_WIDTH - 2 * PAD, 1), GLOW)
    _row(canvas, box, y + 9, Line("entities", f"{entities:,}"), FAINT)
    for number, (name, color) in enumerate(COLORS.items()):
        x, top = left + PAD + 74 * (number % 2), y + 28 + PITCH * (number // 2)
        canvas.rect((x, top + 3, 7, 7), color, corner=2)
        canvas.text(name, (x + 12, top), SIZE, FAINT)
    return box


def draw_bar(canvas: Canvas, buttons: Sequence[Button], status: str, span: tuple[float, float]) -> dict[str, Rect]:
    """`span` is where on the timeline, 0 to 1, the history begins and the world is.

    Returns the boxes of the buttons by key, of the "timeline", and last of the whole "bar".
    """
    width = min(560, canvas.size[0] - 2 * MARGIN)
    left, top = (canvas.size[0] - width) / 2, canvas.size[1] - MARGIN - BAR_HEIGHT
    canvas.rect((left, top, width, BAR_HEIGHT), PANEL, GLOW, corner=7)
    x, length, (begins, now) = left + PAD, width - 2 * PAD - 150, span
    canvas.rect((x, top + 12, length, 4), GLOW, corner=2)
    canvas.rect((x + length * begins, top + 12, length * (1 - begins), 4), WELL, corner=2)
    canvas.rect((x + length * begins, top + 12, length * (now - begins), 4), ACCENT, corner=2)
    canvas.circle((x + length * now, top + 14), 5, INK)
    canvas.text(status, (left + width - PAD, top + 7.5), SIZE, INK, "right", font=MONOSPACE, fit=138)
    boxes = {"timeline": (x, top, length, 24.0)}
    each = (width - 2 * PAD + 4) / len(buttons)
    for number, (key, does, lit) in enumerate(buttons):
        box = boxes[key] = (x + each * number, top + 26, each - 4, 19)
        canvas.rect(box, ACCENT if lit else WELL, corner=4)
        canvas.text(key.upper(), (box[0] + 6, middle(box, 9)), 9, DARK if lit else ACCENT, bold=True)
        canvas.text(does, (box[0] + box[2] / 2 + 8, middle(box, SIZE)), SIZE, DARK if lit else INK, "center")
    return boxes | {"bar": (left, top, width, BAR_HEIGHT)}


def draw_remark(canvas: Canvas, remark: str) -> None:
    width, height = canvas.size
    at = (width / 2, height - BAR_HEIGHT - MARGIN - 18)
    canvas.text(remark, at, 11, INK, "center", outline=DARK, fit=width - 2 * MARGIN)
