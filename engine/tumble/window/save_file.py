"""A game's save, on the player's disk or in their browser. Another copy of the game may be using it too."""

import re
import sys
import time
import zlib
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from tumble.core.browser import IN_BROWSER
from tumble.world.level import Level
from tumble.world.save import Save, SavedVar

if IN_BROWSER:
    from tumble.window import page_storage as storage
else:
    from tumble.window import disk_storage as storage  # type: ignore[no-redef]

MAX_BYTES = 64_000_000
_GAME = "a game"
PATIENCE = 2.0
"""Seconds to go on trying at the start and the end of a run. Windows refuses a file that a scanner has open."""


def _path_for(stem: str, identity: str, has_id: bool = False) -> Path:
    safe = re.sub(r"[^\w-]", "_", stem)[:40]
    return storage.folder(has_id) / f"{safe}-{zlib.crc32(identity.encode(errors='replace')):08x}.json"


def _path_without_id(level: Level) -> Path:
    assert level.path
    return _path_for(level.path.stem, f"{level.path.resolve().parent.name}/{level.path.name}/{level.title}")


def save_path(level: Level) -> Path:
    """Named for the first level's `id`, or with none, for its folder, file and title."""
    return _path_for(level.id, level.id, has_id=True) if level.id else _path_without_id(level)


def _unused_name(path: Path, word: str) -> Path:
    names = (path.with_suffix(f".{word}{number}.json") for number in count(1))
    return next(name for name in names if not storage.exists(name))


def _patiently(action: Callable[[], None], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action()
        except (PermissionError, BlockingIOError):
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)


def _progress(value: Any) -> Any:
    """A var at its starting value is as good as none."""
    if isinstance(value, SavedVar):
        return None if value.level and value.value == value.start else [value.value]
    return value


def _merged(base: Save, ours: Save, theirs: Save) -> tuple[Save, list[str]]:
    """The changes that each copy has made since `base`. Where both made progress, theirs stays and is listed."""
    parts: dict[str, Any] = {"volume": theirs.volume if ours.volume == base.volume else ours.volume}
    clashes = []
    for part in ("settings", "keys", "vars"):
        was, mine, other = (getattr(save, part) for save in (base, ours, theirs))
        merged = parts[part] = dict(other)
        for name in was | mine:
            old, new, found = (_progress(values.get(name)) for values in (was, mine, other))
            if part == "vars" and found not in (old, new):
                clashes += [name] if new != old else []
            elif part == "vars" or new != old:
                merged[name] = mine.get(name)
        parts[part] = {name: value for name, value in merged.items() if value is not None}
    if theirs.game not in (base.game, ours.game):
        parts["game"] = theirs.game
        clashes += [_GAME] if ours.game != base.game else []
    return ours.model_copy(update=parts), clashes


class SaveFile:
    def __init__(self, level: Level) -> None:
        self.path = save_path(level)
        self.warnings: list[str] = []
        """What the player should know. Each is printed too."""
        self.loaded = Save.model_construct()
        self._aside: Path | None = None
        # A game that has been given an id goes on from the save that it had.
        source = self.path if storage.exists(self.path) else _path_without_id(level)
        try:
            _patiently(lambda: setattr(self, "loaded", self._read(source) or self.loaded), PATIENCE)
        except OSError as error:
            self._warn(f"cannot read {source} ({error.strerror}), so the game starts without its save")
        self._base = self.loaded
        # One that was found under its old name is written under the new, even if nothing in it changes.
        self.written = self.loaded if source == self.path else Save.model_construct()

    def _warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            print(f"Tumble: {message}", file=sys.stderr)

    def _read(self, path: Path) -> Save | None:
        if (data := storage.read(path, MAX_BYTES)) is None:
            return None
        try:
            return Save.parse(data)
        except ValueError:
            storage.rename(path, aside := _unused_name(path, "damaged"))
            self._warn(f"the save is damaged, or from a newer Tumble. It has been kept as {aside}")
            return None

    def write(self, save: Save, seconds: float = 0.0) -> None:
        """Does nothing if nothing is new. After a failure, the next call tries again."""
        # As text, since `==` sees no change from 1 to True, or in the order of a dict.
        if save.dump() == self.written.dump():
            return
        try:
            _patiently(lambda: self._merge(save), seconds)
        except OSError as error:
            if seconds or not isinstance(error, PermissionError | BlockingIOError):
                self._warn(f"cannot write {self.path} ({error.strerror}). Nothing is saved until that is mended")

    def _merge(self, save: Save) -> None:
        with storage.locked(self.path):
            merged, clashes = _merged(self._base, save, self._read(self.path) or self._base)
            if clashes:
                self._aside = self._aside or _unused_name(self.path, "copy")
                self._replace(self._aside, save)
                names = ", ".join(clashes)
                self._warn(f"another copy of this game has saved {names}. This one's save is kept as {self._aside}")
            self._replace(self.path, merged)
        # A clash stays one, or this copy's next change would pass for the only one.
        unsettled = {name: self._base.vars.get(name) for name in clashes}
        agreed = {name: var for name, var in (save.vars | unsettled).items() if var}
        game = self._base.game if _GAME in clashes else save.game
        self.written, self._base = save, save.model_copy(update={"vars": agreed, "game": game})

    @staticmethod
    def _replace(path: Path, save: Save) -> None:
        if len(data := save.dump().encode()) > MAX_BYTES:
            raise OSError(0, f"it would take more than {MAX_BYTES:,} bytes")
        storage.write(path, data)
