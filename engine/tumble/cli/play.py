"""`tumble play`."""

import secrets

import click


@click.command("play")
@click.argument("level", required=False)
@click.option("--seed", type=int, help="For the random numbers.  [default: a new one each time]")
def command(level: str | None, seed: int | None) -> None:
    """Play a level in a window, or pick one of the bundled games."""
    from tumble.levels import bundled, load
    from tumble.window.play import pick, play

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if level is None:
        pick(list(bundled().values()), seed)
    else:
        play(load(level, seed))
