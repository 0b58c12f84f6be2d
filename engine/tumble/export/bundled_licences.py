"""Works out whose files a desktop export holds, and writes their licences."""

import json
import os
import re
import sys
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
    libraries = [Path(source) for source, kind in sources.items() if kind == "BINARY"]
    others = {library.name: _system_licence(library) for library in libraries if "python" not in library.name}
    write_licences(folder, packages.values(), {f"Python {sys.version.split()[0]}": python_licence(), **others})


def _system_licence(library: Path) -> str:
    """Of a library that came with Python or with the system, from where conda, Debian, Fedora or Arch keeps it."""
    stem = re.split(r"[.]", library.name)[0]
    files = [*Path("/usr/share/doc").glob(f"{stem}[0-9-]*/copyright"), *Path("/usr/share/licenses", stem).glob("*")]
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if any(Path(sys.base_prefix, file) == library for file in package.get("files", ())):
            files = [*Path(package.get("extracted_package_dir", record), "info", "licenses").rglob("*")]
    texts = dict.fromkeys(file.read_text("utf-8", "replace") for file in sorted(files) if file.is_file())
    return "\n\n".join(texts) or "It came with Python. See Python's licence."
