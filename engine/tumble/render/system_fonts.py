"""Chooses the font file that each letter is drawn from."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tumble.visuals.font_file import FontFace, NotAFont
from tumble.visuals.measure import MONOSPACE, face_of

# Those of Linux, then Windows, then macOS.
_REGULAR = ("dejavusans.ttf", "liberationsans-regular.ttf", "verdana.ttf")
_BOLD = ("dejavusans-bold.ttf", "liberationsans-bold.ttf", "verdanab.ttf", "verdana bold.ttf")
_MONOSPACED = ("dejavusansmono.ttf", "liberationmono-regular.ttf", "consola.ttf", "menlo.ttc")
_WINDOWS_FOLDERS = (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts"))
_PLAIN_FAMILIES = re.compile("sans|gothic|hei|seg|msyh|malgun|arial")
_STYLES = re.compile("bold|black|light|thin|medium|italic|oblique|condensed|narrow|mono")
_PLACEHOLDERS = "lastresort"
"""A font of macOS that has a box for every letter."""


class Source(NamedTuple):
    path: str | None
    """None on a system with no font at all."""
    bold: bool
    advance: float | None
    """The letter's width in that font, in ems. None if no font has the letter."""


def _folders() -> tuple[str, ...]:
    """The font folders of every system. Those of other systems do not exist, and are skipped."""
    home, env = os.path.expanduser("~"), os.environ.get
    shared = (env("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    linux = [f"{folder}/fonts" for folder in (env("XDG_DATA_HOME") or f"{home}/.local/share", *shared)]
    windows = [f"{env(name)}/{rest}" for name, rest in _WINDOWS_FOLDERS if env(name)]
    return (*linux, f"{home}/.fonts", *windows, "/System/Library/Fonts", "/Library/Fonts", f"{home}/Library/Fonts")


@cache
def _installed(folders: tuple[str, ...]) -> dict[str, str]:
    """Paths by lower-case name, those that look most like the default font first."""
    found = {
        name.lower(): os.path.join(parent, name)
        for folder in reversed(folders)
        for parent, _, names in os.walk(folder)
        for name in names
        if Path(name).suffix.lower() in (".ttf", ".otf", ".ttc") and _PLACEHOLDERS not in name.lower()
    }
    order = sorted(found, key=lambda name: (bool(_STYLES.search(name)), not _PLAIN_FAMILIES.search(name), name))
    return {name: found[name] for name in order}


@cache
def _plain_face(path: str) -> FontFace | None:
    try:
        face = FontFace(path)
    except NotAFont:
        return None
    return face if face.plain else None


def _candidates(font: str | None, bold: bool) -> Iterator[tuple[str, FontFace, bool]]:
    if font and (own := face_of(font)):
        yield font, own, False
    installed = _installed(_folders())
    for name in (*(_MONOSPACED if font == MONOSPACE else _BOLD if bold else ()), *_REGULAR, *installed):
        if name in installed and (face := _plain_face(installed[name])):
            yield installed[name], face, name in _BOLD


def font_for(letter: str, font: str | None, bold: bool = False) -> Source:
    """The game's own font, or else the default, or else any other. If none has it, the first, which draws a box."""
    first = None
    for path, face, is_bold in _candidates(font, bold):
        source = Source(path, is_bold, face.advance(letter))
        if source.advance is not None:
            return source
        first = first or source
    return first or Source(None, False, None)
