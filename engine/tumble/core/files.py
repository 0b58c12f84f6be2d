"""Finds the files that a game names, alike on every system, and tells when one has changed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

_MOST_FOLDERS = 8
"""How much of a path from another machine is looked for on this one."""
only_within: Path | None = None
"""Set when an export is tried out, as a player has no file of the author's outside this folder."""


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


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


@lru_cache(maxsize=64)
def _known_names(folder: Path, stamp: Stamp) -> frozenset[str]:
    return frozenset(_names_in(folder))


def _spelling(folder: Path, name: str) -> str:
    """The name as the folder has it, whatever its letter case and however its accents are encoded."""
    if name == ".." or name in _known_names(folder, stamp_of(folder)):
        return name
    # Listed afresh, since not every file system stamps a folder when its contents change.
    wanted = normalize("NFC", name)
    alike = [found for found in _names_in(folder) if normalize("NFC", found).lower() == wanted.lower()]
    return min(alike, key=lambda found: normalize("NFC", found) != wanted, default=name)


def _existing(folder: Path, name: str) -> Path | None:
    """Windows and macOS would open a name in the wrong letter case, and the game would then fail elsewhere."""
    written = Path(name)
    # An absolute path's folders are this machine's, and no part of the game.
    path, parts = (written.parent, written.parts[-1:]) if written.anchor else (folder, written.parts)
    for part in parts:
        path /= _spelling(path, part)
    try:
        if not path.is_file():
            return None
    except OSError as error:
        raise ValueError(f"cannot read {name[:200]!r}: {error.strerror}") from None
    asked, found = "/".join(parts), "/".join(path.parts[-len(parts) :])
    if normalize("NFC", asked) != normalize("NFC", found):
        raise ValueError(f"there is no file {asked!r}. Did you mean {found!r}? Capital letters must match.")
    path = path.resolve()
    return None if only_within and not path.is_relative_to(only_within) else path


def _missing(path: Path, cure: str) -> ValueError:
    if only_within and os.path.isfile(path):
        return ValueError(f"a player will not have {path}. Keep it with the game, and name it by a relative path.")
    close = get_close_matches(path.name.lower(), _names_in(path.parent), n=1, cutoff=0.7)
    return ValueError(f"there is no file {str(path)[:400]!r}. {f'Did you mean {close[0]!r}?' if close else cure}")


def find_file(name: str, folder: Path) -> Path:
    """The absolute path of a file that a level or a program names. Raises ValueError with the cause and the cure."""
    name = name.replace("\\", "/")
    if path := _existing(folder, name):
        return path
    raise _missing(folder / name, "A path starts from its own file's folder.")


def linked_file(name: str, source: Path) -> Path:
    """The absolute path of a file that an editor's file, `source`, names. Raises ValueError as `find_file` does.

    Editors store paths that hold only on the author's machine. So where `C:/game/art/hero.png` is not there,
    `game/art/hero.png`, `art/hero.png` and `hero.png` are tried from the folder of `source`.
    """
    name = name.replace("\\", "/")
    parts = [part for part in PurePosixPath(name).parts if part != ".." and not part.endswith(("/", ":"))]
    endings = ("/".join(parts[start:]) for start in range(len(parts))[-_MOST_FOLDERS - 1 :])
    for ending in (name, *endings):
        if path := _existing(source.parent, ending):
            return path
    raise _missing(source.parent / name, "Put it there, or fix the path in the editor.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary file, which replaces the real one only if the block does not raise."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        if os.path.isfile(draft):
            draft.unlink()


def shown(file: Path, beside: Path) -> Path:
    """A file's path, written in the same manner as that of the file that names it."""
    if beside.is_absolute() or file.anchor != Path.cwd().anchor:
        return file
    return Path(os.path.relpath(file))
