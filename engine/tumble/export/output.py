"""Puts a finished export in its place, as a folder or a zip, without harming anything else.

An export holds a manifest with a hash of each of its files. Only one that still agrees with its manifest is replaced.
"""

import hashlib
import json
import os
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NoReturn

from tumble.core.errors import TumbleError

MANIFEST = "tumble-export.json"
_FOLDER = "folder"
_VIEW_SETTINGS = (".DS_Store", "Thumbs.db")
"""A file manager writes these into any folder that it shows."""

Contents = dict[str, str]
"""By path: the hash of a file's bytes or of a link's target, or _FOLDER."""


@contextmanager
def output(out: Path) -> Iterator[Path]:
    """Gives an empty folder to fill. It becomes `out`, a folder or a .zip, only if the block ends well."""
    try:
        place = Path(os.path.realpath(out))
        as_zip = out.suffix.lower() == ".zip"
        _check_replaceable(place, out, as_zip)
        place.parent.mkdir(parents=True, exist_ok=True)
        # Beside it, so that putting it in place is a rename.
        with TemporaryDirectory(prefix=".tumble-export-", dir=place.parent, ignore_cleanup_errors=True) as scratch:
            made = Path(scratch, "new")
            made.mkdir()
            yield made
            (made / MANIFEST).write_text(json.dumps({"files": _folder_contents(made)}, indent=0), "utf-8")
            if as_zip:
                made = _zipped(made)
            # Again, as a build takes long enough for someone to have put a file there.
            _check_replaceable(place, out, as_zip)
            _replace(place, made, Path(scratch, "old"))
    except OSError as error:
        cause = f"{error.strerror or error}{f' ({error.filename})' if error.filename else ''}"
        raise TumbleError(f"cannot export to {out}: {cause}. Nothing was changed.") from None


def size_of(out: Path) -> int:
    """In bytes."""
    return sum(path.lstat().st_size for path in (out, *out.rglob("*")) if not path.is_dir())


def _replace(place: Path, made: Path, aside: Path) -> None:
    try:
        if place.is_dir():
            place.rename(aside)
        made.replace(place)
    finally:
        if aside.exists() and not place.exists():
            aside.rename(place)


def _check_replaceable(place: Path, out: Path, as_zip: bool) -> None:
    def refuse(cause: str, cure: str = "Choose another name") -> NoReturn:
        raise TumbleError(f"{out} {cause}. Nothing was changed. {cure}.")

    if not place.exists():
        return
    if not (place.is_file() if as_zip else place.is_dir()):
        refuse(f"is there already, and is not a {'zip' if as_zip else 'folder'}")
    if Path.cwd().is_relative_to(place):
        refuse("is the folder that you are in, or holds it", "Name a new folder, such as build")
    if not as_zip and all(path.name in _VIEW_SETTINGS for path in place.iterdir()):
        return
    try:
        listed, found = _read_zip(place) if as_zip else _read_folder(place)
    except (FileNotFoundError, KeyError, TypeError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        refuse("is there already, and is not an export of Tumble's")
    foreign = [name for name in found if found[name] != listed.get(name) and name != MANIFEST]
    if foreign := [name for name in foreign if PurePosixPath(name).name not in _VIEW_SETTINGS]:
        names = ", ".join(foreign[:5]) + (f" and {len(foreign) - 5} more" if len(foreign) > 5 else "")
        refuse(f"has been added to or changed since it was exported: {names}", "Move that out, or choose another name")


def _read_folder(folder: Path) -> tuple[Contents, Contents]:
    """What its manifest lists, and what it has."""
    return dict(json.loads((folder / MANIFEST).read_bytes())["files"]), _folder_contents(folder)


def _read_zip(path: Path) -> tuple[Contents, Contents]:
    with zipfile.ZipFile(path) as archive:
        listed, found = dict(json.loads(archive.read(MANIFEST))["files"]), {}
        for entry in archive.infolist():
            found[entry.filename.rstrip("/")] = _FOLDER if entry.is_dir() else _hash(archive.read(entry))
    return listed, found


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _folder_contents(folder: Path) -> Contents:
    contents = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink():
            contents[name] = _hash(os.fsencode(os.readlink(path)))
        elif path.is_dir():
            contents[name] = _FOLDER
        else:
            contents[name] = _hash(path.read_bytes() if path.is_file() else b"")
    return contents


def _zipped(folder: Path) -> Path:
    """With the folder's contents at its top, as game sites want, and with each file's permissions."""
    zipped = folder.with_suffix(".zip")
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink():  # A macOS app has them.
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, os.readlink(path))
            else:
                archive.write(path, name)
    shutil.rmtree(folder)
    return zipped
