"""`tumble new`."""

import json
import os
import re
import secrets
import shlex
import unicodedata
from pathlib import Path, PurePath, PureWindowsPath

import click

from tumble.core.errors import TumbleError
from tumble.levels.schema import level_schema

TEMPLATE = Path(__file__).with_name("template")
FILES = {"level.yaml": "level.yaml", "test_game.py": "test_game.py.txt"}
PYTHON_FILES = {"game.py": "game.py.txt", "test_game.py": "test_python_game.py.txt"}
"""Python has another ending here, so that nothing takes it for part of the engine."""


def fresh_id(folder: Path) -> str:
    """Such as my-game-7f3a9c. It starts with a letter, so that YAML cannot take it for a number."""
    plain = unicodedata.normalize("NFKD", Path(os.path.abspath(folder)).name).encode("ascii", "ignore").decode()
    slug = re.sub(r"[^a-z0-9]+", "-", plain.lower())[:40].strip("-")
    if not slug[:1].isalpha():
        slug = f"game-{slug}".strip("-")
    return f"{slug}-{secrets.token_hex(3)}"


def cd_line(folder: PurePath, here: PurePath) -> str:
    """The command that goes into a folder: for cmd.exe and PowerShell alike on Windows, and for sh elsewhere."""
    windows, path = isinstance(folder, PureWindowsPath), str(folder)
    if path.startswith("-"):
        path = (".\\" if windows else "./") + path
    if not windows:
        return f"cd {shlex.quote(path)}"
    # cmd.exe's `cd` stays on its drive unless given /d, which PowerShell refuses.
    verb = "cd" if folder.drive.lower() in ("", here.drive.lower()) else "pushd"
    return f"{verb} {path}" if re.fullmatch(r"[\w.:\\-]+", path) else f'{verb} "{path}"'


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--python", is_flag=True, help="Make a game in one Python file, in place of a platformer in YAML.")
def command(folder: Path, python: bool) -> None:
    """Make a small game in DIR, with tests, and for YAML a schema for your editor. It overwrites nothing."""
    files = PYTHON_FILES if python else FILES
    texts = {name: (TEMPLATE / source).read_text("utf-8") for name, source in files.items()}
    game = next(iter(files))
    texts[game] = texts[game].replace("GAME_ID", fresh_id(folder))
    if not python:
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
    click.echo(f"  {cd_line(folder, Path.cwd())}")
    # No comments beside the commands, since cmd.exe and zsh would take them for arguments.
    click.echo(f"  tumble play {game}\n")
    click.echo(f"Edit and save {game} while it runs. To test it, run pytest (pip install pytest).")
