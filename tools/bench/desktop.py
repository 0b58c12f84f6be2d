"""Pong as a desktop export: its size, and its start beside that of `tumble play`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from .lab import Failure, Lab, display
from .report import Race, Report

AS_FAST = 1.1
"""What "as fast" allows of starts, which are this noisy."""


def _seconds_to_show(command: list[str], env: Mapping[str, str]) -> float:
    """Until X maps the window, which has its first frame by then. An export cannot be watched from inside."""
    watch = ["stdbuf", "-oL", "xev", "-root", "-event", "substructure"]
    with subprocess.Popen(["timeout", "90", *watch], env=env, stdout=subprocess.PIPE, text=True) as events:
        time.sleep(0.3)  # for it to connect
        started = time.monotonic()
        with subprocess.Popen(command, env=env) as game:
            shown = any(line.startswith("MapNotify") for line in events.stdout or ())
            seconds = time.monotonic() - started
            game.kill()
        events.terminate()
    if not shown:
        raise Failure(f"xev saw no window from {' '.join(command)}")
    return seconds


def measure(lab: Lab, report: Report) -> None:
    with display() as screen, tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, **screen, "TUMBLE_DATA": folder, "PYTHONDONTWRITEBYTECODE": ""}
        tumble, zipped = [sys.executable, "-m", "tumble"], Path(folder, "pong.zip")
        export = [*tumble, "export", "pong", "--to", "desktop", "-o", str(zipped)]
        for command in (export, ["unzip", "-q", str(zipped), "-d", folder]):
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise Failure(f"this failed: {' '.join(command)}")
        report.size("Pong for the desktop, zipped", zipped.stat().st_size, 45)

        commands = ([f"{folder}/Pong"], [*tumble, "play", "pong"])
        # The first pair fills caches.
        _, *pairs = [[_seconds_to_show(command, env) for command in commands] for _ in range(4 if lab.quick else 10)]
    exported, played = (
        [statistics.median(side[n : n + 3]) for n in range(0, len(side), 3)] for side in zip(*pairs, strict=True)
    )
    report.at_most(Race("Pong for the desktop: its start", exported, "`tumble play`", played, "s"), AS_FAST)
