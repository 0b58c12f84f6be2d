"""`tumble.play`, with which a game in one Python file ends."""

import secrets
import sys
from pathlib import Path
from types import FrameType, TracebackType

from tumble.core.errors import GameError
from tumble.core.game_code import GameCode
from tumble.core.slips import caller
from tumble.levels import describe
from tumble.levels.programs import Played
from tumble.levels.python_level import add_marked_systems
from tumble.world.launch import LAUNCH, Launch
from tumble.world.world import World


def play(world: World) -> None:
    """Plays a world in a window, with its menus, its save and the inspector, until the player quits.

    The `@system` functions of the calling file run in it. At the top level of an imported file, it opens no window.
    """
    if not isinstance(world, World):
        cure = f"For a sound, write `world.play({world!r})`, and for a level, `tumble.play(tumble.load({world!r}))`."
        raise GameError(f"tumble.play takes a World, not {world!r}. {cure if isinstance(world, str) else ''}".strip())
    if world.stepping or world.in_deeds or world.rules.starting:
        raise GameError("a system cannot call tumble.play. Call it once, on the file's last line, with no indent.")
    frame = caller()
    names = frame.f_globals
    add_marked_systems(world, names)
    if LAUNCH.get():
        raise Played(world, ())
    if names.get("__name__") == "__main__":
        _describe_errors()
    elif names.get("__spec__") and frame.f_locals is names:
        return
    from tumble.window import play as window
    from tumble.window.inspector import Inspector

    window.play(world, [Inspector()])


def _describe_errors() -> None:
    def show(sort: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, Exception):
            print(describe(error), file=sys.stderr)
        else:
            sys.__excepthook__(sort, error, traceback)

    if sys.excepthook is sys.__excepthook__:
        sys.excepthook = show


def _launch_of(frame: FrameType) -> Launch | None:
    """A program that goes on to play starts from the player's save, so that all its lines see the saved values."""
    if frame.f_globals.get("__name__") != "__main__" or not GameCode([Path(frame.f_code.co_filename)]).plays():
        return None
    from tumble.window.save_file import SaveFile

    _describe_errors()
    return Launch(secrets.randbelow(1_000_000), lambda level: SaveFile(level).loaded)


World.launch_of = staticmethod(_launch_of)
