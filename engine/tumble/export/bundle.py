"""Tells PyInstaller what a desktop export holds. It runs in PyInstaller's process, in a folder that `desktop` made."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from PyInstaller.archive.writers import ZlibArchiveWriter
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from tumble.export.bundled_licences import Entry, write_bundled_licences
from tumble.export.imports import installed
from tumble.export.unused_modules import unused_modules

_ENGINE = Path(__file__).parents[1]
_NOT_FOR_PLAYERS = ("_bundled", "cli", "export", "testing", "kernels/build", "kernels/cache", "kernels/lib")
_ON_EVERY_LINUX = re.compile(r"lib(expat|gcc_s|mvec|stdc\+\+|z)\.so\.\d+")
"""The player's graphics driver and C library go with the player's own, which may be newer than the author's."""


def bundle(folder: str) -> None:
    work = Path(folder)
    job = json.loads((work / "job.json").read_text())
    pyglet = installed("pyglet")
    assert pyglet and pyglet.origin
    found = Analysis(
        [str(work / "start.py")],
        hiddenimports=[*_modules_in(_ENGINE), *_modules_in(Path(pyglet.origin).parent), *job["imports"]],
        excludes=unused_modules(job["imports"]),
    )
    binaries = _without_extras(found.binaries)
    data = [*_without_extras(found.datas), *_engine_data(), *_files_in(work / "data")]
    icon = {"win32": work / "icon.ico", "darwin": work / "icon.png"}.get(sys.platform)
    # The zip compresses the modules anyway, and inflating each would slow every start.
    ZlibArchiveWriter._COMPRESSION_LEVEL = 0
    program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=job["name"], console=False, icon=icon)
    collected = COLLECT(program, binaries, data, name="program")
    if sys.platform == "darwin":
        identifier = "games.tumble." + re.sub(r"[^A-Za-z0-9]+", "-", job["id"])
        app = BUNDLE(collected, name=f"{job['name']}.app", icon=str(icon), bundle_identifier=identifier)
        (work / "export").mkdir()
        Path(app.name).rename(work / "export" / Path(app.name).name)
    else:
        Path(collected.name).rename(work / "export")
    if sys.platform == "linux":
        _strip_python(work / "export" / "_internal")
    write_bundled_licences(work / "export", [*found.pure, *binaries])


def _strip_python(folder: Path) -> None:
    """A Python built from source is mostly debugging tables. `strip` can ruin a file that was edited after linking."""
    for file in (*folder.glob("libpython*"), *folder.glob("python*/lib-dynload/*.so")):
        data = file.read_bytes()
        if b".debug_info" in data and not any(sign in data for sign in (b"$ORIGIN", b".note.bolt_info")):
            subprocess.run(["strip", "--strip-debug", file], check=True)


def _for_players(file: Path) -> bool:
    return not any(file.is_relative_to(_ENGINE / name) for name in _NOT_FOR_PLAYERS)


def _modules_in(package: Path) -> list[str]:
    """Both the engine and pyglet import by name as they run. Listing pyglet's in the usual way would need a display."""
    files = (file for file in sorted(package.rglob("*.py")) if _for_players(file) and file.stem != "__main__")
    names = (".".join(file.relative_to(package.parent).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names]


def _engine_data() -> Iterator[Entry]:
    for file in sorted(_ENGINE.rglob("*")):
        if file.is_file() and _for_players(file) and file.suffix not in (".py", ".pyc"):
            yield str(file.relative_to(_ENGINE.parent)), str(file), "DATA"


def _files_in(folder: Path) -> Iterator[Entry]:
    return ((str(file.relative_to(folder)), str(file), "DATA") for file in sorted(folder.rglob("*")) if file.is_file())


def _without_extras(entries: Iterable[Entry]) -> list[Entry]:
    """On Linux, the links are second names that nothing loads, and that many programs unzip as plain files."""
    if sys.platform != "linux":
        return list(entries)
    return [entry for entry in entries if entry[2] != "SYMLINK" and not _ON_EVERY_LINUX.fullmatch(entry[0])]
