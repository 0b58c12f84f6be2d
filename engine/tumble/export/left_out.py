"""What an export leaves out, even where a game's text could name it."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from tumble.core.errors import Place
from tumble.export.data_files import is_from_an_editor, looks_like_a_level
from tumble.export.output import MANIFEST

_SECRET = re.compile(
    r".*\.(env|pem|p12|pfx|kdbx|keystore|jks)|id_(rsa|dsa|ecdsa|ed25519)"
    r"|(.*[-_. ])?(secrets?|credentials?|passwords?|api[-_]?keys?|token|butler_creds)"
    r"(\.(cfg|csv|ini|json|key|toml|txt|ya?ml))?",
    re.IGNORECASE,
)
_TEST = re.compile(r"test_.*\.py|.*_test\.py|conftest\.py")
_LEFTOVER = re.compile(
    r".*(~|\.(7z|bak|blend|gz|kra|log|orig|psd|pyc|rar|schema\.json|tar|tmp|xcf|zip))|Thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
_TOOL_FOLDERS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "test", "tests"}
_MARKERS = (MANIFEST, "pyvenv.cfg", "conda-meta")
"""Of an earlier export, and of a Python environment."""


class LeftOut(NamedTuple):
    place: Place
    """Where the game might name the file."""
    reason: str


def privacy(file: Path, home: Path) -> str | None:
    """Why a file stays with its author, if it does. `home` is the game's folder, which may itself be hidden."""
    for path, folder in ((file, home), (file.resolve(), home.resolve())):
        if any(step.name.startswith(".") and not folder.is_relative_to(step) for step in (path, *path.parents)):
            return "it is a dot-file"
        if _SECRET.fullmatch(path.name) and not (looks_like_a_level(path) or is_from_an_editor(path)):
            return "by its name, it holds a secret"
        if path.suffix == ".log":
            return "it is a log"
    return None


def is_unrelated(path: Path) -> bool:
    """Whether a wildcard passes over this file or folder."""
    if path.is_dir():
        is_tools = path.name in _TOOL_FOLDERS or any(os.path.exists(path / marker) for marker in _MARKERS)
        return path.name.startswith(".") or is_tools
    return path.name.startswith(".") or bool(_TEST.fullmatch(path.name) or _LEFTOVER.fullmatch(path.name))
