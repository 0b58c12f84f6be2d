"""Keeps saves in the browser's local storage, under their paths. It stands for `disk_storage`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import js
from pyodide.ffi import JsException


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """A browser may deny storage to a page in a frame, and gives each host only a few megabytes."""
    try:
        yield
    except JsException as error:
        full = error.name == "QuotaExceededError"
        raise OSError(0, f"this browser's storage is {'full' if full else 'blocked'}") from None


def folder(has_id: bool) -> Path:
    """All the games of a host share its storage. Only an `id` is sure to tell one from another, or else its address."""
    return Path("tumble" if has_id else f"tumble{js.location.pathname.rpartition('/')[0]}")


def exists(path: Path) -> bool:
    with suppress(OSError):
        return read(path, 0) is not None
    return False


def read(path: Path, most: int) -> bytes | None:
    with _as_os_errors():
        text = js.localStorage.getItem(str(path))
    return text.encode(errors="replace")[:most] if isinstance(text, str) else None


def write(path: Path, data: bytes) -> None:
    with _as_os_errors():
        js.localStorage.setItem(str(path), data.decode())


def rename(path: Path, to: Path) -> None:
    with _as_os_errors():
        js.localStorage.setItem(str(to), js.localStorage.getItem(str(path)))
        js.localStorage.removeItem(str(path))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """A browser has no lock that can be taken at once. A write replaces the whole of a save, so none is torn."""
    yield
