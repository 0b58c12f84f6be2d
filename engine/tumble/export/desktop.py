"""Makes a program of a game, for the system that this runs on, with PyInstaller."""

import json
import re
import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from tumble.core.errors import TumbleError
from tumble.export import child
from tumble.export.game import Game
from tumble.export.icon import icon_image
from tumble.export.kernel_library import kernel_library
from tumble.export.trial import try_game
from tumble.kernels import loader

_GAME = "the-game"
"""The bundle is on sys.path, so a folder with a module's name could hide one of the game's own."""
_ICON_SIDES = (256, 64, 48, 32, 16)
_TAKEN_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d|_internal|licences|crash|tumble-export", re.IGNORECASE)
"""By Windows, and by the export's other files."""


def program_name(title: str) -> str:
    """The title, as a name that every system allows for a file."""
    name = " ".join(re.sub(r"[^\w'&!()+,-]", " ", title).split())[:50].strip(" -") or "Game"
    return f"{name} game" if _TAKEN_NAMES.fullmatch(name) else name


def export_desktop(game: Game, folder: Path) -> None:
    if not find_spec("PyInstaller"):
        raise TumbleError(
            "a desktop export needs PyInstaller, which is not installed. Run `pip install pyinstaller`, "
            "or install Tumble with its extra, tumble[export]."
        )
    with TemporaryDirectory(dir=folder.parent) as scratch:
        work = Path(scratch).resolve()
        _prepare(game, work)
        _run_pyinstaller(work)
        _try_program(game, work)
        for made in (work / "export").iterdir():
            made.rename(folder / made.name)


def _prepare(game: Game, work: Path) -> None:
    """Writes what `bundle` reads."""
    # A save that has no id is named for the game's folder, so the folder keeps its name.
    root = Path(_GAME, game.root.name)
    game.copy_to(work / "data" / root)
    (kernels := work / "data" / "tumble" / "kernels" / "lib").mkdir(parents=True)
    shutil.copy(kernel_library(loader.HOST), kernels)
    large, *small = (icon_image(game, side) for side in _ICON_SIDES)
    large.save(work / "icon.ico", sizes=[(side, side) for side in _ICON_SIDES], append_images=small)
    large.save(work / "icon.png")
    arguments = ((root / game.start).as_posix(), game.title, version("tumble"))
    (work / "start.py").write_text(f"from tumble.export.launcher import main\n\nmain{arguments!a}\n")
    job = {"name": program_name(game.title), "id": game.id, "imports": game.imports}
    (work / "job.json").write_text(json.dumps(job))
    (work / "game.spec").write_text("from tumble.export.bundle import bundle\n\nbundle(SPECPATH)\n")


def _run_pyinstaller(work: Path) -> None:
    """In a process of its own, since it imports what it bundles and changes much of Python's state."""
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={work / 'dist'}", f"--workpath={work / 'build'}"]
    command = [sys.executable, "-P", "-m", "PyInstaller", *options, str(work / "game.spec")]
    status, said = child.run(command, {"PYINSTALLER_CONFIG_DIR": str(work / "cache")})
    if status:
        raise TumbleError(f"{said}\nPyInstaller could not make the program, for the reason above.")


def _try_program(game: Game, work: Path) -> None:
    """On the spare copy of the game's files, so that nothing that the game writes is exported."""
    name = program_name(game.title)
    program = {"win32": f"{name}.exe", "darwin": f"{name}.app/Contents/MacOS/{name}"}.get(sys.platform, name)
    trial = try_game(work / "data" / _GAME / game.root.name / game.start, program=work / "export" / program)
    if trial.error:
        cure = "If a module is missing, import it by name in the game's Python."
        raise TumbleError(f"{trial.error}\nThe program was made, but does not start the game. {cure}")
