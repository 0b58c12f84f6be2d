"""`tumble check`."""

from collections import deque
from pathlib import Path

import click

from tumble.cli.letters import missing_letters
from tumble.core.errors import Fault, LevelError
from tumble.levels import read_level
from tumble.levels.disk import shown
from tumble.levels.library import destinations


@click.command("check")
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
def command(levels: tuple[str, ...]) -> None:
    """Report every fault in each LEVEL, and in the levels that its rules go to.

    The exit status is 1 if there is any. A level's `systems` file is run. Letters that no font on this machine has
    are warnings, which leave the status at 0.
    """
    waiting, seen = deque(map(Path, levels)), set()
    faults: dict[Fault, None] = {}
    warned: set[Fault] = set()
    while waiting:
        path = waiting.popleft()
        if (real := path.resolve()) in seen:
            continue
        seen.add(real)
        try:
            level = read_level(path)
        except LevelError as error:
            # Levels that share an include share its faults.
            for fault in error.faults:
                if fault not in faults:
                    click.echo(fault)
                faults[fault] = None
            continue
        for warning in missing_letters(level, path):
            if warning not in warned:
                click.echo(warning)
            warned.add(warning)
        click.echo(f"{path}: ok")
        seen.add(level.path or real)
        waiting += [shown(file, path) for file in destinations(level)]
    if faults:
        click.echo(f"{len(faults)} fault{'s' * (len(faults) > 1)}")
        raise click.exceptions.Exit(1)
