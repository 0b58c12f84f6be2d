"""The engine's own keys, and the pause menu."""

from functools import partial

from tumble.core.browser import IN_BROWSER
from tumble.core.keys import PADS
from tumble.render.canvas import Canvas
from tumble.ui.navigation import is_pad
from tumble.ui.theme import DARK, INK, VEIL
from tumble.window.app import App
from tumble.window.key_labels import label
from tumble.window.menus.page import Button, Page, keycap, keycap_width
from tumble.window.menus.settings import SettingsPage
from tumble.window.overlay import Overlay

BUTTON_WIDTH = 220.0


class EngineKeys(Overlay):
    def __init__(self) -> None:
        self.hints = {"escape": "Pause", "p": "Pause", "tab": "Settings"}
        self.hints |= {key: "Pause" for key in PADS if key.endswith("_start")}

    def start(self, app: App) -> None:
        if not app.live:
            self.hints = {key: does for key, does in self.hints.items() if does == "Pause"}

    def key(self, app: App, key: str) -> bool:
        if key in self.hints:
            app.add(PauseMenu() if self.hints[key] == "Pause" else SettingsPage())
        return key in self.hints

    def hidden(self, app: App) -> None:
        if not app.paused:
            app.add(PauseMenu())


def draw_hints(canvas: Canvas, hints: dict[str, list[str]]) -> None:
    """Keys by what they do, in centred lines along the bottom."""
    width, height = canvas.size
    lines: list[list[tuple[str, float]]] = [[]]
    for does, keys in hints.items():
        room = sum(keycap_width(canvas, key) + 4 for key in keys) + canvas.measure(does, 13)[0] + 22
        if lines[-1] and sum(taken for _, taken in lines[-1]) + room > width - 16:
            lines.append([])
        lines[-1].append((does, room))
    # The game's own writing is often down here.
    canvas.rect((0, height - 28 * len(lines) - 16, width, 28 * len(lines) + 16), DARK)
    for number, line in enumerate(lines):
        start, y = (width - sum(room for _, room in line) + 20) / 2, height + 6 - 28 * (len(lines) - number)
        for does, room in line:
            x, start = start, start + room
            for key in hints[does]:
                x += keycap(canvas, key, x, y) + 4
            canvas.text(does, (x + 2, y - 8), 13, (200, 206, 224, 255))


class GameMenu(Page):
    """A heading and a few buttons, over the darkened game."""

    heading, subtitle = "", ""

    def _last_buttons(self, app: App) -> list[Button]:
        settings = [Button("Settings", lambda: app.add(SettingsPage()))] if app.live else []
        if IN_BROWSER:  # A page cannot close itself, and a browser may keep F11.
            return [*settings, Button("Full screen", lambda: setattr(app, "fullscreen", not app.fullscreen))]
        return [*settings, Button("All games" if app.next else "Quit", partial(setattr, app, "done", True))]

    def key(self, app: App, key: str) -> bool:
        if key == "tab" and app.live:
            app.add(SettingsPage())
            return True
        tools = (overlay for overlay in app.overlays if not isinstance(overlay, EngineKeys))
        if app.is_free(key) and any(key in tool.hints for tool in tools):
            # This page lists the key, so it must work from here.
            app.remove(self)
            app.press(key)
            return True
        return super().key(app, key)

    def paint(self, app: App, canvas: Canvas) -> None:
        (width, height), font = canvas.size, app.world.level.font
        canvas.rect((0, 0, width, height), VEIL)
        words = canvas.measure(self.subtitle, 16, font=font)[1]
        buttons = sum(row.height for row in self.rows)
        top = (height - 124 - words - buttons) / 2
        for y, color in ((top + 3, DARK), (top, INK)):
            canvas.text(self.heading, (width / 2, y), 48, color, "center", True, font=font, fit=width - 40)
        canvas.text(self.subtitle, (width / 2, top + 66), 16, INK, "center", font=font, fit=width - 32)
        self.stack(canvas, ((width - BUTTON_WIDTH) / 2, top + 84 + words, BUTTON_WIDTH, buttons + 1))
        hints: dict[str, list[str]] = {}
        for keys in (*(overlay.hints for overlay in app.overlays), {"f11": "Full screen"}):
            for key, does in keys.items():
                if not is_pad(key) and app.is_free(key):
                    hints.setdefault(does, []).append(label(key))
        draw_hints(canvas, hints)


class PauseMenu(GameMenu):
    heading = "Paused"
    closes_on = ("back", "p", "start")

    def start(self, app: App) -> None:
        def restart() -> None:
            app.remove(self)
            app.world.send(("restart", None, None))

        again = [Button("Restart", restart)] if app.live and app.world.level.menu else []
        self.rows = [Button("Resume", partial(app.remove, self)), *again, *self._last_buttons(app)]
