"""Where the parts of a dialogue box are, in the window's pixels. Paging, clicks and drawing all go by this."""

from dataclasses import dataclass
from functools import cached_property

from tumble.core.box import Rect
from tumble.ui.dialogue_style import DialogueStyle
from tumble.visuals.measure import LINE_HEIGHT, text_size

_MOST_EMS = 42
"""The width of the box. Longer lines are hard to read."""


@dataclass(frozen=True)
class Layout:
    style: DialogueStyle
    window: tuple[int, int]
    font: str | None
    has_portrait: bool
    at_top: bool = False

    @cached_property
    def size(self) -> float:
        """Of the letters."""
        width, height = self.window
        return self.style.size or max(9, round(min(width / 24, height / 22)))

    @property
    def padding(self) -> float:
        return round(0.8 * self.size)

    @property
    def margin(self) -> float:
        return round(0.6 * self.size)

    @property
    def row(self) -> float:
        """The height of a choice, and of the speaker's name."""
        return round(1.7 * self.size)

    @cached_property
    def lines(self) -> int:
        """On a page. The box takes at most half the window."""
        room = self.window[1] / 2 - self.margin - 2 * self.padding
        return max(1, min(self.style.lines, int(room / (self.size * LINE_HEIGHT))))

    @cached_property
    def box(self) -> Rect:
        across, down = self.window
        width = min(across - 2 * self.margin, round(_MOST_EMS * self.size))
        height = round(self.lines * self.size * LINE_HEIGHT) + 2 * self.padding
        top = self.margin + round(0.7 * self.row) if self.at_top else down - self.margin - height
        return ((across - width) // 2, top, width, height)

    @property
    def portrait(self) -> Rect:
        left, top, width, height = self.box
        side = min(height - 2 * self.margin, width // 4)
        return (left + self.margin, top + (height - side) // 2, side, side)

    @property
    def text(self) -> Rect:
        """It leaves room on the right for the mark that says there is more."""
        left, top, width, height = self.box
        indent = self.padding + (self.margin + self.portrait[2] if self.has_portrait else 0)
        room = max(self.size, width - indent - self.padding - self.margin)
        return (left + indent, top + self.padding, room, height - 2 * self.padding)

    def speaker(self, name: str) -> Rect:
        left, top, width, _ = self.box
        wanted = round(text_size(name, self.size, self.font, True)[0]) + 2 * self.margin
        return (left + self.margin, top - round(0.7 * self.row), min(wanted, width - 2 * self.margin), self.row)

    def choices(self, labels: list[str], selected: int) -> tuple[Rect, dict[int, Rect]]:
        """Their panel, and the row of each that shows. Where not all fit, those round the selected one do."""
        left, top, width, height = self.box
        gap, inset = round(self.margin / 2), round(0.4 * self.size)
        room = (self.window[1] - top - height if self.at_top else top) - 2 * gap - 2 * inset
        count = max(1, min(len(labels), int(room // self.row)))
        first = max(0, min(selected - count // 2, len(labels) - count))
        widest = max(text_size(label, self.size, self.font)[0] for label in labels)
        across = min(width, round(max(widest, 3 * self.size)) + 2 * inset + 2 * self.margin)
        down = count * self.row + 2 * inset
        x, y = left + width - across, top + height + gap if self.at_top else top - gap - down
        rows = {first + n: (x + inset, y + inset + n * self.row, across - 2 * inset, self.row) for n in range(count)}
        return (x, y, across, down), rows
