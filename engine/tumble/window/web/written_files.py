"""Keeps the files that a game's Python writes in its folder, such as a table of scores, from one visit to the next."""

import base64
import json
import os
from contextlib import suppress
from pathlib import Path

import tumble_page

from tumble.core.files import Stamp, stamp_of
from tumble.window import page_storage

GAME_FOLDER = Path("/game")


def _stamps() -> dict[Path, Stamp]:
    files = (Path(folder, name) for folder, _, names in os.walk(GAME_FOLDER) for name in names)
    return {file: stamp_of(file) for file in files}


class WrittenFiles:
    """Making one puts back those of the last visit. `game_id` is "" for a game that has none."""

    def __init__(self, game_id: str) -> None:
        self._key = page_storage.folder(bool(game_id)) / f"{game_id}.files"
        self._kept: dict[str, str] = {}
        self._exported = _stamps()
        with suppress(OSError, ValueError):
            self._kept = dict(json.loads(page_storage.read(self._key, 2**30) or "{}"))
            for name, data in self._kept.items():
                (GAME_FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
                (GAME_FOLDER / name).write_bytes(base64.b64decode(data))

    def keep(self) -> None:
        """It looks at every file, so it is called only when the page is hidden or the game ends."""
        written = [file for file, stamp in _stamps().items() if stamp != self._exported.get(file)]
        now = {str(file.relative_to(GAME_FOLDER)): base64.b64encode(file.read_bytes()).decode() for file in written}
        if now != self._kept:
            try:
                page_storage.write(self._key, json.dumps(now).encode())
                self._kept = now
            except OSError as error:
                tumble_page.status.notice(f"The game's files cannot be kept: {error.strerror}.")
