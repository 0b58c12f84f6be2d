"""Works out whose files a desktop export holds, and writes their licences."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution, distributions
from pathlib import Path

from tumble.export.licences import python_licence, write_licences

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, its source, and its kind."""


def write_bundled_licences(folder: Path, entries: Iterable[Entry]) -> None:
    sources = {os.path.normcase(os.path.abspath(source)): kind for _, source, kind in entries if source}
    packages = {"tumble": distribution("tumble"), "pyinstaller": distribution("pyinstaller")}  # for its start-up code
    for package in distributions():
        owned = {os.path.normcase(os.path.abspath(str(file.locate()))) for file in package.files or ()}
        if owned & sources.keys():
            packages[package.name.lower()] = package
            sources = {source: kind for source, kind in sources.items() if source not in owned}
    by_text, from_conda = defaultdict(list), _conda_licence_folders()
    for library in sorted(Path(source) for source, kind in sources.items() if kind == "BINARY"):
        if "python" not in library.name:
            by_text[_system_licence(library, from_conda.get(library))].append(library.name)
    others = {", ".join(names): text for text, names in by_text.items()}
    write_licences(folder, packages.values(), {f"Python {sys.version.split()[0]}": python_licence(), **others})


def _conda_licence_folders() -> dict[Path, Path]:
    """By each file that conda installed."""
    folders: dict[Path, Path] = {}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = Path(package.get("extracted_package_dir", record), "info", "licenses")
        folders |= {Path(sys.base_prefix, file): licences for file in package.get("files", ())}
    return folders


def _system_licence(library: Path, from_conda: Path | None) -> str:
    """Of a library that came with Python or with the system, from where conda, Debian, Fedora or Arch keeps it."""
    stem = library.name.partition(".")[0]
    files = [*Path("/usr/share/doc").glob(f"{stem}[0-9-]*/copyright"), *Path("/usr/share/licenses", stem).glob("*")]
    found = (file.read_bytes() for file in sorted(from_conda.rglob("*") if from_conda else files) if file.is_file())
    texts = dict.fromkeys(data.decode(errors="replace") for data in found if b"\0" not in data)
    return "\n\n".join(texts) or "It came with Python or with the system, which keeps no text of its licence apart."
