"""Notices that files have been saved."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from tumble.core.files import Stamp, stamp_of

LOOKS_AT_NOTHING = 10
"""How many looks a file must stay missing or empty for. Many editors leave it so in the middle of a save."""


class Watch:
    """It asks by name each time, so it follows a file that is replaced by a rename."""

    def __init__(self, files: Iterable[Path], read_at: int | None = None) -> None:
        """A file that was modified after `read_at`, in nanoseconds, counts as saved already."""
        self._known: dict[Path, Stamp] = {}
        self.add(files)
        self._seen = dict(self._known)
        self._looks = 0
        if read_at:
            late = (path for path, stamp in self._seen.items() if read_at < stamp.modified <= time.time_ns())
            self._known |= dict.fromkeys(late, Stamp())

    def add(self, files: Iterable[Path]) -> None:
        self._known |= {path: stamp_of(path) for path in files if path not in self._known}

    def narrowed(self, files: Iterable[Path]) -> Watch:
        """A watch on these files, which misses no save that came while they were being read."""
        watch = Watch(files)
        watch._known |= {path: stamp for path, stamp in self._known.items() if path in watch._known}
        return watch

    def saved(self) -> list[Path]:
        """Takes a look. Returns the files that have changed, once, when they have stopped changing."""
        before, self._seen = self._seen, {path: stamp_of(path) for path in self._known}
        self._looks = self._looks + 1 if self._seen == before else 0
        changed = [path for path, stamp in self._seen.items() if stamp != self._known[path]]
        if self._looks < (1 if all(self._seen[path].size for path in changed) else LOOKS_AT_NOTHING):
            return []
        self._known = dict(self._seen)
        return changed
