import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tumble.cli import main


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A game's folder, which is also the working one."""
    folder = tmp_path / "project"
    shutil.copytree(Path(__file__).parent / "levels", folder / "levels", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def cli():
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
