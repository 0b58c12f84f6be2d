"""Runs another program for an export."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryFile

_MOST_LINES = 15


def run(command: Sequence[str | Path], env: Mapping[str, str], seconds: float | None = None) -> tuple[int, str]:
    """Returns its exit status, and the end of what it printed. Raises subprocess.TimeoutExpired."""
    # Not a pipe, which would be waited on for as long as any process that the program started lived.
    with TemporaryFile() as log:
        env = {**os.environ, **env}
        status = subprocess.call(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=seconds)
        log.seek(max(0, log.seek(0, os.SEEK_END) - 10_000))
        return status, "\n".join(log.read().decode(errors="replace").strip().splitlines()[-_MOST_LINES:])
