"""The licences of the software that an export bundles, in one file."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path

FILE_NAME = "LICENCES.txt"
_LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|copyright)", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")


def write_licences(folder: Path, packages: Iterable[Distribution], others: Mapping[str, str]) -> None:
    """`others` has the texts of what is not a Python package, such as Python itself, by name."""
    texts = {f"{package.name} {package.version}": package_licence(package) for package in packages} | dict(others)
    names = sorted(texts, key=str.lower)
    parts = ["This game comes with the software below. These licences cover that software, and not the game.\n"]
    parts += [f"  {name}" for name in names]
    parts += [f"\n\n{'=' * 79}\n{name}\n{'=' * 79}\n\n{texts[name].strip()}" for name in names]
    (folder / FILE_NAME).write_text("\n".join(parts) + "\n", "utf-8")


def package_licence(package: Distribution) -> str:
    """Every licence file that it installed, which covers the libraries inside its wheel too."""
    texts = {}
    for file in package.files or ():
        in_metadata = file.parts[0].endswith(".dist-info") and "licenses" in file.parts
        path = Path(str(file.locate()))
        if (in_metadata or _LICENCE_NAME.match(file.name)) and file.suffix not in _CODE and path.is_file():
            texts[path.read_text("utf-8", "replace").strip()] = file
    if texts:
        return "\n\n".join(f"--- {file}\n\n{text}" for text, file in texts.items())
    stated = (package.metadata.get_all(key, []) for key in ("License-Expression", "License", "Classifier"))
    lines = [line for values in stated for line in values if " :: " not in line or line.startswith("License")]
    return "\n".join(lines) or "This package comes with no licence text."


def python_licence() -> str:
    """Of the Python that is running."""
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    files = [file for folder in folders for file in sorted(Path(folder).glob("LICENSE*")) if file.is_file()]
    return files[0].read_text("utf-8", "replace") if files else "The Python Software Foundation License, version 2."
