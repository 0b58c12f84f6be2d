"""Hides what C libraries print, which Python's own redirection does not reach."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STDERR = 2
_LOCK = threading.RLock()
"""Without it, two threads could each keep the other's redirection and restore that."""


@contextmanager
def stderr_hidden() -> Iterator[None]:
    """It affects the whole process, so keep the block short."""
    with _LOCK, ExitStack() as undo:
        with suppress(OSError):  # A program with no console has no stderr.
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), _STDERR)
        yield
