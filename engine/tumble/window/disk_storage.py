"""Keeps saves as files. In a browser, `page_storage` takes its place. Each function may raise OSError."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from tumble.core.files import replacing

_STALE_LOCK = 1.5
"""Seconds after which a lock must have been left by a copy that crashed."""


def folder(has_id: bool) -> Path:
    return Path(os.environ.get("TUMBLE_DATA") or platformdirs.user_data_dir("tumble", appauthor=False), "saves")


def exists(path: Path) -> bool:
    return os.path.exists(path)


def read(path: Path, most: int) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except (FileNotFoundError, NotADirectoryError):
        return None


def write(path: Path, data: bytes) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def rename(path: Path, to: Path) -> None:
    path.rename(to)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_suffix(".lock")
    with suppress(FileNotFoundError):
        if abs(time.time() - lock.stat().st_mtime) > _STALE_LOCK:
            lock.unlink()
    try:
        lock.touch(exist_ok=False)
    except FileExistsError:
        raise BlockingIOError(0, "another copy of the game is writing it") from None
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
