"""Text in a game that may be the name of a file, with marks for the parts that are known only as it runs."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from tumble.core.errors import Place

# Control characters, since a file's name may have * or ? in it.
UNKNOWN = "\x01"
"""What an f-string or a var fills in."""
ANY = "\x02"
"""A wildcard of a glob, or each name in a folder that the game lists."""
ANY_FOLDERS = "\x03"
"""A glob's `**`."""
FROM_FILE = "//"
"""Starts a path made from `__file__`, in place of its drive or root. Unlike other absolute paths, it holds anywhere."""
MARKS = re.compile(f"([{UNKNOWN}{ANY}{ANY_FOLDERS}]+)")
ENDING = re.compile(r"\.[A-Za-z]\w{0,9}$")
LONGEST = 500
"""Longer text is not taken for a path."""


class Mention(NamedTuple):
    text: str
    place: Place


def from_folder(text: str, folder: Path) -> str:
    """A path that starts with FROM_FILE, as a relative one."""
    return os.path.relpath(folder.anchor + text.removeprefix(FROM_FILE), folder) if text.startswith(FROM_FILE) else text


def from_glob(pattern: str) -> str:
    pattern = re.sub(r"(^|/)\*\*$", r"\1**/*", pattern.replace("\\", "/"))
    return re.sub(r"\*+|\?|\[[^]/]+\]", ANY, re.sub(r"(?<![^/])\*\*(?=/)", ANY_FOLDERS, pattern))


def may_be_a_path(text: str) -> bool:
    """Words such as `score`, and patterns such as `{a}/{b}`, are not, whatever files lie about."""
    fixed = MARKS.sub("", text)
    is_plain = len(text) <= LONGEST and fixed.isprintable() and "://" not in text
    in_folder = re.search(r"[/\\]", text) and (ANY in text or re.search(r"\w", fixed))
    return bool(is_plain and (ENDING.search(text) or in_folder))
