"""Fetches Pyodide and the wheels that the engine needs there. Each is pinned by its hash, and kept for next time."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from collections.abc import Callable, Mapping
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tumble.core.errors import TumbleError

PYODIDE_VERSION, PYTHON_VERSION = "314.0.8", "3.14"
MIRROR = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
"""Has the files of the npm package, for an author with no npm."""
PYODIDE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
WHEELS = {
    "annotated_types-0.9.0-py3-none-any.whl":
        "aaec44242fa1ca64010f6ee8b9f5c19108ad9d0ffed1bdf51a6676c639261ed0",
    "esper-3.9-py3-none-any.whl":
        "5477d7bf27fe622baa2b9c2a0bf536c70336b2e8590105ef85200f1dbc67eea9",
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl":
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "platformdirs-4.16.0-py3-none-any.whl":
        "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18",
    "pydantic-2.14.4-py3-none-any.whl":
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    "pydantic_core-2.50.5-cp314-cp314-pyemscripten_2026_0_wasm32.whl":
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    "pyyaml-6.0.5-cp314-cp314-manylinux2014_x86_64.manylinux_2_17_x86_64.manylinux_2_28_x86_64.whl":
        "33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041",
    "typing_extensions-4.16.0-py3-none-any.whl":
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    "typing_inspection-0.4.5-py3-none-any.whl":
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
}  # fmt: skip
"""PyYAML has no wheel for Pyodide. Its Python is the same in every wheel, and works without its C."""
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_LARGEST_FILE = 50_000_000


def cache_folder() -> Path:
    return user_cache_path("tumble") / "web"


def pyodide_folder() -> Path:
    fetch = _from_npm if shutil.which("npm") else _from_mirror
    return _fetched(cache_folder() / f"pyodide-{PYODIDE_VERSION}", PYODIDE, fetch, "Pyodide")


def wheel_files() -> list[Path]:
    folder = _fetched(cache_folder() / "wheels", WHEELS, _from_pip, "NumPy and the other libraries for the browser")
    return [folder / name for name in WHEELS]


def _is_intact(file: Path, sha256: str) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == sha256


def _fetched(folder: Path, hashes: Mapping[str, str], fetch: Callable[[Path], None], what: str) -> Path:
    if all(_is_intact(folder / name, sha256) for name, sha256 in hashes.items()):
        return folder
    print(f"Downloading {what}. This is done once.", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        try:
            fetch(Path(scratch))
        except (OSError, HTTPException, tarfile.TarError, subprocess.CalledProcessError) as error:
            said = "\n  ".join((getattr(error, "stderr", "") or str(error)).strip().splitlines()[-6:])
            raise TumbleError(f"cannot download {what}:\n  {said}\nCheck the connection, and try again.") from None
        for name, sha256 in hashes.items():
            if not _is_intact(Path(scratch, name), sha256):
                raise TumbleError(f"the {name} that was downloaded is not the one that Tumble expects. Try again.")
            Path(scratch, name).replace(folder / name)
    return folder


def _run(*command: str | Path) -> None:
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=True)


def _from_npm(folder: Path) -> None:
    _run(shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE_VERSION}", "--pack-destination", folder)
    with tarfile.open(folder / f"pyodide-{PYODIDE_VERSION}.tgz") as package:
        for member in package:
            name = member.name.removeprefix("package/")
            if name in PYODIDE and (file := package.extractfile(member)):
                (folder / name).write_bytes(file.read(_LARGEST_FILE))


def _from_mirror(folder: Path) -> None:
    for name in PYODIDE:
        with urllib.request.urlopen(MIRROR + name, timeout=60) as response:
            (folder / name).write_bytes(response.read(_LARGEST_FILE))


def _from_pip(folder: Path) -> None:
    pins = (f"{'=='.join(name.split('-')[:2])} --hash=sha256:{sha256}\n" for name, sha256 in WHEELS.items())
    (folder / "pins.txt").write_text("".join(pins))
    target = [f"--python-version={PYTHON_VERSION}", *(f"--platform={platform}" for platform in _PLATFORMS)]
    options = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "--dest", str(folder)]
    _run(sys.executable, "-m", "pip", "download", *target, *options, "--requirement", folder / "pins.txt")
