"""`tumble export`."""

from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import click

from tumble.export.game import Game, Target, gather
from tumble.export.output import output, size_of

_MOST_NAMED = 5


@click.command("export")
@click.argument("level")
@click.option("--to", "target", type=click.Choice(["web", "desktop"]), required=True, help="Where it will be played.")
@click.option("-o", "--out", metavar="OUT", type=click.Path(path_type=Path), required=True, help="A folder or a .zip.")
@click.option("--include", metavar="GLOB", multiple=True, help="Take these files too, named from the game's folder.")
def command(level: str, target: Target, out: Path, include: tuple[str, ...]) -> None:
    """Make a web page, or a program for this system, for players who have no Python.

    LEVEL may also be a game written in Python. The game is checked first, and its Python is run. OUT is replaced only
    if it is an earlier export that nobody has changed.
    """
    build: Callable[[Game, Path], None] = getattr(import_module(f"tumble.export.{target}"), f"export_{target}")
    game = gather(level, target, include)
    with output(out) as folder:
        _report(game)
        build(game, folder)
    click.echo(f"Exported {game.title} to {out} ({_size(size_of(out))}).")
    if target == "web" and not game.has_id:
        click.echo("It has no `id`, so its players' saves belong to its address. Give it one before you publish it.")


def _report(game: Game) -> None:
    sizes = {file: (game.root / file).stat().st_size for file in game.files}
    click.echo(f"Taking {len(sizes)} file{'s' * (len(sizes) > 1)} ({_size(sum(sizes.values()))}) from {game.root}:")
    for file, size in sizes.items():
        click.echo(f"{_size(size):>10}  {file.as_posix()}")
    by_reason = defaultdict(list)
    for file, why in sorted(game.left_out.items()):
        by_reason[why].append(file.as_posix())
    for (place, reason), names in by_reason.items():
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        click.echo(f"Leaving out {', '.join(names[:_MOST_NAMED])}{more}, which {place} might name: {reason}.")
    if by_reason:
        click.echo("If the game needs one, add it with --include.")


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"
