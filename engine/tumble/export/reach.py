"""Follows a game from its first file to all that it can reach: levels, assets, Python and data."""

import ast
import os
from contextlib import suppress
from pathlib import Path

from tumble.core.errors import Fault, LevelError, Place
from tumble.export.data_files import looks_like_a_level, texts_in
from tumble.export.imports import own_files
from tumble.export.left_out import LeftOut, privacy
from tumble.export.matching import Match, Matcher
from tumble.export.mentions import ANY, ENDING, FROM_FILE, MARKS, UNKNOWN, Mention, from_folder, may_be_a_path
from tumble.export.python_files import Import, PythonFile, parse
from tumble.export.string_values import StringValues
from tumble.levels import read_level
from tumble.visuals.sheets.load import is_sheet, load_sheet
from tumble.world.exits import Reachable
from tumble.world.level import Level


class Reach:
    """Its paths are absolute, and keep the names of links, since an export has a copy in each link's place."""

    def __init__(self, start: Path) -> None:
        self.start, self.matcher = start, Matcher(start.parent)
        self.levels: dict[Path, Level] = {}
        self.python: list[PythonFile] = []
        self.outside_imports: list[Import] = []
        """Those that are not of the game's own files."""
        self.zstd_maps: list[Path] = []
        self._files: set[Path] = set()
        self._waiting: list[Path] = []
        self._trees: dict[Path, ast.Module] = {}
        self._patterns: list[Mention] = []
        """Those of levels and data. What they match depends on words that later files may add."""
        self._unfound: list[Mention] = []
        self._named_levels: set[Path] = set()
        self._walked: set[Path] = set()
        """The levels whose exits have been followed."""
        self._code_folders: dict[Path, None] = {}
        self._links: dict[Path, Path] = {}
        self._doubts: dict[Path, LeftOut] = {}
        self._faults: dict[Fault, None] = {}
        self._broken: dict[Path, LevelError] = {}
        self.take(start, is_level=start.suffix != ".py")

    def take(self, file: Path, is_level: bool = False) -> None:
        if is_level and file not in self._named_levels:
            self._named_levels.add(file)
        elif file in self._files:
            return
        self._files.add(file)
        self._waiting.append(file)

    def offer(self, match: Match, place: Place) -> None:
        """Takes a file that the game may name at this place, unless there is a reason to leave it out."""
        if reason := privacy(match.file, self.start.parent) or match.doubt:
            self._doubts.setdefault(match.file, LeftOut(Place(Path(place.file.name), place.line), reason))
            return
        for path in (match.file, *match.file.parents):
            if path.is_symlink():
                self._links.setdefault(path.resolve(), path)
        self.take(match.file)

    def follow(self) -> None:
        """Until no file names a new one."""
        while self._waiting:
            while self._waiting:
                self._read(self._waiting.pop())
            self._follow_python()
            for mention in self._patterns:
                self._look_for(mention, [mention.place.file.parent, self.start.parent])

    def files(self) -> set[Path]:
        return {self._through_links(file) for file in self._files}

    def left_out(self) -> dict[Path, LeftOut]:
        return {file: why for file, why in self._doubts.items() if file not in self._files}

    def faults(self) -> list[Fault]:
        included = {file for level in self.levels.values() for file in level.files}
        included |= {file for level, error in self._broken.items() for file in error.files if file != level.resolve()}
        reads_yaml = any(each.module == "yaml" for each in self.outside_imports)
        faults = [
            fault
            for file, error in self._broken.items()
            if file in self._named_levels or not (reads_yaml or file.resolve() in included)
            for fault in error.faults
        ]
        # A level's own fault is worded better than a guess about the same line.
        lines = {(fault.place.file, fault.place.line) for fault in faults}
        faults += [fault for fault in self._faults if (fault.place.file, fault.place.line) not in lines]
        return list(dict.fromkeys(faults))

    def _through_links(self, file: Path) -> Path:
        """A level knows its files only by their real paths."""
        if not file.is_relative_to(self.start.parent):
            for real in (file, *file.parents):
                if real in self._links and not self.start.is_relative_to(real):
                    return self._links[real] / file.relative_to(real)
        return file

    def _read(self, file: Path) -> None:
        if file.suffix == ".py":
            try:
                self._trees[file] = parse(file)
            except LevelError as error:
                self._faults |= dict.fromkeys(error.faults)
            return
        if file in self._named_levels or looks_like_a_level(file):
            self._read_level(file)
        elif is_sheet(str(file)):
            with suppress(LevelError):  # Any other JSON or XML is data.
                return self.take(Path(load_sheet(str(file)).image_file))
        for mention in texts_in(file):
            self.matcher.words.add(mention.text.lower())
            if mention.text == "zstd" and file.suffix.lower() in (".tmx", ".tmj", ".json"):
                self.zstd_maps.append(file)
            elif MARKS.search(mention.text) and may_be_a_path(mention.text):
                self._patterns.append(mention)
            elif may_be_a_path(mention.text) and not mention.text.endswith(".py"):
                self._look_for(mention, [file.parent, self.start.parent])

    def _read_level(self, file: Path) -> None:
        try:
            level = self.levels[file] = read_level(file)
        except LevelError as error:
            self._broken[file] = error
            return
        rooms = [level]
        if file.resolve() not in self._walked:
            found = Reachable.of(level)
            self._faults |= found.faults
            rooms = list(found.levels.values())
        for room in rooms:
            if room.path and not room.borrows_map:
                self._walked.add(room.path)
                if room is not level:
                    self.take(room.path, is_level=True)
            for used in room.files:
                self.take(used)
                if used.suffix == ".py":
                    self._code_folders[used.parent] = None
                    self.matcher.shared.add(used.parent)

    def _follow_python(self) -> None:
        values, home = StringValues(self._trees), self.start.parent
        self.python = [PythonFile(path, tree, values, path == self.start) for path, tree in self._trees.items()]
        self.matcher.words |= {word.lower() for file in self.python for word in file.words}
        texts = sorted(from_folder(text, home) for file in self.python for text in file.import_folders)
        added = [Path(os.path.normpath(home / text)) for text in texts if not os.path.isabs(text)]
        first = [*added, *([home] if self.start.suffix == ".py" else ())]
        level_folders = [home, *(level.parent for level in self.levels)]
        self.outside_imports, self._unfound = [], []
        for file in self.python:
            for wanted in file.imports:
                own = own_files(wanted, first, [file.path.parent, *self._code_folders], self.matcher)
                if own is None and not MARKS.search(wanted.module):
                    self.outside_imports.append(wanted)
                for path in own or ():
                    self.take(path)
            for mention in file.mentions:
                if not self._look_for(mention, [file.path.parent, *level_folders]):
                    self._unfound.append(mention)

    def missing(self) -> list[Mention]:
        """The files that its Python is sure to ask for, and that no level has."""
        folders = {self.start.parent, *(level.parent for level in (*self.levels, *self._broken))}
        needed = (mention for file in self.python for mention in file.needed if ENDING.search(mention.text))
        return [each for each in needed if not any(self.matcher.matches(each.text, folder) for folder in folders)]

    def found_only_from(self, folder: Path) -> list[Mention]:
        """The paths in its Python that lead to a file from that folder, and from none of the game's."""
        paths = (each for each in self._unfound if "/" in each.text and each.text[0] != UNKNOWN)
        found = ((each, match) for each in paths for match in self.matcher.matches(each.text, folder))
        return [mention for mention, match in found if not (match.doubt or match.wrong_case or match.guessed)]

    def _look_for(self, mention: Mention, folders: list[Path]) -> bool:
        """Returns whether anything fits."""
        folders = folders[:1] if mention.text.startswith(FROM_FILE) else folders
        path = from_folder(mention.text, folders[0])
        # An unknown folder at the front is often the game's own, but that is too weak a guess to take all that it has.
        texts = dict.fromkeys([path, path if ANY in path else path.removeprefix(f"{UNKNOWN}/")])
        found = [m for text in texts for folder in dict.fromkeys(folders) for m in self.matcher.matches(text, folder)]
        exact = [match for match in found if not match.wrong_case]
        for match in exact:
            self.offer(match, mention.place)
        near = next((match.file for match in found if not match.doubt), None)
        if near and not exact and mention.place.line and ENDING.search(mention.text):
            name = Path(os.path.relpath(near, folders[0])).as_posix()
            message = f"the file is called {name!r}. Capital letters must match, or Linux and the web will not find it."
            self._faults[Fault(mention.place, message)] = None
        return bool(found)
