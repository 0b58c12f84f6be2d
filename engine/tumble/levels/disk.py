"""What the loader, the window and replays all do with files."""

import os
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """Changes when a file is saved, even by a rename. All 0 for one that is not there."""

    modified: int = 0
    size: int = 0
    inode: int = 0


def stamp_of(path: str | Path) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return Stamp()
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


def shown(file: Path, beside: Path) -> Path:
    """A file's path, written in the same manner as that of the file that names it."""
    if beside.is_absolute() or file.anchor != Path.cwd().anchor:
        return file
    return Path(os.path.relpath(file))
