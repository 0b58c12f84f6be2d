"""What someone who installs the wheel gets: its size, the first launch, and the memory of a small game."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .lab import ROOT, Failure, Lab, display
from .report import Race, Report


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
        report.size("an install with its libraries", _size(folder) - empty, 150)

        first, *later = (lab.run("launch:tumble", python=python, env=env, playing=True)["ms"] for _ in range(4))
        report.at_most(Race("the first launch ever", [first], "a later one", later), 1.5)

        report.size("memory of `tumble run pong`", lab.run("launch:headless", python=python)["peak"], 60)
