"""Finds a level: by its path, among the bundled games, or from one that leads to it."""

from difflib import get_close_matches
from pathlib import Path

from tumble.core.errors import Place
from tumble.levels.checking.faults import refuse

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled_folder() -> Path:
    in_wheel = _PACKAGE / "_bundled" / "levels"
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1] / "levels"


def bundled() -> dict[str, Path]:
    """The games that come with Tumble, by name."""
    return {path.stem: path for path in sorted(bundled_folder().glob("*.yaml"))}


def locate(level: str | Path) -> Path:
    """A file of that name comes before a bundled game."""
    path, games = Path(level), bundled()
    if path.suffix == ".py":
        cure = f"Name the level's YAML file, which runs it with `systems: {path.name}`."
        refuse(Place(path), f"this is Python, and not a level. {cure}")
    try:
        if path.is_file():
            return path
        if str(level) in games:
            return games[str(level)]
        folder = path if path.is_dir() else path.parent
        nearby = [str(file) for file in folder.glob("*.y*ml")]
    except (OSError, ValueError) as error:
        refuse(Place(path), f"cannot read the file: {error}.")
    if path.is_dir():
        cure = f"Name a level's file, such as {min(nearby, default='level.yaml')}."
        refuse(Place(path), f"this is a folder. {cure}")
    choices = [*nearby, *(games if len(path.parts) < 2 else ())]
    close = get_close_matches(str(level), choices, n=1)
    cure = f"Did you mean {close[0]!r}?" if close else f"Give a level's path, or one of: {', '.join(games)}."
    refuse(Place(path), f"there is no such file or bundled game. {cure}")
