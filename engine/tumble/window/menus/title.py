"""The title screen."""

from functools import partial

from tumble.render.canvas import Canvas
from tumble.ui.navigation import meaning
from tumble.ui.theme import DARK, INK
from tumble.visuals.images import image_size
from tumble.window.app import App
from tumble.window.menus.page import Button
from tumble.window.menus.pause import BUTTON_WIDTH, GameMenu


class TitleScreen(GameMenu):
    """The first level has started behind it, so a new game only has to close it."""

    closes_on = ()

    def start(self, app: App) -> None:
        level = app.world.level
        self.heading, self.subtitle = level.title, level.menu.subtitle if level.menu else ""
        self._show_choices(app)

    def _show_choices(self, app: App) -> None:
        def go_on() -> None:
            app.remove(self)
            app.world.send(("continue", None, None))

        menu = app.world.level.menu
        self.rows, self.focus, self._warning = [Button("Play", partial(app.remove, self))], 0, ""
        if menu and menu.continue_ and app.world.saved_game:
            self.rows = [Button("Continue", go_on), Button("New game", partial(self._confirm, app))]
        self.rows = [*self.rows, *self._last_buttons(app)]

    def _confirm(self, app: App) -> None:
        self.rows = [Button("Back", partial(self._show_choices, app)), Button("Start again", partial(app.remove, self))]
        self.focus, self._warning = 0, "A new game will replace the one that is saved."

    def key(self, app: App, key: str) -> bool:
        if meaning(key) == "start":
            self.rows[0].choose()
        elif meaning(key) == "back" and self._warning:
            self._show_choices(app)
        elif meaning(key) == "back" and app.next:
            app.done = True
        return super().key(app, key)

    def paint(self, app: App, canvas: Canvas) -> None:
        level = app.world.level
        self.subtitle = self._warning or (level.menu.subtitle if level.menu else "")
        if not (level.menu and level.menu.image):
            return super().paint(app, canvas)
        _fill_with(canvas, level.menu.image, level.pixel_art)
        (width, height), buttons = canvas.size, sum(row.height for row in self.rows)
        top = height - buttons - 28
        words = canvas.measure(self.subtitle, 16, font=level.font)[1]
        at = (width / 2, top - words - 10)
        canvas.text(self.subtitle, at, 16, INK, "center", outline=DARK, font=level.font, fit=width - 32)
        self.stack(canvas, ((width - BUTTON_WIDTH) / 2, top, BUTTON_WIDTH, buttons + 1))


def _fill_with(canvas: Canvas, image: str, hard: bool) -> None:
    """The whole image shows, as large as fits, since its title may run to the edges."""
    (width, height), (across, down) = canvas.size, image_size(image)
    zoom = min(width / across, height / down)
    canvas.rect((0, 0, width, height), DARK)
    box = ((width - across * zoom) / 2, (height - down * zoom) / 2, across * zoom, down * zoom)
    canvas.image_file(image, box, hard)
