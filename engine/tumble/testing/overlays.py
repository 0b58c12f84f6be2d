"""Recording and watching replays in the window."""

from pathlib import Path

from tumble.core.values import WHITE
from tumble.render.canvas import Canvas
from tumble.testing.player import Player
from tumble.testing.recorder import Recorder, check_target
from tumble.window.app import App
from tumble.window.overlay import Overlay

RED, SHADE = (235, 64, 64, 255), (0, 0, 0, 170)


class Recording(Overlay):
    """Add it last, so that it is told of a failed tick before any overlay that handles the error."""

    def __init__(self, path: Path) -> None:
        check_target(path)
        self.path = path
        self._recorder: Recorder | None = None

    def start(self, app: App) -> None:
        self._recorder = Recorder(app.world, self.path)

    def failed(self, app: App, error: Exception) -> bool:
        if self._recorder:
            self._recorder.close(error)
        return False

    def close(self, app: App) -> None:
        if self._recorder:
            self._recorder.close()


class Watching(Overlay):
    """Shows how far a replay has got, and stops the game at its end."""

    def __init__(self, player: Player) -> None:
        self.player = player

    def start(self, app: App) -> None:
        app.world.on_tick.append(lambda: self._ticked(app))
        self._ticked(app)

    def _ticked(self, app: App) -> None:
        self.player.feed()
        if self.player.done:
            app.time_scale = 0.0

    def draw(self, app: App, canvas: Canvas) -> None:
        player, (width, height) = self.player, canvas.size
        words = f"Replay: tick {app.world.tick} of {player.last_tick}"
        if player.divergence:
            words += f". {player.divergence.message.capitalize()}"
        elif player.done:
            words += ". It ended as recorded."
        canvas.rect((0, height - 24, width, 24), SHADE)
        done = min(1, app.world.tick / max(1, player.last_tick))
        canvas.rect((0, height - 24, width * done, 2), RED if player.divergence else WHITE)
        canvas.text(words, (8, height - 19), 12, WHITE, fit=width - 16)
