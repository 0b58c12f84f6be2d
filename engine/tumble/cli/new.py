"""`tumble new`."""

import json
import os
import shlex
from pathlib import Path

import click

from tumble.core.errors import TumbleError
from tumble.levels.schema import level_schema

TEMPLATE = Path(__file__).with_name("template")
FILES = {"level.yaml": "level.yaml", "test_game.py": "test_game.py.txt"}
"""The test has another ending here, so that nothing takes it for part of the engine."""


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Make a small platformer in DIR, with a test and a schema for your editor. It overwrites nothing."""
    texts = {name: (TEMPLATE / source).read_text("utf-8") for name, source in FILES.items()}
    texts["level.schema.json"] = json.dumps(level_schema(), indent=1) + "\n"
    if taken := [name for name in texts if os.path.lexists(folder / name)]:
        raise TumbleError(f"{folder} already has {', '.join(taken)}. Nothing was written: choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise TumbleError(f"cannot write {error.filename}: {error.strerror}. Choose another folder.") from None
    click.echo(f"Made {', '.join(texts)} in {folder}. Next:\n")
    click.echo(f"  cd {shlex.quote(str(folder))}")
    click.echo("  tumble play level.yaml    # edit and save the file while it runs")
    click.echo("  pytest                    # needs: pip install pytest")
