"""The packages that games import from beside their systems files.

Python keeps a package by its name for good. Another game may have one of that name, and its files may be edited.
"""

import sys
from collections.abc import Mapping
from pathlib import Path

from tumble.levels.text.document import read_bytes

Sources = dict[Path, bytes]
folders: dict[str, Path] = {}
"""For each package in sys.modules that came from a game, that game's folder."""
_sources: Sources = {}


def _module_names() -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] in folders]


def unedited(sources: Mapping[Path, bytes]) -> bool:
    return all(file.is_file() and read_bytes(file) == source for file, source in sources.items())


def imported() -> Sources:
    """Their Python files, each as it was when it was imported."""
    for name in _module_names():
        file = Path(getattr(sys.modules[name], "__file__", None) or "")
        if file.suffix == ".py" and file not in _sources:
            _sources[file] = read_bytes(file)
    return dict(_sources)


def forget_stale(folder: Path) -> None:
    """Makes Python import them afresh, unless they are this folder's and are unedited."""
    if set(folders.values()) - {folder} or not unedited(_sources):
        for name in _module_names():
            del sys.modules[name]
        folders.clear()
        _sources.clear()
