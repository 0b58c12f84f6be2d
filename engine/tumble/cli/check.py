"""`tumble check`."""

from functools import partial
from pathlib import Path

import click

from tumble.cli.letters import missing_letters
from tumble.core.errors import Fault, LevelError
from tumble.levels import read_level
from tumble.levels.disk import shown
from tumble.world.exits import Reachable
from tumble.world.room import Room


@click.command("check")
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
def command(levels: tuple[str, ...]) -> None:
    """Report every fault in each LEVEL, and in the rooms that its portals and rules lead to.

    The exit status is 1 if there is any. A level's `systems` file is run. Letters that no font on this machine has
    are warnings, which leave the status at 0.
    """
    seen: set[Room | Path | None] = set()
    faults: dict[Fault, None] = {}
    warned: set[Fault] = set()
    for path in map(Path, levels):
        if path.resolve() in seen:
            continue
        try:
            found = Reachable.of(first := read_level(path), partial(shown, beside=path))
        except LevelError as error:
            rooms, new = {}, dict.fromkeys(error.faults)
        else:
            rooms, new = found.levels, found.faults
        for room, level in ((room, level) for room, level in rooms.items() if room not in seen):
            seen |= {room, None if level.borrows_map else room.file}
            file = path if level is first else shown(room.file, path)
            for warning in missing_letters(level, file):
                if warning not in warned:
                    click.echo(warning)
                warned.add(warning)
            if not any(way.place == fault.place for way in level.exits for fault in new):
                click.echo(f"{file}{f' with {room.label()}' * level.borrows_map}: ok")
        # Levels that share an include share its faults.
        for fault in (fault for fault in new if fault not in faults):
            click.echo(fault)
        faults |= new
    if faults:
        click.echo(f"{len(faults)} fault{'s' * (len(faults) > 1)}")
        raise click.exceptions.Exit(1)
