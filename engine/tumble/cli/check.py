"""`tumble check`."""

import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from tumble.cli.letters import missing_letters
from tumble.core.errors import Fault, LevelError
from tumble.core.files import shown
from tumble.core.slips import TumbleWarning
from tumble.levels import load, read_level
from tumble.levels.programs import is_program
from tumble.world.exits import Reachable
from tumble.world.level import Level
from tumble.world.room import Room
from tumble.world.world import World


def _slips(world: World) -> list[Fault]:
    """Those that can be seen once it has started."""
    world.prepare()
    world.slips.look()
    return list(world.slips.found)


def _read(path: Path) -> tuple[Level, list[Fault]]:
    if is_program(path):
        world = load(path)
        return world.first_level, _slips(world)
    level = read_level(path)
    return level, _slips(World(level)) if level.needs or level.slips else []


def _presented(slip: Fault, beside: Path) -> Fault:
    return replace(slip, place=replace(slip.place, file=shown(slip.place.file.resolve(), beside))).with_source()


@click.command("check")
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
def command(levels: tuple[str, ...]) -> None:
    """Report every fault in each LEVEL, and in the rooms that its portals and rules lead to.

    The exit status is 1 if there is any. A level's Python is run. Letters that no font on this machine has
    are warnings, which leave the status at 0.
    """
    click.get_current_context().with_resource(warnings.catch_warnings(action="ignore", category=TumbleWarning))
    seen: set[Room | Path | None] = set()
    faults: dict[Fault, None] = {}
    warned: set[Fault] = set()
    for path in map(Path, levels):
        if path.resolve() in seen:
            continue
        slips: list[Fault] = []
        try:
            first, slips = _read(path)
            found = Reachable.of(first, partial(shown, beside=path))
        except LevelError as error:
            rooms, new = {}, dict.fromkeys(error.faults)
        else:
            rooms, new = found.levels, found.faults
            for level in rooms.values():
                slips += _slips(World(level)) if level is not first and (level.needs or level.slips) else []
            new |= dict.fromkeys(_presented(slip, path) for slip in slips)
        for room, level in ((room, level) for room, level in rooms.items() if room not in seen):
            seen |= {room, None if level.borrows_map else room.file}
            file = path if level is first else shown(room.file, path)
            for warning in missing_letters(level, file):
                if warning not in warned:
                    click.echo(warning)
                warned.add(warning)
            unsound = any(fault.place.file.resolve() in level.files for fault in slips)
            if not unsound and not any(way.place == fault.place for way in level.exits for fault in new):
                click.echo(f"{file}{f' with {room.label()}' * level.borrows_map}: ok")
        # Levels that share an include share its faults.
        for fault in (fault for fault in new if fault not in faults):
            click.echo(fault)
        faults |= new
    if faults:
        click.echo(f"{len(faults)} fault{'s' * (len(faults) > 1)}")
        raise click.exceptions.Exit(1)
