"""Finds the files that a mention may name.

In a folder that the game names, as in `art/{name}.png`, that is every file that fits. The folder that the game itself
lies in may be a desktop, full of other things. There, `{name}.png` takes only the names that the game has a word for.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tumble.export.left_out import is_unrelated
from tumble.export.mentions import ANY, ANY_FOLDERS, ENDING, MARKS, UNKNOWN

_NUMBER_DIGITS = 4
"""A level or a frame has no more. A photograph's date has."""
_TELLING_LETTERS = 3
"""`level{n}.yaml` has enough fixed letters to show that a match is the game's. `p{n}.png` has not."""


class Match(NamedTuple):
    file: Path
    """As the game would name it, with links not followed."""
    doubt: str | None = None
    """Why it is not taken, if it is not."""
    wrong_case: bool = False
    guessed: bool = False
    """A wildcard led here from a shared folder, so this may not be the game's either."""


@cache
def _regex(segment: str, flags: int) -> re.Pattern[str]:
    parts = MARKS.split(normalize("NFC", segment))
    return re.compile("".join("(.*)" if number % 2 else re.escape(part) for number, part in enumerate(parts)), flags)


class Matcher:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.words: set[str] = set()
        """All that the game has, in lower case."""
        self.shared = {home, *home.parents}
        """The folders that may hold other things than the game."""
        self._listed: dict[Path, list[str]] = {}
        self._by_spelling: dict[Path, dict[str, list[str]]] = {}

    def matches(self, text: str, folder: Path) -> list[Match]:
        """An absolute path has none, as it would lead nowhere on a player's machine."""
        segments = [segment for segment in re.split(r"[/\\]", text) if segment != "."]
        return list(self._walk(Match(folder), [*filter(None, segments)])) if segments and segments[0] else []

    def listed(self, glob: str) -> list[Match]:
        """For a glob that the author gave, from the game's folder."""
        everywhere = Matcher(self.home)
        everywhere.shared.clear()
        return [match for match in everywhere.matches(glob, self.home) if not match.wrong_case]

    def _names(self, folder: Path) -> list[str]:
        if folder not in self._listed:
            self._listed[folder] = sorted(os.listdir(folder)) if _is_readable_folder(folder) else []
            alike = self._by_spelling[folder] = {}
            for name in self._listed[folder]:
                alike.setdefault(normalize("NFC", name).lower(), []).append(name)
        return self._listed[folder]

    def _walk(self, at: Match, segments: list[str]) -> Iterator[Match]:
        if not segments:
            if os.path.isfile(at.file):
                yield at
            return
        segment, *rest = segments
        if segment == "..":
            yield from self._walk(at._replace(file=at.file.parent), rest)
            return
        if segment == ANY_FOLDERS:
            yield from self._walk(at, rest)
        else:
            for found in self._wild(at, segment, rest) if MARKS.search(segment) else self._named(at, segment):
                yield from self._walk(found, rest)
        # In `art/{name}.png`, the name may be `enemies/bat`. A listed folder's own folders may be listed in turn.
        if segment == ANY_FOLDERS or ((segment[0] == UNKNOWN or segment == ANY) and not self._is_shared(at)):
            for name in self._names(at.file):
                inner = at.file / name
                if _is_readable_folder(inner) and not (inner.is_symlink() or is_unrelated(inner)):
                    yield from self._walk(at._replace(file=inner, guessed=self._is_shared(at)), segments)

    def _is_shared(self, at: Match) -> bool:
        return at.guessed or at.file in self.shared

    def _named(self, at: Match, name: str) -> Iterator[Match]:
        self._names(at.file)
        alike = self._by_spelling[at.file].get(normalize("NFC", name).lower(), [])
        exact = [found for found in alike if normalize("NFC", found) == normalize("NFC", name)]
        for found in exact or alike:
            yield at._replace(file=at.file / found, wrong_case=at.wrong_case or not exact)

    def _wild(self, at: Match, segment: str, rest: list[str]) -> Iterator[Match]:
        for name in self._names(at.file):
            path, spelled = at.file / name, normalize("NFC", name)
            fit = _regex(segment, re.IGNORECASE).fullmatch(spelled)
            if not fit or not os.access(path, os.R_OK) or is_unrelated(path):
                continue
            if path.suffix == ".py" and not segment.endswith(".py"):  # such as the script that made the art
                continue
            doubt = at.doubt
            if self._is_shared(at) and not self._is_the_games(segment, rest, fit):
                if rest or not ENDING.search(segment):
                    continue
                doubt = "nothing in the game spells its name"
            elif path.is_symlink() and not any(map(path.resolve().is_relative_to, (self.home, at.file.resolve()))):
                doubt = "it is behind a link that leads out of the game"
            yield Match(path, doubt, at.wrong_case or not _regex(segment, 0).fullmatch(spelled), self._is_shared(at))

    def _is_the_games(self, segment: str, rest: list[str], fit: re.Match[str]) -> bool:
        """For a match in a shared folder."""
        letters = re.findall(r"[^\W\d_]", ENDING.sub("", segment))
        if ENDING.search((rest or [segment])[-1]) and (UNKNOWN not in segment or len(letters) >= _TELLING_LETTERS):
            return True
        ending = Path(fit[0]).suffix.lower()
        # A game that lists its own folder picks out the files by their ending.
        return (segment == ANY and ending != "" and ending in self.words) or all(map(self._is_spelled, fit.groups()))

    def _is_spelled(self, text: str) -> bool:
        """Whether it is made of the game's words, a number and single letters."""
        parts = re.findall(r"\d+|[^-_ \d]+", text.lower())
        digits = sum(len(part) for part in parts if part.isdigit())
        known = all(part in self.words or part.isdigit() or len(part) == 1 for part in parts)
        return text.lower() in self.words or (known and digits <= _NUMBER_DIGITS)


def _is_readable_folder(path: Path) -> bool:
    return os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK)
