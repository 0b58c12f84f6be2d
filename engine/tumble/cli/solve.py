"""`tumble solve`."""

import math
import shutil
import sys
import time
from pathlib import Path

import click


@click.command("solve")
@click.argument("level")
@click.option(
    "--until",
    multiple=True,
    required=True,
    metavar="CONDITION",
    help="Such as won=1, 'score>=10' or level=cave. Give it again for more, which must all hold.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The replay to write.")
@click.option("--seconds", type=click.FloatRange(0), help="How long to search.  [default: 30]")
@click.option("--ticks", type=click.IntRange(0), help="How many ticks to try, for the same result on any machine.")
@click.option("--seed", default=0, help="For the game's random numbers.")
@click.option("--action", "actions", multiple=True, help="Use only this action or key. Give it again for more.")
def command(
    level: str,
    until: tuple[str, ...],
    output: Path | None,
    seconds: float | None,
    ticks: int | None,
    seed: int,
    actions: tuple[str, ...],
) -> None:
    """Search for input that gets LEVEL to a goal.

    If it finds none, the exit status is 1, and it saves a picture of the places that it reached as NAME.reached.png.
    """
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("it must be a number", param_hint="--seconds")

    from tumble.levels import load
    from tumble.testing.goals import Goal
    from tumble.testing.solver import Unsolved, furthest, solve
    from tumble.testing.solver.search import Search
    from tumble.window.shot import save

    world, terminal = load(level, seed), sys.stderr.isatty()
    Goal(until).check_levels(world.level)
    began = shown = time.monotonic()

    def progress(search: Search) -> None:
        nonlocal shown
        if (now := time.monotonic()) - shown >= (0.2 if terminal else 5):
            shown, line = now, f"{now - began:.0f} s, {len(search.finds):,} states, as far as {furthest(search)}"
            width = shutil.get_terminal_size().columns - 1
            click.echo(f"\r{line[:width]}\x1b[K" if terminal else line, nl=not terminal, err=True)

    try:
        try:
            solve(world, until, seconds=seconds, ticks=ticks, output=output, actions=actions or None, progress=progress)
        finally:
            click.echo("\r\x1b[K" if terminal else "", nl=False, err=True)
    except Unsolved as error:
        picture = (output or Path(Path(level).name)).with_suffix(".reached.png")
        click.echo(error, err=True)
        save(error.picture, picture)
        click.echo(f"The places that it reached are in {picture}", err=True)
        sys.exit(1)
    length = f"{world.tick:,} ticks ({world.tick * world.dt:.1f} s of play)"
    click.echo(f"Reached {' and '.join(until)} in {length}, found in {time.monotonic() - began:.1f} s.")
    if output:
        click.echo(f"Wrote and verified {output}. To watch it: tumble replay {output} --show")
