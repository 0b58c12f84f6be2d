"""Names what works on the author's machine and would not in an export."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from tumble.core.errors import Fault, Place
from tumble.export.imports import installed, modules_of
from tumble.export.reach import Reach
from tumble.export.web_checks import play_faults
from tumble.export.web_modules import can_import

Target = Literal["web", "desktop"]


def code_faults(reach: Reach, target: Target) -> Iterator[Fault]:
    for wanted in (each for each in reach.outside_imports if not each.optional):
        top = wanted.module.partition(".")[0]
        if not (installed(top) or top in sys.stdlib_module_names):
            yield Fault(wanted.place, f"there is no module {top!r}. Install it, or check the spelling.")
        elif target == "web" and (lacking := [name for name in modules_of(wanted) if not can_import(name)]):
            cure = "Do without it, put the import in `try` with `except ImportError`, or export to the desktop."
            yield Fault(wanted.place, f"{lacking[0]!r} has no browser build. {cure}")
    for text, place in reach.missing():
        yield Fault(place, f"there is no file {text!r}. A path starts from the level's folder.")
    for _, place in reach.found_only_from(Path.cwd()):
        cause = f"this path starts from the folder that you are in, and an export starts in that of {reach.start.name}."
        yield Fault(place, f"{cause} Start it with Path(__file__).parent.")
    for file in reach.python:
        yield from play_faults(file) if target == "web" else ()
        for place in file.compiled if target == "web" else ():
            cure = "Remove it and write the loop with NumPy's arrays, or export to the desktop."
            yield Fault(place, f"`@compiled` needs Numba, which has no browser build. {cure}")
        for text, place in file.absolute_paths:
            cure = 'Put the file with the game, and name it from there: Path(__file__).parent / "'
            yield Fault(place, f'this path holds only on this machine. {cure}{Path(text).name}".')


def name_faults(files: Iterable[Path]) -> Iterator[Fault]:
    """Windows and macOS would unpack two such files as one."""
    seen: dict[str, Path] = {}
    for file in sorted(files):
        if (first := seen.setdefault(normalize("NFC", str(file)).lower(), file)) != file:
            other = os.path.relpath(first, file.parent)
            yield Fault(Place(file), f"only capital letters tell this from {other!r}, and not on Windows. Rename one.")
