"""What someone who installs the wheel gets: its size, the first launch, and the memory of a small game."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from .lab import ROOT, Failure, Lab, display
from .report import Report, figure

MEGABYTE = 1e6


def _size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file() and not file.is_symlink())


def _run(*command: str | Path) -> None:
    if subprocess.run(command, stdout=sys.stderr, env=os.environ | {"PYTHONPATH": ""}, check=False).returncode:
        raise Failure(f"this failed: {' '.join(map(str, command))}")


def measure(lab: Lab, report: Report) -> None:
    with display() as env, tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        python = folder / "bin" / "python"
        _run(sys.executable, "-m", "venv", folder)
        empty = _size(folder)
        _run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", ROOT)
        size = (_size(folder) - empty) / MEGABYTE
        report.judge("an install with its libraries", "at most 150 MB", f"{figure(size)} MB", size <= 150)

        first, *later = (lab.run("launch:tumble", python=python, env=env, playing=True)["seconds"] for _ in range(4))
        report.at_most("the first launch ever", 1.5, first, "a later one", statistics.median(later), "s")

        peak = lab.run("launch:headless", python=python)["peak"] / MEGABYTE
        report.judge("memory of `tumble run pong`", "at most 60 MB", f"{figure(peak)} MB", peak <= 60)
