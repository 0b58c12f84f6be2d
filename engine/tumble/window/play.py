"""Opens the window."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tumble.core.browser import IN_BROWSER
from tumble.levels.programs import Played
from tumble.ui.theme import DARK
from tumble.window.app import App
from tumble.window.menus.pause import EngineKeys
from tumble.window.menus.title import TitleScreen
from tumble.window.overlay import Overlay
from tumble.window.saves import Saves, load_saved
from tumble.world.launch import LAUNCH
from tumble.world.level import Level
from tumble.world.world import World

EXPORTED = hasattr(sys, "frozen") or IN_BROWSER


def game(
    world: World, overlays: Iterable[Overlay] = (), live: bool = True, then: Callable[[], App] | None = None
) -> App:
    """The app for a game, with its menus and its save."""
    overlays = [overlay for overlay in overlays if not (EXPORTED and overlay.for_author)]
    saves = [Saves(world)] if live and world.level.path else []
    app = App(world, [EngineKeys(), *overlays, *saves], live)
    app.next = then
    if live and world.level.menu:
        app.add(TitleScreen())
    return app


def _show(world: World, make: Callable[[], App]) -> None:
    if IN_BROWSER:
        from tumble.window.web.host import Host as PageHost

        PageHost(make()).run()
    from tumble.window.desktop.display import open_window

    # The window comes first, so that a machine with no display says so before anything is saved.
    window = open_window(world.view.window_size, world.level.title)
    from tumble.window.desktop.host import Host

    Host(window, make()).run()


def play(world: World, overlays: Iterable[Overlay] = (), live: bool = True) -> None:
    """Plays a world until the player quits.

    With `live` false the player only watches: no input reaches the world, and no save is read or written.
    In a browser it never returns.
    """
    if LAUNCH.get():
        raise Played(world, overlays)
    _show(world, lambda: game(world, overlays, live))


def pick(levels: Sequence[Path], seed: int = 0, overlays: Callable[[], Iterable[Overlay]] = tuple) -> None:
    """Lets the player choose among games, and come back for another. `overlays` makes those of each game."""
    from tumble.window.menus import picker

    lobby = World(Level(size=picker.SIZE, background=DARK))

    def chosen(app: App, path: Path) -> None:
        app.done, app.next = True, lambda: game(load_saved(path, seed), overlays(), then=home)

    def home() -> App:
        return App(lobby, [cards], live=False)

    cards = picker.Picker(levels, chosen)
    _show(lobby, home)
