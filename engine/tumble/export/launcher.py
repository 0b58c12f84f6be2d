"""What a desktop export runs: the game, and after a crash, a report that the player can send to its author."""

import os
import platform
import runpy
import secrets
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import platformdirs

CRASH_FILE = "crash.txt"
BUNDLE = Path(__file__).parents[2]
"""The folder that holds Python, the libraries and the game."""


def main(start: str, title: str, version: str) -> None:
    """`start` is the game's first file, named from the bundle."""
    if sys.stdout is None or sys.stderr is None:  # On Windows, with no console.
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    sys.dont_write_bytecode = True
    # For `@compiled`, which would otherwise write among the game's files.
    os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("tumble", appauthor=False))
    if sys.argv[1:2] == ["--trial"]:
        from tumble.export import trial

        trial.main(Path(sys.argv[2]))
    try:
        _play(BUNDLE / start)
    except Exception as error:
        _tell_player(title, _report(error, title, version))
        sys.exit(1)


def _play(start: Path) -> None:
    os.chdir(start.parent)
    if start.suffix == ".py":
        sys.path.insert(0, str(start.parent))
        runpy.run_path(str(start), run_name="__main__")
        return
    from tumble.window.desktop.preload import preloading

    with preloading():
        from tumble.window.play import play
        from tumble.window.saves import load_saved

    play(load_saved(start, secrets.randbelow(1_000_000)))


def _report(error: Exception, title: str, version: str) -> str:
    """Adds the error to the crash file. Returns what to tell the player."""
    heading = f"{title} stopped at {time.strftime('%Y-%m-%d %H:%M:%S')}"
    system = f"Tumble {version}, Python {platform.python_version()}, {platform.platform()}"
    # These folders hold the player's name.
    details = "".join(traceback.format_exception(error)).replace(f"{BUNDLE}{os.sep}", "")
    if len(home := os.path.expanduser("~")) > 1:
        details = details.replace(home + os.sep, "~" + os.sep)
    message = f"{title} has stopped: {str(error)[:600] or type(error).__name__}"
    for folder in _crash_folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / CRASH_FILE).open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{heading}\n{system}\n\n{details}\n")
            return f"{message}\n\nPlease send this file to the game's author:\n{folder / CRASH_FILE}"
    return f"{message}\n\n{details}"


def _crash_folders() -> list[Path]:
    """Beside the program, or where that cannot be written to, beside the saves."""
    program = Path(sys.executable)
    beside = program.parents[3] if sys.platform == "darwin" else program.parent  # Game.app/Contents/MacOS/Game
    data = os.environ.get("TUMBLE_DATA") or platformdirs.user_data_dir("tumble", appauthor=False)
    return [beside, Path(data, "crashes", program.stem)]


def _tell_player(title: str, message: str) -> None:
    print(message, file=sys.stderr)
    if sys.platform == "win32":
        import ctypes

        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, message, title, error_icon | in_front)
