"""Builds what every game for the web has in common: Pyodide, the libraries, the engine and the page's scripts."""

import json
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from tumble.export import web_downloads
from tumble.export.kernel_library import kernel_library
from tumble.export.licences import python_licence, write_licences
from tumble.export.web_archive import short_hash, write_archive
from tumble.export.web_downloads import PYODIDE_VERSION, PYTHON_VERSION
from tumble.export.web_modules import is_left_out

_HERE = Path(__file__).parent
PAGE = _HERE.parent / "window" / "web" / "page"
LIBRARY = f"lib/python{PYTHON_VERSION}"
_SYSTEM = "emscripten-wasm32"
_RUNTIMES_KEPT = 4
_PYODIDE_NOTICE = f"""
Pyodide is under the Mozilla Public License 2.0, which is at https://mozilla.org/MPL/2.0/. It is here unchanged.
Its source is at https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}, which also leads to the sources and the
licences of what is built into it: CPython, Emscripten, musl, hiwire, libffi, zlib, bzip2, XZ, Zstandard and SQLite.
"""


def runtime() -> Path:
    """A folder in the cache, named for all that went into it. It is built if it is not there."""
    engine, node = _engine_files(), shutil.which("node")
    recipe = [file.read_bytes() for file in sorted([*_HERE.glob("*.*"), *PAGE.glob("*.js")]) if file.is_file()]
    key = short_hash(b"\0".join([*recipe, *map(str.encode, engine), *engine.values(), bytes(bool(node))]))
    folder = web_downloads.cache_folder() / f"tumble-{key}"
    if not folder.is_dir():
        pyodide, wheels = web_downloads.pyodide_folder(), web_downloads.wheel_files()
        print("Preparing the engine for the browser. This is done once.", file=sys.stderr)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            tree, made = Path(scratch, "tree"), Path(scratch, "made")
            made.mkdir()
            _unpack(tree, pyodide, wheels, engine)
            _write_licences(made, tree)
            _compile(tree, pyodide, node)
            _pack(made, tree, pyodide)
            if not folder.is_dir():  # Another export may have been quicker.
                made.rename(folder)
    folder.touch()
    for old in sorted(folder.parent.glob("tumble-*"), key=lambda path: path.stat().st_mtime)[:-_RUNTIMES_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _is_needed(path: PurePosixPath) -> bool:
    """Of a file in site-packages."""
    if path.parts[0].endswith(".dist-info"):
        return True
    if {"tests", "__pycache__", "_examples"} & {*path.parts} or is_left_out(".".join(path.with_suffix("").parts)):
        return False
    return path.suffix in (".py", ".json") or path.name.endswith("emscripten.so")


def _engine_files() -> dict[str, bytes]:
    package = _HERE.parent
    files = {file.relative_to(package.parent).as_posix(): file for file in sorted(package.rglob("*.*"))}
    files = {name: file for name, file in files.items() if _is_needed(PurePosixPath(name)) and PAGE not in file.parents}
    files[f"tumble/kernels/lib/{_SYSTEM}.wasm"] = kernel_library(_SYSTEM)
    return {name: file.read_bytes() for name, file in files.items()}


def _unpack(tree: Path, pyodide: Path, wheels: list[Path], engine: dict[str, bytes]) -> None:
    packages = tree / LIBRARY / "site-packages"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as standard:
        standard.extractall(tree / LIBRARY)
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(packages, [name for name in archive.namelist() if _is_needed(PurePosixPath(name))])
    for name, data in engine.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_bytes(data)


def _write_licences(folder: Path, tree: Path) -> None:
    packages = tree / LIBRARY / "site-packages"
    others = {f"Pyodide {PYODIDE_VERSION}": _PYODIDE_NOTICE, "Python": python_licence()}
    write_licences(folder, distributions(path=[str(packages)]), others)
    for metadata in packages.glob("*.dist-info"):
        shutil.rmtree(metadata)


def _compile(tree: Path, pyodide: Path, node: str | None) -> None:
    """The game works without this step, and so it does if the step stops part of the way."""
    command = [str(word) for word in (node, _HERE / "web_bytecode.mjs", pyodide, tree)]
    done = node and subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if not done or done.returncode:
        cause = f"failed ({done.stderr.strip()[-300:]})" if done else "is not installed"
        print(f"Node.js {cause}. With version 20 or later, games would start in half the time.", file=sys.stderr)


def _pack(folder: Path, tree: Path, pyodide: Path) -> None:
    files = sorted(file for file in tree.rglob("*") if file.is_file())
    write_archive(folder, "libraries", {f"/{file.relative_to(tree).as_posix()}": file.read_bytes() for file in files})
    # With no packages listed, Pyodide has none to fetch from another host.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    interpreter = {file.name: file.read_bytes() for file in sorted(pyodide.glob("pyodide.*"))}
    write_archive(folder, "python", interpreter | {"pyodide-lock.json": json.dumps(lock).encode()})
    for script in PAGE.glob("*.js"):
        shutil.copyfile(script, folder / script.name)
