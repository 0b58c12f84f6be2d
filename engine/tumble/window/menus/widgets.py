"""The rows of the settings page. Each reads its value when drawn, so it follows changes made by the game."""

from __future__ import annotations

import colorsys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tumble.core.box import Rect
from tumble.core.values import WHITE, Color, to_color
from tumble.core.variable import show
from tumble.render.canvas import Canvas
from tumble.ui.theme import ACCENT, DARK, FAINT, GLOW, INK, WELL
from tumble.window.menus.page import Row, middle

CONTROL_WIDTH = 160.0
PADDING = 10.0
SWATCHES = ("#ffffff", "#ff5a5f", "#ffc44d", "#5ad17a", "#4db8ff", "#b98cff")


class Value(NamedTuple):
    get: Callable[[], Any]
    set: Callable[[Any], None]


class Labelled(Row):
    """A label on the left, and a control on the right."""

    left = 0.0
    """Where the control was last drawn."""
    label_width = 134.0

    def __init__(self, label: str, value: Value) -> None:
        self.label, self.value = label, value

    def draw(self, canvas: Canvas, box: Rect, focused: bool) -> None:
        x, y, width, height = box
        if focused:
            canvas.rect((x, y + 1, width, height - 2), GLOW, corner=8)
        self.left = x + width - PADDING - CONTROL_WIDTH
        at = (x + PADDING, middle(box, 14))
        canvas.text(self.label, at, 14, ACCENT if focused else INK, fit=self.label_width)
        self.draw_control(canvas, self.left, y + height / 2)

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        raise NotImplementedError


class Slider(Labelled):
    track = CONTROL_WIDTH - 48

    def __init__(self, label: str, value: Value, low: float, high: float, step: float) -> None:
        super().__init__(label, value)
        self.low, self.high, self.step = low, high, step
        self._held = False

    @property
    def share(self) -> float:
        return float(self.value.get() - self.low) / (self.high - self.low)

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        knob = x + self.track * self.share
        canvas.rect((x, y - 3, self.track, 6), WELL, corner=3)
        canvas.rect((x, y - 3, knob - x, 6), ACCENT, corner=3)
        canvas.circle((knob, y), 8, INK)
        canvas.text(show(self.value.get()), (x + CONTROL_WIDTH, y - 8), 13, INK, "right", fit=36)

    def _move_to(self, number: float) -> None:
        most = (self.high - self.low) / self.step + 1e-9
        whole = self.step % 1 == self.low % 1 == 0
        steps = max(0, round((number - self.low) / self.step))
        top = self.high // 1 if whole else self.high
        number = top if steps > most else min(top, float(show(float(self.low + steps * self.step))))
        if (number := max(self.low, number)) != self.value.get():
            self.value.set(int(number) if whole else number)

    def adjust(self, by: int) -> None:
        self._move_to(self.value.get() + by * self.step)

    def click(self, x: float) -> None:
        self._held = self.left - 12 <= x <= self.left + self.track + 12
        self.drag(x)

    def drag(self, x: float) -> None:
        if self._held:
            self._move_to(self.low + (x - self.left) / self.track * (self.high - self.low))


class Toggle(Labelled):
    label_width = 240.0

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        on, left = self.value.get(), x + CONTROL_WIDTH - 40
        canvas.rect((left, y - 11, 40, 22), ACCENT if on else WELL, corner=11)
        canvas.circle((left + (29 if on else 11), y), 8, DARK if on else INK)

    def choose(self) -> None:
        self.value.set(not self.value.get())

    def adjust(self, by: int) -> None:
        self.value.set(by > 0)


def chevron(canvas: Canvas, x: float, y: float, towards: complex) -> None:
    tip = complex(x, y) + 2 * towards
    for side in (1j, -1j):
        end = tip - 4 * towards * (1 + side)
        canvas.line((tip.real, tip.imag), (end.real, end.imag), FAINT, 2)


class Choice(Labelled):
    def __init__(self, label: str, value: Value, choices: Sequence[str]) -> None:
        super().__init__(label, value)
        self.choices = choices

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.rect((x, y - 12, CONTROL_WIDTH, 24), WELL, corner=6)
        chevron(canvas, x + 12, y, -1)
        chevron(canvas, x + CONTROL_WIDTH - 12, y, 1)
        canvas.text(self.value.get(), (x + CONTROL_WIDTH / 2, y - 8), 13, INK, "center", fit=CONTROL_WIDTH - 44)

    def adjust(self, by: int) -> None:
        self.value.set(self.choices[(self.choices.index(self.value.get()) + by) % len(self.choices)])

    def choose(self) -> None:
        self.adjust(1)

    def click(self, x: float) -> None:
        self.adjust(-1 if self.left <= x < self.left + CONTROL_WIDTH / 3 else 1)


def _from_hsv(hue: float, saturation: float, brightness: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue / 100, saturation / 100, brightness / 100)
    return (round(255 * red), round(255 * green), round(255 * blue), 255)


class ColorPicker(Labelled):
    """A few swatches, and the colour itself, which opens sliders for any other."""

    pitch = 19.0

    def __init__(self, label: str, value: Value) -> None:
        super().__init__(label, value)
        self.open = False
        self.channels = [Channel(name, self, n) for n, name in enumerate(("Hue", "Saturation", "Brightness"))]
        self._hsv = [0.0, 0.0, 0.0]

    @property
    def color(self) -> Color:
        return to_color(self.value.get())

    @property
    def hsv(self) -> list[float]:
        """0 to 100. Remembered, since a grey has no hue and black no saturation."""
        if _from_hsv(*self._hsv)[:3] != self.color[:3]:
            self._hsv = [100 * part for part in colorsys.rgb_to_hsv(*(c / 255 for c in self.color[:3]))]
        return self._hsv

    def set_channel(self, index: int, amount: float) -> None:
        self.hsv[index] = amount
        self._pick(_from_hsv(*self._hsv))

    def _pick(self, color: Color) -> None:
        alpha = self.color[3]
        self.value.set("#" + bytes(color[:3] if alpha in (0, 255) else (*color[:3], alpha)).hex())

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        for index, swatch in enumerate(SWATCHES):
            center = (x + (index + 0.4) * self.pitch, y)
            canvas.circle(center, 7, to_color(swatch))
            if to_color(swatch)[:3] == self.color[:3]:
                canvas.circle(center, 10, outline=INK)
        canvas.rect((x + CONTROL_WIDTH - 42, y - 11, 26, 22), self.color, FAINT, corner=6)
        chevron(canvas, x + CONTROL_WIDTH - 6, y, -1j if self.open else 1j)

    def adjust(self, by: int) -> None:
        colors = [to_color(swatch) for swatch in SWATCHES]
        solid = (*self.color[:3], 255)
        self._pick(colors[(colors.index(solid) + by) % len(colors) if solid in colors else min(0, by)])

    def choose(self) -> None:
        self.open = not self.open

    def click(self, x: float) -> None:
        if 0 <= (index := int((x - self.left + 2) // self.pitch)) < len(SWATCHES):
            self._pick(to_color(SWATCHES[index]))
        else:
            self.choose()


class Channel(Slider):
    height = 28.0
    track = CONTROL_WIDTH - 4
    bands = 52

    def __init__(self, label: str, picker: ColorPicker, index: int) -> None:
        value = Value(lambda: picker.hsv[index], lambda amount: picker.set_channel(index, amount))
        super().__init__(f"    {label}", value, 0, 100, 2)
        self.picker, self.index = picker, index

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        # The hues show at full strength, or a grey would have none to choose among.
        hsv, band = list(self.picker.hsv) if self.index else [0.0, 100.0, 100.0], self.track / self.bands
        for number in range(self.bands):
            hsv[self.index] = 100 * number / (self.bands - 1)
            canvas.rect((x + number * band, y - 5, band, 10), _from_hsv(*hsv))
        canvas.circle((x + self.track * self.share, y), 8, (*self.picker.color[:3], 255), WHITE, 2)
