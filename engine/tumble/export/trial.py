"""Starts a game in a process of its own, with no window, to see what it uses and whether it works."""

import json
import os
import runpy
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, NoReturn

from tumble.core import files
from tumble.core.errors import TumbleError
from tumble.export import child
from tumble.levels import describe, load, read_level
from tumble.window import play
from tumble.world.world import World

SECONDS = 120


class Trial(NamedTuple):
    title: str = ""
    id: str | None = None
    icon: str | None = None
    level: str | None = None
    """The file of the world that it plays, if that has one."""
    used: Iterable[str] = ()
    """The files of that world's level."""
    opened: Iterable[str] = ()
    """Those that its Python read."""
    error: str | None = None


def try_game(
    start: Path, levels: Iterable[Path] = (), within: Path | None = None, program: Path | None = None
) -> Trial:
    """Plays the first tick, and reads `levels`. With `within`, the engine finds no file outside that folder.

    `program` is a desktop export, to run in place of this Python.
    """
    with TemporaryDirectory() as scratch:
        job = Path(scratch, "job.json")
        job.write_text(json.dumps([str(start), [*map(str, levels)], within and str(within)]))
        command: list[str | Path] = (
            [program, "--trial", job] if program else [sys.executable, "-B", "-P", "-m", __name__, job]
        )
        try:
            _, said = child.run(command, {"TUMBLE_DATA": scratch}, SECONDS)
        except subprocess.TimeoutExpired:
            return Trial(error=f"{start.name} has not begun to play after {SECONDS} seconds.")
        if not (answer := job.with_name("answer.json")).exists():
            return Trial(error=f"{start.name} ended before it played. {said}".strip())
        return Trial(**json.loads(answer.read_text()))


def main(job: Path) -> NoReturn:
    """The other end of `try_game`."""
    start, levels, within = json.loads(job.read_text())
    opened: dict[str, None] = {}

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & (os.O_WRONLY | os.O_CREAT):
            opened[os.path.abspath(os.fsdecode(arguments[0]))] = None

    def answer(trial: Trial) -> NoReturn:
        job.with_name("answer.json").write_text(json.dumps(trial._asdict()))
        os._exit(0)  # What a program does once the player has quit, such as writing a score, must not happen.

    def played(world: World, *_: Any, **__: Any) -> NoReturn:
        level = world.level
        if within and level.path and not level.path.is_relative_to(within):
            raise TumbleError(f"a player will not have {level.path}. Keep it with the game.")
        world.step()
        for other in levels:
            read_level(other)
        path = None if level.in_python else str(level.path)
        answer(Trial(level.title, level.id, level.icon, path, [*map(str, level.files)], [*opened]))

    files.only_within = Path(within) if within else None
    sys.addaudithook(note)
    os.chdir(Path(start).parent)
    try:
        if not start.endswith(".py"):
            played(load(start))
        play.play, sys.argv = played, [start]
        sys.path.insert(0, os.getcwd())
        runpy.run_path(start, run_name="__main__")
    except SystemExit:
        pass
    except Exception as error:
        answer(Trial(error=describe(error)))
    cure = "End it with `tumble.play(world)`. If it is a level's `systems` file, export that level."
    answer(Trial(error=f"{Path(start).name} does not play a game. {cure}"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
