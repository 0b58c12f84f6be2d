"""Checks a game, and gathers the files that it can reach."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tumble.levels import read_level
from tumble.levels.library import destinations, locate

Target = Literal["web", "desktop"]


@dataclass(frozen=True)
class Game:
    title: str
    id: str
    """Its first level's, or else one made from its title and its file."""
    root: Path
    """The innermost folder that holds all of its files."""
    start: Path
    """The first level, or the Python program. Like `files`, it is relative to `root`."""
    files: tuple[Path, ...]

    def copy_to(self, folder: Path) -> None:
        for file in self.files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.root / file, folder / file)


def gather(level: str | Path, target: Target) -> Game:
    """From a level's file, a bundled game's name or a Python program. Raises LevelError, with every fault."""
    start = locate(level).resolve()
    levels, waiting = {}, [start]
    while waiting:
        if (path := waiting.pop()) not in levels:
            levels[path] = read_level(path)
            waiting += destinations(levels[path])
    files = sorted({file for each in levels.values() for file in each.files})
    root, first = Path(os.path.commonpath([file.parent for file in files])), levels[start]
    name = first.id or f"{start.parent.name}/{start.name}/{first.title}"
    return Game(first.title, name, root, start.relative_to(root), tuple(file.relative_to(root) for file in files))
