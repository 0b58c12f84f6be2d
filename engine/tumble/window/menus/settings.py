"""The settings page: a level's `settings`, the volume and the keys, beside the game."""

import re
from functools import partial

from tumble.core.settings import Setting
from tumble.render.canvas import Canvas
from tumble.ui.navigation import is_pad
from tumble.ui.theme import ACCENT, FAINT, GLOW, INK, PANEL
from tumble.window.app import App
from tumble.window.key_labels import label
from tumble.window.menus.page import Button, Page, Row, keycap
from tumble.window.menus.widgets import CONTROL_WIDTH, Choice, ColorPicker, Labelled, Slider, Toggle, Value
from tumble.world.level import Level

WIDTH = 344.0


def title_of(name: str) -> str:
    return re.sub(r"_+|(?<=[a-z])(?=\d)", " ", name).capitalize()


class Binding(Labelled):
    height = 32.0

    def __init__(self, app: App, action: str) -> None:
        value = Value(lambda: app.world.input.controls[action], lambda keys: app.world.send(("bind", action, keys)))
        super().__init__(title_of(action), value)
        self.listening = False

    def draw_control(self, canvas: Canvas, x: float, y: float) -> None:
        right, keys = x + CONTROL_WIDTH, self.value.get()
        if self.listening:
            return canvas.text("Press a key…", (right, y - 8), 13, ACCENT, "right", bold=True)
        shown = len(keys)
        while shown > 1 and sum(canvas.measure(label(key), 12)[0] + 18 for key in keys[:shown]) > CONTROL_WIDTH:
            shown -= 1
        for text in [*map(label, keys[:shown]), *["…"] * (shown < len(keys))][::-1]:
            right -= keycap(canvas, text, right, y, right=True) + 4

    def choose(self) -> None:
        self.listening = True


class SettingsPage(Page):
    closes_on = ("back", "tab", "start")

    def start(self, app: App) -> None:
        self._level: Level = app.world.level
        volume = Value(lambda: round(100 * app.volume), lambda percent: setattr(app, "volume", percent / 100))
        self._bindings = [Binding(app, action) for action in self._level.controls]
        self._controls: list[Row] = [
            *(self._control(app, name, setting) for name, setting in self._level.settings.items()),
            Slider("Volume", volume, 0, 100, 5),
            *self._bindings,
            Button("Reset to defaults", partial(self._reset, app), 38),
            Button("Done", partial(app.remove, self), 38),
        ]
        self._unfold()

    def _control(self, app: App, name: str, setting: Setting) -> Row:
        text = setting.label or title_of(name)
        value = Value(lambda: app.world.settings[name], lambda new: app.world.send(("setting", name, new)))
        if setting.control == "slider":
            assert setting.min is not None and setting.max is not None and setting.step is not None
            return Slider(text, value, setting.min, setting.max, setting.step)
        if setting.control == "choice":
            return Choice(text, value, setting.choices)
        return (Toggle if setting.control == "toggle" else ColorPicker)(text, value)

    def _unfold(self) -> None:
        rows: list[Row] = []
        for row in self._controls:
            rows += [row, *(row.channels if isinstance(row, ColorPicker) and row.open else ())]
        self.rows, self.focus = rows, min(self.focus, len(rows) - 1)

    def _reset(self, app: App) -> None:
        app.volume = 1.0
        for name, setting in self._level.settings.items():
            app.world.send(("setting", name, setting.default))
        for action, keys in self._level.controls.items():
            app.world.send(("bind", action, keys))

    def _rebind(self, binding: Binding, key: str) -> None:
        """The key replaces the action's others on its device. An action that had it is not left with none."""

        def alike(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(other for other in keys if is_pad(other) == is_pad(key) and other != key)

        old = binding.value.get()
        for other in self._bindings:
            if other is not binding and key in (keys := other.value.get()):
                other.value.set((*(k for k in keys if k != key), *(() if alike(keys) else alike(old)[:1])))
        binding.value.set((key, *(other for other in old if is_pad(other) != is_pad(key))))

    def key(self, app: App, key: str) -> bool:
        listening = next((binding for binding in self._bindings if binding.listening), None)
        if listening is None:
            super().key(app, key)
            self._unfold()
        elif not key.startswith("wheel"):
            listening.listening = False
            if key != "escape" and not key.endswith("_start"):
                self._rebind(listening, key)
        return True

    def point(self, app: App) -> None:
        if not any(binding.listening for binding in self._bindings):
            super().point(app)

    def paint(self, app: App, canvas: Canvas) -> None:
        if app.world.level is not self._level:
            self.start(app)
        width, height = canvas.size
        tall = min(height - 24, 64 + sum(row.height for row in self.rows))
        x = width - WIDTH - 12 if width > 1.4 * WIDTH else (width - WIDTH) / 2
        canvas.rect((x, 12, WIDTH, tall), PANEL, GLOW, corner=14)
        canvas.text("Settings", (x + 20, 26), 20, INK, bold=True)
        canvas.text("close", (x + WIDTH - 20, 31), 12, FAINT, "right")
        keycap(canvas, "Esc", x + WIDTH - 58, 39, right=True)
        self.stack(canvas, (x + 10, 64, WIDTH - 20, tall - 63))
